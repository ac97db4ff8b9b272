package worker

import (
	"errors"

	"puzzlelab/cmd/puzzlelab/internal/engine/check"
	"puzzlelab/cmd/puzzlelab/internal/session/wire"
)

// mostRecordedSource is how many bytes of the user's packages one cell records.
// On replay, those that did not fit are read from their files.
const mostRecordedSource = 16 << 20

// recordPackages records the user's packages that have been read since the last
// cell that did, and lets traces quote them.
func (w *worker) recordPackages(cellErr error, r *wire.Recording) {
	if _, refused := errors.AsType[check.Errors](cellErr); refused {
		return // such a cell is never replayed
	}
	size := 0
	for _, saved := range w.engine.Scope().SavePackages() {
		for name, text := range saved.Files {
			w.sources.add(&wire.Job{Name: name, Line: 1, Source: text})
			size += len(text)
		}
		if size <= mostRecordedSource {
			r.Packages = append(r.Packages, saved)
		}
	}
}
