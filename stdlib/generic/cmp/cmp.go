// Package cmp stands in for the generic functions of the standard cmp.
package cmp

import "cmp"

// Less reports whether x sorts before y. NaN sorts first.
func Less[T cmp.Ordered](x, y T) bool {
	return x < y || x != x && y == y // only NaN differs from itself
}

// Compare returns -1, 0 or 1 as x sorts before, with or after y.
func Compare[T cmp.Ordered](x, y T) int {
	switch {
	case x < y:
		return -1
	case x > y:
		return 1
	case x == y:
		return 0
	case Less(x, y): // one of them is NaN
		return -1
	case Less(y, x):
		return 1
	}
	return 0
}

// Or returns the first value that is not zero, if there is one.
func Or[T comparable](vals ...T) T {
	var zero T
	for i := range vals {
		if vals[i] != zero {
			return vals[i]
		}
	}
	return zero
}
