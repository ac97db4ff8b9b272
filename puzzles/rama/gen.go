package rama

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
)

// The statement's limits. It sets none on a distance; this one reaches past any
// edge, and lets a solution go a step at a time.
const (
	contestSide      = 49
	contestObstacles = 39
	contestDistance  = 99
)

// generate returns a world whose longer side is size. Moves drawn blindly would
// kill the worm at once, so it first walks safely and then meets a chosen end.
func generate(random *rand.Rand, size int) string {
	if size == 0 {
		size = 4 + random.IntN(9)
	}
	s := sketch{rows: size, cols: size}
	if size < contestSide {
		*[]*int{&s.rows, &s.cols}[random.IntN(2)] -= random.IntN(size/2 + 1)
	}
	s.start = s.anyCell(random)
	s.wander(random, 1+random.IntN(4*size))
	walked := s.result()
	trail := make([]Cell, walked.Steps+1)
	for step := range trail {
		trail[step] = walked.HeadAt(step)
	}

	ending := []Ending{AteAll, HitObstacle, LeftBoard, BitItself}[random.IntN(4)]
	if ending == LeftBoard || ending == BitItself {
		s.die(random, ending)
	}
	for range 1 + random.IntN(min(contestObstacles, 1+s.rows*s.cols/6)) {
		if c := s.anyCell(random); !slices.Contains(trail, c) && !slices.Contains(s.obstacles, c) {
			s.obstacles = append(s.obstacles, c)
		}
	}
	if ending == HitObstacle || len(s.obstacles) == 0 {
		// The later of two cells, so that more of the walk is played.
		struck := trail[max(random.IntN(len(trail)), random.IntN(len(trail)))]
		s.obstacles = append(s.obstacles[:min(len(s.obstacles), contestObstacles-1)], struck)
		random.Shuffle(len(s.obstacles), func(i, j int) { s.obstacles[i], s.obstacles[j] = s.obstacles[j], s.obstacles[i] })
	}
	// Moves after the ending must be ignored.
	for len(s.moves) == 0 || ending != AteAll && random.IntN(2) == 0 {
		s.moves = append(s.moves, s.anyMove(random))
	}
	return s.String()
}

// cramped returns a world of a few cells in which the worm turns back, follows
// its tail and at last bites itself. In half of them it also grows on the spot.
func cramped(random *rand.Rand) string {
	s := sketch{rows: 2 + random.IntN(3), cols: 2 + random.IntN(3)}
	s.start = s.anyCell(random)
	distances := [][]int{{1, 1, 2, 2, 3}, {0, 1, 1, 2, 2, 3}}[random.IntN(2)]
	var bite []Move // the latest way to a bite
	for tries, most := 0, 3+random.IntN(8); tries < 80 && (len(s.moves) < most || bite == nil); tries++ {
		longer := s
		longer.moves = append(slices.Clip(s.moves), Move{Directions()[random.IntN(4)], distances[random.IntN(len(distances))]})
		switch longer.result().Ending {
		case AteAll:
			s = longer
		case BitItself:
			bite = longer.moves
		}
	}
	if bite != nil {
		s.moves = bite
	}
	// A solution that misses the bite goes on, and so ends elsewhere.
	s.moves = append(s.moves, s.anyMove(random))
	// The obstacle that every world must have stands in a row or a column of its own.
	*[]*int{&s.rows, &s.cols}[random.IntN(2)]++
	s.obstacles = []Cell{{s.rows, s.cols}}
	return s.String()
}

// A sketch is a world that is still being changed.
type sketch struct {
	rows, cols int
	start      Cell
	obstacles  []Cell
	moves      []Move
}

func (s sketch) String() string {
	return World{rows: s.rows, cols: s.cols, start: s.start, obstacles: s.obstacles, moves: s.moves}.String()
}

// result plays a sketch, which must be a valid world.
func (s sketch) result() Result {
	w, err := New(s.rows, s.cols, s.start, s.obstacles, s.moves)
	if err != nil {
		panic(err)
	}
	res, err := Simulate(w)
	if err != nil {
		panic(err)
	}
	return res
}

func (s sketch) anyCell(random *rand.Rand) Cell {
	return Cell{1 + random.IntN(s.rows), 1 + random.IntN(s.cols)}
}

// anyMove favours short moves, which make the worm curl up and chase its tail.
func (s sketch) anyMove(random *rand.Rand) Move {
	m := Move{Directions()[random.IntN(4)], 1 + random.IntN(2)}
	switch chance := random.IntN(60); {
	case chance == 0:
		m.Distance = 0
	case chance < 25:
		m.Distance = 1 + random.IntN(max(s.rows, s.cols))
	}
	return m
}

// extend adds a random move after which the game has the given ending, and
// reports whether it found one.
func (s *sketch) extend(random *rand.Rand, ending Ending) bool {
	for range 12 {
		longer := *s
		longer.moves = append(slices.Clip(s.moves), s.anyMove(random))
		if longer.result().Ending == ending {
			*s = longer
			return true
		}
	}
	return false
}

// wander adds up to n moves that the worm survives, backing out of dead ends.
func (s *sketch) wander(random *rand.Rand, n int) {
	for tries := 0; len(s.moves) < n && tries < 2*n; tries++ {
		if !s.extend(random, AteAll) {
			s.moves = s.moves[:max(0, len(s.moves)-3)]
		}
	}
}

// die adds a fatal move, taking back safe ones until it finds a place for it.
func (s *sketch) die(random *rand.Rand, ending Ending) {
	for shorter := *s; ; shorter.moves = shorter.moves[:len(shorter.moves)-1] {
		if shorter.extend(random, ending) {
			*s = shorter
			return
		}
		if len(shorter.moves) == 0 {
			return
		}
	}
}

func validate(input string) (string, error) {
	w, err := Parse(input)
	if err != nil {
		return "", err
	}
	distinct := map[Cell]bool{}
	for _, c := range w.obstacles {
		distinct[c] = true
	}
	switch {
	case max(w.rows, w.cols) > contestSide:
		err = fmt.Errorf("the statement's boards are at most %d by %[1]d", contestSide)
	case len(distinct) < max(1, len(w.obstacles)) || len(distinct) > contestObstacles:
		err = fmt.Errorf("the statement has 1 to %d different obstacles", contestObstacles)
	case len(w.moves) == 0:
		err = errors.New("the statement's worm has food")
	case slices.ContainsFunc(w.moves, func(m Move) bool { return m.Distance > contestDistance }):
		err = fmt.Errorf("a fair test has no distance above %d", contestDistance)
	}
	return w.String(), err
}
