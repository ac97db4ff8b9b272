package connect4

import (
	"iter"
	"math/bits"
)

// A shape is the part of the rules that says which cells make a line.
type shape struct {
	rows, cols, connect uint8
	cylinder            bool
}

func (s shape) contains(row, col int) bool {
	return 1 <= row && row <= int(s.rows) && 1 <= col && col <= int(s.cols)
}

// A direction is the step from one cell of a line to the next.
type direction struct{ up, right int }

func directions() [4]direction { return [4]direction{{0, 1}, {1, 0}, {1, 1}, {-1, 1}} }

func (d direction) reversed() direction { return direction{-d.up, -d.right} }

// next returns the neighbour of p, which may be off the board.
func (s shape) next(p Place, d direction) Place {
	p = Place{p.Row + d.up, p.Col + d.right}
	if s.cylinder {
		switch p.Col {
		case 0:
			p.Col = int(s.cols)
		case int(s.cols) + 1:
			p.Col = 1
		}
	}
	return p
}

// run returns the first cell and the length of the unbroken run of the set's
// cells that passes through p. The cell p counts whether or not it is in the set.
func (s shape) run(set *columns, p Place, d direction) (first Place, length int) {
	// A full row of a cylinder has no end, and no cell may count twice.
	most := int(s.rows)
	if d.up == 0 {
		most = int(s.cols)
	}
	has := func(q Place) bool { return s.contains(q.Row, q.Col) && set[q.Col-1]>>(q.Row-1)&1 != 0 }
	first, length = p, 1
	for q := s.next(p, d.reversed()); length < most && has(q); q = s.next(q, d.reversed()) {
		first = q
		length++
	}
	for q := s.next(p, d); length < most && has(q); q = s.next(q, d) {
		length++
	}
	return first, length
}

// longestRun returns the length of the longest run through p in any direction.
func (s shape) longestRun(set *columns, p Place) int {
	longest := 0
	for _, d := range directions() {
		_, n := s.run(set, p, d)
		longest = max(longest, n)
	}
	return longest
}

// lineThrough returns the cells of a winning run through p, in order, or nil.
func (s shape) lineThrough(set *columns, p Place) []Place {
	for _, d := range directions() {
		if q, n := s.run(set, p, d); n >= int(s.connect) {
			line := make([]Place, n)
			for i := range line {
				line[i], q = q, s.next(q, d)
			}
			return line
		}
	}
	return nil
}

// places yields the cells of the set, column by column from the bottom.
func (set *columns) places() iter.Seq[Place] {
	return func(yield func(Place) bool) {
		for c, rest := range set {
			for ; rest != 0; rest &= rest - 1 {
				if !yield(Place{bits.TrailingZeros16(rest) + 1, c + 1}) {
					return
				}
			}
		}
	}
}

// line returns some winning run of the set, or nil.
func (s shape) line(set *columns) []Place {
	for p := range set.places() {
		if line := s.lineThrough(set, p); line != nil {
			return line
		}
	}
	return nil
}

// findLines brings b.lined up to date after any change of discs or shape.
func (b *Board) findLines() {
	for i := range b.discs {
		b.lined[i] = b.line(&b.discs[i]) != nil
	}
}

// InARow returns the length of the longest straight run of one player's discs
// through a place: across, up or along a diagonal. It is 0 for an empty cell.
// The standard Win hook would be
//
//	func(b connect4.Board, m connect4.Move) bool { return b.InARow(m.Row, m.Col) >= 4 }
func (b Board) InARow(row, col int) int {
	p := b.Cell(row, col)
	if p == Nobody {
		return 0
	}
	return b.longestRun(&b.discs[p-1], Place{row, col})
}

// Winner returns the player who has won, or Nobody. If the board was edited so
// that both have a line, it returns player 1.
func (b Board) Winner() Player {
	switch {
	case b.declared != 0:
		return Player(b.declared)
	case b.lined[0]:
		return Player1
	case b.lined[1]:
		return Player2
	}
	return Nobody
}

// Line returns the cells of the winner's line from one end to the other, or
// nil if there is none. A disc that joins two runs can make it longer than four.
func (b Board) Line() []Place {
	if p := b.Winner(); p != Nobody {
		return b.line(&b.discs[p-1])
	}
	return nil
}
