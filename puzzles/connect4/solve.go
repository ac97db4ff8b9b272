package connect4

import (
	"context"
	"fmt"

	"puzzlelab/puzzles/connect4/internal/coop"
	"puzzlelab/puzzles/internal/words"
	"puzzlelab/puzzles/task"
)

// A Solution is a sequence of moves that ends with the win that was asked for.
// The one that comes with [ErrNoWin] has no moves.
type Solution struct {
	Start Board  // the board before the first move
	Moves []Move // both players' moves in order; the last one wins

	rules  Rules
	rounds []coop.Round
	none   bool // returned with ErrNoWin; no other error gives an answer
}

// Columns returns the column of each move.
func (s Solution) Columns() []int {
	cols := make([]int, len(s.Moves))
	for i, m := range s.Moves {
		cols[i] = m.Col
	}
	return cols
}

// End returns the board after the last move.
func (s Solution) End() Board {
	b := s.Start
	for _, m := range s.Moves {
		b.add(m)
	}
	if s.rules.Win != nil && len(s.Moves) > 0 {
		b.declared = uint8(s.rules.Winner)
	}
	return b
}

// Line returns the cells of the line that the last move makes. It is nil if a
// Win hook accepted a move that makes none.
func (s Solution) Line() []Place {
	if len(s.Moves) == 0 {
		return nil
	}
	end, last := s.End(), s.Moves[len(s.Moves)-1]
	return end.lineThrough(&end.discs[last.Player-1], Place{last.Row, last.Col})
}

// String returns the contest's answer: the columns, as in "677", or "none" for
// the solution that comes with ErrNoWin. On a board of more than nine columns,
// spaces come between the moves.
func (s Solution) String() string {
	if s.none {
		return task.None
	}
	return formatMoves(s.Columns(), s.Start.Cols())
}

// movesAlong returns the moves that play the given columns, counted from 0.
func (b *Board) movesAlong(path []uint8) []Move {
	moves := make([]Move, len(path))
	var added [MaxSize]uint8
	p := b.Turn()
	for i, c := range path {
		added[c]++
		moves[i] = Move{Player: p, Row: b.height(int(c)) + int(added[c]), Col: int(c) + 1}
		p = p.Other()
	}
	return moves
}

// Solve returns the shortest sequence of moves that ends with a win for player
// 1 when both players help, under the standard rules. Of several, it returns
// the first in dictionary order. If there is none, the error is [ErrNoWin].
func Solve(b Board) (Solution, error) { return Standard().Solve(b) }

// SolveContext is like [Solve], but stops with an error when ctx is cancelled.
func SolveContext(ctx context.Context, b Board) (Solution, error) {
	return Standard().SolveContext(ctx, b)
}

// Solve returns the shortest sequence of moves that ends with a win for
// r.Winner and, of several, the first in dictionary order. If there is none,
// the error is [ErrNoWin].
func (r Rules) Solve(b Board) (Solution, error) { return r.SolveContext(context.Background(), b) }

// SolveContext is like [Rules.Solve], but stops with an error when ctx is cancelled.
func (r Rules) SolveContext(ctx context.Context, b Board) (Solution, error) {
	b, err := r.start(b)
	if err != nil {
		return Solution{}, err
	}
	var buffer [32]uint8
	path := buffer[:0]
	s := Solution{Start: b, rules: r}
	if r.Allow == nil && r.Win == nil {
		meter := coop.NewMeter(ctx, r.MaxPositions)
		path = r.shortest(path, &b, r.longest(&b), &meter)
		s.rounds, err = meter.Rounds(), r.whyStopped(ctx, &meter)
	} else {
		search := newSearch(ctx, r)
		path = search.shortest(b)
		s.rounds, err = search.meter.Rounds(), search.err()
	}
	switch {
	case err != nil:
		return Solution{}, err
	case len(path) == 0:
		s.none = true
		return s, ErrNoWin
	}
	s.Moves = b.movesAlong(path)
	return s, nil
}

// shortest solves b as if there were no hooks.
func (r *Rules) shortest(path []uint8, b *Board, limit int, meter *coop.Meter) []uint8 {
	return coop.Shortest(path, &coop.Game{
		Rows: r.Rows, Cols: r.Cols, Connect: r.Connect, Cylinder: r.Cylinder,
		Winner:      (*[MaxSize]uint16)(&b.discs[r.Winner-1]),
		Helper:      (*[MaxSize]uint16)(&b.discs[r.Winner.Other()-1]),
		HelperFirst: b.Turn() != r.Winner,
	}, limit, meter)
}

// whyStopped returns nil if the meter let its search finish.
func (r *Rules) whyStopped(ctx context.Context, meter *coop.Meter) error {
	switch {
	case !meter.Stopped():
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	}
	return fmt.Errorf("%w: no answer after %s; raise MaxPositions, or set MaxMoves", ErrLimit, words.Count(r.MaxPositions, "position"))
}

// longest returns the most moves that a solution on b can have.
func (r *Rules) longest(b *Board) int {
	if r.MaxMoves > 0 {
		return min(r.MaxMoves, b.emptyCells())
	}
	return b.emptyCells()
}
