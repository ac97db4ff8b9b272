// Package rt is the compiled runtime that lowered scripts call.
//
// A lowered function is plain Go over scalar variables, which yaegi runs. For
// anything else it takes a [Step], a short list of operations from this
// package: memory, calls, interfaces, maps, channels, defer. Each [Op] is
// built once, for its operands, and works on the [Frame] of the running call.
// Values have their true types and layouts throughout, so they pass to and
// from compiled code as they are, and faults are the Go runtime's own.
package rt

import (
	"reflect"
	"sync"
	"sync/atomic"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// A Var is a numbered variable of a function. The zero Var is an operand that
// was left out.
type Var struct {
	Slot int
	Type *abi.Type
}

func (v Var) given() bool { return v.Type != nil }

// A Slot says where a variable lives.
type Slot struct {
	Type   *abi.Type
	Shared abi.Ptr // of a constant; nil if each frame has its own copy
}

// SiteSlot is the slot of the int that indexes Code.Sites.
const SiteSlot = 0

// An Op is one operation on the variables of a frame.
//
// The makers of the commonest are marked go:noinline. Once the compiler has
// inlined a function, it inlines nothing into the closure that this returns.
type Op func(*Frame)

// An Instr is an operation with the index of its source line.
type Instr struct {
	Op   Op
	Site int
}

// A Step is the operations between two statements that yaegi runs.
type Step []Instr

// Do is how lowered code takes a step: Do(step1). It is a conversion, which
// yaegi hands straight to [RunStep], where a call would go through
// reflect.Call at twenty times the cost. An array of no elements is a type
// that a slice converts to and that takes no memory.
type Do [0]Instr

// RunStep takes the Step held by the addressable value step. It is also the
// poll for interrupts.
func RunStep(step, _ reflect.Value) {
	t := current()
	for _, in := range *abi.At[Step](abi.AddrOf(step)) {
		f := t.top // which a recursion changes
		*f.site = in.Site
		t.poll()
		in.Op(f)
	}
}

// Poll is the operation of a loop that has no other.
func Poll(*Frame) {}

// Code is a lowered function.
type Code struct {
	Slots                 []Slot
	Params, Free, Results []Var
	Sites                 [][]Site // each a line, and those of the calls that were inlined to reach it
	Wrapper               bool     // it only passes its call on, so recover looks through it
	Recover               Step     // sets the results after a recovered panic

	// Start makes an activation in yaegi. It returns the function that runs
	// the body, and the variables behind the slots listed in Interpreted.
	Start       func() (body abi.Handler, vars []reflect.Value)
	Interpreted []int

	idle sync.Pool // of *Frame
}

// A Func is a script's function. Its code is built when it is first called.
type Func struct {
	machine *Machine
	build   func() *Code
	code    atomic.Pointer[Code]
}

// NewFunc returns a function whose code comes from build.
func (m *Machine) NewFunc(build func() *Code) *Func { return &Func{machine: m, build: build} }

// Forget makes the next call build the code again.
func (fn *Func) Forget() { fn.code.Store(nil) }

// Code returns the function's code, building it if need be.
func (fn *Func) Code() *Code {
	code := fn.code.Load()
	if code == nil {
		code = fn.build()
		fn.code.Store(code)
	}
	return code
}

// A Frame is the state of one call. Making the variables of an activation is
// most of what a call costs in yaegi, so frames are used again.
type Frame struct {
	slots []abi.Ptr
	site  *int
	code  *Code
	body  abi.Handler

	thread *thread
	caller *Frame
	depth  int

	guest      *Frame    // for its recursions, once it has made one
	level      int       // how many guests down it is
	otherSlots []abi.Ptr // what slots is while it is parked, or was before
	parked     bool      // its guest has the activation

	deferred  []boundCall
	panic     *panicking // what the deferred calls may recover
	inLibrary bool       // it waits for compiled code
	escaped   *panicking // left a function that the compiled code called back
}

// frame returns an idle frame for a call of fn.
func (fn *Func) frame() *Frame {
	code := fn.Code()
	if f, ok := code.idle.Get().(*Frame); ok {
		return f
	}
	body, vars := code.Start()
	f := &Frame{code: code, body: body, slots: make([]abi.Ptr, len(code.Slots))}
	for i, slot := range code.Interpreted {
		f.slots[slot] = abi.AddrOf(vars[i])
	}
	f.allocate()
	return f
}

// allocate gives storage to the slots that yaegi has none for.
func (f *Frame) allocate() {
	for i, slot := range f.code.Slots {
		switch {
		case !slot.Shared.IsNil():
			f.slots[i] = slot.Shared
		case f.slots[i].IsNil():
			f.slots[i] = slot.Type.New()
		}
	}
	f.site = abi.At[int](f.slots[SiteSlot])
}

func (f *Frame) release() {
	f.caller = nil
	f.code.idle.Put(f)
}

// addr returns the address of a variable.
func (f *Frame) addr(v Var) abi.Ptr { return f.slots[v.Slot] }

// value returns a variable as a settable value.
func (f *Frame) value(v Var) reflect.Value { return v.Type.Value(f.slots[v.Slot]) }

// as views a variable as a T.
func as[T any](f *Frame, v Var) *T { return abi.At[T](f.slots[v.Slot]) }

// where returns f's part of a trace, which is empty for code that the user did
// not write.
func (f *Frame) where() []Site { return f.code.Sites[*f.site] }
