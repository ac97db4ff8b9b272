package rama

import (
	"context"
	"fmt"
	"io"
	"strings"

	"puzzlelab/puzzles/internal/input"
)

const name = "rama"

// Load reads a world from a file in the contest's format. A mistake in it is
// reported with its line and column.
func Load(path string) (World, error) {
	return input.Load(context.Background(), path, parse)
}

// Parse reads a world from text, as [Load] does from a file.
func Parse(text string) (World, error) { return Read(strings.NewReader(text)) }

// Read reads a world from r, such as os.Stdin, to its end.
func Read(r io.Reader) (World, error) {
	return parse(input.NewReader(context.Background(), input.NameOf(r), r))
}

func parse(r *input.Reader) (World, error) {
	var w World
	for _, part := range []func(*input.Reader) error{w.readBoard, w.readObstacles, w.readMoves} {
		if err := part(r); err != nil {
			return World{}, err
		}
	}
	w.blocked = newIndex(w.obstacles)
	return w, nil
}

func (w *World) readBoard(r *input.Reader) (err error) {
	w.rows, err = r.Number("the number of rows", 1, MaxSide)
	if err != nil {
		return err
	}
	w.cols, err = r.Number("the number of columns", 1, MaxSide)
	if err != nil {
		return err
	}
	w.start, err = w.readCell(r, func() string { return "the start" })
	return err
}

func (w *World) readCell(r *input.Reader, what func() string) (c Cell, err error) {
	var ok bool
	c.Row, ok = r.Int()
	if !ok {
		return c, r.Expected("the row of " + what())
	}
	pos := r.Pos()
	c.Col, ok = r.Int()
	if !ok {
		return c, r.Expected("the column of " + what())
	}
	if w.Contains(c) {
		return c, nil
	}
	if w.Contains(Cell{c.Row, 1}) {
		pos = r.Pos()
	}
	return c, r.ErrorAt(pos, "%v", w.offBoard(what(), c))
}

// readObstacles and readMoves let their lists grow as the numbers come, so
// that a count which the file does not live up to costs no memory.
func (w *World) readObstacles(r *input.Reader) error {
	count, err := r.Number("the number of obstacles", 0, MaxObstacles)
	if err != nil {
		return err
	}
	for i := 1; i <= count; i++ {
		c, err := w.readCell(r, func() string { return fmt.Sprintf("obstacle %d of %d", i, count) })
		if err != nil {
			return err
		}
		w.obstacles = append(w.obstacles, c)
	}
	return nil
}

func (w *World) readMoves(r *input.Reader) error {
	count, err := r.Number("the number of moves", 0, MaxMoves)
	if err != nil {
		return err
	}
	for i := 1; i <= count; i++ {
		dir, ok := r.Int()
		if !ok {
			return r.Expected(fmt.Sprintf("the direction of move %d of %d", i, count))
		}
		if !Direction(dir).valid() {
			return r.Errorf("%v", badDirection(i, Direction(dir)))
		}
		distance, ok := r.Int()
		if !ok {
			return r.Expected(fmt.Sprintf("the distance of move %d of %d", i, count))
		}
		if distance < 0 || distance > MaxDistance {
			return r.Errorf("%v", badDistance(i, distance))
		}
		if len(w.moves) == cap(w.moves) {
			// Quadrupling copies a million moves far less often than append does.
			w.moves = append(make([]Move, 0, min(count, 4*len(w.moves)+64)), w.moves...)
		}
		w.moves = append(w.moves, Move{Direction(dir), distance})
	}
	return r.End(fmt.Sprintf("the last move (the input announces %d)", count))
}
