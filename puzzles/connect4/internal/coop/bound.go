package coop

// never is more moves than any board has room for.
const never = 1 << 10

// bound returns a number of moves that the winner cannot beat in making the
// goal's line from p, or never. The lead is 1 if the winner moves next, and so
// makes one move more than the helper; otherwise it is 0.
//
// The winner must play the cells of the line, and any under it that are barred
// to the helper. All the needed cells must be filled by someone. And the helper
// has to find as many moves, not above the last disc. If barred cells keep them
// out of reach, the winner must spend further moves on filling those.
func (f *frame[C]) bound(g *goal[C], p *position[C], lead int) int {
	needed := without(g.needed, p.filled)
	own := both(needed, union(g.line, p.barred))
	moves := count(own)
	taken := union(p.filled, own)
	passable := union(taken, without(f.all, p.barred))
	lasts := without(g.tops, p.filled)
	for {
		reach := runs(passable, f.bottom)
		safe := without(without(reach, taken), p.barred)
		for rest := lasts; !empty(rest); {
			last := first(rest)
			if count(without(safe, runs(reach, last))) >= moves-lead {
				n := count(needed)
				return max(2*moves-lead, n+(n^lead)&1)
			}
			rest = without(rest, last)
		}
		if reach == f.all {
			return never
		}
		// To keep this cheap, one move is credited with unblocking every column.
		passable = union(passable, both(sum(reach, f.bottom), f.all))
		moves++
	}
}
