package analyze

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"puzzlelab/puzzles/connect4"
)

const (
	// flushEvery is how long an answer may wait for others to share its write.
	flushEvery = 50 * time.Millisecond

	progressAfter = 500 * time.Millisecond
	progressEvery = 200 * time.Millisecond
)

// An output prints answers in the order of their questions. It gathers quick
// ones into one write, holds none back while anything slow goes on, and keeps
// the progress line out of their way. Failures to write to stderr are ignored,
// since there is nowhere left to report them.
type output struct {
	stderr   io.Writer
	terminal bool

	mu      sync.Mutex
	answers *bufio.Writer
	err     error
	queue   []entry // not yet printed
	printed int     // how many entries came before the queue
	waiting bool    // for input, so that the answers so far are due
	showing int     // the length of the progress line on the screen

	flushed, shown time.Time
}

// An entry is the place of one answer in the output.
type entry struct {
	game
	asked time.Time

	done    bool
	answer  string
	mistake error  // printed in place of the answer
	note    string // printed on stderr before it
}

func (j Job) newOutput() *output {
	out := &output{stderr: j.Stderr, terminal: j.Terminal, answers: bufio.NewWriterSize(j.Stdout, 16<<10), flushed: time.Now()}
	j.Analyzer.Progress = out.progress
	return out
}

// reserve returns the next place in the output, for an answer about g.
func (o *output) reserve(g game) int {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.queue = append(o.queue, entry{game: g, asked: time.Now()})
	return o.printed + len(o.queue) - 1
}

// addNote attaches a note to an answer that is not yet complete.
func (o *output) addNote(place int, note string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.queue[place-o.printed].note = note
}

func (o *output) complete(place int, answer string, mistake error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	e := &o.queue[place-o.printed]
	e.done, e.answer, e.mistake = true, answer, mistake
	due := 0
	for ; due < len(o.queue) && o.queue[due].done; due++ {
		o.print(&o.queue[due])
	}
	o.queue, o.printed = slices.Delete(o.queue, 0, due), o.printed+due
	if o.waiting || time.Since(o.flushed) >= flushEvery {
		o.flush()
	}
}

func (o *output) print(e *entry) {
	o.show("")
	if e.mistake != nil {
		o.flush()
		_, _ = fmt.Fprintln(o.stderr, e.mistake)
		return
	}
	if e.note != "" {
		o.flush()
		_, _ = fmt.Fprintln(o.stderr, e.note)
	}
	line := o.answers.AvailableBuffer()
	if e.moves != "" {
		line = append(append(line, e.moves...), ' ')
	}
	_, _ = o.answers.Write(append(append(line, e.answer...), '\n')) // Flush returns the error again
}

func (o *output) flush() { o.err, o.flushed = o.answers.Flush(), time.Now() }

// failure returns the error that has stopped answers from being written.
func (o *output) failure() error {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.err
}

// close is for when nothing else is using o.
func (o *output) close() error {
	o.show("")
	o.flush()
	return o.err
}

// progress shows the search whose answer is due next.
func (o *output) progress(p connect4.Progress) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.flush()
	first := o.queue[0]
	if took := time.Since(first.asked); o.terminal && first.board == p.Board && took >= progressAfter && time.Since(o.shown) >= progressEvery {
		o.shown = time.Now()
		o.show(fmt.Sprintf("%s, %v", elapsed(took), p))
	}
}

func elapsed(d time.Duration) string {
	if d >= 2*time.Minute {
		return fmt.Sprintf("%.0f min", d.Minutes())
	}
	return fmt.Sprintf("%.0f s", d.Seconds())
}

// show replaces the progress line, using nothing that a dumb terminal lacks.
func (o *output) show(text string) {
	if text != "" || o.showing > 0 {
		_, _ = fmt.Fprintf(o.stderr, "%-*s\r", o.showing, text)
		o.showing = len(text)
	}
}

func (o *output) setWaiting(waiting bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.waiting = waiting
	o.flush()
}

// A flushingReader lets answers out at once while it waits for input, so that a
// person or a program can ask one question at a time.
type flushingReader struct {
	io.Reader
	out *output
}

func (r flushingReader) Read(p []byte) (int, error) {
	r.out.setWaiting(true)
	defer r.out.setWaiting(false)
	return r.Reader.Read(p)
}
