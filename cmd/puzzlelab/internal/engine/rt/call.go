package rt

import (
	"fmt"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// A Call names the variables that a call reads and writes.
type Call struct {
	Args    []Var
	Results []Var // nil if they are thrown away
	Dead    *Dead // once a script's function has the arguments; may be nil
}

// Dead lists variables that nothing reads again.
type Dead []Var

// Drop clears them, so that they keep no memory alive.
func (d *Dead) Drop(f *Frame) {
	for _, v := range *d {
		v.Type.Clear(f.addr(v))
	}
}

// CallFunc calls a script's function.
//
//go:noinline
func CallFunc(fn *Func, c Call) Op {
	return func(f *Frame) { f.call(fn.frame(), &c) }
}

// Call calls a function that has no parameters, from within [Machine.Run].
func (fn *Func) Call() {
	if p := fn.frame().run(current()); p != nil {
		panic(p)
	}
}

func (f *Frame) call(callee *Frame, c *Call) {
	callee.takeArgs(f, c)
	if p := callee.run(f.thread); p != nil {
		f.thread.throw(p)
	}
	f.takeResults(callee, c)
	callee.release()
}

// takeArgs sets the last parameters of f.
func (f *Frame) takeArgs(caller *Frame, c *Call) {
	params := f.code.Params[len(f.code.Params)-len(c.Args):]
	for i, arg := range c.Args {
		arg.Type.Move(f.addr(params[i]), caller.addr(arg))
	}
	if c.Dead != nil {
		c.Dead.Drop(caller)
	}
}

func (f *Frame) takeResults(callee *Frame, c *Call) {
	for i, result := range c.Results {
		result.Type.Move(f.addr(result), callee.addr(callee.code.Results[i]))
	}
}

// callbackDepth is what a call from compiled code counts towards the limit on
// depth, for the stack that the compiled code has used.
const callbackDepth = 8

// run runs the body on top of a thread's other frames, and returns the panic
// that it has not recovered, if any.
func (f *Frame) run(t *thread) (p *panicking) {
	f.push(t)
	if p = f.try(runBody); p != nil {
		p = f.unwind(p)
	}
	t.top = f.caller
	return p
}

// push makes f the thread's innermost frame.
func (f *Frame) push(t *thread) {
	f.thread, f.caller, f.depth = t, t.top, 1
	if f.caller != nil {
		f.depth = f.caller.depth + max(1, len(f.caller.where())) // with the calls inlined there
		if f.caller.inLibrary {
			f.depth += callbackDepth
		}
		if f.depth > t.maxDepth {
			t.abort(&Failure{Kind: Overflow, Code: crashed,
				Message: fmt.Sprintf("fatal error: stack overflow: calls nested more than %d deep", t.maxDepth)})
		}
	}
	t.top = f
}

func runBody(f *Frame) { f.body(nil) }

// A Later is the call of a go or defer statement.
type Later struct {
	Operands []Var // evaluated by the statement, not by the call
	Op       Op    // finds a copy of each operand in the slot of the same index
	Func     Var   // the operand that is called, if it is a func value
	Library  bool  // it calls compiled code
}

// A boundCall is a Later with the values of its operands.
type boundCall struct {
	*Later
	slots []abi.Ptr
}

func (l *Later) bind(f *Frame) boundCall {
	slots := make([]abi.Ptr, len(l.Operands))
	for i, v := range l.Operands {
		slots[i] = v.Type.Clone(f.addr(v))
	}
	return boundCall{l, slots}
}

func (b boundCall) run(t *thread) { b.Op(&Frame{slots: b.slots, thread: t}) }

// Go starts a goroutine.
func Go(call Later) Op {
	return func(f *Frame) {
		if fn := call.Func; fn.given() && as[abi.Ptr](f, fn).IsNil() {
			fatal("go of nil func value")
		}
		bound := call.bind(f)
		f.thread.job.spawn(f.thread.where(), func() { bound.run(current()) }, nil)
	}
}
