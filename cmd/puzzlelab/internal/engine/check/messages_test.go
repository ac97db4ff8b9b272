package check

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"slices"
	"testing"

	"puzzlelab/stdlib"
)

// rawProblems returns what the parser and go/types say of a file, in their own words.
func rawProblems(t *testing.T, source string) (problems []problem) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "x.go", "package p; "+source, 0)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		return []problem{{msg: list[0].Msg}}
	}
	config := types.Config{Importer: stdlib.NewImporter(fset), GoVersion: stdlib.GoVersion, Error: func(err error) {
		e, _ := errors.AsType[types.Error](err)
		problems = append(problems, problem{e.Pos, e.Msg})
	}}
	if _, err := config.Check("p", fset, []*ast.File{file}, nil); err == nil {
		t.Errorf("%s: no error", source)
	}
	return problems
}

func TestMessagesAreRecognised(t *testing.T) {
	for source, recognises := range map[string]func(problem) bool{
		"func f() { n := 1 }":  isUnusedVariable,
		"func f() { 1 + 1 }":   isUnusedValue,
		`import _ "nowhere"`:   isFailedImport,
		"var a int; var a int": isFurtherPlace,
		`import "strings"; var _ = strings.Reader{"", 0, 0}`: isUnkeyedPrivateField,
		"var _ = struct{ a, b int }{1}":                      isWrongValueCount,
		"var _ = struct{ a int }{1, 2}":                      isWrongValueCount,
		"func f[E any]() {}; var _ = f":                      isUninstantiated,
		"type T int; func (T) M[E any]() {}":                 isGenericMethod,
	} {
		if problems := rawProblems(t, source); !slices.ContainsFunc(problems, recognises) {
			t.Errorf("%s: none of %v is recognised", source, problems)
		}
	}
}
