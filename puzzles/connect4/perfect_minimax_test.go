package connect4_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"puzzlelab/puzzles/connect4"
)

// A minimax scores boards by trying every move. It shares nothing with the
// engine: it knows the game only through Board.
type minimax map[connect4.Board]int

func (m minimax) score(b connect4.Board) int {
	best, known := m[b]
	if !known {
		for i, c := range m.columns(b) {
			if i == 0 || c.Score > best {
				best = c.Score
			}
		}
		m[b] = best
	}
	return best
}

func (m minimax) columns(b connect4.Board) []connect4.ColumnScore {
	var scores []connect4.ColumnScore
	for _, col := range b.Legal() {
		after, _ := b.Drop(col)
		score := 1 + (b.Rows()*b.Cols()-after.Discs())/2
		if after.Winner() == connect4.Nobody {
			score = -m.score(after)
		}
		scores = append(scores, connect4.ColumnScore{Col: col, Score: score})
	}
	return scores
}

// bestMove returns the best column that is nearest the middle, and then leftmost.
func (m minimax) bestMove(b connect4.Board) int {
	best, offset := 0, 2*b.Cols()
	for _, c := range m.columns(b) {
		if d := max(2*c.Col-b.Cols()-1, b.Cols()+1-2*c.Col); c.Score == m.score(b) && d < offset {
			best, offset = c.Col, d
		}
	}
	return best
}

// crowded returns a board with no line that has at most the given number of
// empty cells. Colours and turn are random, so it is seldom reachable.
func crowded(t *testing.T, r connect4.Rules, rng *rand.Rand, empty int) (connect4.Board, bool) {
	b, err := r.Empty()
	if err != nil {
		t.Fatal(err)
	}
	for try := 0; try < 400 && r.Rows*r.Cols-b.Discs() > empty; try++ {
		col := 1 + rng.IntN(r.Cols)
		after, err := b.With(b.Height(col)+1, col, connect4.Player(1+rng.IntN(2)))
		// Few threats make for long games, which is where the pruning is.
		if err == nil && after.Winner() == connect4.Nobody && (rng.IntN(40) == 0 || !hasWinInOne(after)) {
			b = after
		}
	}
	return b.WithTurn(connect4.Player(1 + rng.IntN(2))), r.Rows*r.Cols-b.Discs() <= empty
}

func hasWinInOne(b connect4.Board) bool {
	for _, col := range b.Legal() {
		for _, p := range []connect4.Player{connect4.Player1, connect4.Player2} {
			if after, _ := b.WithTurn(p).Drop(col); after.Winner() == p {
				return true
			}
		}
	}
	return false
}

func TestPerfectPlayAgreesWithMinimax(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	for _, size := range []struct{ rows, cols, connect, empty int }{
		{6, 7, 4, 14}, {7, 8, 4, 12}, {5, 5, 4, 14}, {7, 7, 4, 13}, {4, 4, 3, 12}, {6, 7, 5, 12},
		{6, 9, 4, 11}, {8, 7, 4, 13}, {15, 4, 4, 16}, {4, 12, 4, 10}, {3, 15, 4, 9}, {9, 6, 6, 12},
		{1, 15, 3, 8}, {15, 1, 3, 15}, {3, 3, 2, 9}, {2, 2, 1, 4}, {1, 1, 1, 1},
	} {
		t.Run(fmt.Sprintf("%dx%d connect %d", size.rows, size.cols, size.connect), func(t *testing.T) {
			r := connect4.Standard()
			r.Rows, r.Cols, r.Connect = size.rows, size.cols, size.connect
			rng := rand.New(rand.NewPCG(uint64(size.rows), uint64(size.cols)))
			a := &connect4.Analyzer{Memory: connect4.MinAnalyzerMemory}
			for checked := 0; checked < 60; {
				// Every third board may be as good as full.
				empty := size.empty - rng.IntN(2)
				if checked%3 == 0 {
					empty = rng.IntN(size.empty + 1)
				}
				if b, ok := crowded(t, r, rng, empty); ok {
					checkAgainstMinimax(t, a, b)
					checked++
				}
			}
		})
	}
}

func checkAgainstMinimax(t *testing.T, a *connect4.Analyzer, b connect4.Board) {
	t.Helper()
	m := minimax{}
	want := m.score(b)
	fail := func(what string, got, want any, err error) {
		t.Helper()
		t.Fatalf("player %d to move on\n%v\n%s = %v, %v; want %v", b.Turn(), b, what, got, err, want)
	}
	if got, err := a.Predict(b); err != nil || int(got) != min(max(want, -1), 1) {
		fail("Predict", got, want, err)
	}
	if got, err := a.Score(b); err != nil || got != want {
		fail("Score", got, want, err)
	}
	got, err := a.Analyze(b)
	if err != nil || got.Score != want || got.Best != m.bestMove(b) || !slices.Equal(got.Columns, m.columns(b)) {
		fail("Analyze", got, m.columns(b), err)
	}
	end := b
	for _, move := range got.Line.Moves {
		if want := (connect4.Move{Player: end.Turn(), Row: end.Height(move.Col) + 1, Col: m.bestMove(end)}); move != want {
			fail("a move of the line "+got.Line.String(), move, want, nil)
		}
		end, _ = end.Drop(move.Col)
	}
	if end != got.Line.End() || len(end.Legal()) > 0 {
		fail("the end of the line", got.Line.End(), "a finished game", nil)
	}
	if len(b.Legal()) == 0 {
		return
	}
	if col, err := a.BestMove(b); err != nil || col != got.Best {
		fail("BestMove", col, got.Best, err)
	}
	choice, err := a.Choose(context.Background(), b)
	if err != nil || !choice.Proved || choice.AtLeast != want || !slices.Contains(got.Columns, connect4.ColumnScore{Col: choice.Col, Score: want}) {
		fail("Choose", choice, got.Columns, err)
	}
	late, cancel := context.WithDeadline(context.Background(), time.Time{})
	defer cancel()
	guess, err := new(connect4.Analyzer).Choose(late, b)
	keepsItsWord := func(c connect4.ColumnScore) bool { return c.Col == guess.Col && c.Score >= guess.AtLeast }
	if err != nil || guess.AtMost < want || !slices.ContainsFunc(got.Columns, keepsItsWord) {
		fail("Choose with no time", guess, got.Columns, err)
	}
}
