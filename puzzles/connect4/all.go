package connect4

import (
	"context"
	"errors"
	"fmt"
	"math"
)

// MaxListed is the most solutions that [All] returns.
const MaxListed = 100_000

// All returns every shortest win under the standard rules, in dictionary order.
// See [Rules.All].
func All(b Board) ([]Solution, error) { return Standard().All(b) }

// AllContext is like [All], but stops with an error when ctx is cancelled.
func AllContext(ctx context.Context, b Board) ([]Solution, error) {
	return Standard().AllContext(ctx, b)
}

// All returns every shortest win in dictionary order, so the first is the one
// that [Rules.Solve] gives. If there is none, the error is [ErrNoWin]. If there
// are more than [MaxListed], it returns the first of them with [ErrLimit].
func (r Rules) All(b Board) ([]Solution, error) { return r.AllContext(context.Background(), b) }

// AllContext is like [Rules.All], but stops with an error when ctx is cancelled.
func (r Rules) AllContext(ctx context.Context, b Board) ([]Solution, error) {
	first, err := r.SolveContext(ctx, b)
	if err != nil {
		return nil, err
	}
	var all []Solution
	c := census{search: newSearch(ctx, r)}
	c.list(&first.Start, nil, len(first.Moves), func(path []uint8) bool {
		s := first
		s.Moves = first.Start.movesAlong(path)
		all = append(all, s)
		return len(all) <= MaxListed
	})
	if err := c.err(); err != nil {
		return nil, err
	}
	if len(all) > MaxListed {
		return all[:MaxListed], fmt.Errorf("%w: these are only the first %d shortest wins; Count counts them all", ErrLimit, MaxListed)
	}
	return all, nil
}

// Count returns the number of shortest wins under the standard rules. See [Rules.Count].
func Count(b Board) (int, error) { return Standard().Count(b) }

// CountContext is like [Count], but stops with an error when ctx is cancelled.
func CountContext(ctx context.Context, b Board) (int, error) {
	return Standard().CountContext(ctx, b)
}

// Count returns the number of shortest wins without listing them. If there is
// no win it returns 0, and no error.
func (r Rules) Count(b Board) (int, error) { return r.CountContext(context.Background(), b) }

// CountContext is like [Rules.Count], but stops with an error when ctx is cancelled.
func (r Rules) CountContext(ctx context.Context, b Board) (int, error) {
	first, err := r.SolveContext(ctx, b)
	if errors.Is(err, ErrNoWin) {
		return 0, nil
	}
	if err != nil {
		return 0, err
	}
	c := census{search: newSearch(ctx, r)}
	n := c.count(&first.Start, len(first.Moves))
	if err := c.err(); err != nil {
		return 0, err
	}
	if n == math.MaxInt {
		return 0, fmt.Errorf("%w: there are more shortest wins than an int can hold", ErrLimit)
	}
	return n, nil
}

// A census goes through the wins of one length, which is known to be the
// shortest. Every order of moves reaches a position with the same number left,
// so the position alone decides how many wins follow.
type census struct {
	*search
	wins table[int]
}

// next calls f with each move that may be part of a win in left moves, until f returns false.
func (c *census) next(b *Board, left int, f func(col int, after Board) bool) bool {
	if !c.visit() {
		return false
	}
	if left > 1 && c.estimate(b) > left {
		return true
	}
	for col := range c.rules.Cols {
		if m, ok := c.rules.move(b, col+1); ok {
			after := *b
			if c.rules.apply(&after, m) == (left == 1) && !f(col, after) {
				return false
			}
		}
	}
	return true
}

// count returns the number of wins from b, or math.MaxInt for that many or more.
func (c *census) count(b *Board, left int) int {
	if left == 0 {
		return 1
	}
	key := b.position()
	n, seen := c.wins.get(b.shape, &key)
	if !seen {
		c.next(b, left, func(_ int, after Board) bool {
			n += min(c.count(&after, left-1), math.MaxInt-n)
			return true
		})
		c.wins.set(b.shape, &key, n)
	}
	return n
}

// list yields the wins that begin with path, which led to b, until yield returns false.
func (c *census) list(b *Board, path []uint8, left int, yield func([]uint8) bool) bool {
	if left == 0 {
		return yield(path)
	}
	key := b.position()
	if _, barren := c.wins.get(b.shape, &key); barren {
		return true
	}
	found := false
	more := c.next(b, left, func(col int, after Board) bool {
		return c.list(&after, append(path, uint8(col)), left-1, func(win []uint8) bool {
			found = true
			return yield(win)
		})
	})
	if !found {
		c.wins.set(b.shape, &key, 0)
	}
	return more
}
