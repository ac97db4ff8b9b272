package worker

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
	"puzzlelab/cmd/puzzlelab/internal/session/wire"
	"puzzlelab/stdlib/display"
)

// quietWait is how long library calls may outlast their job before the user is told.
const quietWait = 200 * time.Millisecond

// awaitLibraryCalls returns when a job that was stopped can change nothing more.
// If that takes long, it tells the session, which may end the worker instead.
func (w *worker) awaitLibraryCalls(j *job, done *wire.Done) {
	start, told := time.Now(), false
	for {
		calls := w.engine.Unfinished(j.ctx)
		if len(calls) == 0 {
			return
		}
		if !told && time.Since(start) > quietWait {
			told = true
			w.out.send(wire.Report{Unfinished: &wire.Unfinished{Calls: describeCalls(calls), Done: *done}})
		}
		time.Sleep(min(time.Since(start)/4+100*time.Microsecond, 10*time.Millisecond))
	}
}

func describeCalls(calls []rt.LibraryCall) []string {
	var texts []string
	for _, call := range calls {
		name := cmp.Or(call.Name, "a library call")
		// Package native is the compiled part of the library's generic functions.
		if rest, ok := strings.CutPrefix(name, "native."); ok {
			name = "a library call"
			if strings.HasPrefix(rest, "Sort") {
				name = "slices." + rest
			}
		}
		if call.Site != nil {
			name += " at " + call.Site.String()
		}
		texts = append(texts, display.Inert(name))
	}
	slices.Sort(texts)
	return slices.Compact(texts)
}
