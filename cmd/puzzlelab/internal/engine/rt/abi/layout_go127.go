//go:build go1.27 && !go1.28

package abi

import "unsafe"

// mapPart follows the Type in the descriptor of a map, in Go 1.27.
//
//nolint:unused // the runtime reads the fields
type mapPart struct {
	key, elem, group     *Type
	hasher               func(unsafe.Pointer, uintptr) uintptr
	groupSize            uintptr
	keysOff, keyStride   uintptr
	elemsOff, elemStride uintptr
	elemOff              uintptr
	flags                uint32
}
