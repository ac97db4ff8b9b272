package worker

import (
	"context"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"time"

	"puzzlelab/cmd/puzzlelab/internal/engine"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
	"puzzlelab/cmd/puzzlelab/internal/session/wire"
	"puzzlelab/stdlib/display"
)

// run runs a cell, for the first time or as a replay.
func (w *worker) run(j *job) *wire.Done {
	if here, _ := os.Getwd(); j.Dir != "" && j.Dir != here {
		_ = os.Chdir(j.Dir) // if it has gone, the cell's own calls will say so
	}
	w.out.begin(j.Display)
	w.dropUnread(j)
	w.in.begin(j)
	w.randomness.begin(j)
	w.secrets.begin(&w.randomness)
	w.filesRead.take()
	w.sources.add(j.Job)
	w.engine.Scope().UseSaved(j.Op == wire.Replay, j.Recording.Packages)

	start := time.Now()
	result := w.runCell(j, engine.Cell{Name: j.Name, Line: j.Line, Source: j.Source, KeepIt: j.Silent})
	done := &wire.Done{Elapsed: time.Since(start), Finished: result.Finished}
	w.recordPackages(result.Err, &done.Recording)
	err := result.Err
	if err == nil && len(result.Values) > 0 {
		err = w.show(j, result.Values)
	}
	for _, note := range result.Notes {
		w.out.send(wire.Report{Note: display.Inert(note)})
	}
	// The cell may have passed a limit and got to its end before it was stopped.
	excess := w.out.overflow()
	if unnoticed := w.memory.settle(); unnoticed {
		excess = w.memory.err()
	}
	if err == nil && excess != nil {
		err = &rt.Failure{Kind: rt.Interrupt, Message: excess.Error()}
	}
	done.Failure = w.describe(err, j)
	w.noteFailure(j, err)
	w.in.end(&done.Recording)
	w.dropUnread(j)
	w.randomness.end(&done.Recording)
	done.Recording.Files = w.filesRead.take()
	w.out.begin(j.Display) // leftover goroutines get an allowance of their own
	w.trackGoroutines(j)
	done.Dir, _ = os.Getwd() // empty keeps the old one
	return done
}

// dropUnread keeps typed input from reaching another cell than it was typed for.
func (w *worker) dropUnread(j *job) {
	if !j.Typed {
		return
	}
	if unread := strings.TrimSpace(w.in.drop()); unread != "" {
		w.out.send(wire.Report{Note: fmt.Sprintf("unread input is dropped: %.60q", unread)})
	}
}

// show sends the values of a cell's final expression.
func (w *worker) show(j *job, values []any) error {
	bundles, err := render(j, w.engine.Do, values)
	if err != nil {
		return err
	}
	last := len(bundles) - 1
	for _, b := range bundles[:last] {
		w.out.send(wire.Report{Display: &display.Event{Bundle: b}})
	}
	w.out.send(wire.Report{Value: &bundles[last]})
	return nil
}

// render draws values, by way of do. Short ones share a line. An error stands alone,
// without the zero values that come with it.
func render(j *job, do func(context.Context, func()) error, values []any) ([]display.Bundle, error) {
	_, failed := values[len(values)-1].(error)
	rendered := make(chan []display.Bundle, 1)
	err := do(j.ctx, func() {
		var all []display.Bundle
		for i, v := range values {
			if failed && i < len(values)-1 && (v == nil || reflect.ValueOf(v).IsZero()) {
				continue
			}
			b := display.RenderContext(j.ctx, v, j.Display)
			if n := len(all) - 1; n >= 0 && !failed && isShort(all[n]) && isShort(b) {
				all[n].Text += ", " + b.Text
			} else {
				all = append(all, b.Parts()...)
			}
		}
		rendered <- all
	})
	if err != nil {
		return nil, err
	}
	return <-rendered, nil
}

func isShort(b display.Bundle) bool {
	return b.HTML == "" && b.Markdown == "" && b.PNG == nil && b.Frames == nil && !strings.Contains(b.Text, "\n")
}

// await waits until the goroutines of the cell with j's ID have ended.
func (w *worker) await(j *job) *wire.Done {
	for {
		w.trackGoroutines(nil)
		w.mu.Lock()
		running := w.running
		w.mu.Unlock()
		i := slices.IndexFunc(running, func(cell *job) bool { return cell.ID == j.ID })
		if i < 0 {
			return &wire.Done{}
		}
		select {
		case <-time.After(time.Millisecond):
		case <-j.ctx.Done():
			running[i].stop(context.Cause(j.ctx))
			return &wire.Done{Failure: w.describe(context.Cause(j.ctx), j)}
		}
	}
}

// trackGoroutines tells the session when the set of cells with live goroutines
// changes. A cell that has just ended is passed in, to join the set.
func (w *worker) trackGoroutines(ended *job) {
	w.tracking.Lock()
	defer w.tracking.Unlock()
	w.mu.Lock()
	before := w.running
	w.mu.Unlock()
	if ended == nil && len(before) == 0 {
		return
	}
	var now []*job
	ids := []int{}
	for _, j := range append(slices.Clip(before), ended) {
		if j != nil && w.engine.Running(engine.Cell{Name: j.Name, Line: j.Line}) {
			now, ids = append(now, j), append(ids, j.ID)
		}
	}
	if !slices.Equal(before, now) {
		w.mu.Lock()
		w.running = now
		w.mu.Unlock()
		w.out.send(wire.Report{Running: &ids})
	}
}
