package rt

import (
	"context"
	"runtime"
	"sync/atomic"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// A thread is a goroutine that runs script code.
type thread struct {
	Stack
	job       *job
	goroutine uintptr
	top       *Frame
	maxNested int
	main      bool
	joined    bool                        // package testing has started it
	tidying   bool                        // it makes the last deferred calls of a stopped job
	origin    *Site                       // the go statement
	after     func()                      // what to do when it has ended; may be nil
	caught    *panicking                  // between catch and try
	escaped   *panicking                  // left a function that compiled code had called
	numbered  *numbered                   // nil until it turns a pointer into a number
	lastCall  atomic.Pointer[LibraryCall] // its latest call of compiled code
}

// A LibraryCall is a call that a script has made of compiled code.
type LibraryCall struct {
	Name string // such as "os.RemoveAll" or "(*big.Int).Exp"; empty for a func value
	Site *Site  // nil if no line of the script's own leads to it
}

func current() *thread { return &abi.CurrentLocal[thread]().Value }

func currentContext() context.Context {
	if local := abi.CurrentLocal[thread](); local != nil {
		return local.Value.job.ctx
	}
	return context.Background()
}

// newLocal returns a thread of the job that has no goroutine yet.
func (j *job) newLocal() *abi.Local[thread] {
	local := new(abi.Local[thread])
	t, options := &local.Value, &j.machine.options
	t.job, t.maxNested = j, options.MaxNested
	t.Stack = Stack{Idle: make([]*Frame, 4), MaxDepth: int32(options.MaxDepth), Alerts: &j.alerts}
	return local
}

// attach gives a new thread to the calling goroutine.
func attach(local *abi.Local[thread]) {
	local.Value.goroutine = abi.Goroutine()
	abi.SetLocal(local)
}

// adopt makes a thread of a goroutine that compiled code started. It joins the
// job of the thread that it descends from, if any.
func (m *Machine) adopt(inherited *abi.Local[thread]) {
	if inherited != nil {
		attach(inherited.Value.job.newLocal())
	} else {
		attach(m.newJob(context.Background(), "").newLocal())
	}
}

// reportPanic, when deferred, turns a panic that ends a goroutine into its job's failure.
func reportPanic() {
	thrown := recover()
	if thrown == nil {
		return
	}
	t := current()
	t.top = nil
	failure := t.panicOf(thrown).failure()
	failure.Trace = t.withOrigin(failure.Trace)
	t.job.fail(failure)
}

// poll waits out a pause, and ends the goroutine if its job has stopped.
func (t *thread) poll() {
	if t.job.alerts.Load() != 0 {
		t.heedAlert()
	}
}

func (t *thread) heedAlert() {
	if !t.job.stopped.Load() {
		t.dropIdleFrames()
	}
	t.job.machine.pause.wait(t.job.ctx)
	if t.job.stopped.Load() {
		t.stop()
	}
}

// stop ends the goroutine of a stopped job. runtime.Goexit cannot be
// recovered, by a script or by the compiled code between its frames.
func (t *thread) stop() {
	t.leaveTrace()
	runtime.Goexit()
}

// leaveTrace gives a failure from outside the place where main was.
func (t *thread) leaveTrace() {
	if t.main {
		t.main = false
		trace, m := t.trace(), t.job.machine
		m.mu.Lock()
		if t.job.failure.Trace == nil {
			t.job.failure.Trace, t.job.failure.snapshots = trace, t.snapshots(nil, nil)
		}
		m.mu.Unlock()
	}
}

// abort fails the job at the thread's line and ends the goroutine.
func (t *thread) abort(failure *Failure) {
	if failure.Trace == nil {
		failure.Trace, failure.snapshots = t.trace(), t.snapshots(nil, nil)
	}
	t.job.fail(failure)
	runtime.Goexit()
}

// where returns the innermost line of the script's own.
func (t *thread) where() *Site {
	for f := t.top; f != nil; f = f.Caller {
		if sites := f.where(); len(sites) > 0 {
			return &sites[0]
		}
	}
	return t.origin
}

func (t *thread) trace() []Site {
	var trace []Site
	if t.top != nil && t.top.Depth > 1000 { // growing it step by step would take several times the memory
		trace = make([]Site, 0, t.top.Depth+8)
	}
	for f := t.top; f != nil; f = f.Caller {
		trace = append(trace, f.where()...)
	}
	return t.withOrigin(trace)
}

func (t *thread) withOrigin(trace []Site) []Site {
	if t.origin == nil {
		return trace
	}
	return append(trace, *t.origin)
}
