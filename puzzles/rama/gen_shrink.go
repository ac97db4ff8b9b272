package rama

import (
	"slices"

	"puzzlelab/puzzles/internal/shrink"
)

// shrinkWorld offers the world with fewer moves, obstacles, rows or columns.
// No edit brings in a distance of 0 or a start on an obstacle, which would
// trade a plain mistake for an obscure one.
func shrinkWorld(input string) (edits []func() string) {
	w, err := Parse(input)
	if err != nil {
		return nil
	}
	offer := func(change func(s *sketch)) {
		edits = append(edits, func() string {
			s := sketch{w.rows, w.cols, w.start, w.Obstacles(), w.Moves()}
			change(&s)
			if slices.Contains(s.obstacles, s.start) && !w.IsObstacle(w.start) {
				return input
			}
			return s.String()
		})
	}
	food := w.Food()
	for from, to := range shrink.Runs(len(w.moves)) {
		offer(func(s *sketch) { s.moves = shrink.Without(s.moves, from, to) })
		// Starting further on leaves the later moves where they were.
		offer(func(s *sketch) {
			before := w.start
			if from > 0 {
				before = food[from-1]
			}
			s.start = Cell{s.start.Row + food[to-1].Row - before.Row, s.start.Col + food[to-1].Col - before.Col}
			s.moves = shrink.Without(s.moves, from, to)
		})
	}
	for from, to := range shrink.Runs(len(w.obstacles)) {
		offer(func(s *sketch) { s.obstacles = shrink.Without(s.obstacles, from, to) })
	}
	for from, to := range shrink.Runs(w.rows) {
		offer(func(s *sketch) { s.squeeze(true, from, to) })
	}
	for from, to := range shrink.Runs(w.cols) {
		offer(func(s *sketch) { s.squeeze(false, from, to) })
	}
	for i, m := range w.moves {
		for distance := range shrink.Below(m.Distance, 1) {
			offer(func(s *sketch) { s.moves[i].Distance = distance })
		}
	}
	// The obstacle that every world must have may be all that keeps a board large.
	if len(w.obstacles) == 1 {
		for _, d := range []Direction{North, West} {
			offer(func(s *sketch) { s.obstacles[0] = s.obstacles[0].Step(d) })
		}
	}
	return edits
}

// squeeze takes out the rows, or the columns, from+1 to to. What was in them
// moves to their neighbour, and the moves across them get shorter.
func (s *sketch) squeeze(rows bool, from, to int) {
	place := func(c Cell) Cell {
		x := &c.Col
		if rows {
			x = &c.Row
		}
		if *x > from {
			*x = max(*x-(to-from), from, 1)
		}
		return c
	}
	var moves []Move
	at := s.start
	for _, m := range s.moves {
		next := at.shift(m.Dir, m.Distance)
		if distance, _ := place(at).offset(m.Dir, place(next)); distance > 0 || m.Distance == 0 {
			moves = append(moves, Move{m.Dir, distance})
		}
		at = next
	}
	for i, c := range s.obstacles {
		s.obstacles[i] = place(c)
	}
	corner := place(Cell{s.rows, s.cols})
	s.rows, s.cols, s.start, s.moves = corner.Row, corner.Col, place(s.start), moves
}
