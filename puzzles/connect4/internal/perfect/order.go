package perfect

import "math/bits"

// weights say what each feature of a move adds to its rank. They were fitted by
// coordinate descent on node counts, and affect only speed.
type weights struct {
	ownRow   int32 // a threat on a row that falls to the mover when the board fills up
	otherRow int32 // a threat on another row
	soon     int32 // more, if one more disc makes it playable
	forcing  int32 // a threat that must be blocked at once
	reply    int32 // each safe reply left to the opponent
}

const (
	perLine     = 4   // each winning line through the cell
	upperCell   = 10  // a cell that following up would claim
	spentThreat = -60 // a cell under the mover's own threat, which is then blocked

	// quickScore is the least score that is won by tactics, not by the parity of rows.
	quickScore = 6
)

// weightsFor returns the weights for a player who must reach beta.
func weightsFor(beta int) weights {
	switch {
	case beta >= quickScore:
		return weights{ownRow: 36, otherRow: 40, soon: 12, forcing: 112}
	case beta > 0:
		return weights{ownRow: 80, otherRow: 40, soon: 24, forcing: 40, reply: -12}
	case beta > 1-quickScore:
		return weights{ownRow: 60, otherRow: 16, forcing: 44, reply: -10}
	}
	return weights{ownRow: 12, otherRow: 28, forcing: 84}
}

// rank guesses how likely each child of n is to reach beta.
//
// It learns nothing as it goes: a fixed order makes different lines of play run
// into the same positions, which is worth more than a history heuristic.
func (g *Grid) rank(n *node, children []node, empty, beta int) {
	w := weightsFor(beta)
	ownRows := g.upper
	if empty&1 == 0 {
		ownRows = ^ownRows
	}
	for i := range children {
		c := &children[i]
		cell, playable := c.all^n.all, g.playable(c.all)
		// A threat right above one of the opponent's is never reached.
		threats := c.theirThreats &^ (c.mineThreats << 1)
		waiting := threats &^ playable
		c.rank = w.ownRow*count(waiting&ownRows) + w.otherRow*count(waiting&^ownRows) +
			w.soon*count(waiting&(playable<<1)) + w.forcing*count(threats&playable) +
			w.reply*count(c.moves) + perLine*g.lines[bits.TrailingZeros64(cell)&63] +
			upperCell*count(cell&g.upper) + spentThreat*count(cell<<1&n.mineThreats)
	}
}

func count(set uint64) int32 { return int32(bits.OnesCount64(set)) }
