package rt

// Package testing runs a script's functions on goroutines of its own. This file
// has what its driver needs to treat those as goroutines of the job.

import (
	"context"
	"time"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// A Goroutine is one goroutine of a job. Two values for the same one are equal.
type Goroutine struct{ t *thread }

// Join returns the calling goroutine. One that compiled code has started joins
// the job from which that code was called, and gives its trace to an interrupt
// as the job's main goroutine does.
func Join() Goroutine {
	if t := current(); t.goroutine != abi.Goroutine() {
		local := t.job.newLocal()
		local.Value.main, local.Value.joined = true, true
		attach(local)
	}
	return Goroutine{current()}
}

// Stopped reports whether the goroutine's job has failed or been interrupted.
func (g Goroutine) Stopped() bool { return g.t.job.stopped.Load() }

// Context returns a context that ends when the job stops.
func (g Goroutine) Context() context.Context { return g.t.job.ctx }

// Fail stops the goroutine's job, unless it has stopped already.
func (g Goroutine) Fail(failure *Failure) { g.t.job.fail(failure) }

// Panicked describes a value that the goroutine has recovered from a script's function.
func (g Goroutine) Panicked(thrown any) *Failure {
	if p := g.t.escaped; p != nil && identical(p.value, thrown) {
		return p.failure()
	}
	return (&panicking{value: thrown}).failure()
}

// settle gives the job's goroutines time to come to a halt. While none has, it
// waits longer, for a busy computer; after that they must be in compiled code.
func (j *job) settle() {
	for range 10 {
		time.Sleep(50 * time.Millisecond)
		if j.machine.pause.held.Load()+j.waiting.Load() > 0 {
			return
		}
	}
}

// Traces halts the job's script code for a moment, and returns where each of
// the given goroutines is.
func (g Goroutine) Traces(of []Goroutine) [][]Site {
	j := g.t.job
	pause := &j.machine.pause
	pause.one.Lock()
	defer pause.one.Unlock()
	over := make(chan struct{})
	pause.over.Store(&over)
	defer close(over)
	j.alerts.Add(1)
	defer j.alerts.Add(-1)

	j.settle()
	traces := make([][]Site, len(of))
	for i, other := range of {
		traces[i] = other.t.callers()
	}
	return traces
}

// ExpectProgress says that something which the search for deadlocks cannot see
// may yet wake the job. That holds until the result is called or the job stops.
func (g Goroutine) ExpectProgress() (over func()) {
	alarms, key := &g.t.job.machine.activity.alarms, new(int)
	alarms.Store(key, nil)
	unwatch := context.AfterFunc(g.t.job.ctx, func() { alarms.Delete(key) })
	return func() {
		unwatch()
		alarms.Delete(key)
	}
}

// ExitWith is os.Exit for a script.
func ExitWith(code int) { exit(code) }
