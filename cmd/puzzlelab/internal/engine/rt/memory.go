package rt

import "puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"

// A sequence is a string, or the start of a slice.
type sequence struct {
	data abi.Ptr
	len  int
}

// New sets a pointer to a new zero t.
//
//go:noinline
func New(dst *Var, t *abi.Type) Op {
	if t.Size() < smallAllocation {
		return func(f *Frame) { *as[abi.Ptr](f, dst) = t.New() }
	}
	return func(f *Frame) {
		reserve(1, t.Size())
		*as[abi.Ptr](f, dst) = t.New()
	}
}
