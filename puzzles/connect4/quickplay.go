package connect4

// quickPlay is play for the usual case: no hooks, and nothing but digits that
// are legal moves and end no game. It looks for a line once, not after every
// move: with a nearly full board, the checks take longer than perfect play does.
// It reports false for anything else, and leaves the explaining to play.
func (r *Rules) quickPlay(b Board, moves string) (Board, bool) {
	if r.Allow != nil || r.Win != nil || r.Cylinder || r.Cols > widestUnspaced {
		return b, false
	}
	turn := b.Turn() - 1
	for i := range len(moves) {
		c := moves[i] - '1'
		if c >= b.cols {
			return b, false
		}
		landing := (b.discs[0][c] | b.discs[1][c]) + 1
		if landing>>b.rows != 0 {
			return b, false
		}
		b.discs[turn][c] |= landing
		turn ^= 1
	}
	b.second = turn == 1
	return b, !b.anyFlatLine(&b.discs[0]) && !b.anyFlatLine(&b.discs[1])
}

// anyFlatLine reports whether the set has a line that does not wrap round.
func (s shape) anyFlatLine(set *columns) bool {
	var found uint16
	for c, column := range set[:s.cols] {
		up, level, rising, falling := column, column, column, column
		for i := 1; i < int(s.connect); i++ {
			var next uint16
			if c+i < int(s.cols) {
				next = set[c+i]
			}
			up, level, rising, falling = up&(up>>1), level&next, rising<<1&next, falling>>1&next
		}
		found |= up | level | rising | falling
	}
	return found != 0
}
