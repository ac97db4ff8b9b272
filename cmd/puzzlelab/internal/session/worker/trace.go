package worker

import (
	"context"
	"errors"
	"go/types"
	"io"
	"reflect"

	"puzzlelab/cmd/puzzlelab/internal/engine"
	"puzzlelab/cmd/puzzlelab/internal/engine/check"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
	"puzzlelab/cmd/puzzlelab/internal/session/wire"
	"puzzlelab/cmd/puzzlelab/internal/tracing"
	"puzzlelab/stdlib/display"
	"puzzlelab/stdlib/lab"
)

// runWatched runs the cell of a :trace or a :profile. What it saw is shown after
// the cell's values, and also if the cell fails.
func (w *worker) runWatched(j *job, cell engine.Cell) engine.Result {
	var watcher rt.Watcher = tracing.NewProfile()
	source := w.source()
	if j.Watch == wire.Trace {
		recorder := tracing.NewRecorder(source, func(notice string) { w.out.send(wire.Report{Note: notice}) })
		w.out.copyTo(recorder)
		watcher = recorder
	}
	w.engine.Watch(watcher)
	result := w.engine.Run(j.ctx, cell)
	w.engine.Watch(nil)
	w.out.copyTo(nil)
	if _, refused := errors.AsType[check.Errors](result.Err); refused {
		return result
	}
	if result.Err == nil && len(result.Values) > 0 {
		result.Err = w.show(j, result.Values)
	}
	result.Values = nil
	switch watcher := watcher.(type) {
	case *tracing.Profile:
		w.out.send(wire.Report{Stdout: []byte(watcher.Report(source))})
	case *tracing.Recorder:
		run := watcher.Finish(result.Err)
		w.keepAsIt(cell, run)
		w.out.send(wire.Report{Display: &display.Event{Bundle: display.Render(run, j.Display)}})
	}
	return result
}

// source returns the lines of cells, and of the packages that they import.
func (w *worker) source() tracing.Source {
	files := tracing.FileSource(w.engine.Scope().FileText)
	return func(site rt.Site) (string, bool) {
		if text, ok := w.sources.line(site); ok {
			return text, true
		}
		return files(site)
	}
}

// keepAsIt puts a recording in the variable it, which a cell of our own declares.
func (w *worker) keepAsIt(cell engine.Cell, run lab.Recording) {
	cell.Source = "interface{}(nil)"
	if name, ok := w.engine.Scope().Lookup("lab").(*types.PkgName); ok && name.Imported().Path() == reflect.TypeFor[lab.Recording]().PkgPath() {
		cell.Source = "lab.Recording(nil)"
	}
	declared := w.engine.Run(context.Background(), cell)
	if it, ok := w.engine.Variable("it"); ok && declared.Err == nil {
		it.Set(reflect.ValueOf(run))
	}
}

// copyTo gives what is written from now on to a writer as well, or to none.
func (o *output) copyTo(w io.Writer) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.drain()
	o.copy = w
}
