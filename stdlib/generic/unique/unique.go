// Package unique stands in for the generic function of the standard unique.
package unique

import (
	"unique"
	"unsafe"

	"puzzlelab/stdlib/generic/native"
)

// Make returns a handle that is equal to that of every equal value. A handle is
// a struct with one field, which points to the one copy of the value.
func Make[T comparable](value T) unique.Handle[T] {
	shared := native.Intern(&value).(*T)
	return *(*unique.Handle[T])(unsafe.Pointer(&shared))
}
