package rt

// Calls from compiled code into a script, as when sort.Slice compares.
//
// reflect.MakeFunc can make a function of any type, but a call of it allocates
// and takes over 100 ns. Most callbacks have only a few integers and pointers as
// arguments. Those get a compiled function that takes the same registers: one
// with a pointer where they have a pointer, and a word for anything else.

import (
	"reflect"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// How many words the compiled functions take at most, and return.
const (
	argumentWords = 6
	resultWords   = 3
)

// A callback makes the func values through which compiled code calls a script's
// functions of one type.
type callback struct {
	typ   reflect.Type
	deref *ValueMethod // set if the receiver arrives as a pointer, and the function takes the value

	args  []abi.Part
	typed func(*Closure) abi.Ptr // nil if only reflect can do it
}

func newCallback(t reflect.Type, deref *ValueMethod) callback {
	c := callback{typ: t, deref: deref, typed: typedHook(t)}
	params, results := typesOf(t.Ins()), typesOf(t.Outs())
	in, inWords := oneToAWord(params)
	out, outWords := oneToAWord(results)
	if inWords && outWords && len(in) <= argumentWords && len(out) <= resultWords {
		c.args, c.typed = in, typed0(in)
	}
	return c
}

// oneToAWord returns the registers of some values, if they are integer registers
// and the values side by side in memory have exactly one word for each. The caller
// of a function sets that much memory aside, and the callee may save them there.
func oneToAWord(types []*abi.Type) ([]abi.Part, bool) {
	registers, ok := abi.InRegisters(types)
	if !ok || len(registers.Floats) > 0 {
		return nil, false
	}
	var starts []uintptr
	var end uintptr
	for _, t := range types {
		align := uintptr(t.Reflect().Align())
		start := (end + align - 1) / align * align
		starts, end = append(starts, start), start+t.Size()
	}
	for i, part := range registers.Ints {
		if starts[part.Value]+part.Offset != 8*uintptr(i) {
			return nil, false
		}
	}
	return registers.Ints, true
}

// funcValue returns a func value that calls the closure.
func (k *callback) funcValue(c *Closure) abi.Ptr {
	if k.typed != nil {
		return k.typed(c)
	}
	return abi.FuncValue(reflect.MakeFunc(k.typ, c.handle))
}

// begin returns the frame for a call from compiled code.
func (c *Closure) begin() *Frame {
	local := abi.CurrentLocal[thread]()
	if local == nil || local.Value.goroutine != abi.Goroutine() {
		c.Func.machine.adopt(local)
	}
	t := current()
	t.poll()
	return c.frame(t)
}

// end runs that frame. Compiled code gets a panic as the value that the script
// gave; if it lets that pass, the script's frame below finds the trace again.
func (f *Frame) end() {
	p := f.run()
	if p != nil {
		f.thread.escaped = p
		panic(p.value)
	}
	f.release()
}

// setReceiver sets the first parameter to what a pointer points to.
func (c *Closure) setReceiver(f *Frame, pointer abi.Ptr) {
	receiver := f.Code.Params[0]
	receiver.Type.Move(f.Addr(receiver), c.deref.receiver(pointer))
}

// handle is a call through reflect.
func (c *Closure) handle(args []reflect.Value) []reflect.Value {
	f := c.begin()
	for i, param := range f.Code.Params {
		if i == 0 && c.deref != nil {
			c.setReceiver(f, abi.Pointer(args[0]))
		} else {
			abi.Store(f.Addr(param), args[i])
		}
	}
	f.end()
	results := make([]reflect.Value, len(f.Code.Results))
	for i, result := range f.Code.Results {
		typ := abi.Of(c.typ.Out(i))
		results[i] = typ.Value(typ.Clone(f.Addr(result)))
	}
	return results
}

// enter is a call of a compiled function, with the words of its arguments.
func (c *Closure) enter(words abi.Ptr) (r0, r1, r2 uint64) {
	f := c.begin()
	for i, part := range c.args {
		from, to := words.Add(8*uintptr(i)), f.Addr(f.Code.Params[part.Value]).Add(part.Offset)
		switch {
		case i == 0 && c.deref != nil:
			c.setReceiver(f, *abi.At[abi.Ptr](from))
		case part.Pointer:
			*abi.At[abi.Ptr](to) = *abi.At[abi.Ptr](from)
		default: // the rest of a register may hold anything
			*abi.At[uint64](to) = *abi.At[uint64](from) & (^uint64(0) >> (64 - 8*part.Size))
		}
	}
	f.end()
	// A pointer among these is a mere number until the caller has it. Nothing on
	// the way there can be interrupted by the collector without its seeing all numbers.
	results := abi.At[[resultWords]uint64](abi.Addr(f).Add(FirstSlot))
	return results[0], results[1], results[2]
}

func funcWord[F any](fn F) abi.Ptr { return *abi.At[abi.Ptr](abi.Addr(&fn)) }

// Each of the following returns the maker of a compiled function whose first
// parameters are its type parameters, and whose others are as in rest.

func typed0(rest []abi.Part) func(*Closure) abi.Ptr {
	return nextParam(rest, typed1[uint64], typed1[*byte], func(c *Closure) abi.Ptr {
		return funcWord(func() (_, _, _ uint64) { return c.enter(abi.Ptr{}) })
	})
}

func typed1[A any](rest []abi.Part) func(*Closure) abi.Ptr {
	return nextParam(rest, typed2[A, uint64], typed2[A, *byte], func(c *Closure) abi.Ptr {
		return funcWord(func(a A) (_, _, _ uint64) { return c.enter(abi.Addr(&a)) })
	})
}

func typed2[A, B any](rest []abi.Part) func(*Closure) abi.Ptr {
	return nextParam(rest, typed3[A, B, uint64], typed3[A, B, *byte], func(c *Closure) abi.Ptr {
		return funcWord(func(args pair[A, B]) (_, _, _ uint64) { return c.enter(abi.Addr(&args)) })
	})
}

func typed3[A, B, C any](rest []abi.Part) func(*Closure) abi.Ptr {
	return nextParam(rest, typed4[A, B, C, uint64], typed4[A, B, C, *byte], func(c *Closure) abi.Ptr {
		return funcWord(func(args pair[pair[A, B], C]) (_, _, _ uint64) { return c.enter(abi.Addr(&args)) })
	})
}

func typed4[A, B, C, D any](rest []abi.Part) func(*Closure) abi.Ptr {
	return nextParam(rest, typed5[A, B, C, D, uint64], typed5[A, B, C, D, *byte], func(c *Closure) abi.Ptr {
		return funcWord(func(args pair[pair[A, B], pair[C, D]]) (_, _, _ uint64) { return c.enter(abi.Addr(&args)) })
	})
}

func typed5[A, B, C, D, E any](rest []abi.Part) func(*Closure) abi.Ptr {
	type four = pair[pair[A, B], pair[C, D]]
	return nextParam(rest, typed6[four, E, uint64], typed6[four, E, *byte], func(c *Closure) abi.Ptr {
		return funcWord(func(args pair[four, E]) (_, _, _ uint64) { return c.enter(abi.Addr(&args)) })
	})
}

func typed6[Four, E, F any]([]abi.Part) func(*Closure) abi.Ptr {
	return func(c *Closure) abi.Ptr {
		return funcWord(func(args pair[Four, pair[E, F]]) (_, _, _ uint64) { return c.enter(abi.Addr(&args)) })
	}
}

// A pair travels in the registers that its two halves would.
type pair[A, B any] struct {
	First  A
	Second B
}

// nextParam goes on with the next parameter, or returns done if there is none.
func nextParam(rest []abi.Part, word, pointer func([]abi.Part) func(*Closure) abi.Ptr, done func(*Closure) abi.Ptr) func(*Closure) abi.Ptr {
	switch {
	case len(rest) == 0:
		return done
	case rest[0].Pointer:
		return pointer(rest[1:])
	}
	return word(rest[1:])
}
