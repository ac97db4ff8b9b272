package rt

import (
	"reflect"
	"sync"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// A closure is what stands behind a script's func value. Compiled code calls
// it through reflect.MakeFunc; a script recognises it and calls it directly.
type closure struct {
	Method
	typ      reflect.Type
	captured []Var     // for their types
	env      []abi.Ptr // each captured pointer, or a pointer to a copy of another value
}

var closures = sync.OnceValue(func() *abi.Maker[closure] {
	maker := abi.NewMaker(func(c *closure) abi.Handler { return c.handle })
	return &maker
})

func (c *closure) funcValue() abi.Ptr { return closures().Make(c.typ, c) }

// Value returns fn, which captures nothing, as a func value of type t.
func (fn *Func) Value(t reflect.Type) reflect.Value {
	word := (&closure{Method: Method{Func: fn}, typ: t}).funcValue()
	return abi.Of(t).Value(abi.Addr(&word))
}

// MakeClosure makes a func value of fn and the variables that it captures.
func MakeClosure(dst Var, fn *Func, captured []Var) Op {
	typ := dst.Type.Reflect()
	return func(f *Frame) {
		c := &closure{Method{Func: fn}, typ, captured, make([]abi.Ptr, len(captured))}
		for i, v := range captured {
			if v.Type.Kind() == reflect.Pointer {
				c.env[i] = *as[abi.Ptr](f, v)
			} else {
				c.env[i] = v.Type.Clone(f.addr(v))
			}
		}
		*as[abi.Ptr](f, dst) = c.funcValue()
	}
}

// frame returns an idle frame that holds the captured variables.
func (c *closure) frame() *Frame {
	f := c.Func.frame()
	c.capture(f)
	return f
}

func (c *closure) capture(f *Frame) {
	for i, v := range f.code.Free {
		if v.Type.Kind() == reflect.Pointer {
			*as[abi.Ptr](f, v) = c.env[i]
		} else {
			v.Type.Move(f.addr(v), c.env[i])
		}
	}
}

// CallValue calls a func value.
func CallValue(fn Var, c Call) Op {
	maker, sig := closures(), signatureOf(fn.Type.Reflect())
	return func(f *Frame) {
		word := notNil(*as[abi.Ptr](f, fn))
		if target := maker.Receiver(word); target != nil && target.Deref == nil {
			f.call(target.frame(), &c)
		} else {
			f.callLibrary(&Library{fn: f.value(fn), signature: sig}, abi.Ptr{}, &c)
		}
	}
}

// handle is a call from compiled code.
func (c *closure) handle(args []reflect.Value) []reflect.Value {
	local := abi.CurrentLocal[thread]()
	if local == nil || local.Value.goroutine != abi.Goroutine() {
		defer abi.SetLocal(local)
		c.Func.machine.adopt(local)
	}
	t := current()
	t.poll()
	defer t.rethrowBare()
	f := c.frame()
	for i, param := range f.code.Params {
		if i == 0 && c.Deref != nil {
			param.Type.Move(f.addr(param), c.Deref.receiver(abi.Pointer(args[0])))
		} else {
			abi.Store(f.addr(param), args[i])
		}
	}
	if p := f.run(t); p != nil {
		panic(p)
	}
	results := make([]reflect.Value, len(f.code.Results))
	for i, result := range f.code.Results {
		typ := abi.Of(c.typ.Out(i))
		results[i] = typ.Value(typ.Clone(f.addr(result)))
	}
	f.release()
	return results
}
