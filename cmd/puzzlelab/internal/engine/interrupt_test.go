package engine

import (
	"context"
	"errors"
	"math"
	"runtime/debug"
	"strings"
	"testing"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
)

func mustRun(t *testing.T, e *Engine, source string) []any {
	t.Helper()
	result := e.Run(context.Background(), Cell{Name: "cell", Source: source})
	if result.Err != nil {
		t.Fatalf("%s: %v", source, result.Err)
	}
	return result.Values
}

func TestInterrupt(t *testing.T) {
	// Each cell interrupts itself, on the line that it is then stuck on.
	const stop = "runtime.Gosched(); "
	for name, source := range map[string]string{
		"empty loop":      "n := 1\n" + stop + "for {}",
		"arithmetic":      "n := 1\n" + stop + "func() { for i := 0; ; i++ {} }()",
		"goto":            "n := 1\n" + stop + "func() { i := 0; again: i++; goto again }()",
		"recover":         "n := 1\nfor { func() { defer func() { recover() }(); " + stop + "for {} }() }",
		"swallowed":       "type T int\nfunc (T) String() string { " + stop + "for {} }; for { _ = fmt.Sprint(T(1)) }",
		"callback":        "n := 1\nsort.Slice([]int{1, 2}, func(i, j int) bool { " + stop + "for {} })",
		"sleep":           "n := 1\n" + stop + "time.Sleep(time.Hour)",
		"timer":           "n := 1\n" + stop + "<-time.After(time.Hour)",
		"pulled iterator": "n := 1\nnext, _ := iter.Pull(func(func(int) bool) { " + stop + "for {} }); next()",
	} {
		t.Run(name, func(t *testing.T) {
			ctx, cancel := context.WithCancel(context.Background())
			defer cancel()
			e := New(Options{Overrides: map[string]any{"runtime.Gosched": func() { cancel() }}})
			mustRun(t, e, "kept := 41; next1 := func() int { return kept + 1 }")
			err := e.Run(ctx, Cell{Name: "cell", Source: source}).Err
			failure, _ := errors.AsType[*rt.Failure](err)
			if failure == nil || failure.Kind != rt.Interrupt || len(failure.Trace) == 0 || failure.Trace[0].Line != 2 {
				t.Errorf("got %v, want an interrupt on line 2", err)
			}
			if got := mustRun(t, e, "next1()"); got[0] != 42 {
				t.Errorf("afterwards a closure returns %v", got)
			}
		})
	}
}

func TestLimits(t *testing.T) {
	debug.SetMemoryLimit(256 << 20)
	defer debug.SetMemoryLimit(math.MaxInt64)
	e := New(Options{})
	for source, want := range map[string]string{
		"func f() { f() }; f()":                       "stack overflow",
		"var g func(); g = func() { defer g() }; g()": "stack overflow",
		"type T int; func (t T) String() string { return fmt.Sprint(t) }; fmt.Sprint(T(1))": "stack overflow",
		"make([]int, 1e9)":          "out of memory",
		"var a [1e9]int":            "out of memory",
		"make(map[int]int, 1e9)":    "out of memory",
		`strings.Repeat("ab", 1e9)`: "out of memory",
	} {
		err := e.Run(context.Background(), Cell{Name: "cell", Source: source}).Err
		failure, _ := errors.AsType[*rt.Failure](err)
		if failure == nil || failure.Kind != rt.Overflow || !strings.Contains(failure.Message, want) || strings.Count(err.Error(), "\n") > 6 {
			t.Errorf("%s: got %.500v, want a short report of %q", source, err, want)
		}
	}
}

func TestGoroutineOutlivesItsCell(t *testing.T) {
	failures := make(chan *rt.Failure, 1)
	e := New(Options{Background: func(f *rt.Failure) { failures <- f }})
	mustRun(t, e, "func step() int { return 1 }; in, out := make(chan int), make(chan int)")
	worker := Cell{Name: "worker", Source: "go func() { for n := range in { out <- step() / n } }()"}
	if err := e.Run(context.Background(), worker).Err; err != nil || !e.Running(worker) {
		t.Fatalf("the goroutine has not started: %v", err)
	}
	mustRun(t, e, "in <- 1; <-out")
	mustRun(t, e, "func step() int { return 7 }")
	if got := mustRun(t, e, "in <- 1; <-out"); got[0] != 7 {
		t.Errorf("a running goroutine got %v from the new function", got)
	}
	mustRun(t, e, "in <- 0")
	if failure := <-failures; !strings.Contains(failure.Error(), "divide by zero\n    at worker:1") {
		t.Errorf("got %v", failure)
	}
}
