package rt

import (
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// Where it can be, a fault is raised by committing it in compiled code, so that
// the panic has the very type and wording that Go gives it. A slice of empty
// structs can have any length without taking memory.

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

// fail panics as a slice expression with these bounds does. The limit is the
// "capacity" of a slice, or the "length" of an array or string.
func (b *Bounds) fail(low, high, most int, limit string, size int) {
	vars, values := []Var{b.Low, b.High}, []int{low, high}
	if b.Max.given() {
		vars, values = append(vars, b.Max), append(values, most)
	}
	// Go checks from the right, and shows only the indexes that are to blame.
	shown, suffix := make([]string, len(values)), ""
	for i, bound := len(values)-1, size; ; i, bound = i-1, values[i] {
		if uint(values[i]) <= uint(bound) {
			continue
		}
		shown[i] = strconv.FormatUint(uint64(values[i]), 10)
		switch {
		case values[i] < 0 && !isUnsigned(vars[i]):
			shown[i] = strconv.Itoa(values[i])
		case i == len(values)-1:
			suffix = fmt.Sprintf(" with %s %d", limit, size)
		default:
			shown[i+1] = strconv.Itoa(bound)
		}
		panic(runtimeErrorf("slice bounds out of range [%s]%s", strings.Join(shown, ":"), suffix))
	}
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
