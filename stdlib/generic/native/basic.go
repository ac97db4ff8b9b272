package native

import (
	"cmp"
	"slices"
)

// basic is a slice of one of the commonest element types, for which the real
// generic functions are compiled in.
type basic interface {
	sort()
	index(v any) int
	equal(other any) bool
	search(v any) (int, bool)
	min() any
	max() any
}

// asBasic returns nil for a slice of any other type.
func asBasic(s any) basic {
	switch s := s.(type) {
	case []int:
		return ordered[int](s)
	case []int64:
		return ordered[int64](s)
	case []uint64:
		return ordered[uint64](s)
	case []byte:
		return ordered[byte](s)
	case []rune:
		return ordered[rune](s)
	case []float64:
		return ordered[float64](s)
	case []string:
		return ordered[string](s)
	}
	return nil
}

type ordered[E cmp.Ordered] []E

func (s ordered[E]) sort()                    { slices.Sort(s) }
func (s ordered[E]) index(v any) int          { return slices.Index(s, v.(E)) }
func (s ordered[E]) equal(other any) bool     { return slices.Equal(s, other.([]E)) }
func (s ordered[E]) search(v any) (int, bool) { return slices.BinarySearch(s, v.(E)) }
func (s ordered[E]) min() any                 { return slices.Min(s) }
func (s ordered[E]) max() any                 { return slices.Max(s) }

// IsBasic reports whether the functions below accept the slice s.
func IsBasic(s any) bool { return asBasic(s) != nil }

// Min is slices.Min for a basic slice.
func Min(s any) any { return asBasic(s).min() }

// Max is slices.Max for a basic slice.
func Max(s any) any { return asBasic(s).max() }

// BinarySearch is slices.BinarySearch for a basic slice.
func BinarySearch(s, target any) (int, bool) { return asBasic(s).search(target) }

// Index is slices.Index for a basic slice.
func Index(s, v any) int { return asBasic(s).index(v) }

// Equal is slices.Equal for two basic slices of one type.
func Equal(s1, s2 any) bool { return asBasic(s1).equal(s2) }
