package rt

import (
	"fmt"
	"reflect"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// MakeInterface puts a value into an interface.
//
//go:noinline
func MakeInterface(dst, x *Var) Op {
	empty, ok := dst.Type.Holding(x.Type, abi.Iface{})
	if !ok {
		// Only a value from before a method was changed can get here.
		return func(*Frame) { Refuse(fmt.Sprintf("%v no longer implements %v", x.Type.Reflect(), dst.Type.Reflect())) }
	}
	return func(f *Frame) { *as[abi.Iface](f, dst) = x.Type.Box(empty, f.Addr(x)) }
}

// ChangeInterface converts an interface value to an interface that it implements.
func ChangeInterface(dst, x *Var) Op {
	return func(f *Frame) {
		v := *as[abi.Iface](f, x)
		if dyn := x.Type.Dynamic(v); dyn != nil {
			v, _ = dst.Type.Holding(dyn, v)
		}
		*as[abi.Iface](f, dst) = v
	}
}

// Assert is the type assertion to the type of dst. If ok is left out, it
// panics on failure. The function same recognises a type that was made anew,
// for code and values that [Migrate] could not reach.
//
//go:noinline
func Assert(dst, ok, x *Var, same func(a, b *abi.Type) bool) Op {
	toInterface := dst.Type.Kind() == reflect.Interface
	return func(f *Frame) {
		v := as[abi.Iface](f, x)
		dyn, holds := x.Type.Dynamic(*v), false
		switch {
		case dyn == nil:
		case toInterface:
			*as[abi.Iface](f, dst), holds = dst.Type.Holding(dyn, *v)
		case dyn == dst.Type || dyn.Hash() == dst.Type.Hash() && same(dyn, dst.Type):
			dyn.Move(f.Addr(dst), dyn.Unbox(v))
			holds = true
		}
		if !holds {
			if !ok.given() {
				x.Type.FailAssertion(dyn, dst.Type)
			}
			dst.Type.Clear(f.Addr(dst))
		}
		if ok.given() {
			*as[bool](f, ok) = holds
		}
	}
}
