// Package maphash stands in for the generic functions of hash/maphash.
package maphash

import (
	"hash/maphash"

	"puzzlelab/stdlib/generic/native"
)

// Comparable hashes v, so that equal values have equal hashes.
func Comparable[T comparable](seed maphash.Seed, v T) uint64 { return native.Hash(seed, v) }

// WriteComparable adds x to what h has hashed.
func WriteComparable[T comparable](h *maphash.Hash, x T) { native.WriteHash(h, x) }
