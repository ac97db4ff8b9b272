package rama

import (
	"fmt"
	"slices"
	"strconv"
)

// The limits of an input. The contest's are 49 by 49 and 39 obstacles.
const (
	MaxSide      = 1_000_000_000 // rows, and columns
	MaxObstacles = 1_000_000
	MaxMoves     = 10_000_000
	MaxDistance  = 1_000_000_000
)

// A World is one input: the board with its obstacles, the worm's start and its
// moves. It never changes; the With methods return a changed copy.
type World struct {
	rows, cols int
	start      Cell
	obstacles  []Cell
	moves      []Move
	blocked    index
}

// New builds a world in code. The start and the obstacles must be on the board.
//
//	w, err := rama.New(5, 6, rama.Cell{Row: 1, Col: 2}, nil, []rama.Move{{Dir: rama.South, Distance: 2}})
func New(rows, cols int, start Cell, obstacles []Cell, moves []Move) (World, error) {
	w := World{rows: rows, cols: cols, start: start, obstacles: slices.Clone(obstacles), moves: slices.Clone(moves)}
	if err := w.check(); err != nil {
		return World{}, fmt.Errorf("rama: %w", err)
	}
	w.blocked = newIndex(obstacles)
	return w, nil
}

func (w World) check() error {
	switch {
	case min(w.rows, w.cols) < 1 || max(w.rows, w.cols) > MaxSide:
		return fmt.Errorf("the board is %d by %d, but each side must be from 1 to %d", w.rows, w.cols, MaxSide)
	case len(w.obstacles) > MaxObstacles:
		return fmt.Errorf("there are %d obstacles, but the limit is %d", len(w.obstacles), MaxObstacles)
	case len(w.moves) > MaxMoves:
		return fmt.Errorf("there are %d moves, but the limit is %d", len(w.moves), MaxMoves)
	case !w.Contains(w.start):
		return w.offBoard("the start", w.start)
	}
	for i, c := range w.obstacles {
		if !w.Contains(c) {
			return w.offBoard(fmt.Sprint("obstacle ", i+1), c)
		}
	}
	for i, m := range w.moves {
		if !m.Dir.valid() {
			return badDirection(i+1, m.Dir)
		}
		if m.Distance < 0 || m.Distance > MaxDistance {
			return badDistance(i+1, m.Distance)
		}
	}
	return nil
}

func (w World) offBoard(what string, c Cell) error {
	return fmt.Errorf("%s is at %v, off the %d by %d board", what, c, w.rows, w.cols)
}

func badDirection(move int, d Direction) error {
	return fmt.Errorf("move %d has direction %d, but the directions are 1 north, 2 south, 3 west and 4 east", move, d)
}

func badDistance(move, distance int) error {
	return fmt.Errorf("move %d has distance %d, but it must be from 0 to %d", move, distance, MaxDistance)
}

// Rows returns the height of the board.
func (w World) Rows() int { return w.rows }

// Cols returns the width of the board.
func (w World) Cols() int { return w.cols }

// Start returns the cell where the worm begins.
func (w World) Start() Cell { return w.start }

// Obstacles returns the obstacles, in the order of the input.
func (w World) Obstacles() []Cell { return slices.Clone(w.obstacles) }

// Moves returns the moves.
func (w World) Moves() []Move { return slices.Clone(w.moves) }

// Food returns the cell where each move ends, which may be off the board.
func (w World) Food() []Cell { return w.foodOn(surface{w.rows, w.cols, false}) }

func (w World) foodOn(s surface) []Cell {
	food, at := make([]Cell, len(w.moves)), w.start
	for i, m := range w.moves {
		at = s.move(at, m.Dir, m.Distance)
		food[i] = at
	}
	return food
}

// Contains reports whether a cell is on the board.
func (w World) Contains(c Cell) bool {
	return 1 <= c.Row && c.Row <= w.rows && 1 <= c.Col && c.Col <= w.cols
}

// IsObstacle reports whether a cell holds an obstacle.
func (w World) IsObstacle(c Cell) bool { return w.blocked.has(c) }

// WithSize returns the world on a board of another size.
func (w World) WithSize(rows, cols int) (World, error) {
	return New(rows, cols, w.start, w.obstacles, w.moves)
}

// WithStart returns the world with another start. The food moves with it.
func (w World) WithStart(start Cell) (World, error) {
	return New(w.rows, w.cols, start, w.obstacles, w.moves)
}

// WithObstacles returns the world with these obstacles in place of its own.
func (w World) WithObstacles(obstacles ...Cell) (World, error) {
	return New(w.rows, w.cols, w.start, obstacles, w.moves)
}

// WithMoves returns the world with these moves in place of its own.
func (w World) WithMoves(moves ...Move) (World, error) {
	return New(w.rows, w.cols, w.start, w.obstacles, moves)
}

// String returns the world in the contest's format, which [Parse] reads.
func (w World) String() string {
	text := fmt.Appendf(nil, "%d %d", w.rows, w.cols)
	pair := func(a, b int) {
		text = strconv.AppendInt(append(text, '\n'), int64(a), 10)
		text = strconv.AppendInt(append(text, ' '), int64(b), 10)
	}
	pair(w.start.Row, w.start.Col)
	text = fmt.Appendf(text, "\n%d", len(w.obstacles))
	for _, c := range w.obstacles {
		pair(c.Row, c.Col)
	}
	text = fmt.Appendf(text, "\n%d", len(w.moves))
	for _, m := range w.moves {
		pair(int(m.Dir), m.Distance)
	}
	return string(text)
}
