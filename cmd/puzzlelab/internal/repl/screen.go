package repl

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/term"

	"puzzlelab/cmd/puzzlelab/internal/session"
	"puzzlelab/stdlib/display"
)

// The escape sequences of the prompt's own text.
const (
	red       = "\x1b[31m"
	faint     = "\x1b[2m"
	plain     = "\x1b[0m"
	eraseLine = "\r\x1b[K"
)

// A screen writes events to stdout and stderr. It remembers whether the cursor
// is in the middle of a line, so that nothing is glued to a cell's last words
// or wiped out by the next prompt.
type screen struct {
	terminal *display.Terminal
	shared   bool // stdout and stderr lead to the same place
	color    bool // on stderr
	typing   bool // the terminal echoes a user's keys
	failed   atomic.Bool
	closed   atomic.Bool
	caret    atomic.Bool // the terminal has echoed ^C

	mu       sync.Mutex
	openOut  bool // the last line of stdout has no newline yet
	openErr  bool
	lost     bool          // a write has failed
	redraw   func()        // set while a line is being edited
	keyboard func() func() // lends the keys to an animation
}

func newScreen(interactive bool) *screen {
	var keys *os.File
	if interactive {
		keys = os.Stdin
	}
	s := &screen{terminal: display.NewTerminal(keys, os.Stdout)}
	out, err1 := os.Stdout.Stat()
	errs, err2 := os.Stderr.Stat()
	s.shared = err1 == nil && err2 == nil && os.SameFile(out, errs)
	s.typing = interactive && term.IsTerminal(int(os.Stderr.Fd()))
	s.color = interactive && display.NewTerminal(nil, os.Stderr).Options().Color
	return s
}

// close silences the screen, so that a session that is cut off says no more.
func (s *screen) close() { s.closed.Store(true) }

func (s *screen) interrupted() { s.caret.Store(s.typing) }

func (s *screen) show(e session.Event) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.write(e)
}

// background shows an event that comes between cells, above the line being edited.
func (s *screen) background(e session.Event) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.redraw == nil {
		s.write(e)
		return
	}
	s.put(os.Stdout, eraseLine)
	e.Display.Bundle.Frames = nil // the keys belong to the editor
	s.write(e)
	s.finishLines()
	s.redraw()
}

func (s *screen) write(e session.Event) {
	if e.Err != nil {
		s.failed.Store(true)
	}
	switch {
	case s.closed.Load():
	case e.Err != nil:
		first, rest, _ := strings.Cut(e.Err.Text+"\n", "\n")
		s.ownLine(red, first)
		s.stderr(rest)
	case e.Kind == session.Stdout:
		s.stdout(e.Text)
	case e.Kind == session.Stderr:
		if e.OwnLine {
			s.finishLines()
		}
		s.stderr(e.Text)
	default:
		if s.openOut {
			s.stdout("\n")
		}
		if e.Display.Bundle.Frames != nil && s.keyboard != nil {
			defer s.keyboard()()
		}
		s.check(s.terminal.Send(e.Display))
	}
}

func (s *screen) put(w io.Writer, text string) {
	_, err := io.WriteString(w, text)
	s.check(err)
}

// check counts lost output as a failure. A broken pipe ends the process instead.
func (s *screen) check(err error) {
	if err != nil && !s.lost {
		s.lost = true
		s.failed.Store(true)
		fmt.Fprintln(os.Stderr, "output is being lost:", err)
	}
}

func (s *screen) stdout(text string) {
	if text != "" {
		s.put(s.terminal, text)
		s.openOut = !strings.HasSuffix(text, "\n")
		s.openErr = s.openErr && !s.shared
	}
}

func (s *screen) stderr(text string) {
	if s.shared {
		s.stdout(text) // so the terminal knows what stands below a picture
	} else if text != "" {
		s.put(os.Stderr, text)
		s.openErr = !strings.HasSuffix(text, "\n")
	}
}

// ownLine writes a line of ours to stderr.
func (s *screen) ownLine(color, text string) {
	s.finishLines()
	if s.color {
		text = color + text + plain
	}
	s.stderr(text + "\n")
}

// remark tells the user something in passing.
func (s *screen) remark(text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.ownLine(faint, text)
}

// prompt writes a prompt where there is no line editor.
func (s *screen) prompt(text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stderr(text)
}

// echo shows typing that the terminal has not echoed itself.
func (s *screen) echo(text string) { s.prompt(text) }

// echoed notes that the user's Enter has started a new line.
func (s *screen) echoed() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.openErr, s.openOut = false, s.openOut && !s.shared
}

// endLine moves to the start of a line.
func (s *screen) endLine() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.finishLines()
}

func (s *screen) finishLines() {
	if s.caret.Swap(false) || s.openErr || s.openOut && s.shared {
		s.stderr("\n")
	}
}

// editing says how to redraw the line being edited; nil when none is.
func (s *screen) editing(redraw func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.redraw = redraw
	if redraw != nil {
		s.finishLines()
	}
}
