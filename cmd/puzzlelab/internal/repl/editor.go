package repl

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/mattn/go-runewidth"
	"github.com/peterh/liner"
	"golang.org/x/term"

	"puzzlelab/cmd/puzzlelab/internal/session"
)

// linerMargin is the room that liner needs beside the prompt. With less it
// reads lines in a way of its own, which a keyboard does not feed.
const linerMargin = 10

// An editor is the console on a capable terminal. liner edits one line at a
// time; the editor builds inputs of several lines from them.
type editor struct {
	session *session.Session
	screen  *screen
	line    *liner.State
	keys    *keyboard

	draft  draft
	prompt string // of the line being edited
}

// newEditor fails if standard output is not a terminal that liner can draw on.
func newEditor(s *session.Session, screen *screen, history []string, ownKey func(string) bool) (*editor, error) {
	if !term.IsTerminal(int(os.Stdout.Fd())) || !liner.TerminalSupported() || os.Getenv("TERM") == "dumb" {
		return nil, liner.ErrNotTerminalOutput
	}
	e := &editor{session: s, screen: screen}
	var err error
	e.keys, e.line, err = openKeyboard(screen, ownKey)
	if err != nil {
		return nil, err
	}
	screen.keyboard = e.handOver
	e.line.SetCtrlCAborts(true)
	e.line.SetMultiLineMode(true)
	e.line.SetBeep(false)
	e.line.SetWordCompleter(e.complete)
	for _, text := range history {
		e.remember(text)
	}
	return e, nil
}

func (e *editor) remember(text string) { e.line.AppendHistory(flatten(text)) }
func (e *editor) interrupt() bool      { return e.keys.interrupt() }
func (e *editor) handOver() func()     { return e.keys.handOver() }
func (e *editor) close()               { e.keys.close() }

func (e *editor) readLine(ctx context.Context) (string, error) { return e.keys.readLine(ctx) }

func (e *editor) readCell(prompt string) (string, error) {
	e.draft, e.prompt = draft{}, prompt
	defer e.keys.rest()
	suggestion, cursor := "", -1
	for {
		indented := false
		if len(e.draft.lines) > 0 && suggestion == "" {
			// Text that came faster than typing brings its own indentation.
			if line, ok := e.keys.waitingLine(); ok {
				e.print(e.draft.add(line))
				if e.finished() {
					return e.draft.text(), nil
				}
				continue
			}
			indented = !e.draft.scan.InText()
			if indented {
				suggestion = strings.Repeat(indentation, e.draft.scan.Indent(""))
			}
		}
		typed, paste, err := e.edit(suggestion, cursor)
		if err != nil {
			return "", e.giveUp(err)
		}
		text := unflatten(typed)
		if paste != "" {
			suggestion, cursor = e.insert(typed, paste)
			continue
		}
		if indented && !strings.Contains(text, "\n") {
			text = e.reindent(text)
		}
		e.accept(typed, strings.Split(text, "\n"))
		suggestion, cursor = "", -1
		if e.finished() {
			return e.draft.text(), nil
		}
		if hint := e.draft.hint(); hint != "" {
			e.screen.remark(hint)
		}
	}
}

func (e *editor) finished() bool {
	return !e.draft.scan.More() && (!e.draft.onlyComments() || !e.keys.waiting())
}

// giveUp ends an input that met Ctrl-C or Ctrl-D. Its lines can be recalled.
func (e *editor) giveUp(err error) error {
	if errors.Is(err, io.EOF) {
		e.screen.put(os.Stdout, "\n")
	}
	if len(e.draft.lines) > 0 {
		e.remember(e.draft.text())
	}
	if errors.Is(err, liner.ErrPromptAborted) || errors.Is(err, io.EOF) && len(e.draft.lines) > 0 {
		return errAbandoned
	}
	return err
}

// edit has liner edit one line. If a paste of several lines ends the editing,
// typed holds pasteMark where it belongs.
func (e *editor) edit(suggestion string, cursor int) (typed, paste string, err error) {
	if width, _ := terminalSize(); width < len(e.prompt)+linerMargin {
		e.screen.prompt(e.prompt + suggestion)
		typed, err = e.keys.readLine(context.Background())
		return suggestion + flatten(strings.TrimRight(typed, "\r\n")), "", err
	}
	stop := e.keys.feed(suggestion != "" && strings.TrimSpace(suggestion) == "")
	e.screen.editing(e.keys.redraw)
	typed, err = e.line.PromptWithSuggestion(e.prompt, suggestion, cursor)
	e.screen.editing(nil)
	return typed, stop(), err
}

// insert puts a paste into the line. All but its last line join the draft, and
// that one comes back to be edited: nothing runs until the user presses Enter.
func (e *editor) insert(typed, paste string) (suggestion string, cursor int) {
	head, tail, _ := strings.Cut(typed, pasteMark)
	if strings.TrimSpace(head) == "" {
		head = "" // the paste brings its own indentation
	}
	lines := strings.Split(unflatten(head)+paste, "\n")
	last := flatten(lines[len(lines)-1])
	e.accept(typed, lines[:len(lines)-1])
	return last + tail, len([]rune(last))
}

// reindent gives a line the indentation that its first word calls for.
func (e *editor) reindent(line string) string {
	line = strings.TrimLeft(line, " \t")
	if line == "" {
		return ""
	}
	return strings.Repeat("\t", e.draft.scan.Indent(line)) + line
}

// accept adds lines to the draft. If they do not look as liner left them on the
// screen, they are drawn again.
func (e *editor) accept(typed string, lines []string) {
	redraw := len(lines) != 1 || shown(lines[0]) != typed
	if width, height := terminalSize(); redraw {
		rows := columnsFilled(e.prompt+typed, width)/width + 1
		e.screen.put(os.Stdout, fmt.Sprintf("\x1b[%dA\r\x1b[J", min(rows, height)))
	}
	for _, line := range lines {
		line = e.draft.add(line)
		if redraw {
			e.print(line)
		}
		e.prompt = continuation(e.prompt)
	}
}

// columnsFilled returns how far text moves the cursor, counting on through the
// rows. A wide character that does not fit leaves the last column of a row empty.
func columnsFilled(text string, width int) (n int) {
	for _, r := range text {
		size := runewidth.RuneWidth(r)
		if size == 2 && n%width == width-1 {
			n++
		}
		n += size
	}
	return n
}

func (e *editor) print(line string) { e.screen.put(os.Stdout, e.prompt+shown(line)+"\n") }

func terminalSize() (width, height int) {
	width, height, err := term.GetSize(int(os.Stdout.Fd()))
	if err != nil || width <= 0 || height <= 0 {
		return 80, 24
	}
	return width, height
}
