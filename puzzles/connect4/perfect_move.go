package connect4

import (
	"context"
	"errors"
	"fmt"
)

var errFull = fmt.Errorf("%w: the board is full", ErrGameOver)

// BestMove returns a column with the best [Score]: of several, the one nearest
// the middle, and then the left one. On a full board the error is [ErrGameOver].
func BestMove(b Board) (int, error) { return new(Analyzer).BestMove(b) }

// BestMoveContext is like [BestMove], but stops with an error when ctx is cancelled.
func BestMoveContext(ctx context.Context, b Board) (int, error) {
	return new(Analyzer).BestMoveContext(ctx, b)
}

// BestMove is like the function [BestMove], with a's settings and memory.
func (a *Analyzer) BestMove(b Board) (int, error) { return a.BestMoveContext(context.Background(), b) }

// BestMoveContext is like [Analyzer.BestMove], but stops with an error when ctx is cancelled.
func (a *Analyzer) BestMoveContext(ctx context.Context, b Board) (int, error) {
	return ask(a, b, func(q *inquiry) (int, error) {
		if b.emptyCells() == 0 {
			return 0, errFull
		}
		score, err := q.score(ctx)
		if err != nil {
			return 0, err
		}
		q.settle(score)
		col, err := q.Best(ctx, q.position, score)
		if err != nil {
			return 0, err
		}
		return col + 1, nil
	})
}

// A Choice is a move that was picked against the clock.
type Choice struct {
	Col    int
	Proved bool // no move is better; if false, Col is a best guess

	// The move is proved to score AtLeast, and no move to score more than
	// AtMost. So a guess with AtLeast above 0 wins, if perhaps not soonest.
	AtLeast, AtMost int
}

// String returns a text such as "4 (proved, score 1)".
func (c Choice) String() string {
	if c.Proved {
		return fmt.Sprintf("%d (proved, score %d)", c.Col, c.AtLeast)
	}
	return fmt.Sprintf("%d (a best guess, score from %d to %d)", c.Col, c.AtLeast, c.AtMost)
}

// Choose picks a move by the deadline of ctx. If it cannot prove one the best
// in time, it returns its best guess, which is not an error:
//
//	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
//	defer cancel()
//	choice, err := a.Choose(ctx, b)
//
// However little time there is, it takes a win in one move and blocks a loss in
// one. Cancelling ctx before its deadline is an error.
func (a *Analyzer) Choose(ctx context.Context, b Board) (Choice, error) {
	return ask(a, b, func(q *inquiry) (Choice, error) {
		if b.emptyCells() == 0 {
			return Choice{}, errFull
		}
		col, lo, hi := q.Choose(ctx, q.position)
		if errors.Is(ctx.Err(), context.Canceled) {
			return Choice{}, context.Cause(ctx)
		}
		return Choice{Col: col + 1, Proved: lo == hi, AtLeast: lo, AtMost: hi}, nil
	})
}
