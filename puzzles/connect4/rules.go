package connect4

import (
	"errors"
	"fmt"
)

var (
	// ErrNoWin means that no sequence of moves gives the win that was asked
	// for. The contest format writes this answer as "none".
	ErrNoWin = errors.New("no sequence of moves wins")

	// ErrGameOver means that a move or a solution was asked of a board on
	// which somebody has already won.
	ErrGameOver = errors.New("the game is over")

	// ErrLimit means that a search gave up without an answer, because it
	// reached [Rules.MaxPositions] or had too many wins to list or count.
	ErrLimit = errors.New("limit reached")
)

// Rules says what game is played and what is asked. Start from [Standard] and
// change what you like:
//
//	r := connect4.Standard()
//	r.Connect = 5
//	s, err := r.Solve(b)
type Rules struct {
	// Rows and Cols are the size of the board, each from 1 to MaxSize.
	Rows, Cols int

	// Connect is how many discs in a straight line win.
	Connect int

	// Cylinder joins the left and right edges, so that rows and diagonals
	// carry on from the last column into the first.
	Cylinder bool

	// Winner is the player whom both are helping to win.
	Winner Player

	// First is the player who makes the first move of a solution. Nobody, the
	// standard, leaves it to the board: see [Board.Turn].
	First Player

	// MaxMoves is the longest solution that counts, or 0 for any length. The
	// contest's tests all fit in 7.
	MaxMoves int

	// MaxPositions is how many positions a search may examine before it gives
	// up with ErrLimit. Hooks can make a search as good as endless, and it
	// keeps up to about 100 bytes for each position.
	MaxPositions int

	// Allow, if not nil, says whether move m may be made on board b, which is
	// the board before the move. A player left with no move cannot pass.
	//
	// The search visits each position once, in no promised order, so the
	// answer must depend on b and m alone.
	Allow func(b Board, m Move) bool

	// Win, if not nil, replaces the test for a line. It says whether move m
	// wins the game for m.Player; b is the board after the move. Lines then
	// end nothing by themselves, even those already on the board.
	//
	// Like Allow, it must depend on b and m alone. With this hook the search
	// cannot tell which moves are hopeless, so it is far slower.
	Win func(b Board, m Move) bool
}

// Standard returns the rules of the contest: 6 rows, 7 columns, four in a row,
// and player 1 to win.
func Standard() Rules {
	return Rules{Rows: 6, Cols: 7, Connect: 4, Winner: Player1, MaxPositions: 1_000_000}
}

// Validate returns an error if a setting is out of range or contradicts
// another. Every method that uses the rules checks this first.
func (r Rules) Validate() error {
	if err := checkSize(r.Rows, r.Cols); err != nil {
		if r.Rows == 0 && r.Cols == 0 {
			return errors.New("rules: Rows and Cols are 0; start from connect4.Standard()")
		}
		return fmt.Errorf("rules: %w", err)
	}
	switch {
	case r.Connect < 1 || r.Connect > MaxSize:
		return fmt.Errorf("rules: Connect is %d, want 1 to %d", r.Connect, MaxSize)
	case r.Connect > max(r.Rows, r.Cols) && r.Win == nil:
		return fmt.Errorf("rules: Connect is %d, but no line that long fits a %dx%d board", r.Connect, r.Rows, r.Cols)
	case !r.Winner.plays():
		return fmt.Errorf("rules: Winner is %d, want 1 or 2", r.Winner)
	case r.First != Nobody && !r.First.plays():
		return fmt.Errorf("rules: First is %d, want 1 or 2, or 0 for the player whose turn it is", r.First)
	case r.MaxMoves < 0:
		return fmt.Errorf("rules: MaxMoves is %d, want a positive number, or 0 for no limit", r.MaxMoves)
	case r.MaxPositions < 1:
		return fmt.Errorf("rules: MaxPositions is %d, want at least 1", r.MaxPositions)
	}
	return nil
}

func checkSize(rows, cols int) error {
	if rows < 1 || rows > MaxSize || cols < 1 || cols > MaxSize {
		return fmt.Errorf("a board has 1 to %d rows and columns, not %dx%d", MaxSize, rows, cols)
	}
	return nil
}

func (r Rules) shape() shape {
	return shape{uint8(r.Rows), uint8(r.Cols), uint8(r.Connect), r.Cylinder}
}

// Empty returns a board of the rules' size with no discs.
func (r Rules) Empty() (Board, error) {
	if err := r.Validate(); err != nil {
		return Board{}, err
	}
	return Board{shape: r.shape(), second: r.First == Player2}, nil
}

// adopt returns b as these rules see it.
func (r Rules) adopt(b Board) (Board, error) {
	if err := r.Validate(); err != nil {
		return b, err
	}
	switch {
	case b.rows == 0:
		return b, errors.New("the board is a zero Board, not one that was loaded or built")
	case b.Rows() != r.Rows || b.Cols() != r.Cols:
		return b, fmt.Errorf("the board is %dx%d but the rules are for %dx%d; set Rows and Cols, or Resize the board",
			b.rows, b.cols, r.Rows, r.Cols)
	case b.shape != r.shape():
		b.shape = r.shape()
		b.findLines()
	}
	if r.Win == nil {
		b.declared = 0
	}
	return b, nil
}

// over returns ErrGameOver, with the reason, if an adopted board has a winner.
func (r Rules) over(b *Board) error {
	switch {
	case b.declared != 0:
		return fmt.Errorf("%w: player %d has won", ErrGameOver, b.declared)
	case r.Win == nil && b.lined != [2]bool{}:
		return fmt.Errorf("%w: player %d already has %d in a row", ErrGameOver, b.Winner(), b.connect)
	}
	return nil
}

// start returns the board on which a solution begins.
func (r Rules) start(b Board) (Board, error) {
	b, err := r.adopt(b)
	if err != nil {
		return b, err
	}
	if r.First != Nobody {
		b.second = r.First == Player2
	}
	return b, r.over(&b)
}
