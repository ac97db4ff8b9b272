package engine

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/engine/check"
	"puzzlelab/cmd/puzzlelab/internal/engine/cover"
	"puzzlelab/cmd/puzzlelab/internal/engine/harness"
	"puzzlelab/cmd/puzzlelab/internal/engine/load"
	"puzzlelab/cmd/puzzlelab/internal/engine/lower"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
	"puzzlelab/cmd/puzzlelab/internal/engine/vet"
)

// TestOptions adjust [BuildTests].
type TestOptions struct {
	CoverMode        string // empty for no coverage
	SkipVet          bool
	WaitOutDeadlocks bool // as in [harness.Suite]
}

// Tests are a package that has been checked with its test files.
type Tests struct {
	Counters *cover.Counters // nil without coverage

	program *Program
	written *Program // the same without counters
	pkg     *load.Package
	options TestOptions
}

// A SetupError says that a test function is not declared as it must be.
type SetupError struct{ error }

// BuildTests checks a package and its tests. Its error is ready to print.
func BuildTests(pkg *load.Package, o TestOptions) (*Tests, error) {
	t := &Tests{pkg: pkg, options: o}
	if err := t.build(); err != nil {
		return nil, err
	}
	t.written = t.program
	if _, err := t.suite(nil); err != nil {
		return nil, SetupError{err}
	}
	if !o.SkipVet {
		found, err := vet.Check(t.program.fset, check.InitOrder(t.program.main), t.isTested)
		if err != nil {
			return nil, err
		}
		if found != nil {
			return nil, errors.New(found.Error())
		}
	}
	if o.CoverMode == "" {
		return t, nil
	}
	// Only now, so that no message shows the counters.
	var err error
	t.Counters, err = cover.Instrument(pkg, o.CoverMode)
	if err != nil {
		return nil, err
	}
	return t, t.build()
}

func (t *Tests) build() (err error) {
	main := []byte("package main\n")
	if len(t.pkg.Files)+len(t.pkg.TestFiles) > 0 {
		main = fmt.Appendf(main, "import _ %q\n", t.pkg.Path)
	}
	if len(t.pkg.XTestFiles) > 0 {
		main = fmt.Appendf(main, "import _ %q\n", t.pkg.Path+"_test")
	}
	t.program, err = Build(t.pkg.TestMain(append(main, "func main() {}"...)))
	return err
}

// isTested reports whether a unit is the package or its external tests.
func (t *Tests) isTested(unit *check.Unit) bool { return slices.Contains(t.program.main.Imports, unit) }

// suite collects the functions of the test files. Without a program it only
// checks their signatures.
func (t *Tests) suite(program *lower.Program) (harness.Suite, error) {
	suite := harness.Suite{ImportPath: t.pkg.Path, WaitOutDeadlocks: t.options.WaitOutDeadlocks}
	for _, unit := range t.program.main.Imports {
		find := func(name string) harness.Func {
			fn := harness.Func{Object: unit.Pkg.Scope().Lookup(name).(*types.Func)}
			if program != nil {
				fn.Value = program.FuncValue(fn.Object)
			}
			return fn
		}
		for _, file := range unit.Files {
			if !strings.HasSuffix(t.program.fset.File(file.Pos()).Name(), "_test.go") {
				continue
			}
			for _, decl := range file.Decls {
				if fn, ok := decl.(*ast.FuncDecl); ok && fn.Recv == nil && harness.IsNamedAsTest(fn.Name.Name) {
					if err := suite.Add(find(fn.Name.Name)); err != nil {
						return suite, fmt.Errorf("%s: %w", t.program.fset.Position(fn.Pos()), err)
					}
				}
			}
			suite.AddExamples(file, find)
		}
	}
	return suite, nil
}

// Quoted is like [Program.Quoted], and shows nothing of the coverage counters.
func (t *Tests) Quoted(failure *rt.Failure) *rt.Failure {
	own := *failure
	own.Values = slices.DeleteFunc(slices.Clone(own.Values), func(value string) bool { return strings.HasPrefix(value, cover.Variable+" = ") })
	return t.written.Quoted(&own)
}

// Run is like [Program.Run]. The flags in argv are those of a test binary.
func (t *Tests) Run(ctx context.Context, argv []string) *rt.Failure {
	tests := harness.New(false)
	tests.Announce()
	failure := t.program.run(ctx, argv, tests.Overrides(), func(program *lower.Program) {
		suite, _ := t.suite(program) // BuildTests has seen it succeed
		if t.Counters != nil {
			counts := program.Global(t.program.main.Imports[0].Pkg.Scope().Lookup(cover.Variable).(*types.Var)).Value()
			t.Counters.Counts = counts.Slice(0, counts.Len()).Interface().([]uint32)
			suite.Coverage = t.Counters
		}
		if status := tests.Run(suite); status != 0 {
			rt.ExitWith(status)
		}
	})
	tests.Finish(failure)
	return failure
}
