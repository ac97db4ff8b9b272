package session

// Giving the worker a job, and passing its reports on to the client.

import (
	"context"
	"errors"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/session/wire"
)

// exchangeHooks are what running a cell adds to asking a question.
type exchangeHooks struct {
	begin  func()
	report func(wire.Report)
	input  func(context.Context) (string, error)
	crash  func() (culprit string)
}

// exchange has a job done by a worker that holds the session's state. If the
// job kills it, exchange tells c, restores the state and returns the failure.
func (s *Session) exchange(ctx context.Context, job *wire.Job, c Client, h exchangeHooks) (*wire.Done, *Error) {
	for retried := false; ; retried = true {
		w := s.current()
		if !w.alive() {
			s.reportDeath(w, c)
			w = s.restore(ctx, c)
		}
		if h.begin != nil {
			h.begin()
		}
		done, started := s.do(ctx, w, job, c, h)
		if done != nil {
			return done, nil
		}
		culprit := ""
		if h.crash != nil {
			culprit = h.crash()
		}
		if !started && !retried {
			continue // the worker died before it began this job
		}
		wasShutDown := w.deathReported.Swap(true)
		failure := fail(c, s.crashError(w, culprit))
		if started && !wasShutDown {
			s.restore(ctx, c)
		}
		return nil, failure
	}
}

// do has one worker do a job, and passes its reports on. While the job waits for
// library calls that have outlived it, an interrupt ends the worker.
func (s *Session) do(ctx context.Context, w *process, job *wire.Job, c Client, h exchangeHooks) (done *wire.Done, started bool) {
	disarm := func() {}
	defer func() { disarm() }()
	return w.do(ctx, job, h.input, func(r wire.Report) {
		if h.report != nil {
			h.report(r)
		}
		switch {
		case r.Unfinished == nil:
			s.forward(r, c)
		case ctx.Err() != nil && !errors.Is(context.Cause(ctx), context.Canceled):
			w.killToStop(r.Unfinished) // a time limit has no second interrupt to give
		default:
			disarm = s.onInterrupt(func() { w.killToStop(r.Unfinished) })
			c.note("still running: %s\n    The cell has stopped, but a library call cannot. Wait for it, or interrupt again\n"+
				"    to end the interpreter; the session is then restored by replay.", strings.Join(r.Unfinished.Calls, ", "))
		}
	})
}

// crashError describes a worker's death, with the cells that were active.
func (s *Session) crashError(w *process, culprit string) *Error {
	e := &Error{Name: wire.Crash, Message: "the interpreter " + w.cause}
	e.Text = e.Message
	if culprit != "" {
		e.Text += "\n    while running " + culprit
	}
	for _, r := range s.log.records() {
		if r.Running && !r.Told {
			e.Text += "\n    with goroutines from " + r.headline()
		}
	}
	return e
}

// forward acts on a report that may come during a job or between jobs.
func (s *Session) forward(r wire.Report, c Client) {
	switch {
	case r.Stdout != nil:
		c.emit(Event{Kind: Stdout, Text: string(r.Stdout)})
	case r.Stderr != nil:
		c.emit(Event{Kind: Stderr, Text: string(r.Stderr)})
	case r.Note != "":
		c.note("%s", r.Note)
	case r.Display != nil:
		c.emit(Event{Kind: Display, Display: *r.Display})
	case r.Value != nil:
		e := Event{Kind: Value}
		e.Display.Bundle = *r.Value
		c.emit(e)
	case r.Background != nil:
		c.emit(Event{Kind: Stderr, Text: r.Background.Text + "\n", Err: errorOf(r.Background)})
	case r.Change != nil:
		s.log.update(r.Change.ID, func(rec *record) { rec.Changed = r.Change.Call })
	case r.Running != nil:
		s.log.setRunning(*r.Running)
	}
}
