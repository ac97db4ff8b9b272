package coop

// An ending is a partly decided final position, with no thought for the order
// of the moves that lead to it.
type ending[C cells] struct {
	position[C]   // helper also holds the cells that are promised to the helper
	room        C // the cells that may be used
	lasts       C // where the last disc may be; empty once that is settled
}

// mostTries bounds the work of one call of canEnd. On a large and open board
// there can be more final positions to try than there are moves to search.
const mostTries = 4000

// canEnd reports whether some final position may have the goal's line and none of
// the helper's, at most moves new discs of the winner, and enough of the helper's
// to have kept pace. If not, no order of moves reaches the goal.
func (s *search[C]) canEnd(g *goal[C], p *position[C], risks []C, moves, lead int) bool {
	e := ending[C]{position: *p, room: s.all, lasts: without(g.tops, p.filled)}
	e.barred = without(union(e.barred, g.line), p.filled)
	s.tries = mostTries
	return s.complete(e, without(g.needed, p.filled), risks, moves, lead)
}

// complete is a branch and bound. It lets the helper take every cell that is
// not barred, and if that breaks a rule, tries each way to mend the break.
func (s *search[C]) complete(e ending[C], needed C, risks []C, moves, lead int) bool {
	if !s.meter.Visit() {
		return false
	}
	s.tries--
	if s.tries < 0 {
		return true
	}
	risks = e.bar(risks, risks[len(risks):])
	used, ok := s.cheapest(&e, needed, moves, lead)
	if !ok {
		return false
	}
	if !empty(e.lasts) && empty(without(raised(e.lasts), used)) {
		// Every cell that could be the last has a disc on top of it.
		for rest := e.lasts; !empty(rest); {
			last := first(rest)
			rest = without(rest, last)
			next := e
			next.room = without(e.room, runs(e.room, raised(last)))
			next.lasts = without(last, last)
			if s.complete(next, needed, risks, moves, lead) {
				return true
			}
		}
		return false
	}

	var clash C
	fewest := never
	taken := union(e.helper, without(used, e.barred))
	for _, line := range risks {
		if empty(without(line, taken)) {
			if rest := without(line, e.helper); count(rest) < fewest {
				clash, fewest = rest, count(rest)
			}
		}
	}
	// Some cell of the clash is the first that the helper does not get. If
	// there is no clash, the position stands as it is.
	for rest := clash; !empty(rest); {
		cell := first(rest)
		rest = without(rest, cell)
		next := e
		next.barred = union(e.barred, cell)
		if s.complete(next, needed, risks, moves, lead) {
			return true
		}
		e.helper = union(e.helper, cell)
		needed = union(needed, without(s.under(cell), e.filled))
	}
	return empty(clash)
}

// under returns a cell and those below it.
func (f *frame[C]) under(cell C) C {
	c := 0
	for empty(both(f.column[c], cell)) {
		c++
	}
	return without(f.column[c], runs(f.all, raised(cell)))
}

// cheapest returns the empty cells to fill so that the helper, taking all that
// are not barred, keeps pace with as few discs of the winner as possible.
func (s *search[C]) cheapest(e *ending[C], needed C, moves, lead int) (used C, ok bool) {
	own := count(both(needed, e.barred))
	if own > moves || !empty(without(needed, e.room)) {
		return used, false
	}
	safe := without(e.room, union(e.filled, e.barred))
	reach := runs(union(union(e.filled, needed), safe), s.bottom)
	used = without(reach, e.filled)
	short := own - lead - count(both(used, safe))
	if short <= 0 {
		return used, true
	}
	beyond := without(safe, reach)
	spare := min(moves-own, count(beyond)-short)
	if spare <= 0 {
		return used, false
	}

	// A knapsack over the columns: best[n] is the most that the helper gains
	// when the winner fills at most n more barred cells.
	type gain struct {
		safe  int
		cells C
	}
	var buffer [8]gain
	best := append(buffer[:0], make([]gain, spare+1)...)
	for _, column := range s.column[:s.cols] {
		if empty(both(column, beyond)) {
			continue
		}
		blocks := without(both(column, e.room), union(reach, safe))
		for n := spare; n > 0; n-- {
			var opened C
			rest := blocks
			for cost := 1; cost <= n && !empty(rest); cost++ {
				block := first(rest)
				rest = without(rest, block)
				opened = union(opened, runs(union(safe, block), block))
				if total := best[n-cost].safe + count(opened) - cost; total > best[n].safe {
					best[n] = gain{total, union(best[n-cost].cells, opened)}
				}
			}
		}
	}
	for n, g := range best {
		if g.safe >= short+n {
			return union(used, g.cells), true
		}
	}
	return used, false
}
