package engine

import (
	"context"
	"errors"
	"fmt"
	"go/parser"
	"go/token"
	"go/types"

	"puzzlelab/cmd/puzzlelab/internal/engine/check"
	"puzzlelab/cmd/puzzlelab/internal/engine/harness"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
)

// ErrTestsFailed is the error of a run whose failures have been printed.
var ErrTestsFailed = errors.New("the tests failed")

// Test runs the tests that the cells have declared, as the job of cell c. Its
// error is [ErrTestsFailed], an [*rt.Failure], or says why nothing ran.
func (e *Engine) Test(ctx context.Context, c Cell, flags *harness.Flags) error {
	suite := harness.Suite{ImportPath: check.MainPath, WaitOutDeadlocks: flags.Given("timeout")}
	if err := e.prepare(func() error { return e.findTests(&suite) }); err != nil {
		return err
	}
	restore, err := harness.SessionFlags(flags.ForTests())
	defer restore()
	if err != nil {
		return err
	}
	failure := e.machine.Run(ctx, jobName(c), func() {
		if status := e.tests.Run(suite); status != 0 {
			err = ErrTestsFailed
		}
	})
	e.tests.Finish(failure)
	switch {
	case failure == nil:
		return err
	case failure.Kind == rt.Exit && suite.Main != nil && failure.Code == 0:
		return nil
	}
	return failure
}

func (e *Engine) findTests(suite *harness.Suite) error {
	for _, d := range e.scope.Decls() {
		if !harness.IsNamedAsTest(d.Name) {
			continue
		}
		if d.Broken != nil {
			return fmt.Errorf("%s no longer compiles: %w", d.Name, d.Broken)
		}
		obj, ok := d.Object.(*types.Func)
		if !ok || obj.Signature().Recv() != nil {
			continue
		}
		fn := harness.Func{Object: obj, Value: e.program.FuncValue(obj)}
		if err := suite.Add(fn); err != nil {
			return fmt.Errorf("%s: %w", d.Pos, err)
		}
		if file, err := parser.ParseFile(token.NewFileSet(), "", "package main\n"+d.Source, parser.ParseComments); err == nil {
			suite.AddExamples(file, func(string) harness.Func { return fn })
		}
	}
	if suite.Empty() {
		return errors.New("there are no tests: declare a func TestName(t *testing.T), or run those of a folder with !puzzlelab test DIR")
	}
	return nil
}
