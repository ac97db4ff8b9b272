package slices

import (
	"cmp"
	"iter"
	"sort"

	"puzzlelab/stdlib/generic/native"
)

// Sort puts x in ascending order.
func Sort[S ~[]E, E cmp.Ordered](x S) { native.Sort([]E(x)) }

// SortFunc puts x in the order that compare gives. Package sort runs the same
// algorithms as package slices, so ties fall the same way.
func SortFunc[S ~[]E, E any](x S, compare func(a, b E) int) {
	sort.Slice([]E(x), func(i, j int) bool { return compare(x[i], x[j]) < 0 })
}

// SortStableFunc is SortFunc, but equal elements keep their order.
func SortStableFunc[S ~[]E, E any](x S, compare func(a, b E) int) {
	sort.SliceStable([]E(x), func(i, j int) bool { return compare(x[i], x[j]) < 0 })
}

// IsSorted reports whether x is in ascending order.
func IsSorted[S ~[]E, E cmp.Ordered](x S) bool { return native.IsSorted([]E(x)) }

// IsSortedFunc reports whether x is in the order that compare gives.
func IsSortedFunc[S ~[]E, E any](x S, compare func(a, b E) int) bool {
	// From the end, since a compare with side effects sees that order in Go.
	i := len(x) - 1
	for i > 0 && compare(x[i], x[i-1]) >= 0 {
		i--
	}
	return i <= 0
}

// Sorted returns the values of seq in ascending order.
func Sorted[E cmp.Ordered](seq iter.Seq[E]) []E {
	values := Collect(seq)
	native.Sort(values)
	return values
}

// SortedFunc returns the values of seq as SortFunc orders them.
func SortedFunc[E any](seq iter.Seq[E], compare func(E, E) int) []E {
	values := Collect(seq)
	SortFunc(values, compare)
	return values
}

// SortedStableFunc returns the values of seq as SortStableFunc orders them.
func SortedStableFunc[E any](seq iter.Seq[E], compare func(E, E) int) []E {
	values := Collect(seq)
	SortStableFunc(values, compare)
	return values
}

// Reverse turns s round in place.
func Reverse[S ~[]E, E any](s S) {
	for i, j := 0, len(s)-1; i < j; i, j = i+1, j-1 {
		s[i], s[j] = s[j], s[i]
	}
}
