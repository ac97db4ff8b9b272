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
			if unit.imported(importPath(spec)) == nil {
				problems = append(problems, refuseImport(spec)...)
			}
		}
		for n := range ast.Preorder(file) {
			if spec, ok := n.(*ast.TypeSpec); ok {
				problems = append(problems, refuseCopiedFields(spec, unit.Info)...)
			}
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
	return slices.Concat(problems, refuseMembers(unit), refuseUnsafe(unit))
}

// refuseCopiedFields refuses type D json.Decoder if the compiled Decoder has
// other fields than we know of. D would have the wrong size, and converting
// between the two would read and write past its end.
func refuseCopiedFields(spec *ast.TypeSpec, info *types.Info) []problem {
	named, ok := types.Unalias(info.TypeOf(spec.Type)).(*types.Named)
	if !ok || spec.Assign.IsValid() || !IsLibrary(named.Obj().Pkg()) || !stdlib.FieldsDiffer(named) {
		return nil
	}
	name := QualifiedName(named.Obj(), false)
	return []problem{{spec.Type.Pos(), "not supported: a type defined as " + name + ", whose fields depend on the release of Go; put it in a struct"}}
}

// isSealed reports whether t is an interface that only the library can implement.
func isSealed(t types.Type) bool {
	iface, ok := t.Underlying().(*types.Interface)
	return ok && slices.ContainsFunc(slices.Collect(iface.Methods()), func(m *types.Func) bool { return !m.Exported() && IsLibrary(m.Pkg()) && !isNeverCalled(m) })
}

func importPath(spec *ast.ImportSpec) string {
	path, _ := strconv.Unquote(spec.Path.Value) // the parser has checked the quotes
	return path
}

func refuseImport(spec *ast.ImportSpec) []problem {
	path := importPath(spec)
	if stdlib.Importable(path) {
		return nil
	}
	if path == "C" {
		return []problem{{spec.Path.Pos(), refusedCgo}}
	}
	if message := newerPackage(path); message != "" {
		return []problem{{spec.Path.Pos(), message}}
	}
	wayRound := "`puzzlelab help language` lists the packages that puzzlelab has, and go run has the rest"
	if other, ok := stdlib.PathOf(path[strings.LastIndex(path, "/")+1:]); ok {
		wayRound = fmt.Sprintf("import %q instead", other)
	}
	return []problem{{spec.Path.Pos(), fmt.Sprintf("not supported: import %q; %s", path, wayRound)}}
}
