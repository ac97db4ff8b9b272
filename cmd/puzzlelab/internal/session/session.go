// Package session runs cells of Go and keeps their state through any mistake.
// The prompt, the Jupyter kernel, the lesson player and the notebook runner are
// its clients.
//
// The interpreter lives in a worker, a second process of the same program. Most
// mistakes are stopped there. When one kills the worker, the session starts
// another and silently replays the cells that it has recorded. The same records,
// written to a journal, let a later session resume this one.
package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"puzzlelab/cmd/puzzlelab/internal/engine/source"
	"puzzlelab/cmd/puzzlelab/internal/gonb"
	"puzzlelab/cmd/puzzlelab/internal/session/wire"
)

// The default limits, in bytes.
const (
	DefaultMemoryLimit = 2 << 30
	DefaultOutputLimit = 8 << 20
)

// Options configure a session. The zero value gives the defaults.
type Options struct {
	Args        []string  // os.Args as cells see it
	MemoryLimit int64     // in bytes; 0 means DefaultMemoryLimit
	OutputLimit int64     // in bytes, for each cell; 0 means DefaultOutputLimit
	Seed        uint64    // unless 0, makes the functions of math/rand the same in every run
	Commands    []Command // added to the built-in :commands
	// Background receives the output and the failures of leftover goroutines
	// between cells. It is called on a goroutine of its own.
	Background func(Event)
	// Eager says to restore a worker that dies between cells at once, and to tell
	// Background. Otherwise that is done for the next cell, whose client is told.
	Eager bool
	// JournalDir is the folder in which cells are journalled, for Resume.
	// Empty means that they are not.
	JournalDir string
	// Piped says that nobody types the cells, so Resume prefers other sessions.
	Piped bool
	// CannotSave is told when writing the journal fails. The session goes on
	// without one.
	CannotSave func(error)
}

// A Session is one interpreter with its history. Run one cell at a time; the
// other methods may be called from any goroutine.
type Session struct {
	options  Options
	commands []Command // sorted by name
	log      *log
	saved    sync.Map // the hash of each file that :save has written, by its name

	// Only Run and the commands that it calls use these.
	gonb       gonb.Translator
	toldOfMain bool

	turn  sync.Mutex // held for each exchange with the worker, or a whole replay
	seeds *rand.Rand // for cells; guarded by turn

	mu      sync.Mutex
	worker  *process
	closed  bool
	dir     string // the working directory of cells
	count   int
	history []Entry
	stops   []*func() // for the Runs under way, innermost last

	debugging *Debugging // see stopped
}

// Start returns a new session at once, while its worker starts.
func Start(o Options) *Session {
	o.MemoryLimit = cmp.Or(o.MemoryLimit, DefaultMemoryLimit)
	o.OutputLimit = cmp.Or(o.OutputLimit, DefaultOutputLimit)
	s := &Session{options: o, log: newLog(o)}
	s.seeds = rand.New(rand.NewPCG(cmp.Or(o.Seed, rand.Uint64()), 0))
	s.dir, _ = os.Getwd() // without one the worker stays where it starts
	s.commands = append(s.builtins(), o.Commands...)
	slices.SortStableFunc(s.commands, func(a, b Command) int { return cmp.Compare(a.Name, b.Name) })
	s.gonb.Args = o.Args[min(1, len(o.Args)):]
	s.replaceWorker()
	return s
}

// Close ends the worker and waits until it has gone.
func (s *Session) Close() {
	s.mu.Lock()
	s.closed = true
	w := s.worker
	s.mu.Unlock()
	s.log.close()
	w.shutDown()
	select {
	case <-w.dead:
	case <-time.After(stopTimeout): // a client is stuck in Emit
	}
}

// InputEnded notes that the session has had all its cells, and was not cut off.
func (s *Session) InputEnded() {
	s.log.mu.Lock()
	defer s.log.mu.Unlock()
	s.log.inputEnded = true
}

// Restart forgets every declaration and value. The history stays.
func (s *Session) Restart() {
	s.current().shutDown()
	s.turn.Lock()
	defer s.turn.Unlock()
	s.replaceWorker()
	s.log.reset()
}

func (s *Session) current() *process {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.worker
}

// replaceWorker starts a worker with nothing declared. A closed session keeps
// its dead one.
func (s *Session) replaceWorker() *process {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return s.worker
	}
	if s.worker != nil {
		s.worker.shutDown()
	}
	between := Client{Emit: s.options.Background}
	setup := wire.Setup{Args: s.options.Args, MemoryLimit: s.options.MemoryLimit, OutputLimit: s.options.OutputLimit}
	w := spawn(setup, func(r wire.Report) { s.forward(r, between) })
	s.worker = w
	if s.options.Eager && w.alive() {
		go s.restoreOnDeath(w, between)
	}
	return w
}

// restoreOnDeath restores the session if w dies between cells.
func (s *Session) restoreOnDeath(w *process, c Client) {
	<-w.dead
	s.turn.Lock()
	defer s.turn.Unlock()
	// A worker that dies before its first cell is not replaced, since the next
	// would die too, and so on without end.
	if len(s.log.records()) == 0 {
		return
	}
	isNews := s.reportDeath(w, c)
	if isNews {
		s.restore(context.Background(), c)
	}
}

// reportDeath tells c that w has died, unless the user knows already. It
// reports whether it did.
func (s *Session) reportDeath(w *process, c Client) bool {
	known := w.deathReported.Swap(true)
	if !known {
		c.note("%s", s.crashError(w, "").Text)
	}
	return !known
}

// Next returns the number that the next listed cell will get.
func (s *Session) Next() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.count + 1
}

// History returns the listed inputs, oldest first.
func (s *Session) History() []Entry {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.history)
}

// Dir returns the working directory of cells, which os.Chdir may have changed.
func (s *Session) Dir() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.dir
}

// Interrupt stops the running cell, if there is one. Where a :command runs
// cells of its own, it stops only the innermost. Once the client has been told
// that a library call is still running, it ends the worker.
func (s *Session) Interrupt() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if n := len(s.stops); n > 0 {
		(*s.stops[n-1])()
	}
}

// onInterrupt makes Interrupt call stop until the result is called.
func (s *Session) onInterrupt(stop func()) (undo func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stops = append(s.stops, &stop)
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.stops = slices.DeleteFunc(s.stops, func(f *func()) bool { return f == &stop })
	}
}

// Run runs a cell and sends its events to c. Ending ctx interrupts it.
func (s *Session) Run(ctx context.Context, cell Cell, c Client) Result {
	if strings.TrimSpace(cell.Source) == "" {
		return Result{}
	}
	cell.Source = withoutPrompts(cell.Source)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer s.onInterrupt(cancel)()

	s.mu.Lock()
	if !cell.Unlisted {
		s.count++
		s.history = append(s.history, Entry{s.count, cell.Source})
	}
	cell.Name = cmp.Or(cell.Name, numbered(s.count))
	cell.Line = max(cell.Line, 1)
	s.mu.Unlock()
	return s.runTranslated(ctx, cell, c)
}

// runParts runs the Go and the :commands of a cell in turn.
func (s *Session) runParts(ctx context.Context, cell Cell, c Client) Result {
	for {
		code, call, rest := cutCommand(cell)
		result := s.runCode(ctx, code, c)
		if result.Err == nil && call != nil {
			result = s.runCommand(withCallingCell(ctx, cell, call.line), *call, c)
		}
		if result.Err != nil || result.Quit || call == nil {
			return result
		}
		cell = rest
	}
}

func numbered(n int) string { return fmt.Sprintf("[%d]", n) }

// runCode runs and records a cell of Go.
func (s *Session) runCode(ctx context.Context, cell Cell, c Client) Result {
	code := source.WithoutHeader(cell.Source)
	if lines := source.Scan(code); !lines.HasCode() && !lines.More() {
		return Result{}
	}
	if d := s.stopped(); d != nil {
		return d.ask(ctx, code, c)
	}
	if c.Debugger != nil && cell.watch == "" {
		cell.Source = code
		return c.Debugger(ctx, s.newDebugging(wire.Cell, cell, c), c)
	}
	s.turn.Lock()
	defer s.turn.Unlock()
	r := s.newRecord(cell, code, c)
	r.checkLetters(ctx, c)

	var output digest
	var waited stopwatch
	job := r.job(wire.Run, r.Source)
	job.Typed = c.Typed
	done, failure := s.exchange(ctx, job, c, exchangeHooks{
		begin: func() { s.log.put(r) },
		report: func(report wire.Report) {
			output.add(report)
			if report.Unfinished != nil {
				// The worker may never say more, so record the cell as stopped here.
				stopped := report.Unfinished.Done
				stopped.Failure = &wire.Failure{Name: wire.Interrupt}
				s.log.finish(r.ID, &stopped, "", stopped.Elapsed)
			}
		},
		input: waited.timing(c.Input),
		crash: r.headline,
	})
	if done == nil {
		return Result{Err: failure}
	}
	return s.conclude(r, done, output.sum(), max(done.Elapsed-waited.total, 0), c)
}

// newRecord returns the record of a cell that is about to run. The caller has the turn.
func (s *Session) newRecord(cell Cell, code string, c Client) record {
	r := record{
		Number: s.Next() - 1, Name: cell.Name, Line: cell.Line, Source: code, Silent: cell.Silent, Watch: cell.watch,
		Dir: s.Dir(), Seed: s.seeds.Uint64(), View: view{c.Display.Width, c.Display.Height, c.Display.Color, c.Display.Rich},
	}
	r.ID = s.log.newID()
	return r
}

// conclude records how a cell has ended, and tells c if it failed.
func (s *Session) conclude(r record, done *wire.Done, output string, elapsed time.Duration, c Client) Result {
	s.log.finish(r.ID, done, output, elapsed)
	s.mu.Lock()
	s.dir = cmp.Or(done.Dir, s.dir)
	s.mu.Unlock()
	if done.Failure == nil {
		return Result{Elapsed: elapsed}
	}
	return Result{Err: fail(c, errorOf(done.Failure)), Elapsed: elapsed}
}

func (c Client) note(format string, args ...any) {
	c.emit(Event{Kind: Stderr, Text: fmt.Sprintf(format, args...) + "\n"})
}

func errorOf(f *wire.Failure) *Error { return &Error{Name: f.Name, Message: f.Message, Text: f.Text} }

// fail tells the client of an error, unless it has been told already.
func fail(c Client, err error) *Error {
	e, ok := errors.AsType[*Error](err)
	if !ok {
		message, _, _ := strings.Cut(err.Error(), "\n")
		e = &Error{Name: wire.Other, Message: message, Text: err.Error()}
	}
	if !e.told {
		e.told = true
		c.emit(Event{Kind: Failed, Err: e})
	}
	return e
}

// A stopwatch adds up the time that a cell waits for its user.
type stopwatch struct{ total time.Duration }

func (w *stopwatch) timing(input func(context.Context) (string, error)) func(context.Context) (string, error) {
	if input == nil {
		return nil
	}
	return func(ctx context.Context) (string, error) {
		start := time.Now()
		defer func() { w.total += time.Since(start) }()
		return input(ctx)
	}
}
