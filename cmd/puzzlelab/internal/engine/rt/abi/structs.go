package abi

import (
	"reflect"
	"slices"
	"sync"
	"unsafe"
)

// mended holds the types that StructOf has given a new comparison.
var mended sync.Map

// StructOf is reflect.StructOf, but == skips blank fields, as the language says.
// Only unsafe code can make them differ.
func StructOf(fields []reflect.StructField) reflect.Type {
	t := reflect.StructOf(fields)
	isBlank := func(f reflect.StructField) bool { return f.Name == "_" && f.Type.Size() > 0 }
	if !t.Comparable() || !slices.ContainsFunc(fields, isBlank) {
		return t
	}
	_, done := mended.LoadOrStore(t, true)
	if done {
		return t
	}
	compared := slices.DeleteFunc(slices.Collect(t.Fields()), isBlank)
	Of(t).equal = func(a, b unsafe.Pointer) bool {
		return !slices.ContainsFunc(compared, func(f reflect.StructField) bool {
			return !Of(f.Type).equal(unsafe.Add(a, f.Offset), unsafe.Add(b, f.Offset))
		})
	}
	return t
}
