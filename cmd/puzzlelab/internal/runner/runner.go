// Package runner runs files from top to bottom: the cells of a notebook once,
// or any file again whenever it is saved.
package runner

import (
	"context"
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"puzzlelab/cmd/puzzlelab/internal/notebook"
	"puzzlelab/cmd/puzzlelab/internal/session"
	"puzzlelab/stdlib/display"
)

// Options say how to run a notebook.
type Options struct {
	Session   session.Options
	KeepGoing bool // go on after a cell has failed
	Record    bool // store each cell's outputs, with pictures, in the notebook

	Stdin          *os.File // may be nil
	Stdout, Stderr io.Writer
	// Interrupts each end the running cell. With KeepGoing it takes two in
	// quick succession to end the run.
	Interrupts <-chan os.Signal
}

// Notebook runs the code cells of n in a new session, and reports whether all
// of them succeeded.
func Notebook(n *notebook.Notebook, o Options) (ok bool) {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	out := &output{stderr: o.Stderr, terminal: display.NewTerminal(o.Stdin, o.Stdout), broken: stop}
	client := session.Client{Emit: out.emit, Display: out.terminal.Options()}
	if o.Record {
		n.ClearOutputs()
		// What is saved must not depend on the terminal, nor wait for keys.
		out.terminal = display.NewTerminal(nil, o.Stdout)
		client.Display = display.Options{Rich: true}
	}
	if o.Stdin != nil {
		client.Input = (&input{from: o.Stdin}).next
	}
	o.Session.Background = out.emit
	s := session.Start(o.Session)
	defer s.Close()
	ended := make(chan struct{})
	defer close(ended)
	go forwardInterrupts(ctx, stop, ended, s, o)

	ok = true
	for i, c := range n.Code() {
		if c.HasTag(notebook.TagSkip) {
			continue
		}
		if ctx.Err() != nil { // interrupted between two cells
			return false
		}
		if o.Record {
			out.record(c, i+1)
		}
		result := s.Run(ctx, session.Cell{Source: c.Source, Name: c.File, Line: c.Line, ForGonb: c.ForGonb}, client)
		ok = ok && ctx.Err() == nil && (result.Err == nil || c.HasTag(notebook.TagMayFail))
		if result.Quit || ctx.Err() != nil || !ok && !o.KeepGoing {
			break
		}
	}
	return ok
}

func forwardInterrupts(ctx context.Context, stop func(), ended <-chan struct{}, s *session.Session, o Options) {
	var last time.Time
	for {
		select {
		case <-ended:
			return
		case <-o.Interrupts:
		}
		if ctx.Err() != nil {
			s.Close() // the run is over but for a library call
			return
		}
		if !o.KeepGoing || time.Since(last) < time.Second {
			stop()
		}
		last = time.Now()
		s.Interrupt()
	}
}

// An output shows events, and records them once it has been given a cell.
type output struct {
	mu       sync.Mutex // goroutines print between cells too
	terminal *display.Terminal
	stderr   io.Writer
	recorder *notebook.Recorder
	broken   func() // ends the run
	failed   bool
}

func (out *output) record(c *notebook.Cell, count int) {
	out.mu.Lock()
	defer out.mu.Unlock()
	if out.recorder == nil {
		out.recorder = new(notebook.Recorder)
	}
	out.recorder.Start(c, count)
}

func (out *output) emit(e session.Event) {
	out.mu.Lock()
	defer out.mu.Unlock()
	if err := out.show(e); err != nil && !out.failed {
		out.failed = true
		_, _ = fmt.Fprintln(out.stderr, err) // there is nowhere else to say it
		out.broken()
	}
	switch {
	case out.recorder == nil:
	case e.Kind == session.Display:
		out.recorder.Apply(e.Display)
	default:
		out.recorder.Add(OutputOf(e))
	}
}

func (out *output) show(e session.Event) (err error) {
	switch e.Kind {
	case session.Stdout:
		_, err = io.WriteString(out.terminal, e.Text)
	case session.Stderr:
		_, err = io.WriteString(out.stderr, e.Text)
	case session.Display, session.Value:
		err = out.terminal.Send(e.Display)
	case session.Failed:
		_, err = fmt.Fprintln(out.stderr, e.Err.Text)
	}
	return err
}

// OutputOf returns the output that an event adds to a notebook's cell.
func OutputOf(e session.Event) notebook.Output {
	switch e.Kind {
	case session.Stdout:
		return notebook.Output{Type: notebook.Stream, Name: "stdout", Text: e.Text}
	case session.Stderr:
		return notebook.Output{Type: notebook.Stream, Name: "stderr", Text: e.Text}
	case session.Value:
		return notebook.Output{Type: notebook.Result, Bundle: e.Display.Bundle}
	case session.Failed:
		return notebook.Output{Type: notebook.Error, Name: e.Err.Name, Message: e.Err.Message, Text: e.Err.Text}
	}
	return notebook.Output{Type: notebook.Display, Bundle: e.Display.Bundle}
}

// An input reads only when a cell asks, and keeps for the next cell a read
// that an interrupt abandoned.
type input struct {
	from    io.Reader
	pending chan chunk
}

type chunk struct {
	text string
	err  error
}

func (in *input) next(ctx context.Context) (string, error) {
	if in.pending == nil {
		done := make(chan chunk, 1)
		in.pending = done
		go func() {
			buf := make([]byte, 64<<10)
			n, err := io.ReadAtLeast(in.from, buf, 1)
			done <- chunk{string(buf[:n]), err}
		}()
	}
	select {
	case c := <-in.pending:
		in.pending = nil
		return c.text, c.err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}
