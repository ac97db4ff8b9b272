package rt

import "puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"

// Equal compares two values of a type that yaegi is not given, and stores
// whether the outcome is want.
//
//go:noinline
func Equal(dst, x, y Var, want bool) Op {
	return func(f *Frame) { *as[bool](f, dst) = x.Type.Equal(f.addr(x), f.addr(y)) == want }
}

// IsNil is like [Equal] with nil. Every nil value starts with a nil word.
//
//go:noinline
func IsNil(dst, x Var, want bool) Op {
	return func(f *Frame) { *as[bool](f, dst) = as[abi.Ptr](f, x).IsNil() == want }
}
