package perfect

import "math/bits"

// A Position is the discs on a grid. No disc may float.
type Position struct {
	Mine uint64 // the discs of the player to move
	All  uint64 // the discs of both players
}

// Empty returns the number of empty cells.
func (g *Grid) Empty(p Position) int { return bits.OnesCount64(g.cells &^ p.All) }

// Play returns the position after a move, or false if the column is full.
func (g *Grid) Play(p Position, col int) (Position, bool) {
	cell := g.playable(p.All) & g.column(col)
	return Position{Mine: p.Mine ^ p.All, All: p.All | cell}, cell != 0
}

// Lost reports whether the player who has just moved has a line.
func (g *Grid) Lost(p Position) bool { return g.hasLine(p.Mine ^ p.All) }

// winScore is the score of a win made with that many cells empty.
func winScore(empty int) int { return (empty + 1) >> 1 }

// A node is a position with what the search needs to know of it. The player to
// move cannot win at once, and has a move that does not lose at once.
type node struct {
	mine, all    uint64
	mineThreats  uint64 // empty cells that would win for the player to move
	theirThreats uint64
	moves        uint64 // the moves after which the opponent cannot win at once
	slot         slot
	rank         int32 // higher is tried sooner
}

// safeMoves returns the moves that leave no threat of the opponent playable.
func (g *Grid) safeMoves(all, theirThreats uint64) uint64 {
	moves := g.playable(all)
	if forced := moves & theirThreats; forced != 0 {
		if forced&(forced-1) != 0 {
			return 0
		}
		moves = forced
	}
	return moves &^ (theirThreats >> 1)
}

// open turns a position into a node, unless its score is plain without search.
func (g *Grid) open(p Position) (n node, score int, plain bool) {
	empty, free := g.Empty(p), g.cells&^p.All
	if g.Lost(p) {
		return n, -winScore(empty + 1), true
	}
	n = node{mine: p.Mine, all: p.All, mineThreats: g.threats(p.Mine) & free, theirThreats: g.threats(p.Mine^p.All) & free}
	if n.mineThreats&g.playable(p.All) != 0 {
		return n, winScore(empty), true
	}
	if empty <= 1 {
		return n, 0, true
	}
	n.moves = g.safeMoves(p.All, n.theirThreats)
	if n.moves == 0 {
		return n, -winScore(empty - 1), true
	}
	return n, 0, empty == 2
}
