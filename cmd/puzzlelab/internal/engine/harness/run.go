package harness

import (
	"context"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
)

// A run is one run of a suite.
type run struct {
	Suite
	root      rt.Goroutine // on which testing runs the examples and waits for the rest
	deadline  time.Time
	fullPaths bool
	status    int // from the last M.Run

	benchmarking atomic.Bool // the timeout does not cover benchmarks
	exitPanics   atomic.Bool // os.Exit(0) would hide the tests that have yet to run
	panicked     atomic.Pointer[rt.Failure]
	end          func() // says that testing has printed all that it will

	mu       sync.Mutex
	releases []func()
}

// whileRunning has release called when the tests are over.
func (r *run) whileRunning(release func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.releases = append(r.releases, release)
}

func (r *run) release() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, release := range r.releases {
		release()
	}
	r.releases = nil
}

// Run runs a suite from within [rt.Machine.Run], with the flags in os.Args, and
// returns the status with which a test binary would exit.
func (h *Harness) Run(s Suite) int {
	r := &run{Suite: s}
	h.run.Store(r)
	defineFlags()
	m := h.newM(r)
	if s.Main != nil {
		s.Main(m)
	} else {
		h.runM(rt.Join().Context(), m)
	}
	return r.status
}

// Finish is called after [rt.Machine.Run] with its failure, which may be nil. It
// adds the place of a test that is stuck in compiled code.
func (h *Harness) Finish(failure *rt.Failure) {
	if failure != nil && (failure.Kind == rt.Interrupt || failure.Kind == rt.Deadlock) {
		for _, t := range h.running() {
			if trace := t.goroutine.Traces([]rt.Goroutine{t.goroutine})[0]; !t.waits && len(trace) > 0 {
				failure.Trace = trace
				break
			}
		}
	}
	h.run.Store(nil)
	h.tests.Clear()
}

// newM wraps the suite's functions for package testing.
func (h *Harness) newM(r *run) *testing.M {
	tests, benchmarks := slices.Clone(r.Tests), slices.Clone(r.Benchmarks)
	targets, examples := slices.Clone(r.FuzzTargets), slices.Clone(r.Examples)
	for i, t := range tests {
		tests[i].F = h.wrapTest(nil, t.F)
	}
	for i, b := range benchmarks {
		wrapped := h.wrapBenchmark(nil, b.F)
		benchmarks[i].F = func(b *testing.B) {
			r.benchmarking.Store(true)
			wrapped(b)
		}
	}
	for i, target := range targets {
		targets[i].Fn = func(f *testing.F) { h.runTest(h.begin(nil)(f), func() { target.Fn(f) }) }
	}
	for i, example := range examples {
		examples[i].F = func() {
			defer func() { h.haltIfExiting(r.root) }()
			example.F()
		}
	}
	return testing.MainStart(dependencies{r, h.interactive}, tests, benchmarks, targets, examples)
}

func (h *Harness) runOverrides() map[string]any {
	return map[string]any{
		"(*testing.M).Run": h.runM,
		"testing.Init":     defineFlags,
		"testing.Testing":  func() bool { return h.announced || h.run.Load() != nil },
		"testing.Main": func(_ func(string, string) (bool, error), t []testing.InternalTest, b []testing.InternalBenchmark, e []testing.InternalExample) {
			rt.ExitWith(h.Run(Suite{Tests: t, Benchmarks: b, Examples: e}))
		},
		"(*testing.T).Deadline": func(*testing.T) (time.Time, bool) {
			if r := h.run.Load(); r != nil {
				return r.deadline, !r.deadline.IsZero()
			}
			return time.Time{}, false
		},
		"os.Exit": func(code int) {
			if r := h.run.Load(); code == 0 && r != nil && r.exitPanics.Load() {
				panic("unexpected call to os.Exit(0) during test")
			}
			rt.ExitWith(code)
		},
	}
}

// testingFlags holds the flags of package testing, which defines them only once.
var testingFlags = sync.OnceValue(func() *flag.FlagSet {
	own, set := flag.CommandLine, flag.NewFlagSet("", flag.ContinueOnError)
	flag.CommandLine = set
	testing.Init()
	flag.CommandLine = own
	// In a test binary of our own, Init has run before.
	firstFlags.VisitAll(func(f *flag.Flag) {
		if strings.HasPrefix(f.Name, "test.") && set.Lookup(f.Name) == nil {
			set.Var(f.Value, f.Name, f.Usage)
		}
	})
	return set
})

var firstFlags = flag.CommandLine

// defineFlags is a testing.Init that works for each new flag.CommandLine.
func defineFlags() {
	testingFlags().VisitAll(func(f *flag.Flag) {
		if flag.Lookup(f.Name) == nil {
			flag.Var(f.Value, f.Name, f.Usage)
		}
	})
}

func flagValue[T any](name string) T {
	return testingFlags().Lookup(name).Value.(flag.Getter).Get().(T)
}

// takeTimeout returns -test.timeout, and keeps testing from acting on it until
// the second result is called.
func takeTimeout() (timeout time.Duration, restore func()) {
	timeout = flagValue[time.Duration]("test.timeout")
	value := testingFlags().Lookup("test.timeout").Value
	_ = value.Set("0") // these are durations, so neither can fail
	return timeout, func() { _ = value.Set(timeout.String()) }
}

// windDown is how long a session's stopped tests get to clean up and report.
const windDown = 30 * time.Millisecond

// runM is M.Run. Testing gets a goroutine of its own, which can be left behind.
func (h *Harness) runM(ctx context.Context, m *testing.M) int {
	r, g := h.run.Load(), rt.Join()
	if r == nil {
		rt.Refuse("not supported: testing.M.Run outside TestMain")
	}
	if !flag.Parsed() {
		flag.Parse()
	}
	r.fullPaths = flagValue[bool]("test.fullpath")
	timeout, restore := takeTimeout()
	defer restore()
	defer r.release()
	var expired <-chan time.Time
	if timeout > 0 {
		r.deadline, expired = time.Now().Add(timeout), time.After(timeout)
	}
	if r.WaitOutDeadlocks && timeout > 0 {
		r.whileRunning(g.ExpectProgress())
	}

	ended, status := make(chan struct{}), make(chan int, 1)
	r.end = sync.OnceFunc(func() { close(ended) })
	go func() {
		r.root = rt.Join()
		defer r.end()
		defer func() {
			if thrown := recover(); thrown != nil { // from an example
				g.Fail(passedOn(*r.root.Panicked(thrown)))
			}
		}()
		status <- m.Run()
	}()
	for {
		select {
		case r.status = <-status:
			return r.status
		case <-expired:
			if !r.benchmarking.Load() {
				g.Fail(h.timedOut(r, timeout))
			}
		case <-ctx.Done():
			select {
			case <-ended:
			case <-time.After(windDown):
			}
			rt.Abort(&rt.Failure{Kind: rt.Interrupt}) // the job has its failure already
		}
	}
}

// timedOut words the failure as testing does, with the place of each test.
func (h *Harness) timedOut(r *run, timeout time.Duration) *rt.Failure {
	var b strings.Builder
	fmt.Fprintf(&b, "panic: test timed out after %v", timeout)
	running := h.running()
	if len(running) > 0 {
		b.WriteString("\n\trunning tests:")
	}
	goroutines := []rt.Goroutine{r.root}
	for _, t := range running {
		fmt.Fprintf(&b, "\n\t\t%s (%v)", t.name, time.Since(t.since).Round(time.Second))
		goroutines = append(goroutines, t.goroutine)
	}
	// A subtest sorts after its parent, and a trace starts with the innermost call.
	slices.Reverse(goroutines)
	trace := slices.Concat(r.root.Traces(goroutines)...)
	return &rt.Failure{Kind: rt.Panic, Code: crashed, Message: b.String(), Trace: trace}
}

// SessionFlags gives package testing the flags of one run in a session, whose
// own flags come back when the result is called.
func SessionFlags(args []string) (restore func(), err error) {
	own, stdout := flag.CommandLine, os.Stdout
	restore = func() {
		flag.CommandLine = own
		os.Stdout = stdout // an example that is stuck still has it
	}
	flag.CommandLine = flag.NewFlagSet(own.Name(), flag.ContinueOnError)
	defineFlags()
	own.VisitAll(func(f *flag.Flag) {
		if flag.Lookup(f.Name) == nil {
			flag.Var(f.Value, f.Name, f.Usage)
		}
	})
	testingFlags().VisitAll(func(f *flag.Flag) { _ = f.Value.Set(f.DefValue) }) // only an unused flag refuses its default
	flag.CommandLine.Usage = func() {}
	flag.CommandLine.SetOutput(new(strings.Builder))
	return restore, flag.CommandLine.Parse(args)
}
