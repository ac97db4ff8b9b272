package harness

// Every function that package testing calls is wrapped.
//
// When a test panics, or ends by runtime.Goexit as a stopped script does, testing
// runs the cleanups of the test and of its parents, prints their FAIL lines, and
// panics again where nothing can recover. The last cleanups that it runs are
// those of the nameless test at the root. So each test adds one there, which
// fails the job and never returns.

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

func (h *Harness) callOverrides() map[string]any {
	overrides := map[string]any{}
	overrides["(*testing.T).Run"] = func(t *testing.T, name string, f func(*testing.T)) bool {
		parent := h.testOf(t)
		defer parent.await()()
		return t.Run(name, h.wrapTest(parent, f))
	}
	overrides["(*testing.T).Parallel"] = h.parallel
	overrides["(*testing.F).Add"] = func(f *testing.F, values ...any) {
		f.Add(values...)
		t := h.testOf(f)
		t.seeds = append(t.seeds, slices.Clone(values))
	}
	overrides["(*testing.F).Fuzz"] = h.fuzz
	overrides["(*testing.B).Run"] = func(b *testing.B, name string, f func(*testing.B)) bool {
		return b.Run(name, h.wrapBenchmark(h.testOf(b), f))
	}
	overrides["(*testing.B).RunParallel"] = func(b *testing.B, body func(*testing.PB)) {
		defer rt.Join().ExpectProgress()()
		b.RunParallel(func(pb *testing.PB) { h.measured(b, func() { body(pb) }) })
	}
	overrides["testing.Benchmark"] = func(f func(*testing.B)) testing.BenchmarkResult {
		return testing.Benchmark(h.wrapBenchmark(nil, f))
	}
	return overrides
}

// await notes that t waits for a subtest, until the result is called.
func (t *test) await() (over func()) {
	t.update(func() { t.waiting++ })
	return func() { t.update(func() { t.waiting-- }) }
}

// begin returns what a function calls first, as a subtest of parent, if given.
func (h *Harness) begin(parent *test) func(testing.TB) *test {
	var startedAt []rt.Site
	if parent != nil {
		startedAt = rt.Callers()
	}
	return func(tb testing.TB) *test {
		t := h.testOf(tb)
		t.update(func() { t.parent, t.startedAt, t.goroutine = parent, startedAt, rt.Join() })
		return t
	}
}

func (h *Harness) wrapTest(parent *test, f func(*testing.T)) func(*testing.T) {
	begin := h.begin(parent)
	return func(t *testing.T) { h.runTest(begin(t), func() { f(t) }) }
}

// runTest runs the function of a test or fuzz target.
func (h *Harness) runTest(t *test, f func()) {
	if r := h.run.Load(); r != nil {
		rootOf(t.tb).Cleanup(r.stopAfterPanic)
	}
	t.update(func() { t.since = time.Now() })
	t.tb.Cleanup(func() { t.update(func() { t.since = time.Time{} }) })
	defer t.update(func() { t.returned = true })
	h.guarded(f)
}

// rootOf returns the nameless parent of the top-level tests. Only a private
// field leads to it; TestPrivateParts fails if Go renames that.
func rootOf(tb testing.TB) testing.TB {
	v := reflect.ValueOf(tb)
	for parent := v.Elem().FieldByName("parent"); !parent.IsNil(); parent = v.Elem().FieldByName("parent") {
		word := abi.Pointer(parent)
		v = abi.Of(parent.Type()).Value(abi.Addr(&word))
	}
	return v.Interface().(testing.TB)
}

// guarded calls f, and keeps the trace of its panic for stopAfterPanic.
func (h *Harness) guarded(f func()) {
	g, r := rt.Join(), h.run.Load()
	defer func() {
		thrown := recover()
		h.haltIfExiting(g)
		if thrown == nil {
			return
		}
		if r != nil {
			r.panicked.CompareAndSwap(nil, g.Panicked(thrown))
		}
		panic(thrown)
	}()
	f()
}

// haltIfExiting keeps testing from printing more for a process that is about to exit.
func (h *Harness) haltIfExiting(g rt.Goroutine) {
	if g.Stopped() && !h.interactive {
		select {}
	}
}

// stopAfterPanic is the cleanup of the root.
func (r *run) stopAfterPanic() {
	g := rt.Join()
	if g == r.root {
		return // the tests are over
	}
	failure := &rt.Failure{Kind: rt.Panic, Code: crashed, Message: "panic: test executed panic(nil) or runtime.Goexit"}
	if panicked := r.panicked.Load(); panicked != nil {
		failure = passedOn(*panicked)
	}
	g.Fail(failure)
	r.end()
	select {}
}

// crashed is the exit status after a panic.
const crashed = 2

// passedOn words a panic that testing has recovered and raised again.
func passedOn(failure rt.Failure) *rt.Failure {
	const note = " [recovered, repanicked]"
	failure.Message = strings.TrimSuffix(failure.Message, note) + note
	return &failure
}

func (h *Harness) cleanup(tb testing.TB, f func()) {
	t, registeredAt := h.testOf(tb), rt.Callers()
	tb.Cleanup(func() {
		if rt.Join().Stopped() {
			return
		}
		t.update(func() { t.cleanupAt = registeredAt })
		defer t.update(func() { t.cleanupAt = nil })
		if _, isBenchmark := t.tb.(*testing.B); isBenchmark {
			h.measured(t.tb, f)
		} else {
			h.guarded(f)
		}
	})
}

func (h *Harness) parallel(tb *testing.T) {
	if r := h.run.Load(); r != nil {
		// Only one test at a time is counted among the job's goroutines.
		r.whileRunning(rt.Join().ExpectProgress())
	}
	t := h.testOf(tb)
	t.update(func() { t.since = time.Time{} })
	tb.Parallel()
	t.update(func() { t.since = time.Now() })
}

func (h *Harness) fuzz(f *testing.F, target any) {
	fn := reflect.ValueOf(target)
	if fn.Kind() != reflect.Func {
		f.Fuzz(target) // which panics, and says why
	}
	parent := h.testOf(f)
	if err := checkSeeds(f, parent.seeds, fn.Type()); err != nil {
		h.log(f, err.Error())
		f.FailNow()
	}
	defer parent.await()()
	begin := h.begin(parent)
	f.Fuzz(reflect.MakeFunc(fn.Type(), func(args []reflect.Value) []reflect.Value {
		t, _ := reflect.TypeAssert[*testing.T](args[0])
		h.runTest(begin(t), func() { fn.Call(args) })
		return nil
	}).Interface())
}

func (h *Harness) wrapBenchmark(parent *test, f func(*testing.B)) func(*testing.B) {
	begin := h.begin(parent)
	return func(b *testing.B) {
		begin(b)
		h.measured(b, func() { f(b) })
	}
}

// measured calls a function of a benchmark, whose goroutines recover nothing.
func (h *Harness) measured(b testing.TB, f func()) {
	g := rt.Join()
	defer func() {
		if thrown := recover(); thrown != nil {
			g.Fail(g.Panicked(thrown))
		}
		h.haltIfExiting(g)
		if g.Stopped() {
			b.FailNow()
		}
	}()
	f()
}

// A runningTest is one that has begun, and is neither over nor paused.
type runningTest struct {
	name      string
	since     time.Time
	goroutine rt.Goroutine
	waits     bool // for a subtest
}

// running returns the tests that run, in order of name.
func (h *Harness) running() []runningTest {
	var list []runningTest
	for _, value := range h.tests.Range {
		t := value.(*test)
		t.update(func() {
			if !t.since.IsZero() && (!t.returned || t.cleanupAt != nil) {
				list = append(list, runningTest{t.tb.Name(), t.since, t.goroutine, t.waiting > 0})
			}
		})
	}
	slices.SortFunc(list, func(a, b runningTest) int { return strings.Compare(a.name, b.name) })
	return list
}
