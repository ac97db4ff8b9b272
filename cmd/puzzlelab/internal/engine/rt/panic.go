package rt

import (
	"fmt"
	"reflect"
	"runtime"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// A panicking is a script's panic on its way up the calls.
//
// Each frame catches it, runs its deferred calls and throws it anew. yaegi's
// own defer is never used: it can deadlock, and it rethrows without unwinding,
// which makes a deep panic take quadratic time.
type panicking struct {
	value     any
	trace     []Site
	recovered bool
	previous  *panicking // was running deferred calls when this one began
}

// crashed is the exit status of a program that panics.
const crashed = 2

// PanicWith is the built-in panic.
func PanicWith(value Var) Op {
	return func(f *Frame) {
		v := *as[any](f, value)
		if v == nil {
			v = new(runtime.PanicNilError)
		}
		f.thread.throw(&panicking{value: v})
	}
}

// A runtimeError is a runtime.Error that the Go runtime cannot be made to raise.
type runtimeError string

func (e runtimeError) Error() string { return string(e) }
func (runtimeError) RuntimeError()   {}

func runtimeErrorf(format string, args ...any) error {
	return runtimeError("runtime error: " + fmt.Sprintf(format, args...))
}

// PanicRuntime panics with a runtime.Error. Its text may depend on an int.
func PanicRuntime(state Var, text func(state int) string) Op {
	return func(f *Frame) { panic(runtimeErrorf("%s", text(*as[int](f, state)))) }
}

// ThisFrame sets dst, a *Frame, to the running frame. The body of a loop over
// an iterator defers calls to the frame of the function around it.
func ThisFrame(dst Var) Op {
	return func(f *Frame) { *as[*Frame](f, dst) = f }
}

// Defer defers a call to the frame in owner, or to the running one.
func Defer(call Later, owner Var) Op {
	return func(f *Frame) {
		to := f
		if owner.given() {
			to = *as[*Frame](f, owner)
		}
		to.deferred = append(to.deferred, call.bind(f))
	}
}

// RunDefers makes the deferred calls before a return.
func RunDefers(f *Frame) {
	for len(f.deferred) > 0 {
		runLastDeferred(f)
	}
}

func (f *Frame) popDeferred() boundCall {
	last := len(f.deferred) - 1
	call := f.deferred[last]
	f.deferred[last] = boundCall{}
	f.deferred = f.deferred[:last]
	return call
}

func runLastDeferred(f *Frame) { f.popDeferred().run(f.thread) }

// Recover is the built-in recover.
func Recover(dst Var) Op {
	return func(f *Frame) {
		owner := f.thread.top
		if owner != nil {
			owner = owner.caller
		}
		for owner != nil && owner.code.Wrapper && !owner.inLibrary {
			owner = owner.caller
		}
		var value any
		// Whatever a panicking frame calls directly is one of its deferred calls.
		if owner != nil && !owner.inLibrary && owner.panic != nil && !owner.panic.recovered {
			owner.panic.recovered = true
			value = owner.panic.value
		}
		if dst.given() {
			*as[any](f, dst) = value
		}
	}
}

// throw passes a panic to the innermost frame's try.
//
// For each panic that it recovers, yaegi walks all of the function's syntax
// several times, unless the value is nil: then it just leaves the body. So the
// panic travels beside a nil one. That takes the GODEBUG setting panicnil=1;
// without it a deep panic is still right, but can take many seconds.
func (t *thread) throw(p *panicking) {
	if t.top == nil {
		panic(p)
	}
	t.thrown = p
	panic(nil)
}

// try runs op and returns its panic.
func (f *Frame) try(op Op) (p *panicking) {
	finished := false
	defer func() {
		if !finished {
			p = f.caught(recover())
		}
	}()
	op(f)
	// A call of compiled code that is still under way was ended by a panic(nil) of its own.
	if finished = true; f.thread.thrown != nil || f.running().inLibrary {
		return f.caught(new(runtime.PanicNilError))
	}
	return nil
}

// caught handles what ended f's work early: a panic, or else runtime.Goexit.
func (f *Frame) caught(thrown any) *panicking {
	if t := f.thread; t.thrown != nil {
		thrown, t.thrown = t.thrown, nil
	}
	top := f.running()
	f.thread.top = top
	inLibrary, escaped := top.inLibrary, top.escaped
	top.inLibrary, top.escaped = false, nil
	if thrown == nil {
		f.exit()
		return nil
	}
	p, ok := thrown.(*panicking)
	if !ok {
		if _, fault := thrown.(runtime.Error); !fault && !inLibrary {
			f.thread.abort(Faulted(thrown))
		}
		p = &panicking{value: thrown}
		if escaped != nil && identical(escaped.value, thrown) {
			p = escaped
		}
	}
	for ; top != f.caller; top = top.caller {
		p.trace = append(p.trace, top.where()...)
	}
	return p
}

// identical reports whether a and b are copies of one interface value.
// Unlike ==, it cannot panic.
func identical(a, b any) bool {
	return *abi.At[abi.Iface](abi.Addr(&a)) == *abi.At[abi.Iface](abi.Addr(&b))
}

// unwind makes the deferred calls during a panic. It returns nil if one recovers.
func (f *Frame) unwind(p *panicking) *panicking {
	f.panic = p
	if f.finishDeferred(); f.panic == nil {
		for _, in := range f.code.Recover {
			in.Op(f)
		}
	}
	return f.panic
}

// finishDeferred makes all deferred calls, whatever panics. It leaves the
// panic that is still unrecovered in f.panic.
func (f *Frame) finishDeferred() {
	for len(f.deferred) > 0 {
		if next := f.try(runLastDeferred); next != nil {
			if next.previous == nil {
				next.previous = f.panic
			}
			f.panic = next
		} else if f.panic != nil && f.panic.recovered {
			f.panic = nil
		}
	}
}

// exit makes the deferred calls of a goroutine that is ending.
func (f *Frame) exit() {
	t := f.thread
	f.panic = nil
	t.job.noticeInterrupt() // an override may have seen it first
	switch {
	case !t.job.stopped.Load():
		f.finishDeferred()
		if f.panic != nil {
			t.abort(f.panic.failure())
		}
	case t.job.tidiesUp():
		t.leaveTrace()
		// No more of the script runs, but it gives back its locks and files.
		t.tidying = true
		for len(f.deferred) > 0 {
			if call := f.popDeferred(); call.Library {
				f.try(func(*Frame) { call.run(t) })
			}
		}
	}
	t.top = f.caller
}

// rethrowBare, when deferred, hands a script's panic to compiled code as the
// value that the script gave. The frame below can still find the trace.
func (t *thread) rethrowBare() {
	thrown := recover()
	if p, ok := thrown.(*panicking); ok {
		if t.top != nil {
			t.top.escaped = p
		} else {
			t.escaped = p
		}
		thrown = p.value
	}
	if thrown != nil {
		panic(thrown)
	}
}

// failure words an unrecovered panic as the Go runtime does.
func (p *panicking) failure() *Failure {
	message := p.heading()
	for q := p; q.previous != nil; q = q.previous {
		earlier := q.previous.heading()
		switch {
		case q.previous.recovered && identical(q.previous.value, q.value):
			message = strings.Replace(message, earlier, earlier+" [recovered, repanicked]", 1)
		case q.previous.recovered:
			message = earlier + " [recovered]\n\t" + message
		default:
			message = earlier + "\n\t" + message
		}
	}
	return &Failure{Kind: Panic, Message: message, Code: crashed, Trace: p.trace}
}

func (p *panicking) heading() string {
	return "panic: " + strings.ReplaceAll(describe(p.value), "\n", "\n\t")
}

func describe(value any) (text string) {
	defer func() {
		if recover() != nil {
			text = fmt.Sprintf("(%T), which panics when it is printed", value)
		}
	}()
	switch value := value.(type) {
	case error:
		return value.Error()
	case fmt.Stringer:
		return value.String()
	}
	v := reflect.ValueOf(value)
	t := v.Type()
	switch {
	case t.Kind() > reflect.Complex128 && t.Kind() != reflect.String:
		return fmt.Sprintf("(%v) %p", t, &value)
	case t.PkgPath() == "":
		return printed(v)
	case t.Kind() == reflect.String:
		return fmt.Sprintf(`%v("%s")`, t, v.String())
	}
	return fmt.Sprintf("%v(%s)", t, printed(v))
}

// Faulted returns the failure for a panic of the interpreter's own.
func Faulted(cause any) *Failure {
	return &Failure{Kind: Fault, Code: crashed, Message: fmt.Sprintf(
		"internal error: %v\nThis is a fault in puzzlelab, not in your code. Please report it.", cause)}
}

// fatal stops the running script as a fatal error of the Go runtime would.
func fatal(message string) {
	Abort(&Failure{Kind: Fatal, Code: crashed, Message: "fatal error: " + message})
}

// Refuse stops the running script, which has reached code that cannot run.
func Refuse(message string) { Abort(&Failure{Kind: Fatal, Code: 1, Message: message}) }

// Abort stops the running script with a failure that it cannot recover from.
func Abort(failure *Failure) { current().abort(failure) }
