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
	overrides := h.logOverrides()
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

	since   time.Time // when it began or went on; zero unless it runs
	waiting int       // calls of Run that have yet to return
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

// methodOverrides names each override for the three types that have it, and for
// the embedded struct that they get it from.
func methodOverrides(methods map[string]any) map[string]any {
	overrides := map[string]any{}
	for name, f := range methods {
		for _, receiver := range []string{"T", "B", "F", "common"} {
			overrides["(*testing."+receiver+")."+name] = f
		}
	}
	return overrides
}
