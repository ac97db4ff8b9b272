package worker

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"puzzlelab/cmd/puzzlelab/internal/engine/check"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
	"puzzlelab/cmd/puzzlelab/internal/session/wire"
	"puzzlelab/stdlib/display"
)

// describe words the error of a job for the user.
func (w *worker) describe(err error, j *job) *wire.Failure {
	if err == nil {
		return nil
	}
	if f, ok := errors.AsType[*rt.Failure](err); ok {
		return w.describeFailure(f, j)
	}
	message, _, _ := strings.Cut(display.Inert(err.Error()), "\n")
	if list, ok := errors.AsType[check.Errors](err); ok && j.isCell() {
		text := w.refusals.Explain(w.engine.Scope(), j.Name, j.Line, j.Source, list)
		return &wire.Failure{Name: wire.Compile, Message: message, Text: strings.TrimRight(text, "\n")}
	}
	return &wire.Failure{Name: wire.Other, Message: message, Text: display.Inert(err.Error())}
}

// describeFailure words a failure at run time, which came from the job j or,
// if that is nil, from a leftover goroutine.
func (w *worker) describeFailure(f *rt.Failure, j *job) *wire.Failure {
	message, _, _ := strings.Cut(display.Inert(f.Message), "\n")
	d := &wire.Failure{Name: failureName(f.Kind), Message: message, Text: display.Inert(w.sources.quote(f))}
	if j != nil && j.isCell() && len(f.Trace) == 0 {
		d.Text += display.Inert("\n    in " + j.Name)
	}
	return d
}

// quotedLines is how many lines of a trace get their source shown.
const quotedLines = 4

// A sources holds the text of every cell, for traces to quote.
type sources struct {
	mu    sync.Mutex
	cells []*wire.Job
}

func (s *sources) add(j *wire.Job) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.cells = append(s.cells, &wire.Job{Name: j.Name, Line: j.Line, Source: j.Source})
}

// quote returns a failure's text with the source under its innermost calls.
func (s *sources) quote(f *rt.Failure) string {
	var sites []rt.Site
	for _, site := range f.Trace {
		if len(sites) < quotedLines && !slices.Contains(sites, site) {
			sites = append(sites, site)
		}
	}
	var b strings.Builder
	b.WriteString(f.Message)
	for line := range strings.SplitSeq(strings.TrimPrefix(f.Error(), f.Message), "\n") {
		if line == "" {
			continue
		}
		b.WriteString("\n" + line)
		if len(sites) > 0 && strings.HasPrefix(strings.TrimSpace(line)+" ", "at "+sites[0].String()+" ") {
			if text, ok := s.line(sites[0]); ok {
				fmt.Fprintf(&b, "\n        %.200s", strings.TrimSpace(text))
			}
			sites = sites[1:]
		}
	}
	return b.String()
}

// line returns the source at a site, from the newest cell that covers it.
func (s *sources) line(site rt.Site) (string, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, cell := range slices.Backward(s.cells) {
		if text, ok := lineOf(cell, site); ok {
			return text, true
		}
	}
	return "", false
}

func lineOf(cell *wire.Job, site rt.Site) (string, bool) {
	if cell.Name != site.File || site.Line < cell.Line {
		return "", false
	}
	if lines := strings.Split(cell.Source, "\n"); site.Line-cell.Line < len(lines) {
		return lines[site.Line-cell.Line], true
	}
	return "", false
}

func failureName(k rt.Kind) string {
	switch k {
	case rt.Panic, rt.Fatal:
		return wire.Panic
	case rt.Exit:
		return wire.Exit
	case rt.Interrupt:
		return wire.Interrupt
	case rt.Overflow:
		return wire.Overflow
	case rt.Deadlock:
		return wire.Deadlock
	}
	return wire.Internal
}
