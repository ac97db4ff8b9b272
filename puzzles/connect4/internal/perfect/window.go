package perfect

// A goal is what a call wants to know.
type goal int

const (
	exact    goal = iota
	signOnly      // the bounds need only agree in sign
	anytime       // exact, but the call may have to act on the bounds so far
)

// narrow runs tests until the bounds of the call meet its goal.
//
// Asking for a quick win is cheap, because the search is shallow, and spares a
// position that has one the far dearer question of who wins at all. So the
// bounds first close in from both ends, for as long as that stays cheap, and
// only then are halved from the middle. An anytime search goes on closing in
// for longer, because that is what rules out blunders.
func (s *Solver) narrow(empty int, want goal, test func(beta int) (int, error)) error {
	// Cheap is relative to the full search, which grows with the empty cells.
	patience := uint64(200) << (max(0, empty-20) / 2)
	if want == anytime {
		patience = 1 << 19
	}
	start := s.Nodes()
	for s.lo < s.hi && (want != signOnly || s.lo <= 0 && s.hi >= 0) {
		beta := fromMiddle(s.lo, s.hi, want)
		if s.Nodes()-start < patience {
			beta = fromEnds(s.lo, s.hi)
		}
		score, err := test(beta)
		if err != nil {
			return err
		}
		if score >= beta {
			s.lo = min(score, s.hi)
		} else {
			s.hi = max(score, s.lo)
		}
	}
	return nil
}

// fromEnds returns the beta, from lo+1 to hi, that asks whether one player has
// either of the two quickest wins that are still possible.
func fromEnds(lo, hi int) int {
	if hi >= -lo {
		return max(hi-1, lo+1, 1)
	}
	return min(lo+2, hi, 0)
}

// fromMiddle returns the beta, from lo+1 to hi, that asks who wins or, once that
// is known, halves the range.
func fromMiddle(lo, hi int, want goal) int {
	if lo < 0 && hi > 0 || want == signOnly {
		return min(1, hi)
	}
	return (lo + hi + 1) >> 1
}
