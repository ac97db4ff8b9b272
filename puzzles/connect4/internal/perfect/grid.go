// Package perfect solves Connect Four positions in which both players try to
// win.
//
// A position is two 64-bit sets of cells. Each column takes a run of bits,
// bottom cell first, with at least one spare bit on top, so that shifting a set
// never carries a line from one column into the next.
//
// Scores are for the player to move. A win made with e empty cells left,
// the winning one included, scores (e+1)/2; a loss scores the negative of the
// opponent's win, and a draw 0. Nothing depends on who began or on how many
// discs each player has, so unreachable boards need no special care.
package perfect

import "math/bits"

// maxWidth is the most columns that fit: one cell and one spare bit each.
const maxWidth = 32

// wideStride is the distance between columns at which shifts are constants and
// mirroring is one instruction.
const wideStride = 8

// A Grid is the size of a board and the length of a winning line.
type Grid struct {
	width, height, connect int

	stride uint   // bits from a cell to its right-hand neighbour
	usual  bool   // lines of four at wideStride, for which there is unrolled code
	cells  uint64 // every cell
	bottom uint64 // the lowest cell of each column
	upper  uint64 // the top row and every second row below it

	lines    [64]int32  // by bit, how many winning lines pass through the cell
	columnAt [64]uint64 // by bit, the cells of its column
}

// Fits reports whether a board of that size fits in 64 bits.
func Fits(width, height int) bool { return width*(height+1) <= 64 }

// NewGrid returns the grid of a size that [Fits]. All three measures are at least 1.
func NewGrid(width, height, connect int) *Grid {
	g := &Grid{width: width, height: height, connect: connect, stride: uint(height + 1)}
	if width <= 64/wideStride && height < wideStride {
		g.stride, g.usual = wideStride, connect == 4
	}
	for col := range width {
		g.bottom |= g.Cell(col, 0)
		g.cells |= g.column(col)
		for row := range height {
			g.columnAt[col*int(g.stride)+row] = g.column(col)
		}
		for row := height - 1; row >= 0; row -= 2 {
			g.upper |= g.Cell(col, row)
		}
	}
	g.countLines()
	return g
}

// countLines notes how many winning lines pass through each cell.
func (g *Grid) countLines() {
	for _, step := range g.steps() {
		for starts := g.runs(g.cells, step); starts != 0; starts &= starts - 1 {
			for i := range g.connect {
				g.lines[bits.TrailingZeros64(starts)+i*int(step)]++
			}
		}
	}
}

// Is reports whether g has the given measures.
func (g *Grid) Is(width, height, connect int) bool {
	return g.width == width && g.height == height && g.connect == connect
}

// Cell returns the set of one cell. Columns and rows count from 0 at the
// bottom left.
func (g *Grid) Cell(col, row int) uint64 { return 1 << (uint(col)*g.stride + uint(row)) }

func (g *Grid) column(col int) uint64 { return g.Cell(col, g.height) - g.Cell(col, 0) }

// columnOf returns the column of the lowest cell of a set.
func (g *Grid) columnOf(cell uint64) int { return bits.TrailingZeros64(cell) / int(g.stride) }

// playable returns the cells in which a disc can land.
func (g *Grid) playable(all uint64) uint64 { return (all + g.bottom) & g.cells }

// below returns, for each column, the cells under the lowest one of the set,
// or the whole column if it has none.
func (g *Grid) below(set uint64) uint64 {
	set |= g.cells + g.bottom
	return (set - g.bottom) &^ set
}

// steps returns the shift to the next cell of a line in each direction.
func (g *Grid) steps() [4]uint { return [4]uint{1, g.stride - 1, g.stride, g.stride + 1} }

// runs returns the first cell of each winning line of discs in one direction.
func (g *Grid) runs(discs uint64, step uint) uint64 {
	for i := 1; i < g.connect && discs != 0; i++ {
		discs &= discs >> step
	}
	return discs
}

// hasLine reports whether the discs include a winning line.
func (g *Grid) hasLine(discs uint64) bool {
	if g.usual {
		v, d, h, u := discs&(discs>>1), discs&(discs>>7), discs&(discs>>8), discs&(discs>>9)
		return v&(v>>2)|d&(d>>14)|h&(h>>16)|u&(u>>18) != 0
	}
	for _, step := range g.steps() {
		if g.runs(discs, step) != 0 {
			return true
		}
	}
	return false
}

// threats returns the empty cells that would give the discs a winning line, among
// others that are taken or off the board, which callers mask out.
func (g *Grid) threats(p uint64) uint64 {
	if !g.usual {
		return g.threatsOfAnyLength(p)
	}
	// A gap has a pair on one side and a third disc beyond the pair or opposite.
	d, h, u := p&(p>>7), p&(p>>8), p&(p>>9)
	return (p<<1)&(p<<2)&(p<<3) |
		(d<<14)&(p<<21|p>>7) | (d>>7)&(p>>21|p<<7) |
		(h<<16)&(p<<24|p>>8) | (h>>8)&(p>>24|p<<8) |
		(u<<18)&(p<<27|p>>9) | (u>>9)&(p>>27|p<<9)
}

func (g *Grid) threatsOfAnyLength(p uint64) uint64 {
	if g.connect > max(g.width, g.height) {
		return 0
	}
	var found uint64
	for _, step := range g.steps() {
		found |= gaps(p, step, g.connect-1)
	}
	return found
}

// gaps returns the cells that have n discs of p next to them in a row, on one
// side or split between both.
func gaps(p uint64, step uint, n int) uint64 {
	if n == 3 {
		pair := p & (p >> step)
		return (pair<<(2*step))&(p<<(3*step)|p>>step) | (pair>>step)&(p>>(3*step)|p<<step)
	}
	// Horner's rule: after i rounds, found holds the cells with k <= i discs
	// before them, for some k, and discs from 1+n-i to n-k steps after them.
	before, found := ^uint64(0), ^uint64(0)
	for i := 1; i <= n; i++ {
		before &= p << (uint(i) * step)
		found = found&(p>>(uint(n+1-i)*step)) | before
	}
	return found
}

// mirror swaps left and right. Spare bits move with their columns.
func (g *Grid) mirror(set uint64) uint64 {
	if g.stride == wideStride {
		return bits.ReverseBytes64(set) >> (uint(64-g.width*wideStride) & 63)
	}
	var flipped uint64
	for range g.width {
		flipped = flipped<<g.stride | set&(1<<g.stride-1)
		set >>= g.stride
	}
	return flipped
}
