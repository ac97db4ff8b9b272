package rt

import (
	"context"
	"errors"
	"maps"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// Options adjust a [Machine].
type Options struct {
	// MaxDepth limits how deep calls nest on one goroutine.
	MaxDepth int

	// Interactive says that the process lives on after a job has failed.
	Interactive bool

	// Overrides replace library functions. A key is like "os.WriteFile" or
	// "(*sync.Mutex).Lock". The value has the same signature, receiver first,
	// and may take the running job's context before all else.
	Overrides map[string]any

	// Background is told when a goroutine fails after Run has returned.
	Background func(*Failure)
}

// A Machine runs the functions of one program or session.
type Machine struct {
	options   Options
	overrides map[string]any
	activity  activity

	goroutines atomic.Int64 // of all jobs
	mapGuards  [mapGuards]mapGuard
	pause      pause

	mu      sync.Mutex
	jobs    map[*job]bool // those with goroutines
	methods map[methodKey]Method
	entries map[entryKey]abi.Entry
}

// NewMachine returns a machine with nothing running.
func NewMachine(options Options) *Machine {
	m := &Machine{
		options: options, jobs: map[*job]bool{},
		methods: map[methodKey]Method{}, entries: map[entryKey]abi.Entry{},
	}
	m.overrides = m.guards()
	maps.Copy(m.overrides, options.Overrides)
	return m
}

// A job is a program or a cell, with every goroutine that it starts.
type job struct {
	machine *Machine
	name    string
	outer   context.Context // the caller's
	ctx     context.Context
	cancel  context.CancelFunc
	stopped atomic.Bool
	alerts  atomic.Int64 // not 0 once it has stopped, and during a pause
	waiting atomic.Int64 // goroutines that only another can wake

	// Guarded by machine.mu.
	live     int
	failure  *Failure
	returned bool // from Run
}

// A thread is a goroutine that runs script code.
type thread struct {
	job       *job
	goroutine uintptr
	top       *Frame
	maxDepth  int
	main      bool
	tidying   bool                 // it makes the last deferred calls of a stopped job
	origin    *Site                // the go statement
	thrown    *panicking           // on its way to the innermost frame
	escaped   *panicking           // as Frame.escaped, when there is no frame
	lastCall  atomic.Pointer[Site] // where it last entered compiled code
}

func current() *thread { return &abi.CurrentLocal[thread]().Value }

func currentContext() context.Context {
	if local := abi.CurrentLocal[thread](); local != nil {
		return local.Value.job.ctx
	}
	return context.Background()
}

func (m *Machine) newJob(ctx context.Context, name string) *job {
	j := &job{machine: m, name: name, outer: ctx}
	// The job's context ends only after the job is marked as stopped, so that
	// no script sees the error with which a solver gives up.
	j.ctx, j.cancel = context.WithCancel(context.WithoutCancel(ctx))
	context.AfterFunc(ctx, j.noticeInterrupt)
	return j
}

// noticeInterrupt stops the job if the caller's context has ended.
func (j *job) noticeInterrupt() {
	cause := context.Cause(j.outer)
	if cause == nil {
		return
	}
	message := "interrupted"
	if !errors.Is(cause, context.Canceled) {
		message = cause.Error()
	}
	j.fail(&Failure{Kind: Interrupt, Message: message, Code: 1})
}

// grace is how long a stopped job may take to notice. A goroutine that is
// stuck in compiled code is then left behind, and ends when it returns.
const grace = 50 * time.Millisecond

// Run calls main on a new goroutine as the job of that name, and returns nil
// when it returns. Cancelling ctx stops the job's goroutines, then or later.
func (m *Machine) Run(ctx context.Context, name string, main func()) *Failure {
	j := m.newJob(ctx, name)
	started, ended := make(chan *thread, 1), make(chan struct{})
	returned := false
	j.spawn(nil, func() {
		current().main = true
		started <- current()
		main()
		returned = true
	}, func() {
		if !returned && m.options.Interactive && !j.stopped.Load() {
			j.fail(&Failure{Kind: Fatal, Code: 1, Message: "stopped by runtime.Goexit, or by an iterator whose cell has failed"})
		}
		// A program whose main calls runtime.Goexit runs on.
		if returned || j.stopped.Load() {
			close(ended)
		}
	})
	j.await(ended)
	t := <-started

	m.mu.Lock()
	defer m.mu.Unlock()
	j.returned = true
	if j.failure == nil {
		return nil
	}
	failure := *j.failure
	if site := t.lastCall.Load(); failure.Trace == nil && site != nil {
		failure.Trace = []Site{*site}
	}
	return &failure
}

// await returns when ended is closed or the job has failed.
func (j *job) await(ended <-chan struct{}) {
	ticker := time.NewTicker(deadlockTick)
	defer ticker.Stop()
	var watch deadlockWatch
	for {
		select {
		case <-ended:
			return
		case <-ticker.C:
			if watch.stuck(j.machine) {
				cause := "all goroutines are asleep"
				if j.machine.goroutines.Load() == 0 {
					cause = "no goroutines (main called runtime.Goexit)"
				}
				j.fail(&Failure{Kind: Deadlock, Code: crashed, Message: "fatal error: " + cause + " - deadlock!"})
			}
		case <-j.ctx.Done():
			select {
			case <-ended:
			case <-time.After(grace):
			}
			return
		}
	}
}

// spawn runs body on a new goroutine of the job, and then after, if given.
func (j *job) spawn(origin *Site, body, after func()) {
	j.count(+1)
	go func() {
		t := j.newThread()
		t.origin = origin
		defer func() {
			j.count(-1)
			if after != nil {
				after()
			}
		}()
		defer t.report()
		body()
	}()
}

func (j *job) count(change int) {
	m := j.machine
	m.activity.events.Add(1)
	m.goroutines.Add(int64(change))
	m.mu.Lock()
	defer m.mu.Unlock()
	if j.live += change; j.live > 0 {
		m.jobs[j] = true
	} else {
		delete(m.jobs, j)
	}
}

// newThread makes the calling goroutine one of the job's.
func (j *job) newThread() *thread {
	local := new(abi.Local[thread])
	t := &local.Value
	t.job, t.goroutine, t.maxDepth = j, abi.Goroutine(), j.machine.options.MaxDepth
	abi.SetLocal(local)
	return t
}

// adopt makes a thread of a goroutine that compiled code started. It joins the
// job of the thread that it descends from, if any.
func (m *Machine) adopt(inherited *abi.Local[thread]) {
	if inherited != nil {
		inherited.Value.job.newThread()
	} else {
		m.newJob(context.Background(), "").newThread()
	}
}

// report, when deferred, turns a panic that ends a goroutine into its job's failure.
func (t *thread) report() {
	thrown := recover()
	if thrown == nil {
		return
	}
	p, ok := thrown.(*panicking)
	if !ok {
		p = &panicking{value: thrown}
		if t.escaped != nil && identical(t.escaped.value, thrown) {
			p = t.escaped
		}
	}
	t.top = nil
	failure := p.failure()
	failure.Trace = t.withOrigin(failure.Trace)
	t.job.fail(failure)
}

// fail stops the job. Only its first failure counts.
func (j *job) fail(failure *Failure) {
	m := j.machine
	m.mu.Lock()
	first := j.failure == nil
	if first {
		j.failure = failure
	}
	late := j.returned
	m.mu.Unlock()
	j.stopped.Store(true)
	j.alerts.Add(1)
	j.cancel()
	if first && late && failure.Kind != Interrupt && m.options.Background != nil {
		m.options.Background(failure)
	}
}

// tidiesUp reports whether a stopped job still makes its deferred library calls.
func (j *job) tidiesUp() bool {
	j.machine.mu.Lock()
	defer j.machine.mu.Unlock()
	return j.machine.options.Interactive && j.failure.Kind != Exit
}

// poll waits out a pause, and ends the goroutine if its job has stopped.
func (t *thread) poll() {
	if t.job.alerts.Load() != 0 {
		t.heedAlert()
	}
}

func (t *thread) heedAlert() {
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
			t.job.failure.Trace = trace
		}
		m.mu.Unlock()
	}
}

// abort fails the job at the thread's line and ends the goroutine.
func (t *thread) abort(failure *Failure) {
	if failure.Trace == nil {
		failure.Trace = t.trace()
	}
	t.job.fail(failure)
	runtime.Goexit()
}

// where returns the innermost line of the script's own.
func (t *thread) where() *Site {
	for f := t.top; f != nil; f = f.caller {
		if sites := f.where(); len(sites) > 0 {
			return &sites[0]
		}
	}
	return t.origin
}

func (t *thread) trace() []Site {
	var trace []Site
	for f := t.top; f != nil; f = f.caller {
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

// Running reports whether a job of that name has goroutines, or a timer that
// will start one.
func (m *Machine) Running(name string) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	for j := range m.jobs {
		if j.name == name && !j.stopped.Load() {
			return true
		}
	}
	for _, owner := range m.activity.alarms.Range {
		if j, ok := owner.(*job); ok && j.name == name {
			return true
		}
	}
	return false
}
