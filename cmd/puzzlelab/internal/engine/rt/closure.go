package rt

import (
	"reflect"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// A Closure is what a script's func value points to. It is the start of a block
// that goes on with what the function has captured. Compiled code that calls it
// is forwarded to a callback; a script recognises it and calls Func directly.
type Closure struct {
	abi.Forwarder
	Func *Func
	*closureKind
}

// A closureKind is what the closures of one func literal have in common.
type closureKind struct {
	callback
	block    *abi.Type
	captured []*Var // with their offsets in the block
}

// Captured returns the offset in a closure of each captured value.
func Captured(types []*abi.Type) []uintptr {
	layout, offsets := NewLayout[Closure](), make([]uintptr, len(types))
	for i, t := range types {
		offsets[i] = layout.Add(t)
	}
	return offsets
}

func newClosureKind(t reflect.Type, captured []*Var) *closureKind {
	layout := NewLayout[Closure]()
	kind := &closureKind{callback: newCallback(t, nil), captured: layout.place(captured)}
	kind.block = layout.Type()
	return kind
}

// newClosure returns a closure that only scripts can call.
func (k *closureKind) newClosure(fn *Func) *Closure {
	c := abi.At[Closure](k.block.New())
	c.Forwarder, c.Func, c.closureKind = abi.ForwardTo(abi.Ptr{}), fn, k
	return c
}

// addCallback lets compiled code call c too.
func (c *Closure) addCallback() { c.Forwarder = abi.ForwardTo(c.funcValue(c)) }

// closureOf returns the closure that a func value stands for, or nil if the
// value is nil or compiled code.
func closureOf(fn abi.Ptr) *Closure {
	if fn.IsNil() || *abi.At[uintptr](fn) != abi.ForwarderCode {
		return nil
	}
	return abi.At[Closure](fn)
}

// Value returns fn, which captures nothing, as a func value of type t.
func (fn *Func) Value(t reflect.Type) reflect.Value {
	c := newClosureKind(t, nil).newClosure(fn)
	c.addCallback()
	return abi.Of(t).Value(abi.Addr(&c))
}

// MakeClosure makes a func value of fn and the variables that it captures.
// Compiled code can call it only if forLibrary is set.
//
//go:noinline
func MakeClosure(dst *Var, fn *Func, captured []*Var, forLibrary bool) Op {
	kind := newClosureKind(dst.Type.Reflect(), captured)
	return func(f *Frame) {
		c := kind.newClosure(fn)
		if forLibrary {
			c.addCallback()
		}
		for i, v := range captured {
			v.Type.Move(abi.Addr(c).Add(kind.captured[i].Offset), f.Addr(v))
		}
		*as[*Closure](f, dst) = c
	}
}

// frame returns an unused frame that knows its closure.
func (c *Closure) frame(t *thread) *Frame {
	f := t.frame(c.Func)
	if v := f.Code.Closure; v.given() {
		*as[*Closure](f, v) = c
	}
	return f
}

// startValue is the part of [Call.Start] for a func value.
func (c *Call) startValue(f *Frame) *Frame {
	fn := notNil(*as[abi.Ptr](f, c.Value))
	if closure := closureOf(fn); closure != nil {
		return closure.frame(f.thread)
	}
	sig := c.signature.Load()
	if sig == nil {
		sig = signatureOf(c.Value.Type.Reflect())
		c.signature.Store(sig)
	}
	f.callLibrary(&Library{fn: f.value(c.Value), signature: sig}, abi.Ptr{}, c)
	return nil
}
