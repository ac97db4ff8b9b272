package rt

import (
	"math"
	"reflect"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// Where it can be, a fault is raised by committing it in compiled code, so that
// the panic has the very type and wording that Go gives it. A slice of empty
// structs can have any length without taking memory.

func notNil(p abi.Ptr) abi.Ptr {
	if p.IsNil() {
		PanicNil()
	}
	return p
}

// PanicNil panics as the use of a nil pointer does.
//
//go:noinline
func PanicNil() { *abi.At[int](abi.Ptr{}) = 0 }

// PanicIndex panics as an index out of range does.
func PanicIndex(i, length int, unsigned bool) {
	if unsigned {
		_ = make([]struct{}, length)[uint(i)]
	}
	_ = make([]struct{}, length)[i]
}

// PanicDivide panics as a division by zero does.
func PanicDivide() { _ = 1 / tooSmall[0] }

// PanicShift panics as a shift by a negative count does.
func PanicShift() { _ = 1 << tooSmall[1] }

// Operands with which a fault is committed, in variables so that it compiles.
var (
	tooSmall = [...]int{0, -1}
	tooLarge = 2
	oneInt   [1]int
)

// errorOf commits a fault and returns a settable copy of its panic value.
func errorOf(fault func()) (value reflect.Value) {
	defer func() {
		thrown := reflect.ValueOf(recover())
		value = reflect.New(thrown.Type()).Elem()
		value.Set(thrown)
	}()
	fault()
	return value
}

// errorLike returns an error of the type that a fault has, with another text.
func errorLike(fault func(), text string) error {
	err := errorOf(fault)
	err.SetString(text)
	return err.Interface().(error)
}

// runtimeError returns the runtime's error "runtime error: " + text.
func runtimeError(text string) error { return errorLike(PanicDivide, text) }

// plainError returns the runtime's error with no such prefix.
func plainError(text string) error {
	return errorLike(func() { close(*new(chan int)) }, text)
}

// boundsError returns the error of a fault of bounds, with other numbers: the
// one that is out of range, and the one that it was compared with.
func boundsError(fault func(), x, y int, signed bool) error {
	err := errorOf(fault)
	field := func(name string) abi.Ptr { return abi.AddrOf(err.FieldByName(name)) }
	*abi.At[int](field("x")), *abi.At[int](field("y")), *abi.At[bool](field("signed")) = x, y, signed
	return err.Interface().(error)
}

// IsUnsigned reports whether v, an integer, cannot be negative.
func (v *Var) IsUnsigned() bool { return v.given() && v.Type.Kind() >= reflect.Uint }

// fail panics as a slice expression with these bounds does. The size is the
// capacity of a slice, or else the length of an array or string.
func (b *Bounds) fail(low, high, most, size int, isSlice bool) {
	// Go checks from the right.
	s, n, zero := oneInt[:], tooLarge, tooSmall[0]
	fault, v, x, y := func() { _ = s[n:zero] }, b.Low, low, high
	switch three := b.Max.given(); {
	case three && uint(most) > uint(size) && isSlice:
		fault, v, x, y = func() { _ = s[:0:n] }, b.Max, most, size
	case three && uint(most) > uint(size):
		fault, v, x, y = func() { _ = oneInt[:0:n] }, b.Max, most, size
	case three && uint(high) > uint(most):
		fault, v, x, y = func() { _ = s[:n:zero] }, b.High, high, most
	case three:
		fault = func() { _ = s[n:zero:1] }
	case uint(high) > uint(size) && isSlice:
		fault, v, x, y = func() { _ = s[:n] }, b.High, high, size
	case uint(high) > uint(size):
		fault, v, x, y = func() { _ = oneInt[:n] }, b.High, high, size
	}
	panic(boundsError(fault, x, y, !v.IsUnsigned()))
}

// checkMake fails as make does on a length or capacity that cannot be.
func checkMake(length, capacity int, size uintptr) {
	clamped := func(n int) int {
		if float64(n)*float64(size) > largestAllocation {
			return math.MaxInt
		}
		return n
	}
	length, capacity = clamped(length), clamped(capacity)
	if capacity == math.MaxInt && size > 0 {
		_ = make([]int, length, capacity)
	}
	_ = make([]struct{}, length, capacity)
}

// CheckNotNil panics if a pointer or an interface is nil.
func CheckNotNil(v *Var) Op {
	return func(f *Frame) { notNil(*as[abi.Ptr](f, v)) }
}
