package session

import (
	"context"
	"io"
	"sync"
	"time"

	"puzzlelab/cmd/puzzlelab/internal/session/wire"
	"puzzlelab/stdlib/display"
)

// A Cell is one input: Go code, a :command, or X? for :doc X.
type Cell struct {
	Source string
	// Name and Line place the source in a file, for messages. Without a name
	// the cell is called after its number, as in "[3]".
	Name string
	Line int
	// Unlisted cells take no number and stay out of History.
	Unlisted bool
	// Silent cells are a front end's own. They do not change the variable it, and
	// :save leaves them out.
	Silent bool
	// ForGonb cells come from a notebook whose kernel is gonb, and run as they do there.
	ForGonb bool

	watch wire.Watch
}

// A Client is the front end that a cell talks to. Run calls Emit on its own
// goroutine and Input on another, and neither after it has returned.
type Client struct {
	// Emit receives the cell's events in order. Nil discards them.
	Emit func(Event)
	// Input is called when the cell reads os.Stdin and nothing is left there.
	// It returns more text, usually a line with its newline, or an error for
	// the end of the cell's input. It must return soon after ctx ends.
	// Nil means that there is no input.
	Input func(ctx context.Context) (string, error)
	// Typed says that a person types the input for each cell. What a cell leaves
	// unread is then dropped with a note, and does not go to the next.
	Typed bool
	// Display says in which forms values are wanted.
	Display display.Options
	// Debugger, if set, is handed each cell of Go before it begins, and drives it to its end.
	Debugger Driver
}

func (c Client) emit(e Event) {
	if c.Emit != nil {
		c.Emit(e)
	}
}

// Writers returns the client's standard output and error, for a Command to
// print on. They may be written to at the same time.
func (c Client) Writers() (stdout, stderr io.Writer) {
	mu := new(sync.Mutex)
	return eventWriter{mu, c, Stdout}, eventWriter{mu, c, Stderr}
}

// An eventWriter turns what is written into events of one kind.
type eventWriter struct {
	mu     *sync.Mutex
	client Client
	kind   Kind
}

func (w eventWriter) Write(b []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.client.emit(Event{Kind: w.kind, Text: string(b)})
	return len(b), nil
}

// A Kind tells events apart.
type Kind int

// The kinds of event, with the field that each one sets.
const (
	Stdout  Kind = iota // Text
	Stderr              // Text; also the session's notes, with Err if a goroutine has failed
	Display             // Display: what lab.Show and its kin show, update or clear
	Value               // Display.Bundle: the cell's final expression
	Failed              // Err
)

// An Event is one thing for the user to see.
type Event struct {
	Kind    Kind
	Text    string
	Display display.Event
	Err     *Error
	OwnLine bool // the Text must start a line
}

// An Error says why a cell failed.
type Error struct {
	// Name is the kind of failure: "compile error", "panic", "exit",
	// "interrupt", "stack overflow", "deadlock", "crash", "internal error", or
	// "error" for a :command.
	Name string
	// Message is the cause in one line.
	Message string
	// Text is the whole report, with source lines, hints and trace. It is plain
	// text with no final newline.
	Text string

	told bool // the client has had it as an event
}

func (e *Error) Error() string { return e.Text }

// A Result is how a cell ended.
type Result struct {
	Err     *Error        // nil on success; the client has had it as a Failed event
	Quit    bool          // the user asked to leave
	Elapsed time.Duration // spent running Go code, waits for input aside
}

// An Entry is an input of this session.
type Entry struct {
	Number int
	Source string
}

// A Completion offers Matches in place of source[Start:End].
type Completion struct {
	Start, End int
	Matches    []string
}
