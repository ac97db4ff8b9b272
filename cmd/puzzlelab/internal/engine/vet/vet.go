// Package vet runs the checks of go vet that go test runs before any test, such
// as that of Printf's arguments.
package vet

import (
	"fmt"
	"go/token"
	"go/types"
	"reflect"
	"runtime"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/passes/atomic"
	"golang.org/x/tools/go/analysis/passes/bools"
	"golang.org/x/tools/go/analysis/passes/errorsas"
	"golang.org/x/tools/go/analysis/passes/ifaceassert"
	"golang.org/x/tools/go/analysis/passes/nilfunc"
	"golang.org/x/tools/go/analysis/passes/printf"
	"golang.org/x/tools/go/analysis/passes/slog"
	"golang.org/x/tools/go/analysis/passes/stringintconv"
	"golang.org/x/tools/go/analysis/passes/tests"

	"puzzlelab/cmd/puzzlelab/internal/engine/check"
)

var analyzers = []*analysis.Analyzer{
	atomic.Analyzer, bools.Analyzer, errorsas.Analyzer, ifaceassert.Analyzer, nilfunc.Analyzer,
	printf.Analyzer, slog.Analyzer, stringintconv.Analyzer, tests.Analyzer,
}

// Check returns what vet finds in the packages that are wanted. The units come
// each after those that it imports, whose wrappers of Printf it needs to know.
func Check(fset *token.FileSet, units []*check.Unit, wanted func(*check.Unit) bool) (check.Errors, error) {
	v := vetter{fset: fset, facts: map[factKey]analysis.Fact{}}
	for _, unit := range units {
		v.unit, v.wanted, v.results = unit, wanted(unit), map[*analysis.Analyzer]any{}
		for _, a := range analyzers {
			if !v.wanted && a.FactTypes == nil {
				continue
			}
			if err := v.run(a); err != nil {
				return nil, fmt.Errorf("internal error in vet's check %s: %w; -vet=off leaves it out", a.Name, err)
			}
		}
	}
	return v.found, nil
}

type vetter struct {
	fset  *token.FileSet
	facts map[factKey]analysis.Fact
	found check.Errors

	unit    *check.Unit
	wanted  bool
	results map[*analysis.Analyzer]any
}

type factKey struct {
	obj  types.Object
	kind reflect.Type
}

// run runs an analyzer on the unit, after those that it requires.
func (v *vetter) run(a *analysis.Analyzer) (err error) {
	if _, done := v.results[a]; done {
		return nil
	}
	for _, required := range a.Requires {
		if err := v.run(required); err != nil {
			return err
		}
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	v.results[a], err = a.Run(&analysis.Pass{
		Analyzer: a, Fset: v.fset, Files: v.unit.Files, Pkg: v.unit.Pkg, TypesInfo: v.unit.Info,
		TypesSizes: types.SizesFor("gc", runtime.GOARCH), ResultOf: v.results,
		Report: func(d analysis.Diagnostic) {
			if v.wanted {
				v.found = append(v.found, check.Error{Pos: v.fset.Position(d.Pos), Msg: d.Message})
			}
		},
		ExportObjectFact: func(obj types.Object, fact analysis.Fact) { v.facts[factKey{obj, reflect.TypeOf(fact)}] = fact },
		ImportObjectFact: func(obj types.Object, fact analysis.Fact) bool {
			known, ok := v.facts[factKey{obj, reflect.TypeOf(fact)}]
			if ok {
				reflect.ValueOf(fact).Elem().Set(reflect.ValueOf(known).Elem())
			}
			return ok
		},
	})
	return err
}
