// Package repl is the prompt: a session attached to the standard streams. On a
// terminal it edits lines with liner. With piped input it takes the same inputs,
// without banner, prompts or colour.
package repl

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/term"

	"puzzlelab/cmd/puzzlelab/internal/session"
	"puzzlelab/cmd/puzzlelab/internal/session/store"
	"puzzlelab/stdlib/display"
)

// ErrLeft reports that the user ended a Pause with Ctrl-D or :quit.
var ErrLeft = errors.New("left")

// errAbandoned reports that the user gave an input up with Ctrl-C.
var errAbandoned = errors.New("abandoned")

// noticeable is how long a cell runs before its time is shown.
const noticeable = time.Second

// Options configure a prompt.
type Options struct {
	Session  session.Options
	Commands func(*Prompt) []session.Command // further :commands, which may drive the prompt
	Journal  bool                            // journal the cells, for Resume
}

// A console is where inputs come from: a line editor, or a plain stream.
type console interface {
	// readCell returns the next input, however many lines it takes.
	readCell(prompt string) (string, error)
	// readLine returns a line for a cell that reads os.Stdin.
	readLine(ctx context.Context) (string, error)
	// interrupt acts on Ctrl-C, and reports whether the terminal has echoed it.
	interrupt() (echoed bool)
	// handOver gives the terminal to another program until the result is called.
	handOver() (takeBack func())
	close()
}

// A Prompt is a session attached to the standard streams.
type Prompt struct {
	session     *session.Session
	console     console
	screen      *screen
	history     *store.History // nil if inputs are not kept
	interactive bool
	quit        bool
	input       func(context.Context) (string, error) // if set, cells read this and not the console
	resumable   atomic.Bool                           // the journal holds every cell
	signals     chan os.Signal
	warnOnce    sync.Once
	closeOnce   sync.Once
	dying       sync.Mutex // held for good once a signal is ending the process
}

// Open starts a session and takes over the standard streams until Close.
func Open(o Options) *Prompt {
	p := &Prompt{interactive: term.IsTerminal(int(os.Stdin.Fd())), signals: make(chan os.Signal, 4)}
	signal.Notify(p.signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	notifySuspend(p.signals)
	p.screen = newScreen(p.interactive)
	dir, err := store.Dir()
	if err != nil && (o.Journal || p.interactive) {
		p.cannotSave(err)
	}
	if o.Journal {
		o.Session.JournalDir, o.Session.CannotSave, o.Session.Piped = dir, p.cannotJournal, !p.interactive
		p.resumable.Store(dir != "")
	}
	o.Session.Background, o.Session.Eager = p.screen.background, p.interactive
	o.Session.Commands = append([]session.Command{p.editCommand()}, o.Session.Commands...)
	if o.Commands != nil {
		o.Session.Commands = append(o.Session.Commands, o.Commands(p)...)
	}
	p.session = session.Start(o.Session)

	p.console = newStream(os.Stdin, p.screen, p.interactive)
	if p.interactive {
		history := p.loadHistory(dir)
		if e, err := newEditor(p.session, p.screen, history, p.signalKey); err == nil {
			p.console = e
		}
	}
	go p.watchSignals()
	return p
}

func (p *Prompt) loadHistory(dir string) []string {
	if dir == "" {
		return nil
	}
	history := &store.History{Dir: dir}
	inputs, err := history.Read()
	if err != nil {
		p.cannotSave(err)
	} else {
		p.history = history
	}
	return inputs
}

func (p *Prompt) cannotSave(err error) {
	p.warnOnce.Do(func() {
		p.screen.remark("cannot save the history or the session for --resume: " + display.Inert(err.Error()))
	})
}

func (p *Prompt) cannotJournal(err error) {
	p.resumable.Store(false)
	p.cannotSave(err)
}

func (p *Prompt) watchSignals() {
	for sig := range p.signals {
		switch sig {
		case os.Interrupt:
			if p.console.interrupt() {
				p.screen.interrupted()
			}
			p.session.Interrupt()
		case suspendSignal:
			p.suspend(false)
		default:
			p.exitOn(sig)
		}
	}
}

const howToResume = "puzzlelab --resume brings the session back"

func (p *Prompt) exitOn(sig os.Signal) {
	p.dying.Lock()
	p.Close()
	if p.resumable.Load() && (sig == syscall.SIGQUIT || sig == syscall.SIGTERM && p.interactive) {
		fmt.Fprintf(os.Stderr, "\n%v; %s\n", sig, howToResume)
	}
	number, _ := sig.(syscall.Signal)
	os.Exit(128 + int(number))
}

// signalKey acts on the keys that would be signals if no line were being edited,
// and reports whether this is one.
func (p *Prompt) signalKey(key string) bool {
	switch {
	case key == ctrlZ:
		p.suspend(true)
	case key == ctrlBackslash && p.resumable.Load():
		p.remarkAboveInput(`Ctrl-\ quits only while a cell runs. Ctrl-D leaves, and ` + howToResume)
	default:
		return false
	}
	return true
}

func (p *Prompt) remarkAboveInput(text string) {
	p.screen.background(session.Event{Kind: session.Stderr, Text: text + "\n"})
}

// Close ends the session and restores the terminal.
func (p *Prompt) Close() {
	p.closeOnce.Do(func() {
		p.screen.close()
		p.session.Close()
		p.console.close()
		signal.Stop(p.signals)
	})
}

// Interactive reports whether a user is typing the inputs.
func (p *Prompt) Interactive() bool { return p.interactive }

// Quitting reports whether the user has typed :quit.
func (p *Prompt) Quitting() bool { return p.quit }

// Display returns what standard output can show.
func (p *Prompt) Display() display.Options { return p.screen.terminal.Options() }

// Write writes to standard output, in order with the cells' own.
func (p *Prompt) Write(b []byte) (int, error) {
	p.screen.show(session.Event{Kind: session.Stdout, Text: string(b)})
	return len(b), nil
}

// Failed reports whether any cell has failed.
func (p *Prompt) Failed() bool { return p.screen.failed.Load() }

func (p *Prompt) client() session.Client {
	if p.input != nil {
		return session.Client{Emit: p.screen.show, Input: p.input, Display: p.Display()}
	}
	return session.Client{Emit: p.screen.show, Input: p.console.readLine, Typed: p.interactive, Display: p.Display()}
}

// Resume brings back an earlier session, as [session.Session.Resume] does.
func (p *Prompt) Resume(number int) error {
	return p.session.Resume(context.Background(), number, p.client())
}

// Run runs a cell and prints what comes of it. The up arrow then recalls it.
func (p *Prompt) Run(c session.Cell) session.Result {
	if e, ok := p.console.(*editor); ok && !c.Silent {
		e.remember(c.Source)
	}
	result := p.session.Run(context.Background(), c, p.client())
	p.dying.Lock() // a cell that a signal has cut off must not lead to another prompt
	defer p.dying.Unlock()
	if p.interactive && result.Elapsed > noticeable {
		p.screen.remark("took " + session.FormatDuration(result.Elapsed))
	}
	if p.interactive {
		p.screen.endLine()
	}
	p.quit = p.quit || result.Quit
	return result
}

// Loop runs inputs until they end or the user quits.
func (p *Prompt) Loop() {
	defer p.session.InputEnded()
	for !p.quit {
		if err := p.stepOrRepeat(); err != nil {
			return
		}
	}
}

// Pause runs whatever the user types, and returns at a bare Enter. The end of
// piped input counts as Enter from then on.
func (p *Prompt) Pause() error {
	for !p.quit {
		blank, err := p.step(!p.interactive) // the lesson's next step may be for the debugger
		if blank || err != nil && !p.interactive {
			return nil
		} else if err != nil {
			break
		}
	}
	return ErrLeft
}

// step reads and runs one input. The end of the input ends a stopped cell, unless keepStop is set.
func (p *Prompt) step(keepStop bool) (blank bool, err error) {
	text, err := p.console.readCell(p.promptText())
	switch {
	case errors.Is(err, errAbandoned):
		return false, nil
	case errors.Is(err, io.EOF) && p.session.Stopped() && !keepStop:
		p.leaveDebugger()
		return false, nil
	case err != nil && !errors.Is(err, io.EOF):
		p.screen.show(session.Event{Kind: session.Failed, Err: &session.Error{Text: err.Error()}})
		return false, err
	case err != nil:
		return false, err
	case strings.TrimSpace(text) == "":
		return true, nil
	}
	p.enter(text)
	return false, nil
}

// enter runs an input as the user's own, which the history keeps.
func (p *Prompt) enter(text string) {
	if p.history != nil {
		if err := p.history.Add(text); err != nil {
			p.cannotSave(err)
		}
	}
	p.Run(session.Cell{Source: text, Unlisted: p.session.Stopped()})
}
