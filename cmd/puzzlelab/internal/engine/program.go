package engine

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime/debug"
	"sync"

	"puzzlelab/cmd/puzzlelab/internal/engine/assist"
	"puzzlelab/cmd/puzzlelab/internal/engine/check"
	"puzzlelab/cmd/puzzlelab/internal/engine/lower"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
)

// Check reports the compile errors and refusals of a program as [check.Errors].
func Check(name string, src []byte) error {
	_, err := check.New().Program(name, src)
	return err
}

// RunProgram runs a Go program with the process's streams, reports on standard
// error what went wrong, and returns the exit status. The process should then
// exit, which is what ends the program's other goroutines.
func RunProgram(name string, src []byte, args []string) int {
	tuneRuntime()
	checker := check.New()
	unit, err := checker.Program(name, src)
	if err != nil {
		if errs, ok := errors.AsType[check.Errors](err); ok {
			err = errors.New(assist.Explain(nil, name, 1, string(src), errs))
		}
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	os.Args = append([]string{name}, args...)
	resetFlags(flag.ExitOnError)
	machine := rt.NewMachine(rt.Options{MaxDepth: maxDepth()})
	program := lower.New(checker.Fset, machine, compile)
	failure := machine.Run(context.Background(), name, func() {
		program.Add(unit)
		program.Func(unit, "init").Call()
		program.Func(unit, "main").Call()
	})
	if failure == nil {
		return 0
	}
	if failure.Kind != rt.Exit {
		fmt.Fprintln(os.Stderr, failure)
	}
	return failure.Code
}

// Bounds on the depth of calls.
const (
	deepestCall  = 1_100_000 // a search of a 1000x1000 grid still fits
	bytesPerCall = 8 << 10   // generous, so that the depth runs out before the memory
)

func maxDepth() int { return int(min(deepestCall, debug.SetMemoryLimit(-1)/bytesPerCall)) }

// ballast makes the collector run less often while the heap is small, where the
// garbage of yaegi's calls would keep it busy. Nothing touches it, so it takes
// no memory, and unlike a higher GOGC it costs a large heap nothing.
var ballast = sync.OnceValue(func() []byte { return make([]byte, 12<<20) })

// tuneRuntime suits the Go runtime to interpreted code.
func tuneRuntime() {
	debug.SetMaxStack(2_000_000_000)
	ballast()
}
