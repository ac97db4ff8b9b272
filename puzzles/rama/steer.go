package rama

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"puzzlelab/puzzles/scene"
)

// A Worm is a game that a program steers one step at a time. Get one from
// [Start].
//
//	worm, err := rama.Start(w)
//	for !worm.Over() {
//		err = worm.Step(choose(worm))
//	}
type Worm struct{ game *game }

// ErrGameOver is the error for a step after the end of the game.
var ErrGameOver = errors.New("rama: the game is over")

// Start puts a worm on the world's start under the [Standard] rules. The food
// lies where the world's moves would end, or on the given cells instead, and is
// eaten in its order. The moves themselves are not made.
func Start(w World, food ...Cell) (*Worm, error) { return Standard().Start(w, food...) }

// Start is like the function [Start], under these rules. Each step counts as a
// move of its own.
func (r Rules) Start(w World, food ...Cell) (*Worm, error) {
	if err := r.checkWith(w); err != nil {
		return nil, err
	}
	for i, c := range food {
		if !w.Contains(c) {
			return nil, fmt.Errorf("rama: %w", w.offBoard(fmt.Sprint("food ", i+1), c))
		}
	}
	food = slices.Clone(food)
	if len(food) == 0 {
		food = w.foodOn(surface{w.rows, w.cols, r.Wrap})
	}
	g := newGame(context.Background(), r, w, food)
	g.begin()
	if g.err != nil {
		return nil, g.err
	}
	return &Worm{g}, nil
}

// Step moves the head one cell. A fatal step is no error: it ends the game. A
// step after that returns [ErrGameOver].
func (w *Worm) Step(d Direction) error {
	g := w.game
	switch {
	case g == nil:
		return errors.New("rama: this worm has no game; get one from rama.Start")
	case g.err != nil:
		return g.err
	case g.over():
		return fmt.Errorf("%w: the worm %v", ErrGameOver, g.ending)
	case !d.valid():
		return fmt.Errorf("rama: %w", badDirection(g.move+1, d))
	}
	g.steered = append(g.steered, d)
	finished := false
	defer func() {
		if !finished {
			g.err = errors.New("rama: a hook broke off a step of this worm; start another")
		}
	}()
	g.play(Move{d, 1})
	finished = true
	return g.err
}

// Over reports whether the game has ended.
func (w *Worm) Over() bool { return w.game == nil || w.game.over() }

// State returns the worm's length, head, tail and so on at this moment.
func (w *Worm) State() State {
	if w.game == nil {
		return State{}
	}
	return w.game.state()
}

// Result returns the same as [Worm.State], as the contest's answer.
func (w *Worm) Result() Result { return Result{w.State()} }

// Trace returns the steps that have been made so far.
func (w *Worm) Trace() scene.Trace { return w.Result().Trace() }

// String describes the worm's state in one line.
func (w *Worm) String() string { return w.State().String() }

// NextFood returns the cell of the food to be eaten next. It returns false once
// the game is over.
func (w *Worm) NextFood() (Cell, bool) {
	if w.Over() {
		return Cell{}, false
	}
	return w.game.nextFood()
}

// Safe reports whether the worm would survive a step. It calls no hook: it
// takes every obstacle as fatal, and food as making the worm one cell longer.
func (w *Worm) Safe(d Direction) bool {
	if w.Over() || !d.valid() {
		return false
	}
	g := w.game
	next := g.trail.move(g.head, d, 1)
	if g.offBoard(next) || g.world.IsObstacle(next) {
		return false
	}
	gain := g.mealSize(next)
	if !g.bitesGoing(d) || gain > 0 && g.rules.SafeFood {
		return true
	}
	return g.trail.beforeBite(ray{next, d, 1, g.steps, g.reach(g.length, g.length+gain)}) == 1
}
