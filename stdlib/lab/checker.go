package lab

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"puzzlelab/stdlib/apart"
)

// A checker is what every kind of stress test has in common: it calls the two
// functions within time limits, and gives the verdict.
type checker struct {
	ctx           context.Context
	name          string        // of the function that the script called
	allowed       time.Duration // for a call, besides a multiple of referenceTook
	referenceTook time.Duration // on the latest input
	leftRunning   bool          // a call could not be stopped
}

func newChecker(ctx context.Context, name string, allowed time.Duration) checker {
	return checker{ctx: ctx, name: name, allowed: allowed}
}

// The kinds of failure. Shrinking keeps to one.
const (
	wrongAnswer = "wrong answer"
	endless     = "endless" // a loop or a recursion; which limit the latter meets first is chance
)

func failureKind(f *apart.Failure) string {
	return [...]string{apart.Panicked: "panic", apart.Overflowed: endless, apart.TimedOut: endless, apart.Interrupted: ""}[f.Kind]
}

func (c *checker) callReference(call func()) *apart.Failure {
	started := time.Now()
	failure := c.call(c.allowed, call)
	c.referenceTook = time.Since(started)
	return failure
}

func (c *checker) callSolution(call func()) *apart.Failure {
	const slowerBy = 100 // an interpreted function against a compiled one
	return c.call(c.allowed+slowerBy*c.referenceTook, call)
}

func (c *checker) call(limit time.Duration, call func()) *apart.Failure {
	failure := apart.Call(c.ctx, limit, call)
	if failure != nil && failure.Running {
		c.leftRunning = true
	}
	return failure
}

// whileShrinking calls shrink with a short time limit on calls, since many may
// be endless. It should go on only as long as more is true.
func (c *checker) whileShrinking(shrink func(more func() bool)) {
	const forOneCall, forAll = 100 * time.Millisecond, 10 * time.Second
	usual, started := c.allowed, time.Now()
	c.allowed = forOneCall
	shrink(func() bool { return c.ctx.Err() == nil && !c.leftRunning && time.Since(started) < forAll })
	c.allowed = usual
}

// explain says why a function did not return, and where it was.
func (c *checker) explain(who string, f *apart.Failure) string {
	text := who + " stopped: " + f.Message
	if f.Kind == apart.TimedOut {
		text = who + " did not finish in time: it has an endless loop, or is far too slow"
	} else if cause, ok := strings.CutPrefix(f.Message, "panic: "); ok {
		text = who + " panicked: " + cause
	}
	return text + placeOf(f)
}

func placeOf(f *apart.Failure) string {
	if f.Place == "" {
		return ""
	}
	return "\n    at " + f.Place
}

// details returns the lines under the place of the failure that is reported, if any.
func details(f *apart.Failure) (text string) {
	if f == nil || f.Report == nil {
		return ""
	}
	for _, line := range f.Report() {
		text += "\n        " + line
	}
	return text
}

// lastFailed holds a function that makes the last failing input anew.
var lastFailed atomic.Pointer[func() any]

// Failed returns the input that [Stress] or [StressWith] last reported, or nil
// if none has failed. For functions of several parameters it is a []any.
//
//	list := lab.Failed().([]int)
func Failed() any {
	if input := lastFailed.Load(); input != nil {
		return (*input)()
	}
	return nil
}

func (c *checker) pass(text string) bool {
	if !tally("") {
		Show(text)
	}
	return true
}

func (c *checker) fail(trial int, why string, input func() any, shown ...any) {
	lastFailed.Store(&input)
	if !tally(why) {
		Show(append([]any{fmt.Sprintf("failed trial %d, shrunk: %s", trial, why)}, shown...)...)
	}
}

// stuck shows the input that the solution had when the user interrupted it.
func (c *checker) stuck(input func() any, f *apart.Failure, text string, pictures ...any) {
	lastFailed.Store(&input)
	Show(append([]any{"your function had not finished with this input:\n" + text + placeOf(f)}, pictures...)...)
}
