package rt

import (
	"go/token"
	"sync/atomic"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// Code is a lowered function.
type Code struct {
	// Entry is the first instruction for the VM, once the function is hot.
	Entry  abi.Ptr
	Number uint32 // differs among the codes of a machine

	Frame           *abi.Type // as [Layout.Type] gives it
	Params, Results []*Var
	Closure         *Var     // the func value that was called; nil if nothing is captured
	Deferred        *Var     // a [Deferred]; nil if the function has no defer statement
	Sites           [][]Site // each a line, and those of the calls that were inlined to reach it
	Wrapper         bool     // it only passes its call on, so recover looks through it

	// Pos is where the function stands. LoopOf is set for the body of a loop over an
	// iterator, to the Pos of the function that has the loop.
	Pos, LoopOf token.Pos

	Inspector Inspector
	Outline   *Outline // only under a Watcher
	Body      Body
	Run       atomic.Pointer[Op] // runs the body on a frame that holds its arguments, in the tier that it has reached
	Recover   Op                 // sets the results after a recovered panic

	outdated atomic.Bool
}

// A Body is the statements of a function.
type Body interface {
	// Promote moves the function to the VM, because hot code calls it.
	Promote()

	// Outdate is called after [Code.Outdated] has become true.
	Outdate()
}

// Outdated reports whether a function has been redefined since the code was
// lowered. A goroutine that still runs it must then skip its inlined calls and
// make real ones.
func (c *Code) Outdated() bool { return c.outdated.Load() }

// A Func is a script's function. Its code is built when it is first called.
type Func struct {
	Built    atomic.Pointer[Code] // nil until then
	Declared func() Site          // its name and first line; nil for an entry of a method set
	machine  *Machine
	build    func() *Code
}

// NewFunc returns a function whose code comes from build.
func (m *Machine) NewFunc(build func() *Code) *Func { return &Func{machine: m, build: build} }

// NewCode returns empty code for a function of this machine.
func (m *Machine) NewCode() *Code {
	return &Code{Number: m.codes.Add(1), Sites: [][]Site{nil}}
}

// Forget makes the next call build the code again.
func (fn *Func) Forget() {
	code := fn.Built.Swap(nil)
	if code != nil {
		code.outdated.Store(true)
		code.Body.Outdate()
	}
}

// Code returns the function's code, building it if need be.
func (fn *Func) Code() *Code {
	code := fn.Built.Load()
	if code == nil {
		code = fn.build()
		fn.Built.Store(code)
	}
	return code
}
