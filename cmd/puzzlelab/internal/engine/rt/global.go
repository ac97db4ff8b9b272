package rt

import (
	"reflect"
	"sync/atomic"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// A Global is a package-level variable. Code reaches it through a pointer, so
// that a cell can put a new variable in its place.
type Global struct {
	Type    *abi.Type
	storage abi.Ptr
	defined atomic.Int64
}

// NewGlobal returns a variable that holds a zero t.
func NewGlobal(t reflect.Type) *Global {
	reserve(1, t.Size())
	return &Global{Type: abi.Of(t), storage: abi.Of(t).New()}
}

// Pointer returns the address of the pointer to the variable.
func (g *Global) Pointer() abi.Ptr { return abi.Addr(&g.storage) }

// Value returns the variable.
func (g *Global) Value() reflect.Value { return g.Type.Value(g.storage) }

// Define makes the variable that a pointer points to the global.
func Define(g *Global, pointer *Var) Op {
	return func(f *Frame) {
		g.storage = *as[abi.Ptr](f, pointer)
		g.defined.Add(1)
	}
}

// Definitions counts the times that [Define] has replaced the variable.
func (g *Global) Definitions() int64 { return g.defined.Load() }
