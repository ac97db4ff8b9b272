package rt

import (
	"cmp"
	"reflect"
	"sync/atomic"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// CallLibrary calls a compiled function. The results are nil if they are thrown away.
//
//go:noinline
func CallLibrary(lib *Library, args, results []*Var) Op {
	if op := mathCall(lib.fn.Interface(), args, results); op != nil && !lib.replaced {
		return op
	}
	if op := boardCall(lib.fn.Interface(), args, results); op != nil && !lib.replaced {
		return func(f *Frame) {
			f.inLibrary = true // so that a panic there is the script's
			op(f)
			f.inLibrary = false
		}
	}
	c := &Call{Args: args, Results: results}
	// The variables have their offsets only once the whole function is lowered.
	var plan atomic.Pointer[abi.Words]
	fn, general := abi.FuncValue(lib.fn), new(abi.Words)
	return func(f *Frame) {
		words := plan.Load()
		if words == nil {
			words = cmp.Or(lib.inWords(args, results), general)
			plan.Store(words)
		}
		t := f.thread
		if words == general || t.top != f {
			f.callLibrary(lib, abi.Ptr{}, c)
			return
		}
		t.noteCall(lib, c)
		f.inLibrary = true
		words.Call(fn, abi.Addr(f))
		f.inLibrary = false
		t.poll()
	}
}

// inWords returns the quickest form of a call, or nil if that cannot make it.
func (lib *Library) inWords(args, results []*Var) *abi.Words {
	if !lib.inRegisters || lib.needsContext || len(lib.in.Floats)+len(lib.out.Floats) > 0 {
		return nil
	}
	words := new(abi.Words)
	for i, part := range lib.in.Ints {
		if part.Offset%8 != 0 || args[part.Value].IsShared() {
			return nil
		}
		words.Args[i] = uint32(args[part.Value].Offset + part.Offset)
	}
	for _, part := range lib.out.Ints {
		if part.Offset%8 != 0 || results == nil {
			return nil
		}
		part.Offset += results[part.Value].Offset
		words.Results = append(words.Results, part)
	}
	return words
}

// callLibrary calls lib with the receiver, unless that is nil, and c's arguments.
func (f *Frame) callLibrary(lib *Library, receiver abi.Ptr, c *Call) {
	t := f.thread
	var room [abi.MostInRegisters]abi.Ptr
	args := room[:0]
	if !receiver.IsNil() {
		args = append(args, receiver)
	}
	for _, arg := range c.Args {
		args = append(args, f.Addr(arg))
	}
	if lib.needsContext {
		args = append(args, abi.Ptr{})
		copy(args[lib.contextAt+1:], args[lib.contextAt:])
		args[lib.contextAt] = abi.Addr(&t.job.ctx)
	}
	t.noteCall(lib, c)
	t.setInLibrary(true)
	if lib.inRegisters {
		var room [abi.MostInRegisters]abi.Ptr
		for i, result := range c.Results {
			room[i] = f.Addr(result)
		}
		abi.CallInRegisters(abi.FuncValue(lib.fn), &lib.in, &lib.out, args, room[:len(c.Results)])
	} else {
		f.callByReflect(lib, args, c.Results)
	}
	t.setInLibrary(false)
	if !t.tidying {
		t.poll()
	}
}

func (f *Frame) callByReflect(lib *Library, args []abi.Ptr, results []*Var) {
	var room [6]reflect.Value
	values := room[:0]
	for i, arg := range args {
		values = append(values, lib.params[i].Value(arg))
	}
	returned := lib.callByReflect(values)
	for i, result := range results {
		abi.Store(f.Addr(result), returned[i])
	}
}

// noteCall sets the thread's lastCall. An atomic store would take as long as a
// short call, and a plain one will do: what it points to was published before.
//
//go:norace
func (t *thread) noteCall(lib *Library, c *Call) {
	site, call := t.where(), c.description.Load()
	if call == nil || call.Site != site || call.Name != lib.name {
		call = &LibraryCall{lib.name, site}
		c.description.Store(call)
	}
	*abi.At[*LibraryCall](abi.Addr(&t.lastCall)) = call
}

func (t *thread) setInLibrary(in bool) {
	if f := t.top; f != nil {
		f.inLibrary = in
	}
}

// mathCall calls the functions of math and math/bits more directly still: none of them
// waits, panics or calls a script back. It returns nil for other signatures.
//
//go:noinline
func mathCall(fn any, args, results []*Var) Op {
	if results == nil {
		return nil
	}
	switch fn := fn.(type) {
	case func(float64) float64:
		return func(f *Frame) { *as[float64](f, results[0]) = fn(*as[float64](f, args[0])) }
	case func(uint) int:
		return func(f *Frame) { *as[int](f, results[0]) = fn(*as[uint](f, args[0])) }
	case func(uint64) int:
		return func(f *Frame) { *as[int](f, results[0]) = fn(*as[uint64](f, args[0])) }
	case func(float64, float64) float64:
		return func(f *Frame) { *as[float64](f, results[0]) = fn(*as[float64](f, args[0]), *as[float64](f, args[1])) }
	}
	return nil
}
