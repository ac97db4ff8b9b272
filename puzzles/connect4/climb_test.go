package connect4_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"puzzlelab/puzzles/connect4"
)

var (
	climbs    = flag.Int("climbs", 0, "how many times TestClimb looks for a slow board")
	climbSeed = flag.Uint64("climbseed", 1, "the seed of TestClimb")
)

func positions(tb testing.TB, b connect4.Board) int {
	tb.Helper()
	n := 0
	for _, e := range solution(tb, connect4.Standard(), b).Effort() {
		n += e.Positions
	}
	return n
}

// mutated recolours, adds or removes a few discs.
func mutated(b connect4.Board, rng *rand.Rand) connect4.Board {
	for changes := 1 + rng.IntN(3); changes > 0; {
		col := 1 + rng.IntN(b.Cols())
		row := max(1, b.Height(col)+1-rng.IntN(2))
		if rng.IntN(2) == 0 {
			row = 1 + rng.IntN(row)
		}
		if next, err := b.With(row, col, connect4.Player(rng.IntN(3))); err == nil && next != b && next.Winner() == connect4.Nobody {
			b = next
			changes--
		}
	}
	return b
}

// TestClimb looks for boards on which the solver examines many positions, by
// simulated annealing. It checks each find against the plain search and prints
// it as a line for testdata/slow.tsv.
func TestClimb(t *testing.T) {
	if *climbs == 0 {
		t.Skip("give -climbs N to look for slow boards")
	}
	const steps = 20_000
	rng := rand.New(rand.NewPCG(*climbSeed, 3))
	known := readSolved(t, "hard.tsv", "slow.tsv")
	for i := range *climbs {
		b := heap(t, connect4.Standard(), rng, 14+rng.IntN(12), 0.9)
		if i%2 == 1 {
			b = known[rng.IntN(len(known))].board
		}
		cost := 1
		worst, worstCost := b, cost
		for step := range steps {
			next := mutated(b, rng)
			heat := 0.45 * (1 - float64(step)/steps)
			if n := positions(t, next); float64(n) >= float64(cost)*math.Pow(rng.Float64(), heat) {
				b, cost = next, n
			}
			if cost > worstCost {
				worst, worstCost = b, cost
			}
		}
		got := solution(t, connect4.Standard(), worst).String()
		if want := plain(worst); got != want {
			t.Errorf("got %s, want %s on\n%v", got, want, worst)
		}
		fmt.Printf("%s\t%s\t%d positions, %v\n", strings.ReplaceAll(worst.String(), "\n", ""), got, worstCost, solveTime(worst))
	}
}
