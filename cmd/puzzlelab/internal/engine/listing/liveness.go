package listing

// Where each variable's value is still needed.
//
// Entry i reads at time 2i and writes at time 2i+1, and the parameters are
// written at time -1. A variable's range is the times from each write to the last
// read that it can reach. It is found by walking back from each read, so the
// work grows with the ranges, not with variables times blocks.

import (
	"cmp"
	"math"
	"slices"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
)

// A span is the times from first to last, both included.
type span struct{ first, last int }

// A liveRange is spans in order, none of which touch.
type liveRange []span

var always = liveRange{{-1, math.MaxInt - 1}}

// find returns the first span that ends at or after a time.
func (r liveRange) find(time int) int {
	i, _ := slices.BinarySearchFunc(r, time, func(s span, time int) int { return cmp.Compare(s.last, time) })
	return i
}

func (r liveRange) has(time int) bool {
	i := r.find(time)
	return i < len(r) && r[i].first <= time
}

func (r liveRange) overlaps(other liveRange) bool {
	if len(other) > len(r) {
		r, other = other, r
	}
	return slices.ContainsFunc(other, func(s span) bool {
		i := r.find(s.first)
		return i < len(r) && r[i].first <= s.last
	})
}

// with returns the union of two ranges that do not overlap. It may change r.
func (r liveRange) with(other liveRange) liveRange {
	for _, s := range other {
		r = slices.Insert(r, r.find(s.first), s)
	}
	return r
}

// joined sorts spans and merges those that touch.
func joined(spans []span) liveRange {
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.first, b.first) })
	merged := spans[:0]
	for _, s := range spans {
		if last := len(merged) - 1; last >= 0 && s.first <= merged[last].last+1 {
			merged[last].last = max(merged[last].last, s.last)
		} else {
			merged = append(merged, s)
		}
	}
	return merged
}

// A variable is what is known of a variable of the frame.
type variable struct {
	*rt.Var
	reads, sets []int // times, in order
	live        liveRange
	group       *group
}

// variables are those of a listing, in the order in which it first names them.
type variables struct {
	list []*variable
	of   map[*rt.Var]*variable
}

func (vars *variables) get(v *rt.Var) *variable {
	known := vars.of[v]
	if known == nil {
		known = &variable{Var: v}
		vars.of[v], vars.list = known, append(vars.list, known)
	}
	return known
}

// A block is entries that run from the first to the last with no jump between.
type block struct {
	first, last int // entries
	sources     []*block
	visitedFor  *variable
}

// blocks returns the block of each entry.
func (l *Listing) blocks() []*block {
	of, labelled := make([]*block, len(l.Entries)), map[*Label]*block{}
	var b *block
	for i := range l.Entries {
		e := &l.Entries[i]
		if i == 0 || e.Op == Mark || l.Entries[i-1].IsJump() || !l.Entries[i-1].fallsThrough() {
			next := &block{first: i}
			if i > 0 && l.Entries[i-1].fallsThrough() {
				next.sources = []*block{b}
			}
			b = next
		}
		if e.Op == Mark {
			labelled[e.Label] = b
		}
		of[i], b.last = b, i
	}
	for i := range l.Entries {
		if e := &l.Entries[i]; e.IsJump() {
			labelled[e.Label].sources = append(labelled[e.Label].sources, of[i])
		}
	}
	return of
}

// readsLate reports whether an entry may still read after it has begun to write.
func (e *Entry) readsLate(v *rt.Var) bool {
	return e.Op == Step || e.Op == NextRune || e.Op == Append && v != e.X
}

// liveRanges finds the range of each variable. Those in own are always live.
func (l *Listing) liveRanges(own []*rt.Var) *variables {
	vars := &variables{of: map[*rt.Var]*variable{}}
	for _, v := range l.signature() {
		vars.get(v)
	}
	for _, v := range append(slices.Clip(l.Code.Params), l.Code.Closure) {
		if v != nil {
			vars.get(v).live = liveRange{{-1, -1}}
		}
	}
	for i := range l.Entries {
		e := &l.Entries[i]
		l.EachVar(e, func(v *rt.Var, access Access) {
			known := vars.get(v)
			if access == Sets {
				known.sets = append(known.sets, 2*i+1)
			} else {
				known.reads = append(known.reads, 2*i)
			}
			if access != Reads || e.readsLate(v) {
				known.live = append(known.live, span{2*i + 1, 2*i + 1})
			}
		})
		if e.Op == Address && e.Place.WithinRoot() {
			own = append(own, e.Place.Root) // it is then used where it is not named
		}
	}
	for i := range l.Recover {
		l.EachVar(&l.Recover[i], func(v *rt.Var, _ Access) { own = append(own, v) })
	}
	blocks := l.blocks()
	for _, v := range vars.list {
		v.followReads(blocks)
	}
	for _, v := range own {
		vars.get(v).live = slices.Clone(always)
	}
	return vars
}

// followReads completes v's range.
func (v *variable) followReads(blocks []*block) {
	var pending []*block // at whose ends v is live
	liveUpTo := func(b *block, time int) {
		i, _ := slices.BinarySearch(v.sets, time+1)
		if i > 0 && v.sets[i-1] > 2*b.first {
			v.live = append(v.live, span{v.sets[i-1], time})
			return
		}
		v.live = append(v.live, span{2 * b.first, time})
		if b.visitedFor != v {
			b.visitedFor, pending = v, append(pending, b.sources...)
		}
	}
	for _, time := range v.reads {
		liveUpTo(blocks[time/2], time)
	}
	for len(pending) > 0 {
		b := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		liveUpTo(b, 2*b.last+1)
	}
	v.live = joined(v.live)
}
