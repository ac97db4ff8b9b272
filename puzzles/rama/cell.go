package rama

import "fmt"

// A Cell is a place on the board, or off it. Row 1 is at the top and column 1
// at the left.
type Cell struct{ Row, Col int }

// String returns the cell as "(row,column)".
func (c Cell) String() string { return fmt.Sprintf("(%d,%d)", c.Row, c.Col) }

// Step returns the cell next to c in a direction. It knows of no board, so the
// cell may be off it.
func (c Cell) Step(d Direction) Cell { return c.shift(d, 1) }

func (c Cell) shift(d Direction, n int) Cell {
	switch d {
	case North:
		c.Row -= n
	case South:
		c.Row += n
	case West:
		c.Col -= n
	case East:
		c.Col += n
	}
	return c
}

// offset returns how far other lies ahead of c in a direction, and whether it
// is on that line at all.
func (c Cell) offset(d Direction, other Cell) (ahead int, inLine bool) {
	switch d {
	case North:
		return c.Row - other.Row, c.Col == other.Col
	case South:
		return other.Row - c.Row, c.Col == other.Col
	case West:
		return c.Col - other.Col, c.Row == other.Row
	default:
		return other.Col - c.Col, c.Row == other.Row
	}
}

// A Direction is one of the four ways to go, numbered as in the input.
type Direction int

// The directions.
const (
	North Direction = 1 // up: the row gets smaller
	South Direction = 2 // down: the row gets larger
	West  Direction = 3 // left: the column gets smaller
	East  Direction = 4 // right: the column gets larger
)

// Directions returns North, South, West and East.
func Directions() []Direction { return []Direction{North, South, West, East} }

// String returns the direction's name, such as "north".
func (d Direction) String() string {
	if !d.valid() {
		return fmt.Sprintf("Direction(%d)", int(d))
	}
	return [...]string{North: "north", South: "south", West: "west", East: "east"}[d]
}

func (d Direction) valid() bool    { return North <= d && d <= East }
func (d Direction) vertical() bool { return d <= South }

func (d Direction) back() Direction {
	return [...]Direction{North: South, South: North, West: East, East: West}[d]
}

func (d Direction) left() Direction {
	return [...]Direction{North: West, West: South, South: East, East: North}[d]
}

// A Move takes the worm in a straight line to its next item of food.
type Move struct {
	Dir      Direction
	Distance int // in cells; at 0 the worm eats where it is
}

// String returns the move as "east 3".
func (m Move) String() string { return fmt.Sprint(m.Dir, " ", m.Distance) }

// A surface is the shape of the board.
type surface struct {
	rows, cols int
	wrap       bool
}

// lap returns the size of the board in a direction.
func (s surface) lap(d Direction) int {
	if d.vertical() {
		return s.rows
	}
	return s.cols
}

// move returns the cell n steps from c.
func (s surface) move(c Cell, d Direction, n int) Cell {
	c = c.shift(d, n)
	if s.wrap {
		c = Cell{mod(c.Row-1, s.rows) + 1, mod(c.Col-1, s.cols) + 1}
	}
	return c
}

// toEdge returns the number of steps from c to the last row or column.
func (s surface) toEdge(c Cell, d Direction) int {
	corner := Cell{s.rows, s.cols}
	if d == North || d == West {
		corner = Cell{1, 1}
	}
	n, _ := c.offset(d, corner)
	return n
}

func mod(a, b int) int {
	a %= b
	if a < 0 {
		a += b
	}
	return a
}
