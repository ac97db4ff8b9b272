package rt

// Package unsafe. The compiler keeps the object alive throughout an expression
// such as unsafe.Pointer(uintptr(p) + 8), which here takes three steps. So a thread
// remembers the last few pointers that it has turned into numbers.

import (
	"reflect"
	"unsafe"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// numbered is the pointers that a thread has turned into numbers, newest first.
type numbered [4]abi.Ptr

func (t *thread) numberOf(p abi.Ptr) uintptr {
	if t.numbered == nil {
		t.numbered = new(numbered)
	}
	copy(t.numbered[1:], t.numbered[:])
	t.numbered[0] = p
	return p.Uintptr()
}

// ConvertPointer converts to or from an unsafe.Pointer.
func ConvertPointer(dst, x *Var) Op {
	if dst.Type.Kind() == reflect.Uintptr {
		return func(f *Frame) { *as[uintptr](f, dst) = f.thread.numberOf(*as[abi.Ptr](f, x)) }
	}
	return func(f *Frame) { *as[abi.Ptr](f, dst) = *as[abi.Ptr](f, x) }
}

// AddToPointer is unsafe.Add. The number has 64 bits, as below.
func AddToPointer(dst, pointer, n *Var) Op {
	return func(f *Frame) { *as[abi.Ptr](f, dst) = as[abi.Ptr](f, pointer).Add(*as[uintptr](f, n)) }
}

// SliceAt is unsafe.Slice.
func SliceAt(dst, pointer, length *Var) Op {
	size := elemOf(dst).Size()
	return func(f *Frame) {
		p, n := *as[abi.Ptr](f, pointer), *as[int](f, length)
		bytes := n
		if n > 0 && size > 0 && !p.IsNil() && uintptr(n) > -p.Uintptr()/size { // past the end of memory
			bytes = -1
		}
		_ = unsafe.Slice(abi.At[byte](p), bytes) // panics as Go does
		*as[abi.Slice](f, dst) = abi.Slice{Data: p, Len: n, Cap: n}
	}
}

// StringAt is unsafe.String.
func StringAt(dst, pointer, length *Var) Op {
	return func(f *Frame) { *as[string](f, dst) = unsafe.String(*as[*byte](f, pointer), *as[int](f, length)) }
}

// DataOf is unsafe.SliceData and unsafe.StringData.
func DataOf(dst, x *Var) Op {
	return func(f *Frame) { *as[abi.Ptr](f, dst) = *as[abi.Ptr](f, x) }
}
