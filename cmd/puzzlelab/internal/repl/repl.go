// Package repl is the prompt.
package repl

import (
	"errors"

	"puzzlelab/cmd/puzzlelab/internal/session"
	"puzzlelab/stdlib/display"
)

// ErrLeft reports that the user ended a Pause with Ctrl-D or :quit.
var ErrLeft = errors.New("left")

// Options configure a prompt.
type Options struct {
	Session  session.Options
	Commands func(*Prompt) []session.Command
}

// A Prompt is a session attached to the standard streams.
type Prompt struct{}

func Open(o Options) *Prompt                        { return &Prompt{} }
func (p *Prompt) Close()                            {}
func (p *Prompt) Interactive() bool                 { return false }
func (p *Prompt) Display() display.Options          { return display.Options{} }
func (p *Prompt) Write(b []byte) (int, error)       { return len(b), nil }
func (p *Prompt) Run(c session.Cell) session.Result { return session.Result{} }
func (p *Prompt) Pause() error                      { return nil }
func (p *Prompt) Loop()                             {}
func (p *Prompt) Failed() bool                      { return false }
