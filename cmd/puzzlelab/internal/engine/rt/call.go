package rt

import (
	"sync/atomic"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// A Call is a call in a script: of a function by name, of a func value, or of a
// method of an interface value. Either of the last two may turn out to be
// compiled code.
type Call struct {
	Func     *Func  // if called by name
	Receiver bool   // Func is a method, whose receiver is the first of Args
	Value    *Var   // else the func value or the interface
	Method   string // of the interface, as go/types identifies it

	Args    []*Var
	Results []*Var // nil if they are thrown away
	Dead    Dead   // once a script's function has the arguments

	targets     atomic.Pointer[[]target]    // of a method, for the types seen so far
	signature   atomic.Pointer[signature]   // of a func value, once it was compiled code
	description atomic.Pointer[LibraryCall] // the latest, so that it is seldom made anew
}

// Dead lists variables that nothing reads again.
type Dead []*Var

// Drop clears them, so that they keep no memory alive.
func (d *Dead) Drop(f *Frame) {
	for _, v := range *d {
		v.Type.Clear(f.Addr(v))
	}
}

// Call calls a function that has no parameters, from within [Machine.Run].
func (fn *Func) Call() {
	p := current().frame(fn).run()
	if p != nil {
		panic(p)
	}
}

// Run makes the call.
func (c *Call) Run(f *Frame) {
	callee := c.Start(f)
	if callee != nil {
		c.Finish(f, callee)
	}
}

// Start returns the frame of the script's function that is called, with the
// arguments in it. If compiled code is called, Start does that and returns nil.
func (c *Call) Start(f *Frame) (callee *Frame) {
	if !f.thread.tidying {
		f.Poll()
	}
	switch {
	case c.Func != nil:
		callee = f.thread.frame(c.Func)
	case c.Method != "":
		callee = c.startMethod(f)
	default:
		callee = c.startValue(f)
	}
	if callee == nil {
		return nil
	}
	params := callee.Code.Params[len(callee.Code.Params)-len(c.Args):]
	for i, arg := range c.Args {
		arg.Type.Move(callee.Addr(params[i]), f.Addr(arg))
	}
	c.Dead.Drop(f)
	return callee
}

// Finish runs the frame that [Call.Start] has returned, on Go's stack.
func (c *Call) Finish(f, callee *Frame) {
	p := callee.run()
	if p != nil {
		panic(p)
	}
	c.Return(f, callee)
}

// Return takes the results from a frame that has run, and releases it.
func (c *Call) Return(f, callee *Frame) {
	for i, result := range c.Results {
		result.Type.Move(f.Addr(result), callee.Addr(callee.Code.Results[i]))
	}
	callee.release()
}

// A Later is the call of a go or defer statement. The statement copies the
// operands to a block of their own, which the call takes for its frame.
type Later struct {
	Op      Op    // works on the variables that [Later.Copy] has returned
	Call    *Call // what Op makes, unless it names a built-in or library function
	Func    *Var  // the operand that is called, if it is a func value
	Library bool  // it calls compiled code

	operands, copies []*Var
	block            *abi.Type
}

// Copy names the operands, and returns the variables of their copies.
func (l *Later) Copy(operands []*Var) []*Var {
	layout := NewLayout[Frame]()
	l.operands, l.copies = operands, layout.place(operands)
	l.block = layout.Type()
	return l.copies
}

// A boundCall is a Later with the values of its operands.
type boundCall struct {
	*Later
	values *Frame
}

// bind copies the operands, to the block of a finished call if that fits.
func (l *Later) bind(f *Frame, finished boundCall) boundCall {
	values := finished.values
	if finished.Later != l {
		values = abi.At[Frame](l.block.New())
	}
	for i, v := range l.operands {
		v.Type.Move(values.Addr(l.copies[i]), f.Addr(v))
	}
	return boundCall{l, values}
}

func (b boundCall) run(t *thread) {
	b.values.thread = t
	b.Op(b.values)
}

// start is run for a new goroutine, but leaves it to run a script's function.
func (b boundCall) start() *Frame {
	if b.Call == nil {
		b.run(current())
		return nil
	}
	b.values.thread = current()
	return b.Call.Start(b.values)
}

// Go starts a goroutine.
func Go(call *Later) Op {
	return func(f *Frame) {
		if fn := call.Func; fn.given() && as[abi.Ptr](f, fn).IsNil() {
			fatal("go of nil func value")
		}
		bound := call.bind(f, boundCall{})
		f.thread.job.spawnCall(f.thread.where(), bound.start, nil)
	}
}
