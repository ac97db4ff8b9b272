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
