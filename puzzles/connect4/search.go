package connect4

import (
	"context"
	"math"

	"puzzlelab/puzzles/connect4/internal/coop"
)

// A search tries the moves that the rules allow, one by one, and remembers the
// positions it has seen. It serves rules with hooks, and finds all the wins
// where the solver of package coop finds only the first.
type search struct {
	ctx   context.Context
	rules Rules
	meter coop.Meter
	// least holds, for positions that have failed, the fewest moves that might yet win.
	least table[uint8]
	path  []uint8 // the win that was found
	// stopped is why a call to package coop gave up.
	stopped error
}

// hopeless is more moves than any board has room for.
const hopeless = math.MaxUint8

func newSearch(ctx context.Context, r Rules) *search {
	return &search{ctx: ctx, rules: r, meter: coop.NewMeter(ctx, r.MaxPositions)}
}

// err says why the search was cut short, if it was.
func (s *search) err() error {
	if s.stopped != nil {
		return s.stopped
	}
	return s.rules.whyStopped(s.ctx, &s.meter)
}

// visit counts a position and reports whether the search may go on.
func (s *search) visit() bool { return s.stopped == nil && s.meter.Visit() }

// shortest returns the columns, from 0, of the answer, or nil.
func (s *search) shortest(b Board) []uint8 {
	depth := 1
	if b.Turn() != s.rules.Winner {
		depth = 2
	}
	for depth <= s.rules.longest(&b) {
		s.path = make([]uint8, depth)
		next := s.explore(&b, depth)
		s.meter.EndRound(depth)
		if next == depth {
			return s.path
		}
		depth = next
	}
	return nil
}

// explore looks for a win in left moves, given that there is no shorter one. If
// it finds one, it returns left and fills the end of s.path. Otherwise it
// returns the fewest moves that might yet win, or hopeless.
func (s *search) explore(b *Board, left int) int {
	key := b.position()
	least, seen := s.least.get(b.shape, &key)
	if int(least) > left {
		return int(least)
	}
	if !s.visit() {
		return hopeless
	}
	best := 0
	if !seen {
		best = s.estimate(b)
	}
	if best <= left {
		best = s.tryMoves(b, left)
	}
	if best > b.emptyCells() {
		best = hopeless
	}
	if best > left {
		s.least.set(b.shape, &key, uint8(best))
	}
	return best
}

// tryMoves is explore for a position that may have a win.
func (s *search) tryMoves(b *Board, left int) int {
	best := hopeless
	for c := range s.rules.Cols {
		m, ok := s.rules.move(b, c+1)
		if !ok {
			continue
		}
		after := *b
		switch won := s.rules.apply(&after, m); {
		case won && m.Player == s.rules.Winner:
			best = 1
		case won:
			continue
		case left == 1:
			best = min(best, 3)
		default:
			best = min(best, 1+s.explore(&after, left-1))
		}
		if best <= left {
			s.path[len(s.path)-left] = uint8(c)
			break
		}
	}
	return best
}

// estimate returns a number of moves that no win from b can beat. Allow only
// takes moves away, so the answer without it is such a number.
func (s *search) estimate(b *Board) int {
	if s.rules.Win != nil {
		return 1
	}
	var buffer [32]uint8
	meter := coop.NewMeter(s.ctx, s.rules.MaxPositions)
	path := s.rules.shortest(buffer[:0], b, s.rules.longest(b), &meter)
	s.stopped = s.rules.whyStopped(s.ctx, &meter)
	if len(path) == 0 {
		return hopeless
	}
	return len(path)
}

// A table maps positions of one shape to values. Boards of the usual sizes get
// keys of one word, a quarter of the memory.
type table[V any] struct {
	small map[uint64]V
	large map[position]V
}

func (p *position) packed(s shape) (key uint64, fits bool) {
	if (int(s.rows)+1)*int(s.cols) > 64 {
		return 0, false
	}
	for _, column := range p[:s.cols] {
		key = key<<(s.rows+1) | uint64(column)
	}
	return key, true
}

func (t *table[V]) get(s shape, p *position) (v V, ok bool) {
	if key, fits := p.packed(s); fits {
		v, ok = t.small[key]
	} else {
		v, ok = t.large[*p]
	}
	return v, ok
}

func (t *table[V]) set(s shape, p *position, v V) {
	if t.small == nil {
		t.small, t.large = map[uint64]V{}, map[position]V{}
	}
	if key, fits := p.packed(s); fits {
		t.small[key] = v
	} else {
		t.large[*p] = v
	}
}
