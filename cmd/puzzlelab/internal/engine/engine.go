// Package engine runs programs and cells in this process. It is the only way
// into the interpreter.
//
// Scripts use the process's own standard streams, so a process has one engine.
package engine

import (
	"context"
	"flag"
	"fmt"
	"go/types"
	"maps"
	"os"
	"reflect"
	"slices"

	"puzzlelab/cmd/puzzlelab/internal/engine/check"
	"puzzlelab/cmd/puzzlelab/internal/engine/harness"
	"puzzlelab/cmd/puzzlelab/internal/engine/lower"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
)

// Options adjust an [Engine].
type Options struct {
	// Overrides replace library functions, as in [rt.Options].
	Overrides map[string]any

	// Background is told when a goroutine fails after its cell has ended.
	Background func(*rt.Failure)

	// Reported and Source serve the panics that the library shows, as in [rt.Options].
	Reported func(*rt.Failure)
	Source   func(rt.Site) (string, bool)
}

// An Engine runs the cells of one session, one at a time.
type Engine struct {
	scope   *check.Scope
	machine *rt.Machine
	program *lower.Program
	tests   *harness.Harness

	initialised map[*check.Unit]bool // has each of the user's packages that program has
}

// New returns an engine with nothing declared. It bounds the depth of calls by
// the Go runtime's memory limit, which should be set before.
func New(options Options) *Engine {
	tuneRuntime()
	flag.CommandLine.Init(os.Args[0], flag.PanicOnError) // which ends the cell, not the process
	tests := harness.New(true)
	overrides := redefinableFlags()
	maps.Copy(overrides, tests.Overrides())
	maps.Copy(overrides, options.Overrides)
	checker := check.New()
	machine := rt.NewMachine(withLimits(rt.Options{
		Interactive: true, Overrides: overrides, Background: options.Background, Reported: options.Reported, Source: options.Source,
	}))
	return &Engine{checker.NewScope(), machine, newProgram(checker.Fset, machine, nil), tests, map[*check.Unit]bool{}}
}

// A Cell is one input of a session.
type Cell = check.Cell

// A Result is what came of a cell.
type Result struct {
	Values []any    // of the final expression, to be shown
	Notes  []string // for standard error

	// Err is a [check.Errors] if the cell changed nothing, or an [*rt.Failure]
	// if it stopped part of the way.
	Err error

	// Finished is the offset in the source before which every statement ran to
	// its end. The last statement is never counted.
	Finished int
}

// Run checks a cell and runs it. Cancelling ctx stops the cell and the
// goroutines that it has started, with the context's cause as the message.
func (e *Engine) Run(ctx context.Context, c Cell) (result Result) {
	e.reload(ctx, c, &result)
	var plan *check.Plan
	result.Err = e.prepare(func() (err error) {
		if plan, err = e.scope.Add(c); err != nil {
			return err
		}
		e.apply(plan, &result)
		return nil
	})
	if result.Err != nil {
		return result
	}
	result.Err = e.startPackages(ctx, c, plan)
	if plan.Body == nil {
		return result
	}
	if plan.Progress != nil {
		progress := e.program.Global(plan.Progress).Value()
		progress.SetInt(0)
		defer func() { result.Finished = int(progress.Int()) }()
	}
	before := map[*types.Var]int64{}
	for _, def := range plan.Defines {
		before[def.Var] = e.program.Definitions(def.Var)
	}
	if result.Err == nil {
		if failure := e.machine.Run(ctx, jobName(c), e.program.Func(plan.Body, check.CellBody).Call); failure != nil {
			result.Err = failure
		}
	}
	if err := e.prepare(func() error { return e.settle(ctx, plan, before, &result) }); result.Err == nil {
		result.Err = err
	}
	return result
}

// prepare does work of our own, which no interrupt may cut short. It runs as a
// job so that a fault in it does not end the session.
func (e *Engine) prepare(work func() error) (err error) {
	failure := e.machine.Run(context.Background(), "", func() {
		defer func() {
			if cause := recover(); cause != nil {
				rt.Abort(rt.Faulted(cause))
			}
		}()
		err = work()
	})
	if failure != nil {
		return failure
	}
	return err
}

func (e *Engine) apply(plan *check.Plan, result *Result) {
	e.addPackages(plan)
	for _, unit := range plan.Units {
		e.program.Add(unit)
	}
	for _, breakage := range plan.Broken {
		e.program.Break(breakage)
	}
	result.Notes = slices.DeleteFunc(result.Notes, func(note string) bool { return slices.Contains(plan.Mended, note) })
	result.Notes = append(result.Notes, plan.Notes...)
}

// settle collects what a cell has left, and takes back the variables that it
// did not get as far as defining.
func (e *Engine) settle(ctx context.Context, plan *check.Plan, before map[*types.Var]int64, result *Result) error {
	defined := map[*types.Var]bool{}
	for _, def := range plan.Defines {
		defined[def.Var] = e.program.Definitions(def.Var) > before[def.Var]
	}
	for _, v := range plan.Errors {
		if done, own := defined[v]; done || !own {
			e.mention(ctx, v, result)
		}
	}
	for i, v := range plan.Results {
		if !defined[v] || result.Err != nil {
			continue
		}
		value := e.value(v)
		lastError := i == len(plan.Results)-1 && check.IsError(v.Type())
		if lastError && value != nil || !lastError && !plan.Quiet {
			result.Values = append(result.Values, value)
		} else {
			defined[v] = false // what is not shown is not kept
		}
	}
	complete := true
	for _, def := range plan.Defines {
		switch {
		case check.PlainName(def.Var.Name()) == "":
			e.program.Drop(def.Var)
		case !defined[def.Var]:
			complete = false
		case def.Replaces != nil:
			e.program.Drop(def.Replaces)
		}
	}
	if complete {
		return nil
	}
	undo, err := e.scope.Undo(plan.Defines, func(def check.Definition) bool { return defined[def.Var] })
	if err == nil {
		e.apply(undo, result)
	}
	return err
}

// mention adds a note if a variable holds an error.
func (e *Engine) mention(ctx context.Context, v *types.Var, result *Result) {
	err, note := e.value(v), ""
	if !e.program.Global(v).Value().IsNil() && e.Do(ctx, func() { note = fmt.Sprintf("%s = %v", check.PlainName(v.Name()), err) }) == nil {
		result.Notes = append(result.Notes, note)
	}
}

func (e *Engine) value(v *types.Var) any { return e.program.Global(v).Value().Interface() }

// Do calls f, which may call a script's methods, under the guards of a cell.
// Its error is an [*rt.Failure].
func (e *Engine) Do(ctx context.Context, f func()) error {
	if failure := e.machine.Run(ctx, "", f); failure != nil {
		return failure
	}
	return nil
}

// Check declares a cell's names and runs nothing. Its error is a [check.Errors].
// An engine that has checked a cell cannot go on to run others.
func (e *Engine) Check(c Cell) error {
	_, err := e.scope.Add(c)
	return err
}

// Scope returns what the cells have declared.
func (e *Engine) Scope() *check.Scope { return e.scope }

// Value returns the value of a variable.
func (e *Engine) Value(name string) (any, bool) {
	v, ok := e.Variable(name)
	if !ok {
		return nil, false
	}
	return v.Interface(), true
}

// Variable returns a variable itself, which unlike Value copies nothing.
func (e *Engine) Variable(name string) (reflect.Value, bool) {
	v, ok := e.scope.Lookup(name).(*types.Var)
	if !ok || check.IsLibrary(v.Pkg()) {
		return reflect.Value{}, false
	}
	return e.program.Global(v).Value(), true
}

// Unfinished is [rt.Machine.Unfinished], for what Run and Do have run with ctx.
func (e *Engine) Unfinished(ctx context.Context) []rt.LibraryCall { return e.machine.Unfinished(ctx) }

// Watch makes w the watcher of the user's functions, or ends the watching if w is nil.
func (e *Engine) Watch(w rt.Watcher) {
	e.program.Watch(w)
}

// Reclaim is [rt.Machine.Reclaim]. It may be called while a cell runs.
func (e *Engine) Reclaim(enough func() bool) bool { return e.machine.Reclaim(enough) }

// Running reports whether a cell still has goroutines, or timers that will start one.
func (e *Engine) Running(c Cell) bool { return e.machine.Running(jobName(c)) }

func jobName(c Cell) string { return fmt.Sprint(c.Name, ":", c.Line) }
