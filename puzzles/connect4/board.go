package connect4

import (
	"fmt"
	"math/bits"
	"strings"
)

// MaxSize is the most rows, and the most columns, that a board can have.
const MaxSize = 15

// A Player is 1 or 2. Where there may be no player, as in an empty cell, 0
// stands for nobody.
type Player int

// The owners of a cell.
const (
	Nobody  Player = iota // no player: an empty cell, or a game without a winner
	Player1               // the player who moves first and, in the contest, is to win
	Player2               // the other player
)

// Other returns the opponent of p, and Nobody for Nobody.
func (p Player) Other() Player {
	if !p.plays() {
		return Nobody
	}
	return Player1 + Player2 - p
}

func (p Player) plays() bool { return p == Player1 || p == Player2 }

// A Place names a cell. Row 1 is the bottom row and column 1 the leftmost.
type Place struct {
	Row, Col int
}

// A Move is one disc dropped into the board.
type Move struct {
	Player Player // who drops the disc
	Row    int    // where it lands, from 1 at the bottom
	Col    int    // the column, from 1 at the left
}

// columns is a set of cells: bit r of element c is row r+1 of column c+1.
type columns [MaxSize]uint16

// A Board is a position: the discs, and whose turn it is. It never changes;
// methods such as [Board.Drop] return a new board. Boards can be compared with
// == and used as map keys.
//
// A board remembers the Connect and Cylinder of the rules that made it, and
// its methods follow them. It knows nothing of hooks: to play by hand under
// those, use [Rules.Drop].
type Board struct {
	discs [2]columns // of player 1 and player 2
	shape
	second   bool    // player 2 is to move
	lined    [2]bool // who has a line; follows from discs and shape
	declared uint8   // the player whom a Win hook has named the winner
}

// Empty returns the standard board, 6 rows by 7 columns, with no discs.
func Empty() Board { return Board{shape: Standard().shape()} }

// Rows returns the number of rows.
func (b Board) Rows() int { return int(b.rows) }

// Cols returns the number of columns.
func (b Board) Cols() int { return int(b.cols) }

// Turn returns the player who moves next. On a board read from text that is
// player 1, however many discs each player has.
func (b Board) Turn() Player {
	if b.second {
		return Player2
	}
	return Player1
}

// Cell returns the owner of the disc at a place, counting rows from 1 at the
// bottom and columns from 1 at the left. It returns Nobody for an empty cell
// and for a place off the board.
func (b Board) Cell(row, col int) Player {
	if !b.contains(row, col) {
		return Nobody
	}
	return Player(b.discs[0][col-1]>>(row-1)&1 | b.discs[1][col-1]>>(row-1)&1<<1)
}

// Height returns the number of discs in a column, and 0 for a column that the
// board does not have.
func (b Board) Height(col int) int {
	if !b.contains(1, col) {
		return 0
	}
	return b.height(col - 1)
}

func (b *Board) height(c int) int { return bits.Len16(b.discs[0][c] | b.discs[1][c]) }

// Discs returns the number of discs on the board.
func (b Board) Discs() int {
	n := 0
	for c := range b.Cols() {
		n += b.height(c)
	}
	return n
}

func (b *Board) emptyCells() int { return b.Rows()*b.Cols() - b.Discs() }

// With returns the board with one cell given to p, whatever was there. It can
// recolour any disc, add one on top of a column or, with Nobody, take a top
// disc away. The turn stays as it is.
func (b Board) With(row, col int, p Player) (Board, error) {
	switch {
	case !b.contains(row, col):
		return b, fmt.Errorf("row %d, column %d is off the %dx%d board", row, col, b.rows, b.cols)
	case p != Nobody && !p.plays():
		return b, fmt.Errorf("a cell holds 0, 1 or 2, not %d", p)
	case p != Nobody && row > b.Height(col)+1:
		return b, fmt.Errorf("a disc at row %d, column %d would float above an empty cell", row, col)
	case p == Nobody && row < b.Height(col):
		return b, fmt.Errorf("emptying row %d, column %d would leave the disc above it floating", row, col)
	}
	bit := uint16(1) << (row - 1)
	b.discs[0][col-1] &^= bit
	b.discs[1][col-1] &^= bit
	if p != Nobody {
		b.discs[p-1][col-1] |= bit
	}
	b.declared = 0
	b.findLines()
	return b, nil
}

// WithTurn returns the same discs with p to move. It panics unless p is 1 or 2.
func (b Board) WithTurn(p Player) Board {
	if !p.plays() {
		panic(fmt.Sprintf("connect4: the turn belongs to player 1 or 2, not %d", p))
	}
	b.second = p == Player2
	return b
}

// Resize returns the same discs in the bottom left corner of a board of
// another size. It fails if a disc would not fit.
func (b Board) Resize(rows, cols int) (Board, error) {
	if err := checkSize(rows, cols); err != nil {
		return b, err
	}
	for c := range b.Cols() {
		if h := b.height(c); h > rows || h > 0 && c >= cols {
			return b, fmt.Errorf("the disc at row %d, column %d does not fit a %dx%d board", h, c+1, rows, cols)
		}
	}
	b.rows, b.cols = uint8(rows), uint8(cols)
	b.findLines()
	return b, nil
}

// String returns the board as the contest writes it: a line of digits for each
// row, top row first. The text does not say whose turn it is.
func (b Board) String() string {
	var s strings.Builder
	for row := b.Rows(); row >= 1; row-- {
		for col := 1; col <= b.Cols(); col++ {
			s.WriteByte('0' + byte(b.Cell(row, col)))
		}
		if row > 1 {
			s.WriteByte('\n')
		}
	}
	return s.String()
}

// A position is a compact key for the discs of boards of one shape: each
// column is one player's discs, with a marker bit above the top disc.
type position columns

func (b *Board) position() (p position) {
	for c := range b.Cols() {
		p[c] = b.discs[0][c] | 1<<b.height(c)
	}
	return p
}
