package perfect

import (
	"cmp"
	"context"
	"slices"
)

// MaxScore is beyond the score of any position.
const MaxScore = noBound

// Best returns the column nearest the middle, and of two the left one, that
// keeps the score of p, which the caller has found. The game must not be over.
func (s *Solver) Best(ctx context.Context, p Position, score int) (int, error) {
	cols := s.grid.openColumns(p)
	for _, col := range cols[:len(cols)-1] {
		child, _ := s.grid.Play(p, col)
		if reply, err := s.Score(ctx, child, -score, 1-score); err != nil || -reply == score {
			return col, err
		}
	}
	return cols[len(cols)-1], nil
}

// openColumns returns the columns with room, those nearest the middle first.
func (g *Grid) openColumns(p Position) []int {
	var cols []int
	for col := range g.width {
		if _, ok := g.Play(p, col); ok {
			cols = append(cols, col)
		}
	}
	offset := func(col int) int { return max(2*col-g.width+1, g.width-1-2*col) }
	slices.SortStableFunc(cols, func(a, b int) int { return offset(a) - offset(b) })
	return cols
}

// Choose looks for a best move until it has one or ctx is done. It returns a
// column that is proved to score at least lo, and hi, which no column exceeds.
// The game must not be over.
func (s *Solver) Choose(ctx context.Context, p Position) (col, lo, hi int) {
	g := s.grid
	root, score, plain := g.open(p)
	if plain {
		// No child needs a search either, so there is nothing to interrupt.
		col, _ = s.Best(context.WithoutCancel(ctx), p, score)
		return col, score, score
	}
	empty := g.Empty(p)
	children := make([]node, 0, g.width)
	for _, col := range g.openColumns(p) {
		child, _ := g.Play(p, col)
		if (child.All^p.All)&root.moves == 0 {
			continue
		}
		n, score, plain := g.open(child)
		if plain && score < 0 {
			return col, -score, -score
		}
		children = append(children, n)
	}
	g.rank(&root, children, empty, 1)
	slices.SortStableFunc(children, func(a, b node) int { return cmp.Compare(b.rank, a.rank) })

	choice := children[0]
	s.ctx, s.lo, s.hi = ctx, -winScore(empty-3), winScore(empty-4)
	// The only error is the end of ctx, which leaves the bounds as they were.
	_ = s.narrow(empty, anytime, func(beta int) (int, error) {
		best := -MaxScore
		for _, c := range children {
			reply, err := s.test(c, empty-1, 1-beta)
			if err != nil {
				return 0, err
			}
			best = max(best, -reply)
			if best >= beta {
				choice = c
				break
			}
		}
		return best, nil
	})
	return g.columnOf(choice.all ^ p.All), s.lo, s.hi
}
