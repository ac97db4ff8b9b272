// Package yaegi is the first tier: it runs a [listing.Listing] in yaegi, and hands
// it over to the VM once it is hot. It is the only code that drives yaegi.
//
// yaegi gets a small subset of Go, which it runs correctly: labels, gotos and
// one-operator assignments on bools and numbers. Each run of other entries is a
// step, for which it calls back. So it never meets a declared type, a method, an
// interface, a closure or a defer, which is where its faults are.
package yaegi

import (
	"math"
	"reflect"
	"sync"
	"sync/atomic"

	"puzzlelab/cmd/puzzlelab/internal/engine/listing"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
	"puzzlelab/cmd/puzzlelab/internal/engine/vm"
)

// Never, as the limit of [New], keeps a function in yaegi.
const Never = math.MaxInt64

// deepest is how deep calls may nest in yaegi, where each takes a kilobyte or
// more of Go's stack. Deeper ones go to the VM whatever the limit.
const deepest = 2000

// A Function starts in yaegi and moves up to the VM. It is an [rt.Body].
type Function struct {
	*vm.Function
	list  *listing.Listing
	limit int64
	heat  atomic.Int64 // calls, and rounds of its loops

	once        sync.Once
	interpreted *interpreted
}

// New returns a function that moves up after limit calls and rounds of loops.
func New(list *listing.Listing, limit int64) *Function {
	return &Function{Function: vm.New(list), list: list, limit: limit}
}

// warm counts a call or a round, and reports whether the VM should take over.
func (fn *Function) warm() bool { return fn.limit != Never && fn.Hot() || fn.heat.Add(1) > fn.limit }

// Run is the function's first [rt.Code.Run]. It puts the VM in its own place once
// the function is hot.
func (fn *Function) Run(f *rt.Frame) {
	switch {
	case fn.warm():
		hot := fn.Op()
		fn.list.Code.Run.Store(&hot)
		hot(f)
	case f.Depth > deepest:
		fn.Op()(f)
	default:
		fn.interpret(f)
	}
}

func (fn *Function) interpret(f *rt.Frame) {
	fn.once.Do(func() {
		source := write(fn)
		start, err := compile(source)
		if err != nil {
			rt.Abort(rt.Faulted(err))
		}
		fn.interpreted = &interpreted{start, source.params}
	})
	if fn.interpreted == nil {
		rt.Abort(rt.Faulted("yaegi has refused this function before"))
	}
	body, vars := fn.interpreted.start()
	for _, s := range fn.interpreted.params {
		s.fromFrame(f, vars)
	}
	f.Stack().Interpreted = vars
	f.KeepNotes()
	body(nil)
}

// interpreted is a function as yaegi has it.
type interpreted struct {
	start  starter
	params []scalar
}

// A scalar is a slot of the frame for which yaegi has a variable. While yaegi
// runs, it is the variable that holds the value.
type scalar struct {
	slot  *rt.Var
	index int // among yaegi's variables
}

func (s scalar) toFrame(f *rt.Frame, vars []reflect.Value) {
	s.slot.Type.Move(f.Addr(s.slot), abi.AddrOf(vars[s.index]))
}

func (s scalar) fromFrame(f *rt.Frame, vars []reflect.Value) {
	s.slot.Type.Move(abi.AddrOf(vars[s.index]), f.Addr(s.slot))
}

// A step is what yaegi calls back for. It gets yaegi's variables, and its result
// goes to the first of them, a bool.
type step func(f *rt.Frame, vars []reflect.Value) bool

// runStep takes the step that the addressable value held holds.
func runStep(held, _ reflect.Value) {
	f := rt.Innermost()
	stack := f.Stack()
	vars := stack.Interpreted
	outcome := (*abi.At[[]step](abi.AddrOf(held)))[0](f, vars)
	*abi.At[bool](abi.AddrOf(vars[0])) = outcome
	stack.Interpreted = vars // a call in the step may have put its own there
}

// stepOf returns the step that does op, which uses some of all the scalars. If op
// fails, an inspector may look for any of them in the frame.
func stepOf(op rt.Op, used, all []scalar) step {
	return func(f *rt.Frame, vars []reflect.Value) bool {
		for _, s := range all {
			s.toFrame(f, vars)
		}
		op(f)
		for _, s := range used {
			s.fromFrame(f, vars)
		}
		return false
	}
}

// loopStep returns the step at the head of a loop. It looks for an interrupt, and
// once the function is hot it has the VM run the rest of the call and gives true.
func (fn *Function) loopStep(loop *listing.Label, all []scalar) step {
	return func(f *rt.Frame, vars []reflect.Value) bool {
		f.At(loop.Site)
		f.Poll()
		if !fn.warm() {
			return false
		}
		for _, s := range all {
			s.toFrame(f, vars)
		}
		f.DropNotes()
		fn.RunFrom(f, loop)
		return true
	}
}
