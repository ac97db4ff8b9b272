package connect4

import "context"

// A Solution is a sequence of moves that ends with the win that was asked for.
type Solution struct {
	Start Board  // the board before the first move
	Moves []Move // both players' moves in order; the last one wins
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
		if !b.add(m) && m == s.Moves[len(s.Moves)-1] {
			b.declared = uint8(m.Player) // only a Win hook ends a game without a line
		}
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

// String returns the contest's answer: the columns, as in "677", or "none" if
// there are no moves. On a board of more than nine columns, spaces come
// between the moves.
func (s Solution) String() string {
	if len(s.Moves) == 0 {
		return "none"
	}
	return formatMoves(s.Columns(), s.Start.Cols())
}

// newSolution returns the solution that plays the given columns, counted from 0.
func newSolution(b *Board, path []uint8) Solution {
	s := Solution{Start: *b, Moves: make([]Move, len(path))}
	var added [MaxSize]int
	p := b.Turn()
	for i, c := range path {
		added[c]++
		s.Moves[i] = Move{Player: p, Row: b.height(int(c)) + added[c], Col: int(c) + 1}
		p = p.Other()
	}
	return s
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
		return Solution{Start: b}, err
	}
	seen := map[position]bool{}
	var path []uint8
	var search func(b Board, left int) bool
	search = func(b Board, left int) bool {
		if left == 0 || seen[b.position()] || ctx.Err() != nil {
			return false
		}
		seen[b.position()] = true
		for c := range r.Cols {
			if m, ok := r.move(&b, c+1); ok {
				after := b
				won := r.apply(&after, m)
				path = append(path, uint8(c))
				if won && m.Player == r.Winner || !won && search(after, left-1) {
					return true
				}
				path = path[:len(path)-1]
			}
		}
		return false
	}
	for depth := 1; depth <= r.longest(&b); depth++ {
		clear(seen)
		if search(b, depth) {
			return newSolution(&b, path), nil
		}
		if ctx.Err() != nil {
			return Solution{Start: b}, ctx.Err()
		}
	}
	return Solution{Start: b}, ErrNoWin
}

// longest returns the most moves that a solution on b can have.
func (r *Rules) longest(b *Board) int {
	if r.MaxMoves > 0 {
		return min(r.MaxMoves, b.emptyCells())
	}
	return b.emptyCells()
}
