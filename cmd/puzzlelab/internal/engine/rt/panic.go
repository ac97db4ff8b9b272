package rt

import (
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// A panicking is a script's panic on its way up the calls.
//
// Each frame that runs on Go's stack catches it, makes its deferred calls and
// throws it anew. yaegi's own defer is never used: it can deadlock, and it
// rethrows without unwinding, which makes a deep panic take quadratic time.
type panicking struct {
	value     any
	trace     []Site
	snapshots []Snapshot
	recovered bool

	tidied bool     // deferred calls have run, and may have changed variables
	values []string // as in Failure, from before the first of them

	// If it began in a deferred call that another panic had started: that panic,
	// whose trace it has taken over, and the calls from the deferred one inwards.
	previous *panicking
	deferred []Site
}

// crashed is the exit status of a program that panics.
const crashed = 2

// PanicWith is the built-in panic.
func PanicWith(value *Var) Op {
	return func(f *Frame) {
		v := *as[any](f, value)
		if v == nil {
			v = new(runtime.PanicNilError)
		}
		panic(&panicking{value: v})
	}
}

// PanicRuntime panics with a runtime.Error. Its text may depend on an int.
func PanicRuntime(state *Var, text func(state int) string) Op {
	return func(f *Frame) { panic(runtimeError(text(*as[int](f, state)))) }
}

// ThisFrame sets dst, a *Frame, to the running frame. The body of a loop over
// an iterator defers calls to the frame of the function around it.
func ThisFrame(dst *Var) Op {
	return func(f *Frame) { *as[*Frame](f, dst) = f }
}

// Deferred is the variable of a function that has defer statements.
type Deferred struct {
	calls []boundCall
	panic *panicking // what the calls may recover
}

// deferred returns nil if f's function has no defer statement.
func (f *Frame) deferred() *Deferred {
	if v := f.Code.Deferred; v.given() {
		return as[Deferred](f, v)
	}
	return nil
}

// Defer defers a call to the frame in owner, or to the running one.
func Defer(call *Later, owner *Var) Op {
	return func(f *Frame) {
		to := f
		if owner.given() {
			to = *as[*Frame](f, owner)
		}
		d := to.deferred()
		n := len(d.calls)
		d.calls = slices.Grow(d.calls, 1)[:n+1]
		d.calls[n] = call.bind(f, d.calls[n]) // an earlier call in this frame may have left one
	}
}

// RunDefers makes the deferred calls before a return.
func RunDefers(f *Frame) {
	for f.deferred().pending() {
		runLastDeferred(f)
	}
}

func (d *Deferred) pending() bool { return d != nil && len(d.calls) > 0 }

func (d *Deferred) pop() boundCall {
	last := len(d.calls) - 1
	call := d.calls[last]
	d.calls = d.calls[:last]
	return call
}

func runLastDeferred(f *Frame) { f.deferred().pop().run(f.thread) }

// Recover is the built-in recover.
func Recover(dst *Var) Op {
	return func(f *Frame) {
		owner := f.thread.top
		if owner != nil {
			owner = owner.Caller
		}
		for owner != nil && owner.Code.Wrapper && !owner.inLibrary {
			owner = owner.Caller
		}
		var value any
		// Whatever a panicking frame calls directly is one of its deferred calls.
		if owner != nil && !owner.inLibrary {
			if d := owner.deferred(); d != nil && d.panic != nil && !d.panic.recovered {
				d.panic.recovered = true
				value = d.panic.value
			}
		}
		if dst.given() {
			*as[any](f, dst) = value
		}
	}
}

// try runs op and returns its panic. If runtime.Goexit ends op, try makes f's
// deferred calls on the way.
func (f *Frame) try(op Op) *panicking {
	returned := false
	defer f.exitUnless(&returned)
	f.catch(op)
	returned = true
	return f.thread.takeCaught()
}

func (f *Frame) exitUnless(returned *bool) {
	if !*returned {
		f.exit()
	}
}

func (t *thread) takeCaught() *panicking {
	p := t.caught
	if p != nil {
		t.caught = nil
	}
	return p
}

// catch leaves a panic in thread.caught. It does not return even so if the panic
// began during a Goexit, which then goes on.
func (f *Frame) catch(op Op) {
	finished := false
	defer func() {
		if finished {
			return
		}
		if thrown := recover(); thrown != nil {
			f.thread.caught = f.caught(thrown)
		}
	}()
	op(f)
	finished = true
}

// caught returns the panic that has reached f. The frames above f are those that
// the VM has called, and none of them defers.
func (f *Frame) caught(thrown any) *panicking {
	t := f.thread
	inLibrary := t.top.inLibrary
	t.top.inLibrary = false
	if _, fault := thrown.(runtime.Error); !fault && !inLibrary && !isScripts(thrown) {
		t.abort(Faulted(thrown))
	}
	p := t.panicOf(thrown)
	p.snapshots = t.snapshots(p.snapshots, f.Caller)
	for top := t.top; top != f.Caller; top = top.Caller {
		p.trace = append(p.trace, top.where()...)
	}
	t.top = f
	return p
}

func isScripts(thrown any) bool {
	_, ok := thrown.(*panicking)
	return ok
}

// panicOf returns the script's panic that a recovered value stands for.
func (t *thread) panicOf(thrown any) *panicking {
	escaped := t.escaped
	t.escaped = nil
	if p, ok := thrown.(*panicking); ok {
		return p
	}
	if escaped != nil && identical(escaped.value, thrown) {
		return escaped
	}
	return &panicking{value: thrown}
}

// identical reports whether a and b are copies of one interface value.
// Unlike ==, it cannot panic.
func identical(a, b any) bool {
	return *abi.At[abi.Iface](abi.Addr(&a)) == *abi.At[abi.Iface](abi.Addr(&b))
}

// unwind makes the deferred calls during a panic. It returns nil if one recovers.
func (f *Frame) unwind(p *panicking) *panicking {
	if f.deferred() == nil {
		return p
	}
	p = f.finishDeferred(p)
	if p == nil {
		f.Code.Recover(f)
	}
	return p
}

// finishDeferred makes all deferred calls, whatever panics. It starts with the
// panic p, which may be nil, and returns the one that is left unrecovered.
func (f *Frame) finishDeferred(p *panicking) *panicking {
	d := f.deferred()
	for d.pending() {
		d.panic = p
		if p != nil && !p.tidied {
			p.tidied, p.values = true, f.thread.job.valuesBeforeDeferred(p.snapshots)
		}
		next := f.try(runLastDeferred)
		d.panic = nil
		switch {
		case next == nil && p != nil && p.recovered:
			p = nil
		case next == nil:
		case p == nil || next.previous != nil:
			p = next
		default:
			next.previous, next.deferred = p, next.trace[:len(next.trace)-len(f.where())]
			next.trace, p.trace = p.trace, nil
			next.snapshots = append(next.snapshots[:len(next.snapshots)-1], p.snapshots...)
			next.snapshots = next.snapshots[:min(len(next.snapshots), mostSnapshots)]
			p = next
		}
	}
	return p
}

// exit makes the deferred calls of a goroutine that is ending.
func (f *Frame) exit() {
	t := f.thread
	t.job.noticeInterrupt() // an override may have seen it first
	f.inLibrary = false
	switch p := t.caught; {
	case !t.job.stopped.Load():
		t.top, t.caught = f, nil
		t.caught = f.finishDeferred(p)
		if t.caught != nil && f.Caller == nil {
			t.abort(t.caught.failure())
		}
	case t.job.tidiesUp():
		t.leaveTrace()
		// No more of the script runs, but it gives back its locks and files.
		t.top, t.caught, t.tidying = f, nil, true
		for d := f.deferred(); d.pending(); {
			call := d.pop()
			if call.Library {
				f.try(func(*Frame) { call.run(t) })
			}
		}
	}
	t.top = f.Caller
}

// failure words an unrecovered panic as the Go runtime does.
func (p *panicking) failure() *Failure {
	var headings []string // newest first
	var trace []Site
	repanicked := false
	for q := p; q != nil; q = q.previous {
		trace = append(trace, q.deferred...)
		switch {
		case q.previous != nil && identical(q.previous.value, q.value):
			repanicked = true
			continue
		case q.recovered && repanicked:
			headings = append(headings, q.heading()+" [recovered, repanicked]")
		case q.recovered:
			headings = append(headings, q.heading()+" [recovered]")
		default:
			headings = append(headings, q.heading())
		}
		repanicked = false
	}
	slices.Reverse(headings)
	failure := &Failure{Kind: Panic, Message: strings.Join(headings, "\n\t"), Code: crashed, Trace: append(trace, p.trace...), snapshots: p.snapshots}
	failure.Values, failure.Tidied = p.values, p.tidied
	if !p.tidied {
		failure.Values = valuesAt(p.snapshots)
	}
	return failure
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
