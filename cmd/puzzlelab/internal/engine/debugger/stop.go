package debugger

import (
	"context"
	"fmt"
	"go/token"
	"reflect"
	"slices"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/engine"
	"puzzlelab/cmd/puzzlelab/internal/engine/brief"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
)

// A Reason is why a run has stopped, in the words of the Debug Adapter Protocol.
type Reason string

// The reasons.
const (
	Stepped      Reason = "step"
	AtBreakpoint Reason = "breakpoint"
	Paused       Reason = "pause"
	Failed       Reason = "exception"
)

// A Stop is one halt of a run, or the state in which it failed.
type Stop struct {
	Reason Reason
	Remark string // the failure, or why a condition could not be tested

	breakpoint int       // its number
	returned   string    // says what the call returned that has just ended
	within     bool      // the statement is under way
	statement  token.Pos // that is about to run, if one is
	cut        bool      // outer calls have not been kept
	tidied     bool      // deferred calls have run since the failure
	event      int64
	goroutine  *goroutine
	over       func() // lets deadlocks be looked for again

	calls []call    // the innermost, as far as they have been asked for
	next  *rt.Frame // where the others go on
}

// A call is one of the user's. After a failure it has no frame.
type call struct {
	rt.Activation
	frame *rt.Frame
}

// A Failure is what is kept of a failed run, to look into later.
type Failure struct {
	Message string

	calls  func() []rt.Activation
	depth  int  // how many calls there were
	tidied bool // deferred calls have run
}

// Keep returns what [Examine] needs of a failure.
func Keep(f *rt.Failure) Failure {
	if f.Kind != rt.Overflow {
		return Failure{f.Message, f.Activations, len(f.Trace), f.Tidied}
	}
	// A variable would keep its frame alive, and that the millions below it.
	calls := f.Activations()
	for _, c := range calls {
		for i, v := range c.Variables {
			if v.Value.IsValid() && !v.Captured {
				c.Variables[i].Value = reflect.New(v.Value.Type()).Elem()
				c.Variables[i].Value.Set(v.Value)
			}
		}
	}
	return Failure{f.Message, func() []rt.Activation { return calls }, len(f.Trace), f.Tidied}
}

// Examine returns a debugger that is stopped for good in the calls of a failure.
func Examine(ctx context.Context, inspector *engine.Inspector, cells func() []engine.Cell, failure Failure) *Debugger {
	d := New(ctx, inspector, cells)
	d.stop, d.resumed = &Stop{Reason: Failed, Remark: failure.Message, over: func() {}}, make(chan struct{})
	for _, a := range failure.calls() {
		d.stop.calls = append(d.stop.calls, call{Activation: a})
	}
	d.stop.tidied = failure.tidied
	d.stop.cut = failure.depth > len(d.stop.calls)+1 // the one may be a go statement
	return d
}

// call returns the call that is i steps out from the innermost.
func (s *Stop) call(i int) (call, bool) {
	for len(s.calls) <= i {
		c, ok := userCall(s.next)
		if !ok {
			return c, false
		}
		s.calls, s.next = append(s.calls, c), c.frame.Caller
	}
	return s.calls[i], true
}

// Sites returns the places of at most n calls, innermost first.
func (s *Stop) Sites(n int) (sites []rt.Site) {
	s.call(n - 1)
	for _, c := range s.calls[:min(n, len(s.calls))] {
		sites = append(sites, c.Site)
	}
	return sites
}

// userCall returns the innermost call from f outwards that the user has written.
func userCall(f *rt.Frame) (call, bool) {
	for ; f != nil; f = f.Caller {
		a, ok := f.Activation()
		if !ok {
			continue
		}
		if outer := owner(f); outer != f {
			around, _ := outer.Activation()
			a.Variables = slices.Concat(around.Variables, a.Variables)
		}
		return call{a, f}, true
	}
	return call{}, false
}

// owner returns f, unless it is the body of a loop over an iterator. Such a body is a
// call of its own, but steps as part of the function that the loop stands in.
func owner(f *rt.Frame) *rt.Frame {
	for outer := f.Caller; outer != nil && f.Code.LoopOf.IsValid(); outer = outer.Caller {
		if f.Code.LoopOf == outer.Code.Pos {
			f = outer
		}
	}
	return f
}

// visible returns the variables of a call that no later one of the same name hides.
func (c call) visible() (variables []rt.Variable) {
	for i, v := range c.Variables {
		if !slices.ContainsFunc(c.Variables[i+1:], func(later rt.Variable) bool { return later.Name == v.Name }) {
			variables = append(variables, v)
		}
	}
	return variables
}

func describeReturn(f *rt.Frame, results []reflect.Value) string {
	a, _ := f.Activation()
	var values []string
	for _, v := range results {
		values = append(values, brief.Of(v, valueWidth))
	}
	return strings.TrimSpace(fmt.Sprintf("%s returned %s", a.Func, strings.Join(values, ", ")))
}
