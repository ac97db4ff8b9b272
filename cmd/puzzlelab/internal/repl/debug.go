package repl

import (
	"context"
	"fmt"
	"io"

	"puzzlelab/cmd/puzzlelab/internal/session"
	"puzzlelab/cmd/puzzlelab/internal/session/wire"
)

func (p *Prompt) promptText() string {
	if p.session.Stopped() {
		return "(debug) "
	}
	return fmt.Sprintf("[%d] ", p.session.Next())
}

// stepOrRepeat is step, but a bare Enter at a stop repeats the last :step or :next.
func (p *Prompt) stepOrRepeat() error {
	blank, err := p.step(false)
	if last := p.session.LastStep(); blank && p.interactive && last != "" {
		p.Run(session.Cell{Source: last, Unlisted: true, Silent: true})
	}
	return err
}

// leaveDebugger acts on the end of the input while code is stopped.
func (p *Prompt) leaveDebugger() {
	p.Run(session.Cell{Source: ":quit", Unlisted: true, Silent: true})
}

// Debug steps through a program, as [session.Session.DebugProgram] does, and returns
// its exit status. If input is nil, the program reads what the user types.
func (p *Prompt) Debug(path string, text []byte, input io.Reader) int {
	if input != nil {
		buffer := make([]byte, 64<<10)
		p.input = func(context.Context) (string, error) {
			n, err := input.Read(buffer)
			return string(buffer[:n]), err
		}
	}
	program := p.session.DebugProgram(context.Background(), path, text, p.client())
	p.stepWhileStopped()
	if program.Failed() {
		// If none of the calls is the user's, that is no further error.
		quiet := p.client()
		quiet.Emit = func(e session.Event) {
			if e.Err == nil {
				p.screen.show(e)
			}
		}
		p.session.Examine(quiet).Do(context.Background(), wire.DebugOrder{Command: "step"}, quiet)
		p.stepWhileStopped()
	}
	return program.Status()
}

func (p *Prompt) stepWhileStopped() {
	for p.session.Stopped() {
		if err := p.stepOrRepeat(); err != nil {
			return
		}
	}
}
