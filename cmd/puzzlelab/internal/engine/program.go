package engine

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"go/token"
	"maps"
	"os"
	"runtime/debug"
	"strings"
	"sync"

	"puzzlelab/cmd/puzzlelab/internal/engine/assist"
	"puzzlelab/cmd/puzzlelab/internal/engine/check"
	"puzzlelab/cmd/puzzlelab/internal/engine/harness"
	"puzzlelab/cmd/puzzlelab/internal/engine/load"
	"puzzlelab/cmd/puzzlelab/internal/engine/lower"
	"puzzlelab/cmd/puzzlelab/internal/engine/quickscan"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
)

// Check reports the compile errors and refusals of a program as [check.Errors].
func Check(name string, src []byte) error {
	script := load.Script(name, src)
	_, err := check.New().Program(script)
	return assist.PointToFolder(script, err)
}

// CheckFolders is like [Check] for the packages in folders, and their tests.
func CheckFolders(dirs []string) error { return check.New().Folders(dirs) }

// A Program is a main package that has been checked, with all that it imports.
type Program struct {
	fset    *token.FileSet
	main    *check.Unit
	watcher rt.Watcher

	// FileText returns the text of one of its files, as it was checked.
	FileText func(name string) string

	inspector *Inspector
}

// Build checks a main package. Its error shows each mistake in its line, with a hint.
func Build(main *load.Package) (*Program, error) {
	tuneRuntime()
	defer collectRarely()()
	checker := check.New()
	unit, err := checker.Program(main)
	if errs, ok := errors.AsType[check.Errors](assist.PointToFolder(main, err)); ok {
		return nil, errors.New(assist.ExplainFiles(checker.Text, errs))
	}
	return &Program{fset: checker.Fset, main: unit, FileText: checker.Text, inspector: &Inspector{checker: checker}}, err
}

// Watch makes w the watcher of the run.
func (p *Program) Watch(w rt.Watcher) { p.watcher = w }

// Run initialises the packages and calls main, with the process's streams and
// with argv as os.Args. Cancelling ctx stops the program, and the overrides are as
// in [rt.Options]. The process should then exit, which is what ends the program's
// other goroutines.
func (p *Program) Run(ctx context.Context, argv []string, overrides map[string]any) *rt.Failure {
	return p.run(ctx, argv, overrides, func(program *lower.Program) { program.Func(p.main, "main").Call() })
}

// run is Run with another function in place of main.
func (p *Program) run(ctx context.Context, argv []string, overrides map[string]any, main func(*lower.Program)) *rt.Failure {
	os.Args = argv
	followGoLine(p.main.Source.ModuleGoVersion())
	resetFlags(flag.ExitOnError)
	all := harness.New(false).Overrides()
	all["fmt.Fscan"] = quickscan.Fscan
	maps.Copy(all, overrides)
	machine := rt.NewMachine(withLimits(rt.Options{Overrides: all, Source: p.line}))
	program := newProgram(p.fset, machine, p.watcher)
	p.inspector.machine, p.inspector.program = machine, program
	return machine.Run(ctx, argv[0], func() {
		packages := check.InitOrder(p.main)
		addAll(program, packages)
		for _, unit := range packages {
			initialise(program, unit)
		}
		main(program)
	})
}

// Quoted returns a failure of the program with the line whose values it shows.
func (p *Program) Quoted(failure *rt.Failure) *rt.Failure { return failure.Quoted(p.line) }

// line returns the source at a site.
func (p *Program) line(site rt.Site) (string, bool) {
	lines := strings.Split(p.FileText(site.File), "\n")
	if site.Line < 1 || site.Line > len(lines) || len(lines) == 1 && lines[0] == "" {
		return "", false
	}
	return lines[site.Line-1], true
}

// RunPackage builds and runs a main package, reports on standard error what went
// wrong, and returns the exit status.
func RunPackage(main *load.Package, argv []string) int {
	program, err := Build(main)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	failure := program.Run(context.Background(), argv, nil)
	if failure == nil {
		return 0
	}
	if failure.Kind != rt.Exit {
		fmt.Fprintln(os.Stderr, program.Quoted(failure))
	}
	return failure.Code
}

// RunProgram is [RunPackage] for a program of one file.
func RunProgram(name string, src []byte, args []string) int {
	return RunPackage(load.Script(name, src), append([]string{name}, args...))
}

// Bounds on the depth of calls, and the memory that each may take: generous, so
// that the depth runs out first.
const (
	deepestCall  = 2_500_000
	bytesPerCall = 512

	// The same for calls on Go's own stack, which ends at 1 GiB.
	deepestNested  = 1_100_000
	bytesPerNested = 8 << 10
)

// withLimits bounds the depth of calls by the Go runtime's memory limit.
func withLimits(options rt.Options) rt.Options {
	memory := debug.SetMemoryLimit(-1)
	options.MaxDepth = int(min(deepestCall, memory/bytesPerCall))
	options.MaxNested = int(min(deepestNested, memory/bytesPerNested))
	return options
}

// ballast makes the collector run less often while the heap is small, where the
// garbage of a script would keep it busy. Nothing touches it, so it takes
// no memory, and unlike a higher GOGC it costs a large heap nothing.
var ballast = sync.OnceValue(func() []byte { return make([]byte, 12<<20) })

// tuneRuntime suits the Go runtime to interpreted code.
func tuneRuntime() {
	debug.SetMaxStack(2_000_000_000)
	ballast()
}
