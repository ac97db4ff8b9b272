// Package reflect stands in for the generic functions of the standard reflect.
package reflect

import "reflect"

// TypeFor returns the description of T.
func TypeFor[T any]() reflect.Type {
	var pointer *T // a T itself would lose its type if T is an interface
	return reflect.TypeOf(pointer).Elem()
}

// TypeAssert returns what v holds if that is a T.
func TypeAssert[T any](v reflect.Value) (T, bool) {
	if !v.IsValid() {
		panic(&reflect.ValueError{Method: "reflect.TypeAssert", Kind: reflect.Invalid})
	}
	if !v.CanInterface() {
		panic("reflect.TypeAssert: cannot return value obtained from unexported field or method")
	}
	value, ok := v.Interface().(T)
	return value, ok
}
