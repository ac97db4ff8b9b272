// Package coop finds the shortest cooperative win of a Connect Four game that
// has no hooks.
//
// One player, the winner, is to make a line; the other, the helper, must keep
// moving without making one. The search deepens two moves at a time, and
// carries down the tree the lines that the winner can still finish in time,
// its goals. A position with no goal left is abandoned. Three facts make that
// quick:
//
//   - Counting cells gives a bound for each goal that is nearly always exact,
//     so the search seldom turns back (bound.go).
//   - The winner's other lines need no test. Making one early would be a
//     shorter win, and the rounds before have shown that there is none.
//   - Where counting is fooled, it is because the helper's discs get in each
//     other's way. That does not depend on the order of the moves, so it is
//     settled on final positions, of which there are far fewer (ending.go).
package coop

// MaxSize is the most rows and columns: with a spare bit above each, four
// columns fill a word.
const MaxSize = 15

// A Game is a position in which nobody has a line yet.
type Game struct {
	Rows, Cols, Connect int
	Cylinder            bool
	// Bit r of element c is the disc in row r and column c, from 0 at the bottom left.
	Winner, Helper *[MaxSize]uint16
	HelperFirst    bool
}

// Shortest appends to path the columns, from 0, of the first in dictionary
// order of the shortest wins of at most limit moves. It appends nothing if there
// is no such win, or if the meter stops the search.
func Shortest(path []uint8, g *Game, limit int, m *Meter) []uint8 {
	switch {
	case g.Rows == 6 && g.Cols == 7 && g.Connect == 4 && !g.Cylinder:
		return shortest(path, g, standardLines(), limit, m)
	case (g.Rows+1)*g.Cols <= 64:
		return shortest[[1]uint64](path, g, nil, limit, m)
	}
	return shortest[[4]uint64](path, g, nil, limit, m)
}
