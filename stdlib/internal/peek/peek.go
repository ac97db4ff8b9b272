// Package peek looks inside structs and maps of any type, to show them.
package peek

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
)

// Addressable returns v, or a copy of it if its address cannot be taken.
func Addressable(v reflect.Value) reflect.Value {
	if v.CanAddr() {
		return v
	}
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	return copied
}

// Field returns the ith field of a struct in a form whose methods may be
// called even if its name is not exported, as most names in scripts are not.
func Field(v reflect.Value, i int) reflect.Value {
	field := Addressable(v).Field(i)
	return reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()
}

// An Entry is a key of a map with its value.
type Entry struct{ Key, Value reflect.Value }

// Entries returns at most n entries of a map, in the order of their keys.
func Entries(m reflect.Value, n int) []Entry {
	var entries []Entry
	for it := m.MapRange(); len(entries) < n && it.Next(); {
		entries = append(entries, Entry{it.Key(), it.Value()})
	}
	slices.SortFunc(entries, func(a, b Entry) int { return Compare(a.Key, b.Key) })
	return entries
}

// Compare orders two keys of one map.
func Compare(a, b reflect.Value) int {
	switch {
	case a.CanInt():
		return cmp.Compare(a.Int(), b.Int())
	case a.CanUint():
		return cmp.Compare(a.Uint(), b.Uint())
	case a.CanFloat():
		return cmp.Compare(a.Float(), b.Float())
	}
	order := 0
	switch a.Kind() {
	case reflect.String:
		return cmp.Compare(a.String(), b.String())
	case reflect.Pointer, reflect.Chan, reflect.UnsafePointer:
		return cmp.Compare(a.Pointer(), b.Pointer())
	case reflect.Struct:
		for i := 0; i < a.NumField() && order == 0; i++ {
			order = Compare(a.Field(i), b.Field(i))
		}
		return order
	case reflect.Array:
		for i := 0; i < a.Len() && order == 0; i++ {
			order = Compare(a.Index(i), b.Index(i))
		}
		return order
	case reflect.Interface:
		if a.IsNil() || b.IsNil() {
			return cmp.Compare(a.Elem().Kind(), b.Elem().Kind())
		}
		a, b = a.Elem(), b.Elem()
		if a.Type() != b.Type() {
			return cmp.Compare(a.Type().String(), b.Type().String())
		}
		return Compare(a, b)
	}
	// Printing a itself would call its String method, if it has one.
	if a.CanComplex() {
		return cmp.Compare(fmt.Sprint(a.Complex()), fmt.Sprint(b.Complex()))
	}
	return cmp.Compare(fmt.Sprint(a.Bool()), fmt.Sprint(b.Bool()))
}
