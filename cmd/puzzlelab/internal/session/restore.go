package session

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"puzzlelab/cmd/puzzlelab/internal/engine/load"
	"puzzlelab/cmd/puzzlelab/internal/engine/source"
	"puzzlelab/cmd/puzzlelab/internal/session/wire"
)

// slow is how long a replayed cell runs before an interrupt may skip it. Keys
// pressed to stop the cell that crashed must not cost the cells before it.
const slow = time.Second

// restore starts a new worker, replays the recorded cells in it, and tells c
// what could not be brought back.
func (s *Session) restore(ctx context.Context, c Client) *process {
	var took time.Duration
	for _, r := range s.log.records() {
		if r.whyNotRepeatable() == "" {
			took += r.Elapsed + r.Lingered
		}
	}
	if took > slow {
		c.note("replaying your cells, which took %s; an interrupt skips a slow one", FormatDuration(took))
	}
	if ctx.Err() != nil {
		ctx = context.WithoutCancel(ctx) // that interrupt has been dealt with
	}
	for {
		w := s.replaceWorker()
		p := replay{session: s, worker: w, fingerprints: map[int]map[string]string{}}
		if p.all(ctx) {
			p.report(c)
			return w
		}
		if !p.culprit {
			s.reportDeath(w, c)
			return w
		}
	}
}

const wasInterrupted = "it was interrupted, so only the statements that had finished are repeated"

// whyNotRepeatable says why a cell cannot be run again as it stands, if that is so.
func (r *record) whyNotRepeatable() string {
	switch {
	case !r.Ended:
		return "it had not finished"
	case r.Changed != "":
		return "it changed files (" + r.Changed + "), so it is not repeated unless you run it"
	case r.Lost != "":
		return r.Lost
	case r.Running:
		return "its goroutines were still running"
	case r.Recording.Partial && len(r.Recording.Interventions) > 0:
		return "what was run while it was stopped cannot be repeated"
	case r.Recording.Partial:
		return "it took more input than is recorded"
	case r.Failure == wire.Interrupt:
		return wasInterrupted
	}
	return ""
}

// repeatedUpTo returns the offset before which a replay runs the cell's
// statements to their ends.
func (r *record) repeatedUpTo() int {
	switch {
	case !r.Ended || r.Lost != "" || r.Changed != "" || r.Running || r.Recording.Partial:
		return 0
	case r.Failure != "":
		return r.finished()
	}
	return len(r.Source)
}

// repeatable returns the code to replay for a cell, and the variables that this
// leaves out.
func (r *record) repeatable() (code string, lost []string) {
	switch {
	case r.whyNotRepeatable() == "":
		return r.Source, nil
	case !r.Ended || r.Lost != "":
		return "", source.Declared(r.Source)
	}
	code, lost = source.Salvage(r.Source, r.repeatedUpTo())
	// An older journal does not say how much of the interrupted line had finished.
	if r.whyNotRepeatable() == wasInterrupted && r.FailedLine == 0 {
		lost = nil // they were never set
	}
	return code, lost
}

// A replay is one attempt to rebuild the state in one worker.
type replay struct {
	session      *Session
	worker       *process
	restored     int
	warnings     []string
	skipped      []int                     // IDs of the cells that the warnings name as skipped
	running      []int                     // IDs of the replayed cells whose goroutines are alive
	awaited      []int                     // those of them that have had their time
	packages     []*load.Saved             // those recorded with cells that were skipped, for the next that is not
	fingerprints map[int]map[string]string // by the ID of the cell
	culprit      bool                      // the worker died of a cell, which the next attempt leaves out
}

// all replays every cell, and reports whether the worker survived.
func (p *replay) all(ctx context.Context) bool {
	for _, r := range p.session.log.records() {
		if !p.await(ctx, r.ID) || !p.one(ctx, r) {
			return false
		}
	}
	return p.await(ctx, math.MaxInt) && p.listDifferences(ctx)
}

// await lets the goroutines finish that had finished before the cell with the
// given ID began. Their work is part of the state, and their output is old.
func (p *replay) await(ctx context.Context, next int) (alive bool) {
	for _, id := range p.running {
		r := p.session.log.get(id)
		if r.Until >= next || slices.Contains(p.awaited, id) {
			continue
		}
		p.awaited = append(p.awaited, id)
		if r.Failure == wire.Interrupt {
			// The interrupt stopped them with their cell, so they get no longer than that took.
			limit, cancel := context.WithTimeout(context.WithoutCancel(ctx), min(r.Elapsed, slow))
			done, started := p.worker.do(limit, &wire.Job{Op: wire.Await, ID: id}, nil, p.note)
			cancel()
			if done == nil {
				return p.died(r, started)
			}
			continue
		}
		done, started := p.run(ctx, &wire.Job{Op: wire.Await, ID: id}, r.Lingered, new(digest))
		if done == nil {
			return p.died(r, started)
		}
		if done.Failure != nil {
			p.warn("warning:", r, "its goroutines were stopped: "+done.Failure.Message)
		}
	}
	return true
}

// died blames a cell for the worker's death, unless it cannot be the cause.
func (p *replay) died(r record, started bool) (alive bool) {
	p.culprit = started && !p.worker.deathReported.Load() && r.Lost == ""
	if p.culprit {
		p.session.log.update(r.ID, func(r *record) { r.Lost, r.Told = "on replay the interpreter "+p.worker.cause, false })
	}
	return false
}

// one replays what it can of a cell.
func (p *replay) one(ctx context.Context, r record) (alive bool) {
	code, lost := r.repeatable()
	whole := r.whyNotRepeatable() == ""
	c := wire.Comparison{Finished: r.repeatedUpTo(), Undeclared: code == ""}
	p.packages = append(p.packages, r.Recording.Packages...)
	if source.Scan(code).HasCode() {
		var output digest
		job := r.job(wire.Replay, code)
		job.Recording.Packages, p.packages = p.packages, nil
		done, started := p.run(ctx, job, r.Elapsed, &output)
		if done == nil {
			return p.died(r, started)
		}
		c.FilesDiffer = done.Recording.Files != r.Recording.Files
		switch {
		case done.Failure != nil && (!whole || done.Failure.Name != r.Failure):
			r.Lost, r.Told, lost = "on replay: "+done.Failure.Message, false, source.Declared(r.Source)
			p.session.log.put(r)
			c.Finished, c.Undeclared = 0, done.Failure.Name == wire.Compile
		case whole:
			p.restored++
			if r.Failure != "" && (done.Failure == nil || done.Finished != r.finished() && r.FailedLine == 0) {
				c.Finished, c.Skipped = 0, r.place()+" did not fail as it had"
			}
			c.OutputDiffers = output.sum() != r.Output
			if c.OutputDiffers {
				p.warn("warning:", r, "its output differs this time")
			}
			return p.compare(ctx, r, c)
		}
	}
	// A cell that an earlier replay skipped in the same way changes nothing now.
	if !r.Told || r.Lost != "" {
		c.Skipped = r.place() + " was skipped"
	} else {
		c.Undeclared = false
	}
	if !r.Told {
		why := r.whyNotRepeatable()
		if len(lost) > 0 {
			why += "; not restored: " + strings.Join(lost, ", ")
		}
		p.warn("skipped", r, why)
		p.skipped = append(p.skipped, r.ID)
	}
	return p.compare(ctx, r, c)
}

// run has a job done silently. One that takes far longer than it did, perhaps
// waiting for one that was skipped, is stopped.
func (p *replay) run(outer context.Context, job *wire.Job, before time.Duration, output *digest) (*wire.Done, bool) {
	ctx, cancel := context.WithCancelCause(context.WithoutCancel(outer))
	defer cancel(nil)
	overdue := time.AfterFunc(5*before+10*time.Second, func() { cancel(errors.New("it took far longer than before")) })
	defer overdue.Stop()
	start := time.Now()
	skip := func() {
		if time.Since(start) > slow {
			cancel(nil)
		}
	}
	defer p.session.onInterrupt(skip)()
	defer context.AfterFunc(outer, skip)()
	keepWorker := func() bool { return true }
	defer func() { keepWorker() }()
	return p.worker.do(ctx, job, nil, func(r wire.Report) {
		output.add(r)
		if r.Unfinished != nil {
			keepWorker = context.AfterFunc(ctx, func() { p.worker.killToStop(r.Unfinished) })
		}
		p.note(r)
	})
}

// note takes from a report all that a silent replay needs.
func (p *replay) note(r wire.Report) {
	if r.Running != nil {
		p.running = *r.Running
	}
}

func (p *replay) warn(label string, r record, why string) {
	p.warnings = append(p.warnings, fmt.Sprintf("%s %s\n    %s", label, r.headline(), why))
}

func (p *replay) report(c Client) {
	p.session.log.noteReplay(p.fingerprints)
	for _, id := range p.skipped {
		p.session.log.update(id, func(r *record) { r.Told = true })
	}
	c.note("restored the session by replaying %s", countCells(p.restored))
	for _, w := range p.warnings {
		c.note("%s", w)
	}
}

// FormatDuration writes a duration to about three digits.
func FormatDuration(d time.Duration) string {
	unit := time.Duration(1)
	for d/unit >= 1000 && unit < time.Second {
		unit *= 10
	}
	return d.Round(unit).String()
}
