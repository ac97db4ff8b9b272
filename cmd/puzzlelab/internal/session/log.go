package session

import (
	"cmp"
	"fmt"
	"hash"
	"hash/fnv"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"puzzlelab/cmd/puzzlelab/internal/session/store"
	"puzzlelab/cmd/puzzlelab/internal/session/wire"
	"puzzlelab/stdlib/display"
)

// A record holds what is needed to run a cell again, and any reason not to.
// It is also a line of the journal, where the last line with an ID counts.
type record struct {
	ID     int    `json:"id,omitempty"`
	Number int    `json:"number,omitempty"` // of the input that it was, or was loaded by
	Name   string `json:"name,omitempty"`
	Line   int    `json:"line,omitempty"`
	Source string `json:"source,omitempty"`
	Dir    string `json:"dir,omitempty"`
	Seed   uint64 `json:"seed,omitempty"`
	View   view   `json:"view,omitzero"`
	Silent bool   `json:"silent,omitempty"`
	// NotUTF8 says that Source has U+FFFD in place of letters of some code page.
	NotUTF8 bool `json:"notUTF8,omitempty"`

	Watch wire.Watch `json:"watch,omitempty"`

	Ended      bool           `json:"ended,omitempty"`
	Recording  wire.Recording `json:"recording,omitzero"`
	Output     string         `json:"output,omitempty"` // a digest
	Elapsed    time.Duration  `json:"elapsed,omitempty"`
	Failure    string         `json:"failure,omitempty"`
	Finished   int            `json:"finished,omitempty"`   // the offset before which its statements finished, if it failed
	FailedLine int            `json:"failedLine,omitempty"` // what older journals have instead
	Changed    string         `json:"changed,omitempty"`    // the call with which it changed files
	Running    bool           `json:"running,omitempty"`    // its goroutines are alive, or were at a crash
	// For goroutines that outlived the cell: Until is the ID of the last cell begun
	// before they ended, and Lingered is how long they ran on.
	Until    int           `json:"until,omitempty"`
	Lingered time.Duration `json:"lingered,omitempty"`
	since    time.Time
	Lost     string `json:"lost,omitempty"` // how an earlier replay of it went wrong
	Told     bool   `json:"told,omitempty"` // the user knows that it is skipped

	// Fingerprints are of the variables that it names, after its first run. Once it
	// has been replayed, the next replay in this session is compared with that one.
	Fingerprints map[string]string `json:"fingerprints,omitempty"`
	lastReplay   map[string]string
	incomparable bool // the worker died while comparing it

	Dropped bool `json:"dropped,omitempty"` // in the journal: forget this cell
	Reset   bool `json:"reset,omitempty"`   // in the journal: forget every cell
}

// A view is how a cell's values were drawn, which a replay must match.
type view struct {
	Width  int  `json:"width,omitempty"`
	Height int  `json:"height,omitempty"`
	Color  bool `json:"color,omitempty"`
	Rich   bool `json:"rich,omitempty"`
}

func (r *record) job(op wire.Op, code string) *wire.Job {
	return &wire.Job{
		Op: op, ID: r.ID, Name: r.Name, Line: r.Line, Source: code, Silent: r.Silent, Watch: r.Watch, Dir: r.Dir, Seed: r.Seed,
		Display: display.Options{Width: r.View.Width, Height: r.View.Height, Color: r.View.Color, Rich: r.View.Rich}, Recording: r.Recording,
	}
}

// finished returns the offset in a failed cell before which every statement ran
// to its end.
func (r *record) finished() int {
	offset := r.Finished
	lines := strings.SplitAfter(r.Source, "\n")
	for _, line := range lines[:max(0, min(r.FailedLine-1, len(lines)))] {
		offset += len(line)
	}
	return offset
}

// place returns the cell's number, or its file and line.
func (r *record) place() string {
	if r.Name == numbered(r.Number) {
		return r.Name
	}
	return fmt.Sprintf("%s:%d", display.Inert(r.Name), r.Line)
}

// headline names the cell by its place and its first line of code.
func (r *record) headline() string { return r.place() + " " + r.firstLine() }

func (r *record) firstLine() string {
	const longest = 60
	first := ""
	for line := range strings.Lines(r.Source) {
		line = strings.TrimSpace(line)
		if line == "" || strings.HasPrefix(line, "//") {
			continue
		}
		if first != "" {
			first += " ..."
			break
		}
		first = line
	}
	if runes := []rune(first); len(runes) > longest {
		first = string(runes[:longest]) + "..."
	}
	return display.Inert(first)
}

// A log holds the records of the cells that make up the state, and copies every
// change to the journal.
type log struct {
	mu          sync.Mutex
	cells       []record // in the order of their IDs
	lastID      int
	journal     *store.Journal[record] // nil if there is none
	cannotSave  func(error)
	inputEnded  bool
	resumedKind store.Kind // of the journal that this one continues, if any
}

func newLog(o Options) *log {
	l := &log{cannotSave: o.CannotSave}
	if o.JournalDir != "" {
		l.journal = &store.Journal[record]{Dir: o.JournalDir, Kind: store.Typed}
		l.journal.IsIdle = func(lines []record) bool { return !holdsWork(recordsOf(lines)) }
		if o.Piped {
			l.journal.Kind = store.Piped
		}
	}
	return l
}

func (l *log) newID() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.lastID++
	return l.lastID
}

func (l *log) records() []record {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.cells)
}

func (l *log) get(id int) record {
	l.mu.Lock()
	defer l.mu.Unlock()
	if i, found := l.find(id); found {
		return l.cells[i]
	}
	return record{}
}

func (l *log) find(id int) (int, bool) {
	return slices.BinarySearchFunc(l.cells, id, func(r record, id int) int { return cmp.Compare(r.ID, id) })
}

// apply acts on one line of a journal.
func (l *log) apply(r record) {
	l.lastID = max(l.lastID, r.ID)
	switch i, found := l.find(r.ID); {
	case r.Reset:
		l.cells = nil
	case r.Dropped && found:
		l.cells = slices.Delete(l.cells, i, i+1)
	case found:
		l.cells[i] = r
	case !r.Dropped:
		l.cells = slices.Insert(l.cells, i, r)
	}
}

func (l *log) write(rs ...record) {
	if l.journal != nil {
		l.checkWritten(l.journal.Add(rs...))
	}
}

// checkWritten gives up the journal after an error.
func (l *log) checkWritten(err error) {
	if err == nil {
		return
	}
	l.closeJournal()
	if l.cannotSave != nil {
		l.cannotSave(err)
	}
}

func (l *log) put(r record) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.apply(r)
	l.write(r)
}

func (l *log) drop(id int) { l.put(record{ID: id, Dropped: true}) }
func (l *log) reset()      { l.put(record{Reset: true}) }

func (l *log) update(id int, change func(*record)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if i, found := l.find(id); found {
		change(&l.cells[i])
		l.write(l.cells[i])
	}
}

// noteReplay keeps the fingerprints that a replay has taken, by cell.
func (l *log) noteReplay(fingerprints map[int]map[string]string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for i := range l.cells {
		l.cells[i].lastReplay = map[string]string{}
		maps.Copy(l.cells[i].lastReplay, fingerprints[l.cells[i].ID])
	}
}

// finish records how a cell ended. One that was refused has changed nothing.
func (l *log) finish(id int, done *wire.Done, output string, elapsed time.Duration) {
	if done.Failure != nil && done.Failure.Name == wire.Compile {
		l.drop(id)
		return
	}
	l.update(id, func(r *record) {
		r.Ended, r.Recording, r.Output, r.Elapsed = true, done.Recording, output, elapsed
		r.Fingerprints = done.Fingerprints
		if f := done.Failure; f != nil {
			r.Failure, r.Finished = f.Name, done.Finished
		}
	})
}

// setRunning records which cells have goroutines. Those that had some at an
// earlier crash stay marked.
func (l *log) setRunning(ids []int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for i := range l.cells {
		if r := &l.cells[i]; !r.Told && r.Running != slices.Contains(ids, r.ID) {
			r.Running = !r.Running
			if r.Running {
				r.since = time.Now()
			} else {
				r.Until, r.Lingered = l.lastID, time.Since(r.since)
			}
			l.write(*r)
		}
	}
}

// resume takes over the cells of an earlier session. They go into this session's
// own journal, so the old one stays whole whatever happens here.
func (l *log) resume(from store.File, lines []record) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, r := range lines {
		// What went wrong in an earlier replay may have been put right since.
		r.Lost, r.Told = "", false
		l.apply(r)
	}
	if l.journal == nil {
		return // the session is being closed
	}
	l.resumedKind = from.Kind
	if from.Kind == store.Typed {
		l.journal.Kind = store.Typed
	}
	l.checkWritten(l.journal.Continue(from, l.cells))
}

func (l *log) close() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.closeJournal()
}

func (l *log) closeJournal() {
	if l.journal == nil {
		return
	}
	kind := l.journal.Kind
	switch {
	case !holdsWork(l.cells):
		kind = store.Empty
	case kind == store.Piped && l.inputEnded && l.resumedKind != store.Piped:
		kind = store.Finished
	}
	_ = l.journal.Close(kind) // every entry has been written, or its error told
	l.journal = nil
}

// A digest sums up what a cell printed and showed. The streams are summed
// apart, since how they interleave may vary.
type digest struct{ stdout, stderr hash.Hash64 }

func (d *digest) add(r wire.Report) {
	if d.stdout == nil {
		d.stdout, d.stderr = fnv.New64a(), fnv.New64()
	}
	// Writing to a hash cannot fail.
	_, _ = d.stderr.Write(r.Stderr)
	_, _ = d.stdout.Write(r.Stdout)
	if r.Value != nil {
		_, _ = d.stdout.Write([]byte(r.Value.Text))
	} else if r.Display != nil {
		_, _ = d.stdout.Write([]byte(r.Display.Bundle.Text))
	}
}

func (d *digest) sum() string {
	d.add(wire.Report{})
	return fmt.Sprintf("%x", d.stdout.Sum64()^d.stderr.Sum64()>>1)
}
