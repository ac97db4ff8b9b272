package generic

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	ours "puzzlelab/stdlib/generic/slices"
)

// outcome describes what f returns, or how it panics.
func outcome(f func() any) (text string) {
	defer func() {
		if p := recover(); p != nil {
			text = fmt.Sprintf("panic %T %v", p, p)
		}
	}()
	return fmt.Sprint(f())
}

// shape describes all that can be seen of a slice, its spare capacity too.
func shape[E any](s []E) string {
	return fmt.Sprint(s == nil, len(s), s[:cap(s)])
}

// A trial is one set of random arguments. Equal seeds give equal trials, so
// both versions of a function get a copy of their own to change.
type trial[E any] struct {
	s, other []E // other may overlap s
	v        E
	i, j     int
	calls    []E // the arguments of every callback so far
}

func newTrial[E any](seed uint64, values []E) *trial[E] {
	r := rand.New(rand.NewPCG(seed, 0))
	random := func() []E {
		if r.IntN(10) == 0 {
			return nil
		}
		s := make([]E, r.IntN([]int{3, 10, 70}[r.IntN(3)]))
		for i := range s {
			s[i] = values[r.IntN(len(values))]
		}
		return s[:len(s)-r.IntN(len(s)/2+1)]
	}
	t := &trial[E]{s: random(), other: random(), v: values[r.IntN(len(values))]}
	switch r.IntN(4) {
	case 0:
		t.other = t.s[r.IntN(len(t.s)+1):]
	case 1:
		t.other = slices.Clone(t.s)
	}
	t.i, t.j = r.IntN(len(t.s)+4)-1, r.IntN(len(t.s)+4)-1
	return t
}

// compare has many ties, so that their order is tested.
func (t *trial[E]) compare(a, b E) int {
	t.calls = append(t.calls, a, b)
	return len(fmt.Sprint(a)) - len(fmt.Sprint(b))
}
func (t *trial[E]) equal(a, b E) bool { return t.compare(a, b) == 0 }
func (t *trial[E]) test(e E) bool     { return t.equal(e, t.v) }

// upTo returns the first pairs of seq, and stops it early if there are more than n.
func upTo[K, V any](n int, seq iter.Seq2[K, V]) (pairs []any) {
	for k, v := range seq {
		if n--; n < 0 {
			break
		}
		pairs = append(pairs, k, v)
	}
	return pairs
}

func described[E any](seq iter.Seq[E], describe func(E) string) iter.Seq2[string, int] {
	return func(yield func(string, int) bool) { seq(func(e E) bool { return yield(describe(e), 0) }) }
}

// agree calls the real function and ours through call, on many trials.
func agree[E, F any](t *testing.T, values []E, name string, real, our F, call func(F, *trial[E]) any) {
	t.Helper()
	for seed := range uint64(150) {
		run := func(f F) string {
			x := newTrial(seed, values)
			return fmt.Sprintln(outcome(func() any { return call(f, x) }), "leaving", shape(x.s), "after calls", x.calls)
		}
		if got, want := run(our), run(real); got != want {
			t.Errorf("%s on %T, %+v:\n got %swant %s", name, values, newTrial(seed, values), got, want)
			return
		}
	}
}

func testComparable[E comparable](t *testing.T, values ...E) {
	type (
		S = []E
		T = *trial[E]
	)
	unary := func(f func(S) S, x T) any { return shape(f(x.s)) }
	agree(t, values, "Clip", slices.Clip[S], ours.Clip[S], unary)
	agree(t, values, "Clone", slices.Clone[S], ours.Clone[S], unary)
	agree(t, values, "Compact", slices.Compact[S], ours.Compact[S], unary)
	counted := func(f func(S, int) S, x T) any { return shape(f(x.s, x.i)) }
	agree(t, values, "Grow", slices.Grow[S], ours.Grow[S], counted)
	agree(t, values, "Repeat", slices.Repeat[S], ours.Repeat[S], counted)
	agree(t, values, "Concat", slices.Concat[S], ours.Concat[S], func(f func(...S) S, x T) any { return shape(f(x.s, x.other)) })
	agree(t, values, "Delete", slices.Delete[S], ours.Delete[S], func(f func(S, int, int) S, x T) any { return shape(f(x.s, x.i, x.j)) })
	agree(t, values, "Insert", slices.Insert[S], ours.Insert[S], func(f func(S, int, ...E) S, x T) any { return shape(f(x.s, x.i, x.other...)) })
	agree(t, values, "Replace", slices.Replace[S], ours.Replace[S], func(f func(S, int, int, ...E) S, x T) any { return shape(f(x.s, x.i, x.j, x.other...)) })
	agree(t, values, "DeleteFunc", slices.DeleteFunc[S], ours.DeleteFunc[S], func(f func(S, func(E) bool) S, x T) any { return shape(f(x.s, x.test)) })
	agree(t, values, "CompactFunc", slices.CompactFunc[S], ours.CompactFunc[S], func(f func(S, func(E, E) bool) S, x T) any { return shape(f(x.s, x.equal)) })
	agree(t, values, "Reverse", slices.Reverse[S], ours.Reverse[S], func(f func(S), x T) any { f(x.s); return nil })

	agree(t, values, "Index", slices.Index[S], ours.Index[S], func(f func(S, E) int, x T) any { return f(x.s, x.v) })
	agree(t, values, "Contains", slices.Contains[S], ours.Contains[S], func(f func(S, E) bool, x T) any { return f(x.s, x.v) })
	agree(t, values, "IndexFunc", slices.IndexFunc[S], ours.IndexFunc[S], func(f func(S, func(E) bool) int, x T) any { return f(x.s, x.test) })
	agree(t, values, "ContainsFunc", slices.ContainsFunc[S], ours.ContainsFunc[S], func(f func(S, func(E) bool) bool, x T) any { return f(x.s, x.test) })
	agree(t, values, "Equal", slices.Equal[S], ours.Equal[S], func(f func(S, S) bool, x T) any { return f(x.s, x.other) })
	agree(t, values, "EqualFunc", slices.EqualFunc[S, S], ours.EqualFunc[S, S], func(f func(S, S, func(E, E) bool) bool, x T) any { return f(x.s, x.other, x.equal) })

	type order = func(E, E) int
	agree(t, values, "CompareFunc", slices.CompareFunc[S, S], ours.CompareFunc[S, S], func(f func(S, S, order) int, x T) any { return f(x.s, x.other, x.compare) })
	agree(t, values, "BinarySearchFunc", slices.BinarySearchFunc[S, E, E], ours.BinarySearchFunc[S, E, E], func(f func(S, E, order) (int, bool), x T) any { return fmt.Sprint(f(x.s, x.v, x.compare)) })
	agree(t, values, "IsSortedFunc", slices.IsSortedFunc[S], ours.IsSortedFunc[S], func(f func(S, order) bool, x T) any { return f(x.s, x.compare) })
	extreme := func(f func(S, order) E, x T) any { return f(x.s, x.compare) }
	agree(t, values, "MinFunc", slices.MinFunc[S], ours.MinFunc[S], extreme)
	agree(t, values, "MaxFunc", slices.MaxFunc[S], ours.MaxFunc[S], extreme)
	sorting := func(f func(S, order), x T) any { f(x.s, x.compare); f(x.other, nil); return nil }
	agree(t, values, "SortFunc", slices.SortFunc[S], ours.SortFunc[S], sorting)
	agree(t, values, "SortStableFunc", slices.SortStableFunc[S], ours.SortStableFunc[S], sorting)
	sorted := func(f func(iter.Seq[E], order) S, x T) any { return shape(f(slices.Values(x.s), x.compare)) }
	agree(t, values, "SortedFunc", slices.SortedFunc[E], ours.SortedFunc[E], sorted)
	agree(t, values, "SortedStableFunc", slices.SortedStableFunc[E], ours.SortedStableFunc[E], sorted)

	indexed := func(f func(S) iter.Seq2[int, E], x T) any { return upTo(x.j, f(x.s)) }
	agree(t, values, "All", slices.All[S], ours.All[S], indexed)
	agree(t, values, "Backward", slices.Backward[S], ours.Backward[S], indexed)
	agree(t, values, "Values", slices.Values[S], ours.Values[S], func(f func(S) iter.Seq[E], x T) any {
		return upTo(x.j, described(f(x.s), func(e E) string { return fmt.Sprint(e) }))
	})
	agree(t, values, "Chunk", slices.Chunk[S], ours.Chunk[S], func(f func(S, int) iter.Seq[S], x T) any { return upTo(x.j, described(f(x.s, x.i), shape)) })
	agree(t, values, "Collect", slices.Collect[E], ours.Collect[E], func(f func(iter.Seq[E]) S, x T) any { return shape(f(slices.Values(x.s))) })
	agree(t, values, "AppendSeq", slices.AppendSeq[S], ours.AppendSeq[S], func(f func(S, iter.Seq[E]) S, x T) any { return shape(f(x.s, slices.Values(x.other))) })
}

func testOrdered[E cmp.Ordered](t *testing.T, values ...E) {
	type (
		S = []E
		T = *trial[E]
	)
	testComparable(t, values...)
	extreme := func(f func(S) E, x T) any { return f(x.s) }
	agree(t, values, "Min", slices.Min[S], ours.Min[S], extreme)
	agree(t, values, "Max", slices.Max[S], ours.Max[S], extreme)
	agree(t, values, "Sort", slices.Sort[S], ours.Sort[S], func(f func(S), x T) any { f(x.s); return nil })
	agree(t, values, "Sorted", slices.Sorted[E], ours.Sorted[E], func(f func(iter.Seq[E]) S, x T) any { return shape(f(slices.Values(x.s))) })
	agree(t, values, "IsSorted", slices.IsSorted[S], ours.IsSorted[S], func(f func(S) bool, x T) any { return f(x.s) })
	agree(t, values, "Compare", slices.Compare[S], ours.Compare[S], func(f func(S, S) int, x T) any { return f(x.s, x.other) })
	agree(t, values, "BinarySearch", slices.BinarySearch[S], ours.BinarySearch[S], func(f func(S, E) (int, bool), x T) any {
		slices.Sort(x.s)
		return fmt.Sprint(f(x.s, x.v))
	})
}

func TestSlices(t *testing.T) {
	type name string
	nan, minusZero := math.NaN(), math.Copysign(0, -1)
	testOrdered(t, -3, 0, 1, 2, 40, 41, 500)
	testOrdered(t, nan, minusZero, 0, 1.5, math.Inf(1))
	testOrdered(t, float32(nan), float32(minusZero), 0, 1.5, -2)
	testOrdered[int8](t, -128, -1, 0, 5, 127)
	testOrdered[uint](t, 0, 1, 7, math.MaxUint)
	testOrdered[name](t, "", "a", "b", "ab")
	testComparable[any](t, nil, 1, "1", nan, [2]int{1, 2})
}

func TestSlicesPanicAlike(t *testing.T) {
	uncomparable := []any{1, []int{1}}
	huge := make([]struct{}, math.MaxInt)
	for name, pair := range map[string][2]func() any{
		"Index":  {func() any { return slices.Index(uncomparable, uncomparable[1]) }, func() any { return ours.Index(uncomparable, uncomparable[1]) }},
		"Equal":  {func() any { return slices.Equal(uncomparable, uncomparable) }, func() any { return ours.Equal(uncomparable, uncomparable) }},
		"Repeat": {func() any { return len(slices.Repeat(huge, 2)) }, func() any { return len(ours.Repeat(huge, 2)) }},
		"Concat": {func() any { return len(slices.Concat(huge, huge)) }, func() any { return len(ours.Concat(huge, huge)) }},
	} {
		if got, want := outcome(pair[1]), outcome(pair[0]); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}
