package rt

import (
	"math"
	"reflect"

	"puzzlelab/stdlib/rt/abi"
)

// Each fault is raised by committing it in compiled code, so that the panic has
// the very type and wording that Go gives it. A slice of empty structs can have
// any length without taking memory.

func notNil(p abi.Ptr) abi.Ptr {
	if p.IsNil() {
		panicNil()
	}
	return p
}

//go:noinline
func panicNil() { *abi.At[int](abi.Ptr{}) = 0 }

//go:noinline
func panicIndex(index Var, i, length int) {
	if isUnsigned(index) {
		_ = make([]struct{}, length)[uint(i)]
	}
	_ = make([]struct{}, length)[i]
}

func isUnsigned(v Var) bool { return v.given() && v.Type.Kind() >= reflect.Uint }

// panicSlice fails as s[low:high] or s[low:high:most] does.
//
//go:noinline
func panicSlice(capacity, low, high, most int, three bool) {
	s := make([]struct{}, capacity)
	if three {
		_ = s[low:high:most]
	}
	_ = s[low:high]
}

// panicSliceArray is panicSlice for an array or string, where Go speaks of the
// length and not of the capacity.
//
//go:noinline
func panicSliceArray(length, low, high, most int, three bool) {
	switch {
	case three && most > length:
		panic(runtimeErrorf("slice bounds out of range [::%d] with length %d", most, length))
	case !three && high > length:
		panic(runtimeErrorf("slice bounds out of range [:%d] with length %d", high, length))
	}
	panicSlice(length, low, high, most, three)
}

// checkMake fails as make does on a length or capacity that cannot be.
func checkMake(length, capacity int, size uintptr) {
	tooLarge := func(n int) int {
		if float64(n)*float64(size) > largestAllocation {
			return math.MaxInt
		}
		return n
	}
	if length, capacity = tooLarge(length), tooLarge(capacity); capacity == math.MaxInt && size > 0 {
		_ = make([]int, length, capacity)
	}
	_ = make([]struct{}, length, capacity)
}

// CheckShift panics if a signed shift count is negative, which yaegi does not.
//
//go:noinline
func CheckShift(count Var) Op {
	return func(f *Frame) { _ = 1 << *as[int](f, count) }
}

// CheckNotNil panics if a pointer or an interface is nil.
func CheckNotNil(v Var) Op {
	return func(f *Frame) { notNil(*as[abi.Ptr](f, v)) }
}
