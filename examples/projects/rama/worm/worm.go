// Package worm has the rules of Rama. It neither reads nor prints.
package worm

import "slices"

// A Cell is a place on the board. Rows and columns count from 1.
type Cell struct{ Row, Col int }

// A Direction is numbered as in the input.
type Direction int

// The four directions.
const (
	North Direction = iota + 1
	South
	West
	East
)

var steps = [...]Cell{North: {-1, 0}, South: {1, 0}, West: {0, -1}, East: {0, 1}}

// A Board is the ground that a worm moves on.
type Board struct {
	Rows, Cols int
	Obstacles  map[Cell]bool
}

func (b Board) isFree(c Cell) bool {
	return c.Row >= 1 && c.Row <= b.Rows && c.Col >= 1 && c.Col <= b.Cols && !b.Obstacles[c]
}

// A Worm lies on the last cells that its head has visited.
type Worm struct {
	board  Board
	trail  []Cell
	length int
	dead   bool
}

// New returns a worm of length 1.
func New(board Board, start Cell) *Worm {
	return &Worm{board: board, trail: []Cell{start}, length: 1, dead: !board.isFree(start)}
}

// Move takes the worm to the food at that distance, unless it dies on the way.
func (w *Worm) Move(d Direction, distance int) {
	if distance == 0 && !w.dead {
		w.length++
	}
	for left := distance; left > 0 && !w.dead; left-- {
		w.step(d, left == 1)
	}
}

func (w *Worm) step(d Direction, ontoFood bool) {
	head := Cell{w.Head().Row + steps[d].Row, w.Head().Col + steps[d].Col}
	w.trail = append(w.trail, head)
	if !w.board.isFree(head) {
		w.dead = true
		return
	}
	if ontoFood {
		w.length++
	}
	body := w.body()
	w.dead = slices.Contains(body[:len(body)-1], head)
}

// body returns the worm's cells, from its tail to its head.
func (w *Worm) body() []Cell { return w.trail[max(0, len(w.trail)-w.length):] }

// Head returns the cell that the worm has entered last.
func (w *Worm) Head() Cell { return w.trail[len(w.trail)-1] }

// Tail returns the cell at the other end.
func (w *Worm) Tail() Cell { return w.body()[0] }

// Length returns 1 more than the number of times that the worm has eaten.
func (w *Worm) Length() int { return w.length }

// Dead reports whether the worm has hit an obstacle, left the board or bitten itself.
func (w *Worm) Dead() bool { return w.dead }
