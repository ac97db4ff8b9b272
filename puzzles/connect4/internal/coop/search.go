package coop

import "slices"

// patience is how many dead ends a round meets before the search starts to
// remember them and to look at final positions. Most searches finish sooner, and
// for them both would cost more than they save.
const patience = 12

// leap is how many moves ahead a search looks when rounds keep failing.
const leap = 12

type search[C cells] struct {
	frame[C]
	meter    *Meter
	deadEnds int
	tries    int                      // left to the present call of canEnd
	depth    uint8                    // of this round
	failed   map[key[C]]uint8         // the deepest round in which each failed
	reversed [MaxSize * MaxSize]uint8 // the win that was found, by moves left
}

// A key is all that matters of a position. It leaves out the colour of discs
// that can be part of no line, which merges many positions.
type key[C cells] struct{ filled, helper, winner C }

// shortest is [Shortest], given the lines of the board or nil.
func shortest[C cells](path []uint8, g *Game, lines []goal[C], limit int, m *Meter) []uint8 {
	s := search[C]{meter: m}
	p := s.setUp(g)
	var goalBuffer [128]goal[C]
	var riskBuffer [192]C
	if lines == nil {
		lines = s.lines(g, goalBuffer[:0])
	}
	goals, risks := p.share(lines, goalBuffer[:0], riskBuffer[:0])
	risks = p.bar(risks, risks[:0])
	lead := 1
	if g.HelperFirst {
		lead = 0
	}
	limit = min(limit, count(without(s.all, p.filled)))

	depth := never
	all := goals
	goals = goals[:0]
	for i := range all {
		if n := s.bound(&all[i], &p, lead); n <= limit {
			goals, depth = append(goals, all[i]), min(depth, n)
		}
	}

	limit -= (limit ^ lead) & 1
	sifted, promised := false, false
	for ; depth <= limit && len(goals) > 0 && !m.Stopped(); depth += 2 {
		if !s.careful() {
			s.deadEnds = 0 // any number of cheap rounds are still cheap
		} else if !sifted {
			risks = slices.Grow(risks, 16*len(risks))
			goals, sifted = s.sift(goals, &p, risks, (limit+lead)/2, lead), true
		}
		// When rounds grow dear, there is often no win at all, and one failure far
		// ahead stands for all the rounds on the way.
		if far := min(depth+leap, limit); s.deadEnds >= 2*patience && !promised && far > depth {
			promised = s.round(p, goals, risks, far)
			if !promised {
				depth = far
				m.EndRound(depth)
				continue
			}
		}
		found := s.round(p, goals, risks, depth)
		m.EndRound(depth)
		if found {
			for left := depth; left > 0; left-- {
				path = append(path, s.reversed[left-1])
			}
			break
		}
	}
	return path
}

// round reports whether there is a win of at most depth moves.
func (s *search[C]) round(p position[C], goals []goal[C], risks []C, depth int) bool {
	s.depth = uint8(depth)
	return s.wins(p, goals, risks, depth)
}

func (s *search[C]) careful() bool { return s.deadEnds >= patience }

// sift drops the goals that no final position has, to spare later rounds the
// proof, and those that cannot be reached without reaching another.
func (s *search[C]) sift(goals []goal[C], p *position[C], risks []C, moves, lead int) []goal[C] {
	kept := goals[len(goals):]
	for i := range goals {
		if !outdone(goals, i, p.filled) && s.canEnd(&goals[i], p, risks, moves, lead) {
			kept = append(kept, goals[i])
		}
	}
	return kept
}

// outdone reports whether another goal lacks only cells that goal i lacks too.
// Of goals that lack the same, the first is kept.
func outdone[C cells](goals []goal[C], i int, filled C) bool {
	lacks := without(goals[i].line, filled)
	for j := range goals {
		if other := without(goals[j].line, filled); empty(without(other, lacks)) && (other != lacks || j < i) {
			return true
		}
	}
	return false
}

// wins reports whether one of the goals can be reached from p in left moves, and
// records the moves. The winner moves last, so left also tells whose turn it is.
//
// Each level keeps its shorter lists in the spare capacity of its caller's.
func (s *search[C]) wins(p position[C], inherited []goal[C], risks []C, left int) bool {
	if !s.meter.Visit() {
		return false
	}
	lead := left & 1
	goals := inherited[len(inherited):]
	for i := range inherited {
		g := &inherited[i]
		if !empty(both(g.line, p.helper)) {
			continue
		}
		if empty(without(g.line, p.filled)) {
			return true
		}
		if count(without(g.needed, p.filled)) <= left && s.bound(g, &p, lead) <= left {
			goals = append(goals, *g)
		}
	}
	if len(goals) == 0 {
		return false
	}

	playable := both(sum(p.filled, s.bottom), s.all)
	if lead == 0 {
		playable = without(playable, p.barred)
	}
	var k key[C]
	checked := false
	for c := range s.cols {
		cell := both(playable, s.column[c])
		if empty(cell) {
			continue
		}
		// Asking before each move, not once, frees a search that was already
		// deep in a hopeless branch when its patience ran out.
		if !checked && s.careful() {
			checked = true
			k = keyOf(&p, goals, risks)
			if s.failed[k] >= s.depth {
				return false
			}
			for len(goals) > 0 && !s.canEnd(&goals[0], &p, risks, (left+1)/2, lead) {
				goals = goals[1:]
			}
			if len(goals) == 0 {
				return false
			}
		}
		next, open := p, risks
		next.filled = union(p.filled, cell)
		if lead == 0 {
			next.helper = union(p.helper, cell)
			open = next.bar(risks, risks[len(risks):])
		}
		if s.wins(next, goals, open, left-1) {
			s.reversed[left-1] = uint8(c)
			return true
		}
	}
	s.deadEnds++
	if checked {
		if s.failed == nil {
			s.failed = map[key[C]]uint8{}
		}
		s.failed[k] = s.depth
	}
	return false
}

func keyOf[C cells](p *position[C], goals []goal[C], risks []C) key[C] {
	winner := without(p.filled, p.helper)
	var inRisks, inGoals C
	for _, line := range risks {
		if empty(both(line, union(winner, p.barred))) {
			inRisks = union(inRisks, line)
		}
	}
	for i := range goals {
		inGoals = union(inGoals, goals[i].line)
	}
	return key[C]{p.filled, union(both(p.helper, inRisks), without(p.barred, p.filled)), both(winner, inGoals)}
}
