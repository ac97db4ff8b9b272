// Package debugger stops the user's code at its statements, and looks into the
// calls that are in progress there or that were at a failure.
//
// A [Debugger] is the engine's watcher. The script's goroutines report to it, and
// wait inside it while the run is stopped. One other goroutine drives it: that
// calls [Debugger.Run], and between two such calls asks whatever it likes.
package debugger

import (
	"context"
	"go/token"
	"reflect"
	"sync"
	"time"

	"puzzlelab/cmd/puzzlelab/internal/engine"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
	"puzzlelab/stdlib/apart"
)

// A Motion says how far a run goes on. A breakpoint stops it in any case.
type Motion int

// The motions.
const (
	Continue Motion = iota
	Step            // to the next statement
	Next            // likewise, but not into a call
	Out             // until the chosen call returns
)

// A Debugger follows one run.
type Debugger struct {
	inspector *engine.Inspector
	cells     func() []engine.Cell // oldest first
	ctx       context.Context      // of the run
	stopped   chan struct{}        // gets a value at each stop
	ended     chan struct{}

	// Only the driver uses these.
	chosen  int // the call in which Go is run, 0 being the innermost
	changes changes

	mu         sync.Mutex
	goroutines map[*rt.Stack]*goroutine
	latest     *goroutine // the last to reach a statement
	events     int64      // statements and returns so far
	stop       *Stop      // nil while the script runs
	resumed    chan struct{}
	over       bool

	motion   Motion
	followed *goroutine // nil if any goroutine ends the motion
	depth    int32      // of the deepest call in which Next or Out may end
	pausing  bool
	moving   context.Context // ends when the driver asks for a pause

	breakpoints []*breakpoint
	numbered    int // how many breakpoints have been set
	questions
}

// A goroutine is what the debugger knows of one that has calls in progress.
type goroutine struct {
	job context.Context
	position
}

// A position is where a goroutine is.
type position struct {
	frame   *rt.Frame // its innermost call
	entered bool      // that call has yet to reach a statement
	site    rt.Site   // and pos, of the latest statement of that call
	pos     token.Pos
}

// runKey finds, in the context of a job, the debugger that follows it.
type runKey struct{}

// New returns a debugger for what is run with its [Debugger.Context]. The function
// cells returns the source of a session's cells, oldest first.
func New(ctx context.Context, inspector *engine.Inspector, cells func() []engine.Cell) *Debugger {
	d := &Debugger{
		inspector: inspector, cells: cells, moving: ctx,
		stopped: make(chan struct{}, 1), ended: make(chan struct{}), goroutines: map[*rt.Stack]*goroutine{},
	}
	d.ctx = apart.WithHold(context.WithValue(ctx, runKey{}, d), func() bool { return d.Stopped() != nil })
	return d
}

// Context returns the context with which the code must be run. Other jobs, such as
// the goroutines that earlier cells have left, are never stopped.
func (d *Debugger) Context() context.Context { return d.ctx }

// End says that the run is over. Goroutines that outlive it go on unwatched.
func (d *Debugger) End() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if !d.over {
		d.over = true
		d.release()
		close(d.ended)
	}
}

// release lets the goroutines go that wait for a stop to end.
func (d *Debugger) release() {
	if d.stop != nil {
		d.stop.over()
		d.stop = nil
		close(d.resumed)
	}
}

// patience is how long a pause waits for a statement, before it settles for the one
// that is under way.
const patience = 300 * time.Millisecond

// Run lets the code go on, and returns the next stop, or nil once the run is over.
// It first calls start, if given. Ending ctx asks for a stop.
func (d *Debugger) Run(ctx context.Context, m Motion, start func()) *Stop {
	d.mu.Lock()
	d.motion, d.moving, d.pausing, d.followed = m, ctx, false, nil
	if d.stop != nil {
		d.followed = d.stop.goroutine
		if call, ok := d.stop.call(d.chosen); ok && call.frame != nil {
			d.depth = owner(call.frame).Depth
		}
		if m == Out {
			d.depth--
		}
	}
	d.chosen = 0
	d.release()
	d.mu.Unlock()
	if start != nil {
		start()
	}

	interrupt := ctx.Done()
	var overdue <-chan time.Time
	for {
		select {
		case <-d.stopped:
			return d.Stopped()
		case <-d.ended:
			return nil
		case <-interrupt:
			interrupt, overdue = nil, time.After(patience)
			d.mu.Lock()
			d.pausing = true
			d.mu.Unlock()
		case <-overdue:
			overdue = time.After(patience)
			d.stopWithinStatement()
		}
	}
}

// Stopped returns the present stop, or nil.
func (d *Debugger) Stopped() *Stop {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.stop
}

// stopWithinStatement stops a run that waits, or is busy in the library.
func (d *Debugger) stopWithinStatement() {
	d.mu.Lock()
	defer d.mu.Unlock()
	g := d.followed
	if g == nil || g.frame == nil {
		g = d.latest
	}
	if g == nil || g.frame == nil {
		for _, g = range d.goroutines {
			break
		}
	}
	if d.stop == nil && !d.over && g != nil && g.frame != nil {
		d.halt(&Stop{Reason: Paused, within: true}, g)
	}
}

// halt makes every goroutine wait at its next statement, and tells the driver.
func (d *Debugger) halt(stop *Stop, g *goroutine) {
	stop.goroutine, stop.next, stop.event = g, g.frame, d.events
	stop.over = g.frame.Goroutine().Hold()
	stop.call(0)
	d.stop, d.resumed = stop, make(chan struct{})
	select {
	case d.stopped <- struct{}{}:
	default:
	}
}

// lock takes d.mu once the run is not stopped. If f's job ends meanwhile, so does
// the calling goroutine.
func (d *Debugger) lock(f *rt.Frame) {
	for d.mu.Lock(); d.stop != nil; d.mu.Lock() {
		resumed := d.resumed
		d.mu.Unlock()
		f.Goroutine().Wait(func() {
			select {
			case <-resumed:
			case <-f.Goroutine().Context().Done():
			}
		})
		f.Poll()
	}
}

// aside lets go of d.mu while f's goroutine waits for Go that the debugger runs.
func (d *Debugger) aside(f *rt.Frame, run func()) {
	d.mu.Unlock()
	over := f.Goroutine().Hold()
	f.Goroutine().Wait(run)
	over()
	d.lock(f)
}

// arrive takes d.mu as lock does, and returns f's goroutine. For one that the
// debugger leaves alone it returns nil, without the lock.
func (d *Debugger) arrive(f *rt.Frame) *goroutine {
	if f.Goroutine().Context().Value(runKey{}) != d {
		return nil
	}
	d.lock(f)
	if d.over {
		d.mu.Unlock()
		return nil
	}
	g := d.goroutines[f.Stack()]
	if g == nil {
		g = &goroutine{job: f.Goroutine().Context()}
		d.goroutines[f.Stack()] = g
	}
	return g
}

// leave gives d.mu up, and waits out a stop.
func (d *Debugger) leave(f *rt.Frame) {
	isStopped := d.stop != nil
	d.mu.Unlock()
	if isStopped {
		d.lock(f)
		d.mu.Unlock()
	}
}

// Enter is part of [rt.Watcher].
func (d *Debugger) Enter(f *rt.Frame) {
	if g := d.arrive(f); g != nil {
		g.entered = true
		d.leave(f)
	}
}

// Statement is part of [rt.Watcher].
func (d *Debugger) Statement(f *rt.Frame, s *rt.Statement) {
	g := d.arrive(f)
	if g == nil {
		return
	}
	d.events++
	at := arrival{frame: f, Statement: s, event: d.events, first: g.entered}
	at.newLine = g.entered || g.frame != f || g.site != s.Site || g.pos >= s.Pos
	g.position, d.latest = position{frame: f, site: s.Site, pos: s.Pos}, g
	d.repeatDue(f, f)

	stop := d.hit(at)
	switch {
	case stop != nil:
	case d.pausing:
		stop = &Stop{Reason: Paused}
	case d.endsMotion(g):
		stop = &Stop{Reason: Stepped}
	}
	if stop != nil {
		stop.statement = s.Pos
		d.halt(stop, g)
	}
	d.leave(f)
}

// endsMotion reports whether the motion under way ends at the statement that g has reached.
func (d *Debugger) endsMotion(g *goroutine) bool {
	switch {
	case d.motion == Continue:
		return false
	case d.followed == nil || d.followed.job.Err() != nil:
		return true
	case d.followed == g:
		return d.motion == Step || owner(g.frame).Depth <= d.depth
	}
	// The library makes some calls as jobs of their own, as lab.Stress does.
	return d.motion == Step && g.job != d.followed.job
}

// Leave is part of [rt.Watcher].
func (d *Debugger) Leave(f *rt.Frame, results []reflect.Value) {
	g := d.arrive(f)
	if g == nil {
		return
	}
	d.events++
	caller, hasCaller := userCall(f.Caller)
	g.position = position{frame: caller.frame, site: caller.Site, pos: caller.Pos}
	d.repeatDue(f, caller.frame)
	switch {
	case !hasCaller:
		delete(d.goroutines, f.Stack())
		if d.followed == g {
			d.followed = nil
		}
	case d.followed != g || owner(f) != f:
	case d.motion == Next && f.Depth <= d.depth, d.motion == Out && f.Depth <= d.depth+1:
		d.halt(&Stop{Reason: Stepped, returned: describeReturn(f, results)}, g)
	}
	d.leave(f)
}
