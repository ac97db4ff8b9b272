package worker

import (
	"errors"
	"flag"
	"fmt"
	"slices"

	"puzzlelab/cmd/puzzlelab/internal/engine"
	"puzzlelab/cmd/puzzlelab/internal/engine/harness"
)

var errTestUsage = errors.New("usage: :test [-v] [-bench RE] [-count N] [-short] [-timeout D] [RE]")

// runCell runs a cell of Go, or one that :test has made.
func (w *worker) runCell(j *job, cell engine.Cell) engine.Result {
	if j.Watch != "" {
		return w.runWatched(j, cell)
	}
	if j.isDebugged() {
		return w.runDebugged(j, cell)
	}
	args, isTest := j.TestArgs()
	if !isTest {
		return w.engine.Run(j.ctx, cell)
	}
	flags, err := testFlags(args)
	if err == nil {
		err = w.engine.Test(j.ctx, cell, flags)
	}
	return engine.Result{Err: err}
}

func testFlags(args []string) (*harness.Flags, error) {
	flags, err := harness.ParseFlags(args)
	switch {
	case errors.Is(err, flag.ErrHelp) || err == nil && len(flags.Operands) > 1:
		return nil, errTestUsage
	case err != nil:
		return nil, err
	}
	for _, name := range []string{"cover", "covermode", "coverprofile", "cpu", "json"} {
		if flags.Given(name) {
			return nil, fmt.Errorf("-%s is for a package: use puzzlelab test", name)
		}
	}
	if len(flags.Operands) == 0 {
		return flags, nil
	}
	return harness.ParseFlags(slices.Concat([]string{"-run", flags.Operands[0]}, args))
}
