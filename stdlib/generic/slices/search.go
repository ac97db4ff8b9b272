// Package slices stands in for the standard slices.
package slices

import (
	"cmp"

	"puzzlelab/stdlib/generic/native"
)

// suitsNative reports whether package native takes s, and is quicker than a loop here.
func suitsNative[E any](s []E) bool { return len(s) > 16 && native.IsBasic(s) }

// Index returns the place of the first v in s, or -1.
func Index[S ~[]E, E comparable](s S, v E) int {
	if suitsNative([]E(s)) {
		return native.Index([]E(s), v)
	}
	for i := range s {
		if s[i] == v {
			return i
		}
	}
	return -1
}

// IndexFunc returns the place of the first element for which f is true, or -1.
func IndexFunc[S ~[]E, E any](s S, f func(E) bool) int {
	for i, e := range s {
		if f(e) {
			return i
		}
	}
	return -1
}

// Contains reports whether v is in s.
func Contains[S ~[]E, E comparable](s S, v E) bool { return Index(s, v) != -1 }

// ContainsFunc reports whether f is true for an element of s.
func ContainsFunc[S ~[]E, E any](s S, f func(E) bool) bool { return IndexFunc(s, f) != -1 }

// Equal reports whether two slices hold the same elements in the same order.
func Equal[S ~[]E, E comparable](s1, s2 S) bool {
	same := len(s1) == len(s2)
	if same && suitsNative([]E(s1)) {
		return native.Equal([]E(s1), []E(s2))
	}
	for i := 0; same && i < len(s1); i++ {
		same = s1[i] == s2[i]
	}
	return same
}

// EqualFunc is Equal with eq to compare the elements.
func EqualFunc[S1 ~[]E1, S2 ~[]E2, E1, E2 any](s1 S1, s2 S2, eq func(E1, E2) bool) bool {
	same := len(s1) == len(s2)
	for i := 0; same && i < len(s1); i++ {
		same = eq(s1[i], s2[i])
	}
	return same
}

// Compare orders two slices as a dictionary orders words.
func Compare[S ~[]E, E cmp.Ordered](s1, s2 S) int { return CompareFunc(s1, s2, cmp.Compare[E]) }

// CompareFunc is Compare with compare to order the elements.
func CompareFunc[S1 ~[]E1, S2 ~[]E2, E1, E2 any](s1 S1, s2 S2, compare func(E1, E2) int) int {
	for i := range min(len(s1), len(s2)) {
		if order := compare(s1[i], s2[i]); order != 0 {
			return order
		}
	}
	return cmp.Compare(len(s1), len(s2))
}

// BinarySearch returns where target is, or would go, in the sorted x.
func BinarySearch[S ~[]E, E cmp.Ordered](x S, target E) (int, bool) {
	if native.IsBasic([]E(x)) {
		return native.BinarySearch([]E(x), target)
	}
	return BinarySearchFunc(x, target, cmp.Compare[E])
}

// BinarySearchFunc is BinarySearch with compare to order an element and the target.
func BinarySearchFunc[S ~[]E, E, T any](x S, target T, compare func(E, T) int) (int, bool) {
	low := 0
	for high := len(x); low < high; {
		if middle := low + (high-low)/2; compare(x[middle], target) < 0 {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low, low < len(x) && compare(x[low], target) == 0
}

// Min returns the least element, or NaN if there is one.
func Min[S ~[]E, E cmp.Ordered](x S) E {
	if suitsNative([]E(x)) {
		return native.Min([]E(x)).(E)
	}
	least := first(x, "Min")
	for _, e := range x {
		least = min(least, e)
	}
	return least
}

// Max returns the greatest element, or NaN if there is one.
func Max[S ~[]E, E cmp.Ordered](x S) E {
	if suitsNative([]E(x)) {
		return native.Max([]E(x)).(E)
	}
	greatest := first(x, "Max")
	for _, e := range x {
		greatest = max(greatest, e)
	}
	return greatest
}

// MinFunc returns the first of the least elements.
func MinFunc[S ~[]E, E any](x S, compare func(a, b E) int) E {
	least := first(x, "MinFunc")
	for _, e := range x[1:] {
		if compare(e, least) < 0 {
			least = e
		}
	}
	return least
}

// MaxFunc returns the first of the greatest elements.
func MaxFunc[S ~[]E, E any](x S, compare func(a, b E) int) E {
	greatest := first(x, "MaxFunc")
	for _, e := range x[1:] {
		if compare(e, greatest) > 0 {
			greatest = e
		}
	}
	return greatest
}

func first[S ~[]E, E any](x S, caller string) E {
	if len(x) == 0 {
		panic("slices." + caller + ": empty list")
	}
	return x[0]
}
