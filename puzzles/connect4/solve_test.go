package connect4_test

import (
	"errors"
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"puzzlelab/puzzles/connect4"
)

var agree = flag.Int("agree", 2000, "how many seeded boards TestAgreesWithPlainSearch compares")

// A solved is a line of a file in testdata.
type solved struct {
	board  connect4.Board
	answer string
}

func readSolved(tb testing.TB, files ...string) []solved {
	tb.Helper()
	var all []solved
	for _, file := range files {
		data, err := os.ReadFile(filepath.Join("testdata", file))
		if err != nil {
			tb.Fatal(err)
		}
		for line := range strings.Lines(string(data)) {
			fields := strings.Fields(line)
			all = append(all, solved{parsed(tb, connect4.Standard(), fields[0]), fields[1]})
		}
	}
	return all
}

func parsed(tb testing.TB, r connect4.Rules, text string) connect4.Board {
	tb.Helper()
	b, err := r.Parse(text)
	if err != nil {
		tb.Fatal(err)
	}
	return b
}

// solution solves a board for which ErrNoWin is the only error to expect.
func solution(tb testing.TB, r connect4.Rules, b connect4.Board) connect4.Solution {
	tb.Helper()
	s, err := r.Solve(b)
	if none := errors.Is(err, connect4.ErrNoWin); err != nil && !none || none != (len(s.Moves) == 0) {
		tb.Fatalf("got %q with error %v on\n%v", s, err, b)
	}
	return s
}

// heap drops up to n discs that make no line, each of player 2 with chance share.
// Lopsided boards, which no game reaches, have the long answers.
func heap(tb testing.TB, r connect4.Rules, rng *rand.Rand, n int, share float64) connect4.Board {
	tb.Helper()
	b, err := r.Empty()
	if err != nil {
		tb.Fatal(err)
	}
	for tries := 3 * n; tries > 0 && b.Discs() < n; tries-- {
		col, p := 1+rng.IntN(r.Cols), connect4.Player1
		if rng.Float64() < share {
			p = connect4.Player2
		}
		for _, p := range []connect4.Player{p, p.Other()} {
			if next, err := b.With(b.Height(col)+1, col, p); err == nil && next.Winner() == connect4.Nobody {
				b = next
				break
			}
		}
	}
	return b
}

func TestSolvesRecordedBoards(t *testing.T) {
	for _, c := range readSolved(t, "boards.tsv", "hard.tsv", "slow.tsv") {
		if got := solution(t, connect4.Standard(), c.board).String(); got != c.answer {
			t.Errorf("got %s, want %s on\n%v", got, c.answer, c.board)
		}
	}
}

func TestAgreesWithPlainSearch(t *testing.T) {
	r := connect4.Standard()
	lengths := map[int]int{}
	for seed := range *agree {
		b := connect4.Random(seed)
		if rng := rand.New(rand.NewPCG(uint64(seed), 1)); seed%2 == 1 {
			b = heap(t, r, rng, rng.IntN(42), 0.5+rng.Float64()/2)
		}
		s := solution(t, r, b)
		if want := plain(b); s.String() != want {
			t.Fatalf("seed %d: got %s, want %s on\n%v", seed, s, want, b)
		}
		lengths[len(s.Moves)]++
	}
	t.Log("boards by length of answer:", lengths)
}

// The count stands in for the time, which a test cannot measure fairly: a
// position takes about 60 ns, and the target is a millisecond.
func TestSlowBoardsStayCheap(t *testing.T) {
	for _, c := range readSolved(t, "hard.tsv", "slow.tsv") {
		if n := positions(t, c.board); n > 10_000 {
			t.Errorf("%d positions on\n%v", n, c.board)
		}
	}
}

// Random boards seldom make the solver turn back; the neighbours of hard ones do.
func TestAgreesNearHardBoards(t *testing.T) {
	known := readSolved(t, "hard.tsv", "slow.tsv")
	rng := rand.New(rand.NewPCG(1, 7))
	for range *agree / 50 {
		b := mutated(known[rng.IntN(len(known))].board, rng)
		if got, want := solution(t, connect4.Standard(), b).String(), plain(b); got != want {
			t.Fatalf("got %s, want %s on\n%v", got, want, b)
		}
	}
}
