package connect4_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"puzzlelab/puzzles/connect4"
)

// A variant changes the rules, and makes the same change to the naive game.
type variant struct {
	name  string
	rules func(r *connect4.Rules, rng *rand.Rand)
	naive func(n *naive)
}

func small(r *connect4.Rules, rng *rand.Rand) {
	r.Rows, r.Cols = 1+rng.IntN(6), 1+rng.IntN(6)
	r.Connect = 1 + rng.IntN(min(5, max(r.Rows, r.Cols)))
}

func large(r *connect4.Rules, rng *rand.Rand) {
	r.Rows, r.Cols = 7+rng.IntN(connect4.MaxSize-6), 7+rng.IntN(connect4.MaxSize-6)
	r.Connect, r.Cylinder = 3+rng.IntN(4), rng.IntN(2) == 0
}

func variants() []variant {
	return []variant{
		{name: "standard", rules: func(*connect4.Rules, *rand.Rand) {}},
		{name: "small", rules: small},
		{name: "large", rules: large},
		{name: "connect", rules: func(r *connect4.Rules, rng *rand.Rand) { r.Connect = 2 + rng.IntN(4) }},
		{name: "cylinder", rules: func(r *connect4.Rules, rng *rand.Rand) { small(r, rng); r.Cylinder = true }},
		{name: "move limit", rules: func(r *connect4.Rules, rng *rand.Rand) { r.MaxMoves = 1 + rng.IntN(6) }},
		{name: "players", rules: func(r *connect4.Rules, rng *rand.Rand) {
			r.Winner, r.First = connect4.Player(1+rng.IntN(2)), connect4.Player(rng.IntN(3))
		}},
		{
			name: "allow",
			rules: func(r *connect4.Rules, rng *rand.Rand) {
				r.Winner = connect4.Player(1 + rng.IntN(2))
				r.Allow = func(b connect4.Board, m connect4.Move) bool {
					return b.Cell(m.Row-1, m.Col) != m.Player && (m.Col != 4 || m.Player == 2)
				}
			},
			naive: func(n *naive) {
				n.allow = func(n *naive, player, row, col int) bool {
					return n.at(row-1, col) != player && (col != 4 || player == 2)
				}
			},
		},
		{
			name: "win",
			rules: func(r *connect4.Rules, rng *rand.Rand) {
				r.First = connect4.Player(rng.IntN(3))
				r.Win = func(b connect4.Board, m connect4.Move) bool { return square(b.Cell, m.Player, m.Row, m.Col) }
			},
			naive: func(n *naive) {
				n.win = func(n *naive, player, row, col int) bool { return square(n.at, player, row, col) }
			},
		},
		{
			name: "allow on large boards",
			rules: func(r *connect4.Rules, rng *rand.Rand) {
				large(r, rng)
				r.Allow = func(_ connect4.Board, m connect4.Move) bool { return m.Col%3 != int(m.Player) }
			},
			naive: func(n *naive) {
				n.allow = func(_ *naive, player, _, col int) bool { return col%3 != player }
			},
		},
	}
}

// square reports whether a disc is a top corner of two by two of the player's.
func square[P comparable](at func(row, col int) P, p P, row, col int) bool {
	return at(row-1, col) == p &&
		(at(row, col-1) == p && at(row-1, col-1) == p || at(row, col+1) == p && at(row-1, col+1) == p)
}

func TestVariantsAgreeWithNaiveSearch(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	const most = 300
	for _, v := range variants() {
		t.Run(v.name, func(t *testing.T) {
			lengths := map[int]int{}
			for seed := range *agree / 10 {
				rng := rand.New(rand.NewPCG(uint64(seed), 2))
				r := connect4.Standard()
				v.rules(&r, rng)
				cells := r.Rows * r.Cols
				b := heap(t, r, rng, max(0, cells-rng.IntN(18)), 0.3+0.7*rng.Float64())
				if cells-b.Discs() > 18 || cells > 42 && seed%2 == 0 {
					// On an open board the naive search cannot go deep.
					b, r.MaxMoves = heap(t, r, rng, rng.IntN(cells/2+1), 0.7), 3+seed%2*2*min(1, 49/cells)
				}
				n := newNaive(r, b)
				if v.naive != nil {
					v.naive(n)
				}
				want := n.shortestWins(b.Turn(), most)
				s := solution(t, r, b)
				lengths[len(s.Moves)]++
				if len(want) == 0 && len(s.Moves) > 0 || len(want) > 0 && !slices.Equal(s.Columns(), want[0]) {
					t.Fatalf("seed %d, %+v: got %v, want %v on\n%v", seed, r, s, want[:min(1, len(want))], b)
				}
				if len(want) < most {
					checkCensus(t, r, b, want)
				}
			}
			if len(lengths) < 3 {
				t.Errorf("the boards are too alike to show much: answers by length are %v", lengths)
			}
		})
	}
}

func checkCensus(t *testing.T, r connect4.Rules, b connect4.Board, want [][]int) {
	t.Helper()
	if n, err := r.Count(b); n != len(want) || err != nil {
		t.Fatalf("%+v: Count = %d, %v, want %d on\n%v", r, n, err, len(want), b)
	}
	all, err := r.All(b)
	same := slices.EqualFunc(all, want, func(s connect4.Solution, cols []int) bool {
		return slices.Equal(s.Columns(), cols) && s.End().Winner() == r.Winner
	})
	if !same || errors.Is(err, connect4.ErrNoWin) != (len(want) == 0) {
		t.Fatalf("%+v: All = %v, %v, want %v on\n%v", r, all, err, want, b)
	}
}

func TestHooksThatRestateTheRulesChangeNothing(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	allow, inARow, winner := connect4.Standard(), connect4.Standard(), connect4.Standard()
	allow.Allow = func(connect4.Board, connect4.Move) bool { return true }
	inARow.Win = func(b connect4.Board, m connect4.Move) bool { return b.InARow(m.Row, m.Col) >= 4 }
	winner.Win = func(b connect4.Board, m connect4.Move) bool { return b.Winner() == m.Player }
	for i, c := range readSolved(t, "boards.tsv", "hard.tsv") {
		rules := []connect4.Rules{allow}
		if len(c.answer) < 8 && c.answer != "none" || i%8 == 0 && c.board.Discs() > 22 {
			rules = append(rules, inARow, winner)
		}
		for _, r := range rules {
			if got := solution(t, r, c.board).String(); got != c.answer {
				t.Fatalf("got %s, want %s on\n%v", got, c.answer, c.board)
			}
		}
	}
}

func TestLongLinesOnLargeBoards(t *testing.T) {
	r := connect4.Standard()
	r.Rows, r.Cols, r.Connect, r.MaxPositions = 12, 12, 12, 10_000
	b, err := r.Empty()
	if err != nil {
		t.Fatal(err)
	}
	// Player 1 takes the bottom row, and the helper's eleven discs fit above its first cell.
	if got, want := solution(t, r, b).String(), "1 1 2 1 3 1 4 1 5 1 6 1 7 1 8 1 9 1 10 1 11 1 12"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAllStopsAtMaxListed(t *testing.T) {
	r := connect4.Standard()
	r.Connect = 6
	all, err := r.All(connect4.Empty())
	if len(all) != connect4.MaxListed || !errors.Is(err, connect4.ErrLimit) {
		t.Fatalf("got %d wins and %v", len(all), err)
	}
	if n, err := r.Count(connect4.Empty()); n <= len(all) || err != nil {
		t.Errorf("Count = %d, %v", n, err)
	}
}

func TestBadRules(t *testing.T) {
	for want, change := range map[string]func(*connect4.Rules){
		"start from connect4.Standard()": func(r *connect4.Rules) { *r = connect4.Rules{} },
		"not 16x7":                       func(r *connect4.Rules) { r.Rows = 16 },
		"not 6x-1":                       func(r *connect4.Rules) { r.Cols = -1 },
		"Connect is 0":                   func(r *connect4.Rules) { r.Connect = 0 },
		"no line that long fits":         func(r *connect4.Rules) { r.Connect = 8 },
		"Winner is 0":                    func(r *connect4.Rules) { r.Winner = 0 },
		"First is 3":                     func(r *connect4.Rules) { r.First = 3 },
		"MaxMoves is -1":                 func(r *connect4.Rules) { r.MaxMoves = -1 },
		"MaxPositions is 0":              func(r *connect4.Rules) { r.MaxPositions = 0 },
		"the board is 6x7 but":           func(r *connect4.Rules) { r.Cols = 8 },
		"already has 3 in a row":         func(r *connect4.Rules) { r.Connect = 3 },
	} {
		r := connect4.Standard()
		change(&r)
		b := connect4.Sample(1)
		_, solveErr := r.Solve(b)
		_, countErr := r.Count(b)
		_, dropErr := r.Drop(b, 1)
		_, explainErr := r.Explain(b, "4")
		for _, err := range []error{solveErr, countErr, dropErr, explainErr} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got error %v, want one with %q", err, want)
			}
		}
	}
}

func endless() connect4.Rules {
	r := connect4.Standard()
	r.Win = func(connect4.Board, connect4.Move) bool { return false }
	return r
}

func TestMaxPositionsEndsASearch(t *testing.T) {
	for _, r := range []connect4.Rules{endless(), connect4.Standard()} {
		r.MaxPositions = 3
		if s, err := r.Solve(connect4.Empty()); !errors.Is(err, connect4.ErrLimit) || s.String() != "" {
			t.Errorf("got %q, %v", s, err)
		}
	}
}

// A search that is cut short at any point must not pass off a guess as the answer.
func TestLimitNeverChangesAnAnswer(t *testing.T) {
	for _, c := range readSolved(t, "hard.tsv") {
		for r := connect4.Standard(); r.MaxPositions > 0; r.MaxPositions = r.MaxPositions * 2 / 3 {
			if s, err := r.Solve(c.board); !errors.Is(err, connect4.ErrLimit) && s.String() != c.answer {
				t.Fatalf("limit %d: got %q, %v, want %s", r.MaxPositions, s, err, c.answer)
			}
		}
	}
}

func TestCancellingEndsASearch(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	r, calls := endless(), 0
	r.Allow = func(connect4.Board, connect4.Move) bool {
		calls++
		if calls == 10_000 {
			cancel()
		}
		return true
	}
	if _, err := r.SolveContext(ctx, connect4.Empty()); !errors.Is(err, context.Canceled) || calls > 15_000 {
		t.Errorf("got %v after %d calls", err, calls)
	}
	b := connect4.Sample(2)
	_, solveErr := connect4.SolveContext(ctx, b)
	_, allErr := connect4.AllContext(ctx, b)
	_, countErr := connect4.CountContext(ctx, b)
	_, explainErr := connect4.ExplainContext(ctx, b, "1")
	for _, err := range []error{solveErr, allErr, countErr, explainErr} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	}
}

func TestHookPanicReachesTheCaller(t *testing.T) {
	r := connect4.Standard()
	r.Allow = func(connect4.Board, connect4.Move) bool { panic("mine") }
	defer func() {
		if got := recover(); got != "mine" {
			t.Errorf("recovered %v", got)
		}
	}()
	_, _ = r.Solve(connect4.Empty())
}
