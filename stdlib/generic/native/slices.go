package native

import (
	"cmp"
	"reflect"
	"sort"
)

// Sort is slices.Sort for a slice of any ordered type.
func Sort(s any) {
	if b := asBasic(s); b != nil {
		b.sort()
		return
	}
	sort.Slice(s, naturalOrder(s))
}

// IsSorted is slices.IsSorted for a slice of any ordered type.
func IsSorted(s any) bool { return sort.SliceIsSorted(s, naturalOrder(s)) }

func naturalOrder(s any) (less func(i, j int) bool) {
	at := reflect.ValueOf(s).Index
	switch zero := reflect.Zero(reflect.TypeOf(s).Elem()); {
	case zero.CanInt():
		return func(i, j int) bool { return at(i).Int() < at(j).Int() }
	case zero.CanUint():
		return func(i, j int) bool { return at(i).Uint() < at(j).Uint() }
	case zero.CanFloat():
		return func(i, j int) bool { return cmp.Less(at(i).Float(), at(j).Float()) }
	}
	return func(i, j int) bool { return at(i).String() < at(j).String() }
}

// Reverse is slices.Reverse for any slice.
func Reverse(s any) {
	n, swap := reflect.ValueOf(s).Len(), reflect.Swapper(s)
	for i := range n / 2 {
		swap(i, n-1-i)
	}
}

// Index is slices.Index for a slice of any comparable type.
func Index(s, v any) int {
	if b := asBasic(s); b != nil {
		return b.index(v)
	}
	elements := reflect.ValueOf(s)
	for i := range elements.Len() {
		if v == elements.Index(i).Interface() {
			return i
		}
	}
	return -1
}

// Equal is slices.Equal for two slices of one comparable type and one length.
func Equal(s1, s2 any) bool {
	if b := asBasic(s1); b != nil {
		return b.equal(s2)
	}
	a, b := reflect.ValueOf(s1), reflect.ValueOf(s2)
	for i := range a.Len() {
		if a.Index(i).Interface() != b.Index(i).Interface() {
			return false
		}
	}
	return true
}
