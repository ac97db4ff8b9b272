// Package engine runs programs and cells in this process.
package engine

import (
	"context"
	"errors"

	"puzzlelab/cmd/puzzlelab/internal/check"
	"puzzlelab/stdlib/rt"
)

var errPending = errors.New("the interpreter is not built yet")

// Options adjust an [Engine].
type Options struct {
	Overrides  map[string]any
	Background func(*rt.Failure)
}

// An Engine runs the cells of one session.
type Engine struct{ scope check.Scope }

// New returns an engine with nothing declared.
func New(Options) *Engine { return new(Engine) }

// A Cell is one input of a session.
type Cell = check.Cell

// A Result is what came of a cell.
type Result struct {
	Values []any
	Notes  []string
	Err    error
}

// Run checks a cell and runs it.
func (e *Engine) Run(ctx context.Context, c Cell) Result { return Result{Err: errPending} }

// Do calls f, which may call a script's methods, under the guards of a cell.
func (e *Engine) Do(ctx context.Context, f func()) error { return errPending }

// Check declares a cell's names and runs nothing.
func (e *Engine) Check(c Cell) error { return errPending }

// Scope returns what the cells have declared.
func (e *Engine) Scope() *check.Scope { return &e.scope }

// Value returns the value of a variable.
func (e *Engine) Value(name string) (any, bool) { return nil, false }

// Goroutines names the cells whose goroutines are still alive.
func (e *Engine) Goroutines() []string { return nil }
