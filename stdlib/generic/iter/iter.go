// Package iter stands in for the generic functions of the standard iter.
package iter

import (
	"iter"

	"puzzlelab/stdlib/generic/native"
)

// Pull turns seq into a function that returns its values one call at a time.
func Pull[V any](seq iter.Seq[V]) (next func() (V, bool), stop func()) {
	pull, stop := native.Pull(func(yield func(any) bool) {
		seq(func(v V) bool { return yield(v) })
	})
	return func() (V, bool) {
		v, ok := pull()
		return unbox[V](v), ok
	}, stop
}

// Pull2 is Pull for a sequence of pairs.
func Pull2[K, V any](seq iter.Seq2[K, V]) (next func() (K, V, bool), stop func()) {
	pull, stop := native.Pull2(func(yield func(any, any) bool) {
		seq(func(k K, v V) bool { return yield(k, v) })
	})
	return func() (K, V, bool) {
		k, v, ok := pull()
		return unbox[K](k), unbox[V](v), ok
	}, stop
}

// unbox maps nil, which is the end or a nil interface, to the zero value.
func unbox[T any](boxed any) T {
	value, _ := boxed.(T)
	return value
}
