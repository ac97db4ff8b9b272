// Package native is the compiled half of the generic packages: what they cannot
// do when interpreted, or would do slowly. Its functions take any, since they
// must serve types that scripts declare. Scripts may not import it.
package native

import (
	"hash/maphash"
	"iter"
	"reflect"
)

// Pull is iter.Pull for boxed values.
func Pull(seq func(yield func(any) bool)) (next func() (any, bool), stop func()) {
	return iter.Pull(seq)
}

// Pull2 is iter.Pull2 for boxed values.
func Pull2(seq func(yield func(any, any) bool)) (next func() (any, any, bool), stop func()) {
	return iter.Pull2(seq)
}

// Hash is maphash.Comparable for a boxed value.
func Hash(seed maphash.Seed, v any) uint64 { return maphash.Comparable(seed, v) }

// WriteHash is maphash.WriteComparable for a boxed value.
func WriteHash(h *maphash.Hash, v any) { maphash.WriteComparable(h, v) }

// CopyMap stores each entry of the map src in the map dst.
func CopyMap(dst, src any) {
	to, from := reflect.ValueOf(dst), reflect.ValueOf(src)
	key, value := reflect.New(from.Type().Key()).Elem(), reflect.New(from.Type().Elem()).Elem()
	for entry := from.MapRange(); entry.Next(); {
		key.SetIterKey(entry)
		value.SetIterValue(entry)
		to.SetMapIndex(key, value)
	}
}
