// Package harness runs a script's tests with the compiled testing package, so
// that their order, names and output are those of go test.
//
// That package would go wrong in three ways, which overrides of its methods mend:
//
//   - It finds the line of a message from the runtime's stack, which holds only
//     the interpreter. See log.go.
//   - It ends the process when a test panics or is stopped. See calls.go.
//   - It reads its options from the process's flags, and ends the process at a
//     timeout. See run.go.
package harness

import (
	"maps"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// A Harness stands between the scripts of one machine and package testing.
type Harness struct {
	interactive bool // the process lives on after a failure
	announced   bool

	run   atomic.Pointer[run] // nil when no suite runs
	tests sync.Map            // a *test for each address of a T, B or F
}

// New returns the harness of a program or, if interactive, of a session.
func New(interactive bool) *Harness { return &Harness{interactive: interactive} }

// Announce makes testing.Testing true from the start, while packages are initialised.
func (h *Harness) Announce() { h.announced = true }

// Overrides returns the library functions that the machine must replace.
func (h *Harness) Overrides() map[string]any {
	overrides := h.methodOverrides()
	maps.Copy(overrides, h.callOverrides())
	maps.Copy(overrides, h.runOverrides())
	return overrides
}

// A test is what the harness knows of a T, B or F.
type test struct {
	tb testing.TB // keeps its address from being used again

	seeds [][]any // that an F has been given

	mu        sync.Mutex
	parent    *test     // nil at the top level
	startedAt []rt.Site // the calls that led to the parent's Run
	cleanupAt []rt.Site // those that registered the cleanup that now runs
	goroutine rt.Goroutine
	helpers   map[function]bool
	openLine  bool // its Output has been given a line without an end

	since    time.Time // when it began or went on; zero unless it runs
	waiting  int       // calls of Run that have yet to return
	returned bool      // its function is over: only parallel subtests and cleanups are left
}

// testOf also takes the unexported part that T, B and F begin with.
func (h *Harness) testOf(tb testing.TB) *test {
	key := abi.Pointer(reflect.ValueOf(tb))
	t, ok := h.tests.Load(key)
	if !ok {
		t, _ = h.tests.LoadOrStore(key, &test{tb: tb, helpers: map[function]bool{}})
	}
	return t.(*test)
}

func (t *test) update(change func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	change()
}

// methodOverrides returns the methods that T, B and F get from an unexported struct
// which they embed. A script calls them on that, or through a testing.TB on the whole.
func (h *Harness) methodOverrides() map[string]any {
	overrides := map[string]any{}
	for receiver, methods := range map[string]map[string]any{
		"T": sharedMethods[*testing.T](h), "B": sharedMethods[*testing.B](h), "F": sharedMethods[*testing.F](h),
	} {
		for name, f := range methods {
			overrides["(*testing."+receiver+")."+name] = f
		}
	}
	embedded := reflect.PointerTo(reflect.TypeFor[testing.T]().Field(0).Type)
	for name, f := range sharedMethods[testing.TB](h) {
		overrides["(*testing."+embedded.Elem().Name()+")."+name] = withReceiver(embedded, reflect.ValueOf(f))
	}
	return overrides
}

// withReceiver returns f with another type, which it accepts, as its first parameter.
func withReceiver(receiver reflect.Type, f reflect.Value) any {
	t, call := f.Type(), f.Call
	if t.IsVariadic() {
		call = f.CallSlice
	}
	in := slices.Replace(slices.Collect(t.Ins()), 0, 1, receiver)
	return reflect.MakeFunc(reflect.FuncOf(in, slices.Collect(t.Outs()), t.IsVariadic()), call).Interface()
}
