package rama

import (
	"context"
	"errors"
)

// Simulate plays a world's moves under the [Standard] rules. The time that it
// takes depends on the number of moves, and not on their distances.
func Simulate(w World) (Result, error) { return Standard().Simulate(w) }

// SimulateContext is [Simulate], but gives up when ctx is cancelled.
func SimulateContext(ctx context.Context, w World) (Result, error) {
	return Standard().SimulateContext(ctx, w)
}

// Simulate plays a world's moves under these rules. A worm that dies is no
// error: see the result's Ending. With [ErrStepLimit], the result is the state
// at which the game was cut off.
func (r Rules) Simulate(w World) (Result, error) { return r.SimulateContext(context.Background(), w) }

// SimulateContext is [Rules.Simulate], but gives up when ctx is cancelled.
func (r Rules) SimulateContext(ctx context.Context, w World) (Result, error) {
	if err := r.checkWith(w); err != nil {
		return Result{}, err
	}
	g := newGame(ctx, r, w, nil)
	g.playAll()
	if g.err != nil && !errors.Is(g.err, ErrStepLimit) {
		return Result{}, g.err
	}
	return Result{g.state()}, g.err
}

func (r Rules) checkWith(w World) error {
	if w.rows == 0 {
		return errors.New("rama: the world is empty; get one from Load, Parse, New, Sample or Random")
	}
	return r.check()
}

// playAll plays the world's moves.
func (g *game) playAll() {
	g.begin()
	for _, m := range g.world.moves {
		if g.over() {
			return
		}
		g.play(m)
	}
	if !g.over() {
		g.ending = OutOfMoves
		g.tell.outOfMoves()
	}
}
