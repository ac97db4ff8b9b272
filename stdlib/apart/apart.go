// Package apart calls a script's function so that the caller outlives whatever
// goes wrong in it: a panic, an exit, endless recursion or an endless loop. It
// joins package lab to the interpreter; scripts cannot import it.
package apart

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// A Kind is a way in which a call can fail to return.
type Kind int

// The kinds of Failure.
const (
	Panicked    Kind = iota // or ended in any way not listed here
	Overflowed              // used up the stack or the memory
	TimedOut                // passed its time limit
	Interrupted             // the caller's context ended
)

// A Failure says why a call did not return.
type Failure struct {
	Kind    Kind
	Message string // as Go words it, such as "panic: boom"
	Place   string // where the script was, as "file:line in function"; "" if unknown
	Running bool   // the call could not be stopped, and still runs

	// Report, if set, is for the failure that the user is told about. It keeps the
	// calls for the debugger, and returns the lines that belong under Place.
	Report func() []string
}

// A Host calls f on a goroutine of its own, and returns nil when f returns.
// When ctx ends, it stops f and returns a failure of kind Interrupted.
type Host func(ctx context.Context, f func()) *Failure

type hostKey struct{}

// WithHost returns a context under which Call uses host.
func WithHost(ctx context.Context, host Host) context.Context {
	return context.WithValue(ctx, hostKey{}, host)
}

type heldKey struct{}

// WithHold returns a context under which no time counts against a limit while held
// reports true, as it does while a debugger has stopped the script. It may be nil.
func WithHold(ctx context.Context, held func() bool) context.Context {
	return context.WithValue(ctx, heldKey{}, held)
}

var errTimeLimit = errors.New("the time limit has passed")

// Call calls f, and returns nil if f returns within the limit.
func Call(ctx context.Context, limit time.Duration, f func()) *Failure {
	host, ok := ctx.Value(hostKey{}).(Host)
	if !ok {
		host = compiled
	}
	// The context stays open after a return, for the goroutines that f has started.
	limited, stop := context.WithCancelCause(ctx)
	done := make(chan struct{})
	defer close(done)
	held, _ := ctx.Value(heldKey{}).(func() bool)
	go func() {
		if outlasts(done, limit, held) {
			stop(errTimeLimit)
		}
	}()
	failure := host(limited, f)
	if failure != nil && failure.Kind == Interrupted && ctx.Err() == nil {
		failure.Kind = TimedOut
	}
	return failure
}

// outlasts reports whether the limit passes before done is closed. It counts
// ticks instead of reading the clock, so that the time for which the process is
// suspended or kept waiting by a busy computer does not count.
func outlasts(done <-chan struct{}, limit time.Duration, held func() bool) bool {
	const tick = 10 * time.Millisecond
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for limit > 0 {
		select {
		case <-done:
			return false
		case <-ticker.C:
		}
		if held == nil || !held() {
			limit -= tick
		}
	}
	return true
}

// compiled is the Host under go run, where nothing can stop a goroutine.
func compiled(ctx context.Context, f func()) *Failure {
	ended := make(chan *Failure, 1)
	go func() {
		failure := &Failure{Message: "stopped by runtime.Goexit"}
		defer func() {
			if p := recover(); p != nil {
				failure.Message = fmt.Sprint("panic: ", p)
			}
			ended <- failure
		}()
		f()
		failure = nil
	}()
	select {
	case failure := <-ended:
		return failure
	case <-ctx.Done():
		return &Failure{Kind: Interrupted, Running: true}
	}
}
