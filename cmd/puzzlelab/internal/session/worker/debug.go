package worker

// A cell that is being debugged runs on a goroutine of its own, so that the worker
// can take the jobs that drive it.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync/atomic"
	"time"

	"puzzlelab/cmd/puzzlelab/internal/engine"
	"puzzlelab/cmd/puzzlelab/internal/engine/assist"
	"puzzlelab/cmd/puzzlelab/internal/engine/check"
	"puzzlelab/cmd/puzzlelab/internal/engine/debugger"
	"puzzlelab/cmd/puzzlelab/internal/engine/load"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
	"puzzlelab/cmd/puzzlelab/internal/session/wire"
	"puzzlelab/stdlib/display"
)

// debugging is a worker's state for :debug.
type debugging struct {
	run         *debugRun // nil unless a cell is stopped
	lastFailure atomic.Pointer[failedRun]
}

// A debugRun is a cell, a program or a failure, from its first job to its last.
type debugRun struct {
	*debugger.Debugger
	cell    *job
	program *engine.Program // nil in a session
	failed  *failedRun      // the failure whose calls are open, if that is all
	begun   bool
	opened  chan struct{} // closed once the cell of a failure is ready for questions
	done    chan *wire.Done
	elapsed time.Duration // while it was not waiting for the user
	status  int
}

// A failedRun is a panic or an interrupt, which keeps the variables of its calls.
type failedRun struct {
	failure   debugger.Failure
	cell      int // its ID, or noCell for a program or a leftover goroutine
	inspector *engine.Inspector
}

const noCell = 0

var (
	errQuit       = errors.New("you have quit the debugger")
	errNoFailure  = errors.New("there is no panic or interrupt to look into; :debug CODE steps through code")
	errNotStopped = errors.New("nothing is being debugged")
)

// noteFailure keeps the calls of a cell that has failed. Those of one that passed
// a limit are let go.
func (w *worker) noteFailure(j *job, err error) {
	f, ok := errors.AsType[*rt.Failure](err)
	cause := context.Cause(j.ctx)
	switch {
	case !ok || f.Kind == rt.Exit || errors.Is(cause, errQuit):
	case f.Kind == rt.Interrupt && !errors.Is(cause, errInterrupted):
		w.keepFailure(&rt.Failure{Message: f.Message}, j.ID, w.engine.Inspector())
	case j.debugged != nil && j.debugged.program != nil:
		w.keepFailure(f, noCell, j.debugged.program.Inspector())
	default:
		w.keepFailure(f, j.ID, w.engine.Inspector())
	}
}

// noteReported keeps the calls of a panic that the running cell has caught and shown.
func (w *worker) noteReported(f *rt.Failure) {
	w.mu.Lock()
	id := w.last.ID
	w.mu.Unlock()
	w.keepFailure(f, id, w.engine.Inspector())
}

func (w *worker) keepFailure(f *rt.Failure, cell int, inspector *engine.Inspector) {
	w.debugging.lastFailure.Store(&failedRun{debugger.Keep(f), cell, inspector})
}

// errInterrupted is the cause with which the user's interrupt stops a job.
var errInterrupted = errors.New("interrupted")

func stopCause(reason string) error {
	if reason == errInterrupted.Error() {
		return errInterrupted
	}
	return errors.New(reason)
}

// reclaim is the engine's, but lets go of the last failure before it gives up.
func (w *worker) reclaim(enough func() bool) bool {
	return w.engine.Reclaim(enough) || w.debugging.lastFailure.Swap(nil) != nil && w.engine.Reclaim(enough)
}

// debug carries out a job of the operation Debug.
func (w *worker) debug(j *job) (done *wire.Done) {
	order := j.Debug
	done = &wire.Done{Debug: new(wire.DebugReply)}
	if order.Begin != 0 {
		if err := w.beginDebugging(j); err != nil {
			done.Debug.Ended, done.Failure = true, w.describe(err, j)
			done.Failure.Name = wire.Compile // so the cell is not recorded
			return done
		}
	}
	defer func() {
		// A fault in looking at a call is no reason to lose the state.
		if p := recover(); p != nil {
			done.Failure = w.describe(rt.Faulted(p), j)
		}
	}()
	run := w.debugging.run
	if run == nil && order.Look == nil {
		done.Failure = w.describe(errNotStopped, j)
		return done
	}
	if run != nil {
		w.out.begin(j.Display)
		if order.Breakpoints != nil {
			run.SetBreakpoints(*order.Breakpoints)
		}
		if order.Call != nil {
			run.Choose(*order.Call)
		}
	}
	var err error
	switch {
	case order.Look != nil:
		err = w.look(j, done.Debug)
	case order.Go != "":
		err = w.ask(j, run, done.Debug)
	default:
		return w.debugCommand(j, run, done)
	}
	done.Failure = w.describe(err, j)
	return done
}

func (w *worker) beginDebugging(j *job) error {
	order := *j.Job
	order.Op = wire.Run
	run := &debugRun{cell: &job{Job: &order}, done: make(chan *wire.Done, 1)}
	cell := run.cell
	cell.debugged = run
	cell.ctx, cell.stop = context.WithCancelCause(context.WithValue(context.Background(), jobKey{}, cell))
	switch {
	case j.Debug.Begin != wire.Cell:
		program, err := build(j)
		if err != nil {
			return err
		}
		run.program, run.Debugger = program, debugger.New(cell.ctx, program.Inspector(), func() []engine.Cell { return nil })
		for _, file := range program.Inspector().Files() {
			w.sources.add(&wire.Job{Name: file.Name, Line: file.Line, Source: file.Source})
		}
	case j.Source == wire.FailureCell:
		run.failed = w.debugging.lastFailure.Load()
		if run.failed == nil {
			return errNoFailure
		}
		run.Debugger = debugger.Examine(cell.ctx, run.failed.inspector, w.sources.all, run.failed.failure)
		if !run.Choose(0) {
			return fmt.Errorf("no call of yours is known from the last failure (%s)", run.failed.failure.Message)
		}
	default:
		run.Debugger = debugger.New(cell.ctx, w.engine.Inspector(), w.sources.all)
	}
	w.debugging.run = run
	w.mu.Lock()
	defer w.mu.Unlock()
	w.last = cell
	return nil
}

func build(j *job) (*engine.Program, error) {
	if j.Debug.Begin == wire.Program {
		return engine.Build(load.Script(j.Name, []byte(j.Source)))
	}
	main, err := load.Folder(j.Name)
	if err != nil {
		return nil, err
	}
	return engine.Build(main)
}

func (s *sources) all() (cells []engine.Cell) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, c := range s.cells {
		if c.Source != wire.FailureCell {
			cells = append(cells, engine.Cell{Name: c.Name, Line: c.Line, Source: c.Source})
		}
	}
	return cells
}

func (w *worker) debugCommand(j *job, run *debugRun, done *wire.Done) *wire.Done {
	commands := debugger.Commands()
	var command debugger.Command
	if i := slices.IndexFunc(commands, func(c debugger.Command) bool { return c.Name == j.Debug.Command }); i >= 0 {
		command = commands[i]
	}
	start := func() {
		if !run.begun {
			run.begun = true
			go func() { run.done <- w.run(run.cell) }()
		}
	}
	var stop *debugger.Stop
	switch {
	case command.Run != nil:
		text, err := command.Run(run.Debugger, j.Debug.Args)
		done.Text, done.Failure = display.Inert(text), w.describe(err, j)
		return done
	case run.failed != nil && !run.begun:
		run.opened = make(chan struct{})
		start()
		<-run.opened
		stop = run.Stopped()
		if run.failed.inspector.OfProgram() {
			stop.Remark = "the calls are open to look into; :quit leaves"
		}
	case command.Motion != nil && run.failed == nil:
		stop = w.advance(j, run, *command.Motion, start)
	case command.Motion != nil && *command.Motion != debugger.Continue:
		done.Failure = w.describe(errors.New("these calls have failed, and cannot go on; :quit leaves them"), j)
		return done
	case j.Debug.Command == wire.Abort:
		run.cell.stop(errInterrupted)
		start()
	default:
		run.cell.stop(errQuit)
		start()
	}
	if stop == nil {
		return w.endDebugging(run)
	}
	const mostCalls = 200 // for a panel
	done.Debug.Reason, done.Debug.Calls = stop.Reason, stop.Sites(mostCalls)
	if !j.Debug.Quiet {
		done.Text = display.Inert(run.Describe(stop))
	}
	return done
}

// advance lets the run go on. An interrupt stops it where it is, but a limit ends it.
func (w *worker) advance(j *job, run *debugRun, m debugger.Motion, start func()) *debugger.Stop {
	began := time.Now()
	defer func() { run.elapsed += time.Since(began) }()
	pause, askPause := context.WithCancel(context.Background())
	defer askPause()
	defer context.AfterFunc(j.ctx, func() {
		if cause := context.Cause(j.ctx); errors.Is(cause, errInterrupted) {
			askPause()
		} else {
			run.cell.stop(cause)
		}
	})()
	w.in.askAgain()
	return run.Run(pause, m, start)
}

// askAgain repeats a request for input, which the session drops when a job ends.
func (in *input) askAgain() {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.asked = false
	in.changed.Broadcast()
}

// endDebugging returns the Done of the cell itself.
func (w *worker) endDebugging(run *debugRun) *wire.Done {
	done := <-run.done
	w.debugging.run = nil
	made, repeatable := run.Interventions()
	done.Recording.Interventions, done.Recording.Partial = made, done.Recording.Partial || !repeatable
	if run.failed != nil {
		done.Recording.Examined = run.failed.cell
	}
	done.Elapsed = run.elapsed
	done.Debug = &wire.DebugReply{Ended: true, Status: run.status, Quit: errors.Is(context.Cause(run.cell.ctx), errQuit)}
	if run.program == nil {
		w.awaitLibraryCalls(run.cell, done)
		done.Fingerprints = w.fingerprints(done.Recording.WithInterventions(run.cell.Source))
	}
	return done
}

func (j *job) isDebugged() bool {
	return j.debugged != nil || len(j.Recording.Interventions) > 0 || j.Source == wire.FailureCell
}

// runDebugged takes the place of the engine's Run for a cell that is debugged, or was.
func (w *worker) runDebugged(j *job, cell engine.Cell) engine.Result {
	switch run := j.debugged; {
	case run == nil:
		return w.repeatDebugged(j, cell)
	case run.failed != nil:
		defer run.End()
		close(run.opened)
		<-j.ctx.Done()
		return engine.Result{}
	case run.program != nil:
		defer run.End()
		run.program.Watch(run.Debugger)
		failure := run.program.Run(run.Context(), os.Args, w.overrides())
		if failure == nil || errors.Is(context.Cause(j.ctx), errQuit) {
			return engine.Result{}
		}
		run.status = failure.Code
		if failure.Kind == rt.Exit {
			return engine.Result{}
		}
		return engine.Result{Err: failure}
	default:
		return w.runUnder(run.Debugger, j, cell)
	}
}

func (w *worker) runUnder(d *debugger.Debugger, j *job, cell engine.Cell) engine.Result {
	w.engine.Watch(d)
	defer w.engine.Watch(nil)
	defer d.End()
	return w.runCell(&job{Job: &wire.Job{Source: j.Source}, ctx: d.Context()}, cell)
}

// repeatDebugged replays a cell with what was run in its calls.
func (w *worker) repeatDebugged(j *job, cell engine.Cell) engine.Result {
	if j.Source != wire.FailureCell {
		d := debugger.New(j.ctx, w.engine.Inspector(), w.sources.all)
		d.Repeat(j.Recording.Interventions)
		result := w.runUnder(d, j, cell)
		result.Err = cmp.Or(d.Mismatch(), result.Err)
		return result
	}
	failed := w.debugging.lastFailure.Load()
	if failed == nil || failed.cell == noCell || failed.cell != j.Recording.Examined {
		return engine.Result{Err: errors.New("the failure that it looked into was not repeated")}
	}
	d := debugger.Examine(j.ctx, failed.inspector, w.sources.all, failed.failure)
	d.Repeat(j.Recording.Interventions)
	return engine.Result{Err: d.Mismatch()}
}

// ask runs Go in the chosen call.
func (w *worker) ask(j *job, run *debugRun, reply *wire.DebugReply) error {
	began := time.Now()
	defer func() { run.elapsed += time.Since(began) }()
	values, err := run.Ask(j.ctx, j.Debug.Go)
	if err != nil || len(values) == 0 {
		return err
	}
	reply.Values, err = render(j, run.Do, values)
	return err
}

// complete answers Tab, in the chosen call if there is one.
func (w *worker) complete(j *job) (start int, matches []string) {
	w.withScope(func(scope *check.Scope) { start, matches = assist.Complete(scope, j.Source, j.Offset) })
	return start, matches
}

// withScope calls f with the names that the user can use now.
func (w *worker) withScope(f func(*check.Scope)) {
	if run := w.debugging.run; run != nil {
		run.Assist(f)
	} else {
		f(w.engine.Scope())
	}
}

// mostParts is how many parts of a value a panel lists.
const mostParts = 200

// look lists variables or their parts, or draws one.
func (w *worker) look(j *job, reply *wire.DebugReply) (err error) {
	var parts []debugger.Part
	look, do, more := j.Debug.Look, w.engine.Do, 0
	if run := w.debugging.run; run != nil {
		parts, do = run.Variables(look.Globals), run.Do
	} else if w.hasGoroutines() { // reading a map beside a writer ends the process
		return errors.New("goroutines of earlier cells are still running")
	} else {
		parts = debugger.Globals(w.engine.Inspector())
	}
	for i, name := range look.Path {
		at := slices.IndexFunc(parts, func(p debugger.Part) bool { return p.Name == name })
		if at < 0 || !parts[at].Value.IsValid() {
			return fmt.Errorf("%s is not known here", name)
		}
		if look.Picture && i == len(look.Path)-1 {
			reply.Values, err = render(j, do, []any{parts[at].Value.Interface()})
			return err
		}
		parts, more = parts[at].Parts(mostParts)
	}
	for _, p := range parts {
		reply.Variables = append(reply.Variables, wire.Variable{Name: p.Name, Value: p.Text(), HasParts: p.HasParts()})
	}
	if more > 0 {
		reply.Variables = append(reply.Variables, wire.Variable{Name: "...", Value: fmt.Sprint(more, " more")})
	}
	return nil
}

func (w *worker) hasGoroutines() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return len(w.running) > 0
}
