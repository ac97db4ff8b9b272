package perfect

import "math/bits"

// noBound is above every score.
const noBound = scoreBias - 1

// followUpBound returns an upper bound on the score of the player to move, or
// noBound. It asks what happens if the opponent, the follower, never thinks
// again but answers each move with the disc on top of it.
//
// In a column with an even number of empty cells, that gives the follower the
// cells of g.upper and the mover the rest. The other columns are made even by
// pairing their lowest empty cells, the bases: the follower answers one with
// another, and the mover is credited with them all. Nothing can be played above
// a cell that the follower is sure to get and that wins. If the mover has no
// line even with all the cells left to it, it cannot win; and if the follower
// has a line in its own, the mover loses.
//
// With an odd number of empty cells one base has no partner. The follower then
// needs a threat outside g.upper. It takes the cells outside g.upper in that
// column, and the game ends there before the column runs out.
func (g *Grid) followUpBound(n *node, empty int) int {
	free := g.cells &^ n.all
	playable := g.playable(n.all)
	sure := free & g.upper &^ playable
	if empty&1 == 0 {
		return g.boundGiven(n, sure)
	}
	for odd := n.theirThreats &^ (g.upper | playable); odd != 0; odd &= odd - 1 {
		column := g.columnAt[bits.TrailingZeros64(odd)&63]
		if bound := g.boundGiven(n, sure^(column&free&^playable)); bound != noBound {
			return bound
		}
	}
	return noBound
}

// boundGiven is followUpBound once the cells that the follower is sure to get
// are chosen.
func (g *Grid) boundGiven(n *node, sure uint64) int {
	reach := g.below(n.theirThreats & sure)
	if g.hasLine(n.mine | reach&^(n.all|sure)) {
		return noBound
	}
	if reach != g.cells {
		// At the latest, the follower wins when only these cells are left.
		return -winScore(bits.OnesCount64(g.cells &^ reach))
	}
	if g.hasLine(n.mine ^ n.all | sure) {
		return -1
	}
	return 0
}
