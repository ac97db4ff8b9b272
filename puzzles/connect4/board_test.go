package connect4_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"puzzlelab/puzzles/connect4"
)

func played(t *testing.T, moves string) connect4.Board {
	t.Helper()
	b, err := connect4.FromMoves(moves)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestPlayByHandAgreesWithNaiveGame(t *testing.T) {
	for seed := range 400 {
		rng := rand.New(rand.NewPCG(uint64(seed), 5))
		r := connect4.Standard()
		[]func(*connect4.Rules, *rand.Rand){small, large}[seed%2](&r, rng)
		r.Cylinder = seed%3 == 0
		b := heap(t, r, rng, 0, 0)
		n := newNaive(r, b)
		for player, won := 1, false; ; player = 3 - player {
			var legal []int
			for c, column := range n.grid {
				if len(column) < r.Rows && !won {
					legal = append(legal, c+1)
				}
			}
			if !slices.Equal(b.Legal(), legal) || int(b.Turn()) != player {
				t.Fatalf("seed %d: player %d may play %v, want %d and %v on\n%v", seed, b.Turn(), b.Legal(), player, legal, b)
			}
			if legal == nil {
				break
			}
			col := legal[rng.IntN(len(legal))]
			n.grid[col-1] = append(n.grid[col-1], player)
			row := len(n.grid[col-1])
			won = n.makesLine(player, row, col)
			var err error
			b, err = b.Drop(col)
			if err != nil || int(b.Cell(row, col)) != player || b.Height(col) != row || (int(b.Winner()) == player) != won ||
				(b.InARow(row, col) >= r.Connect) != won || (len(b.Line()) >= r.Connect) != won {
				t.Fatalf("seed %d: column %d, error %v, want won = %v on\n%v", seed, col, err, won, b)
			}
		}
	}
}

func TestBadMoves(t *testing.T) {
	for moves, want := range map[string]string{
		"48":       "move 2: there is no column 8: the board has 7",
		"0":        "move 1: there is no column 0: the board has 7",
		"1111111":  "move 7: column 1 is full",
		"12121213": "move 8: the game is over: player 1 already has 4 in a row",
		"4 x":      `move 2: "x" is not a column number`,
		"-1":       `move 1: "-" is not a column number`,
	} {
		if _, err := connect4.FromMoves(moves); err == nil || err.Error() != want {
			t.Errorf("%s: got %v, want %s", moves, err, want)
		}
	}
	if _, err := connect4.Solve(played(t, "1212121")); !errors.Is(err, connect4.ErrGameOver) {
		t.Errorf("solving a finished game gave %v", err)
	}
	if _, err := connect4.Solve(connect4.Board{}); err == nil || errors.Is(err, connect4.ErrNoWin) {
		t.Errorf("solving the zero board gave %v", err)
	}
}

func TestMovesOnAWideBoard(t *testing.T) {
	r := connect4.Standard()
	r.Rows, r.Cols = 12, 12
	b, err := r.FromMoves("12 1, 11 1 10 2")
	if err != nil {
		t.Fatal(err)
	}
	if got := solution(t, r, b).String(); got != "9" {
		t.Errorf("got %s", got)
	}
	if _, err := r.FromMoves("4453"); err == nil {
		t.Error("moves without spaces were accepted")
	}
}

func TestSolveFollowsTheTurn(t *testing.T) {
	b, err := connect4.Sample(2).Drop(6)
	if err != nil {
		t.Fatal(err)
	}
	r := connect4.Standard()
	if got := solution(t, r, b).String(); got != "77" {
		t.Errorf("with player 2 to move, got %s", got)
	}
	r.First = connect4.Player1
	if got, want := solution(t, r, b).String(), plain(b); got != want {
		t.Errorf("with First = 1, got %s, want %s", got, want)
	}
}

func TestEditing(t *testing.T) {
	b := played(t, "1122")
	for _, bad := range [][3]int{{0, 1, 1}, {1, 8, 1}, {1, 3, 3}, {4, 1, 1}, {1, 1, 0}} {
		if got, err := b.With(bad[0], bad[1], connect4.Player(bad[2])); err == nil || got != b {
			t.Errorf("With%v gave %v", bad, err)
		}
	}
	won := played(t, "1122334")
	undone, err := won.With(1, 4, connect4.Nobody)
	if err != nil || undone.WithTurn(connect4.Player1) != played(t, "112233") || won.Winner() != connect4.Player1 {
		t.Errorf("taking the winning disc back gave %v and\n%v", err, undone)
	}
	if small, err := b.Resize(2, 3); err != nil || small.String() != "220\n110" {
		t.Errorf("Resize gave %v and\n%v", err, small)
	}
	for _, size := range [][2]int{{1, 7}, {6, 1}, {16, 7}} {
		if _, err := b.Resize(size[0], size[1]); err == nil {
			t.Errorf("Resize%v lost discs or passed the limit", size)
		}
	}
}

func TestPlayByHandUnderHooks(t *testing.T) {
	r := connect4.Standard()
	r.Allow = func(_ connect4.Board, m connect4.Move) bool { return m.Col != 7 }
	r.Win = func(_ connect4.Board, m connect4.Move) bool { return m.Row == 6 }
	b, err := r.FromMoves("121212111")
	if err != nil {
		t.Fatalf("a line should end nothing: %v", err)
	}
	if cols, err := r.Legal(b); b.Winner() != connect4.Player1 || cols != nil || err != nil {
		t.Errorf("at the top, winner %d may be followed by %v, %v", b.Winner(), cols, err)
	}
	if cols, _ := r.Legal(connect4.Empty()); !slices.Equal(cols, []int{1, 2, 3, 4, 5, 6}) {
		t.Errorf("legal moves are %v", cols)
	}
	if _, err := r.Drop(connect4.Empty(), 7); err == nil {
		t.Error("Drop ignored Allow")
	}
}
