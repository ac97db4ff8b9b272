package check

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"puzzlelab/stdlib"
)

// refusals lists the imports and names that compile but that we do not run.
func refusals(unit *Unit) []problem {
	var problems []problem
	for _, file := range unit.Files {
		for _, spec := range file.Imports {
			problems = append(problems, refuseImport(spec)...)
		}
	}
	for id, obj := range unit.Info.Defs {
		if field, ok := obj.(*types.Var); ok && field.Embedded() && isSealed(field.Type()) {
			problems = append(problems, problem{id.Pos(), "not supported: embedding " + field.Type().String() + ", which has unexported methods; give the field a name"})
		}
	}
	for id, obj := range unit.Info.Uses {
		if !IsLibrary(obj.Pkg()) || obj.Parent() != obj.Pkg().Scope() {
			continue
		}
		if wayRound, refused := stdlib.Refusal(obj.Pkg().Path(), obj.Name()); refused {
			problems = append(problems, problem{id.Pos(), fmt.Sprintf("not supported: %s.%s; %s", obj.Pkg().Name(), obj.Name(), wayRound)})
		}
	}
	return problems
}

// isSealed reports whether t is an interface that only the library can implement.
func isSealed(t types.Type) bool {
	iface, ok := t.Underlying().(*types.Interface)
	return ok && slices.ContainsFunc(slices.Collect(iface.Methods()), func(m *types.Func) bool { return !m.Exported() && IsLibrary(m.Pkg()) })
}

func importPath(spec *ast.ImportSpec) string {
	path, _ := strconv.Unquote(spec.Path.Value) // the parser has seen to the quotes
	return path
}

func refuseImport(spec *ast.ImportSpec) []problem {
	path := importPath(spec)
	if stdlib.Importable(path) {
		return nil
	}
	wayRound := "docs/language.md lists the packages that puzzlelab has, and go run has the rest"
	if other, ok := stdlib.PathOf(path[strings.LastIndex(path, "/")+1:]); ok {
		wayRound = fmt.Sprintf("import %q instead", other)
	}
	return []problem{{spec.Path.Pos(), fmt.Sprintf("not supported: import %q; %s", path, wayRound)}}
}
