package kernel

// A cell that runs under JupyterLab's debugger. The shell loop drives it, and does
// not reply to the cell before its end.

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"

	"github.com/google/go-dap"

	"puzzlelab/cmd/puzzlelab/internal/engine/debugger"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
	"puzzlelab/cmd/puzzlelab/internal/session"
	"puzzlelab/cmd/puzzlelab/internal/session/wire"
)

// JupyterLab finds the cell of a call by a path that it works out from the cell's
// text. No such file exists. Its panels show "Cell [3]" in place of such a path only
// if that has "ipykernel_" in it.
const (
	cellPrefix = "/cells/ipykernel_"
	cellSuffix = ".go"
	hashSeed   = 0xC70F6907
)

func cellPath(code string) string { return fmt.Sprint(cellPrefix, murmur2([]byte(code)), cellSuffix) }

// murmur2 is the 32-bit MurmurHash2, the only hash that JupyterLab takes.
func murmur2(data []byte) uint32 {
	const multiplier = 0x5BD1E995
	hash := hashSeed ^ uint32(len(data))
	for ; len(data) >= 4; data = data[4:] {
		word := binary.LittleEndian.Uint32(data) * multiplier
		hash = hash*multiplier ^ (word^word>>24)*multiplier
	}
	if len(data) > 0 {
		var last [4]byte
		copy(last[:], data)
		hash = (hash ^ binary.LittleEndian.Uint32(last[:])) * multiplier
	}
	hash = (hash ^ hash>>13) * multiplier
	return hash ^ hash>>15
}

// A debugRun is the state of the cell. The adapter's mu guards it.
type debugRun struct {
	*session.Debugging
	client  session.Client
	ctx     context.Context // ends when the kernel is interrupted
	motions chan string

	calls  []rt.Site // nil unless it is stopped
	motion string    // the one under way
	halt   func()    // ends that
	paused bool      // the user has asked for a stop
}

// register notes a cell that is about to run. It returns what drives the cell, or
// nil if the debugger is off.
func (a *adapter) register(r *request, name, code string) session.Driver {
	path := a.dump(code)
	a.mu.Lock()
	defer a.mu.Unlock()
	a.paths[name] = path
	if !a.started {
		return nil
	}
	return func(ctx context.Context, d *session.Debugging, c session.Client) session.Result {
		result := a.drive(ctx, r, d, c)
		a.mu.Lock()
		examine := a.onPanic && result.Err != nil && result.Err.Name == wire.Panic
		a.mu.Unlock()
		if examine {
			a.drive(ctx, r, a.k.session.Examine(c), c)
		}
		return result
	}
}

// drive takes a cell from stop to stop.
func (a *adapter) drive(ctx context.Context, r *request, d *session.Debugging, c session.Client) session.Result {
	run := &debugRun{Debugging: d, client: c, ctx: ctx, motions: make(chan string, 1)}
	defer func() {
		a.mu.Lock()
		defer a.mu.Unlock()
		a.run = nil
	}()
	for motion := "continue"; ; {
		moving, halt := context.WithCancel(ctx)
		a.mu.Lock()
		a.run, run.calls, run.motion, run.halt = run, nil, motion, halt
		order := wire.DebugOrder{Command: motion, Breakpoints: a.lines(), Call: new(0), Quiet: true}
		a.mu.Unlock()
		reply, result := d.Do(moving, order, c)
		halt()
		switch {
		case reply.Ended:
			return result
		case ctx.Err() != nil:
			motion = wire.Abort
		case !a.stop(run, reply):
			motion = "continue"
		default:
			a.k.out.flush()
			a.event(r, "stopped", dap.StoppedEventBody{Reason: string(reply.Reason), ThreadId: theThread, AllThreadsStopped: true})
			select {
			case motion = <-run.motions:
			case <-ctx.Done():
				motion = wire.Abort
				a.event(r, "continued", dap.ContinuedEventBody{ThreadId: theThread, AllThreadsContinued: true})
			}
			if reply.Reason == debugger.Failed { // such calls cannot go on
				motion = "quit"
			}
		}
	}
}

// stop notes a stop, and reports whether it is one to show. A cell that has only
// halted to take in new breakpoints goes on.
func (a *adapter) stop(run *debugRun, reply wire.DebugReply) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	if !a.started || reply.Reason == debugger.Paused && !run.paused || len(reply.Calls) == 0 {
		return false
	}
	run.calls, run.paused = reply.Calls, false
	for _, site := range reply.Calls {
		a.paths[site.File] = cmp.Or(a.paths[site.File], site.File)
	}
	return true
}

// pause halts the running cell: for the user, or else to give it new breakpoints.
func (a *adapter) pause(forUser bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if run := a.run; run != nil && run.calls == nil && (forUser || run.motion == "continue") {
		run.paused = run.paused || forUser
		run.halt()
	}
}

var errNotStopped = errors.New("no cell is stopped")

// stopped returns the cell that is stopped, or nil.
func (a *adapter) stopped() *debugRun {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.run == nil || a.run.calls == nil {
		return nil
	}
	return a.run
}

func (a *adapter) resume(r *request, motion string) error {
	run := a.stopped()
	if run == nil {
		return errNotStopped
	}
	a.mu.Lock()
	run.calls = nil
	a.mu.Unlock()
	a.event(r, "continued", dap.ContinuedEventBody{ThreadId: theThread, AllThreadsContinued: true})
	run.motions <- motion
	return nil
}

// A frame's id is 1 more than the number of its call, since 0 would mean none.
func (a *adapter) stackTrace() dap.StackTraceResponseBody {
	a.mu.Lock()
	defer a.mu.Unlock()
	frames := []dap.StackFrame{}
	if a.run != nil {
		for i, site := range a.run.calls {
			name := cmp.Or(strings.TrimPrefix(site.Func, "main."), "cell "+site.File)
			frames = append(frames, dap.StackFrame{Id: i + 1, Name: name, Line: site.Line, Column: 1, Source: &dap.Source{Name: site.File, Path: a.paths[site.File]}})
		}
	}
	return dap.StackTraceResponseBody{StackFrames: frames, TotalFrames: len(frames)}
}
