// Package shrink lists the ways to make a list shorter or a number smaller,
// boldest first. The puzzles build their own shrinking from them.
package shrink

import (
	"iter"
	"slices"
)

// Runs returns the bounds of runs to cut from a list of n: all of it, halves,
// quarters and so on down to single elements.
func Runs(n int) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for length := n; length > 0; length /= 2 {
			for to := n; to > 0; to -= length {
				if !yield(max(0, to-length), to) {
					return
				}
			}
		}
	}
}

// Without returns a copy of s that lacks s[from:to].
func Without[T any](s []T, from, to int) []T { return slices.Concat(s[:from], s[to:]) }

// Below returns numbers from least up to n-1, with halving gaps to n.
func Below(n, least int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for gap := n - least; gap > 0; gap /= 2 {
			if !yield(n - gap) {
				return
			}
		}
	}
}
