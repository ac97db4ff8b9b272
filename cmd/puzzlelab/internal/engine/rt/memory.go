package rt

import (
	"reflect"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// A Place works out an address, with the checks that Go makes on the way.
type Place func(*Frame) abi.Ptr

// Local is the place of a variable of the frame.
//
//go:noinline
func Local(v Var) Place {
	return func(f *Frame) abi.Ptr { return f.addr(v) }
}

// Deref is the place that a pointer points to.
//
//go:noinline
func Deref(pointer Var) Place {
	return func(f *Frame) abi.Ptr { return notNil(*as[abi.Ptr](f, pointer)) }
}

// Field is the place at an offset in a struct.
//
//go:noinline
func Field(base Place, offset uintptr) Place {
	if offset == 0 {
		return base
	}
	return func(f *Frame) abi.Ptr { return base(f).Add(offset) }
}

// ArrayElem is the place of an element in an array of type t. Here and
// elsewhere an index or a length is a 64-bit integer.
//
//go:noinline
func ArrayElem(base Place, t reflect.Type, index Var) Place {
	length, size := t.Len(), t.Elem().Size()
	return func(f *Frame) abi.Ptr {
		array, i := base(f), *as[int](f, index)
		if uint(i) >= uint(length) {
			panicIndex(index, i, length)
		}
		return array.Add(uintptr(i) * size)
	}
}

// SliceElem is the place of an element of a slice, or of a byte of a string.
//
//go:noinline
func SliceElem(base Place, size uintptr, index Var) Place {
	return func(f *Frame) abi.Ptr {
		s, i := abi.At[sequence](base(f)), *as[int](f, index)
		if uint(i) >= uint(s.len) {
			panicIndex(index, i, s.len)
		}
		return s.data.Add(uintptr(i) * size)
	}
}

// A sequence is a string, or the start of a slice.
type sequence struct {
	data abi.Ptr
	len  int
}

// Move copies one variable to another.
//
//go:noinline
func Move(dst, src Var) Op {
	return func(f *Frame) { dst.Type.Move(f.addr(dst), f.addr(src)) }
}

// Load copies from a place to a variable.
//
//go:noinline
func Load(dst Var, from Place) Op {
	if isWord(dst.Type) {
		return func(f *Frame) { *as[uint64](f, dst) = *abi.At[uint64](from(f)) }
	}
	return func(f *Frame) { dst.Type.Move(f.addr(dst), from(f)) }
}

// Store copies from a variable to a place.
//
//go:noinline
func Store(to Place, src Var) Op {
	if isWord(src.Type) {
		return func(f *Frame) { *abi.At[uint64](to(f)) = *as[uint64](f, src) }
	}
	return func(f *Frame) { src.Type.Move(to(f), f.addr(src)) }
}

func isWord(t *abi.Type) bool { return t.Size() == 8 && !t.HasPointers() }

// Zero clears the t at a place.
//
//go:noinline
func Zero(at Place, t *abi.Type) Op {
	return func(f *Frame) { t.Clear(at(f)) }
}

// AddressOf sets a pointer to the address of a place.
//
//go:noinline
func AddressOf(dst Var, of Place) Op {
	return func(f *Frame) { *as[abi.Ptr](f, dst) = of(f) }
}

// Touch makes the checks of a place that nothing reads.
func Touch(at Place) Op {
	return func(f *Frame) { at(f) }
}

// New sets a pointer to a new zero t.
//
//go:noinline
func New(dst Var, t *abi.Type) Op {
	return func(f *Frame) {
		reserve(1, t.Size())
		*as[abi.Ptr](f, dst) = t.New()
	}
}
