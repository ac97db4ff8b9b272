package rt

import (
	"context"
	"errors"
	"runtime"
	"sync/atomic"
	"time"
)

// A job is a program or a cell, with every goroutine that it starts.
type job struct {
	machine *Machine
	name    string
	aside   bool            // see [Machine.RunAside]
	outer   context.Context // the caller's
	ctx     context.Context
	done    <-chan struct{} // of ctx
	cancel  context.CancelFunc
	stopped atomic.Bool
	alerts  atomic.Int64 // not 0 once it has stopped, and during a pause
	waiting atomic.Int64 // goroutines that only another can wake
	worded  atomic.Int64 // panics that have met a deferred call

	// Guarded by machine.mu.
	threads  map[*thread]bool // its goroutines, and whether each is in waitForSync
	failure  *Failure
	returned bool // from Run
}

func (m *Machine) newJob(ctx context.Context, name string) *job {
	j := &job{machine: m, name: name, outer: ctx, threads: map[*thread]bool{}}
	// The job's context ends only after the job is marked as stopped, so that
	// no script sees the error with which a solver gives up.
	j.ctx, j.cancel = context.WithCancel(m.withHost(context.WithoutCancel(ctx), name))
	j.done = j.ctx.Done()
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
// stuck in compiled code ends when that returns: see [Machine.Unfinished].
const grace = 50 * time.Millisecond

// Run calls main on a new goroutine as the job of that name, and returns nil
// when it returns. Cancelling ctx stops the job's goroutines, then or later.
func (m *Machine) Run(ctx context.Context, name string, main func()) *Failure {
	return m.newJob(ctx, name).run(main)
}

// RunAside is Run for the Go that a debugger runs during a [Goroutine.Hold]. If it
// waits for a goroutine that is held, it fails and the held job does not.
func (m *Machine) RunAside(ctx context.Context, main func()) *Failure {
	j := m.newJob(ctx, "")
	j.aside = true
	return j.run(main)
}

func (j *job) run(main func()) *Failure {
	m := j.machine
	started, ended := make(chan *thread, 1), make(chan struct{})
	returned := false
	j.spawn(nil, func() {
		current().main = true
		started <- current()
		growStack()
		main()
		returned = true
	}, func() {
		if !returned && (m.options.Interactive || j.aside) && !j.stopped.Load() {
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
	if call := t.lastCall.Load(); failure.Trace == nil && call != nil && call.Site != nil {
		failure.Trace = []Site{*call.Site}
	}
	return &failure
}

// growStack enlarges a new goroutine's stack in one step, while there is little on
// it to move. Checking or compiling even a small cell would double it three times.
//
//go:noinline
func growStack() {
	var room [24 << 10]byte
	runtime.KeepAlive(&room)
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
			if watch.stuck(j) {
				j.fail(&Failure{Kind: Deadlock, Code: crashed, Message: j.deadlockMessage()})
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
	j.spawnCall(origin, func() *Frame { body(); return nil }, after)
}

// spawnCall is spawn for a body that may return a frame to run. With the body off
// the stack by then, a goroutine that waits on a channel fits in Go's smallest stack.
func (j *job) spawnCall(origin *Site, body func() *Frame, after func()) {
	local := j.newLocal()
	local.Value.origin, local.Value.after = origin, after
	j.count(&local.Value, +1)
	go func() {
		attach(local)
		defer finishThread()
		defer reportPanic()
		f := body()
		if f != nil {
			p := f.run()
			if p != nil {
				panic(p)
			}
		}
	}()
}

func finishThread() {
	t := current()
	t.job.count(t, -1)
	if t.after != nil {
		t.after()
	}
}

// count notes that a thread starts (+1) or ends (-1).
func (j *job) count(t *thread, change int) {
	m := j.machine
	m.activity.events.Add(1)
	m.goroutines.Add(int64(change))
	m.mu.Lock()
	defer m.mu.Unlock()
	if change > 0 {
		j.threads[t] = false
	} else {
		delete(j.threads, t)
	}
	if len(j.threads) > 0 {
		m.jobs[j] = true
	} else {
		delete(m.jobs, j)
	}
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
