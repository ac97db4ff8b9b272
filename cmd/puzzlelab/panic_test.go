package main

import (
	"strings"
	"testing"

	"puzzlelab/cmd/puzzlelab/internal/engine"
)

// This needs the //go:debug line of main.go. Allocations stand in for time.
func TestAPanicPassesLongFunctionsAsCheaplyAsShortOnes(t *testing.T) {
	allocations := func(statements int) float64 {
		e := engine.New(engine.Options{})
		run := func(source string) error { return e.Run(t.Context(), engine.Cell{Source: source}).Err }
		if err := run("func f(n int) int { defer func() {}(); " + strings.Repeat("n += 0; ", statements) +
			`if n == 0 { panic("bottom") }; return f(n-1) }`); err != nil {
			t.Fatal(err)
		}
		return testing.AllocsPerRun(1, func() {
			if err := run("f(1000)"); err == nil || !strings.Contains(err.Error(), "panic: bottom") {
				t.Fatal(err)
			}
		})
	}
	if short, long := allocations(0), allocations(300); long > 1.2*short {
		t.Errorf("%.0f allocations for a long function, and %.0f for a short one", long, short)
	}
}
