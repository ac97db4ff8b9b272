package check

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
)

// Limits that the compiler has and go/types has not, and one of reflect's.
const (
	largestType          = 1 << 50
	largestGlobal        = 2_000_000_000
	largestChanElem      = 1<<16 - 1
	mostParamsAndResults = 128
)

const endlessInterface = "invalid recursive type: anonymous interface refers to itself"

func isEndless(p problem) bool { return p.msg == endlessInterface }

// compilerErrors lists what go/types leaves to the compiler to find, in a unit
// that has no other errors.
func compilerErrors(unit *Unit) []problem {
	var problems []problem
	for _, file := range unit.Files {
		for n := range ast.Preorder(file) {
			if message := compilerError(n, unit); message != "" {
				problems = append(problems, problem{n.Pos(), message})
			}
		}
	}
	return problems
}

func compilerError(n ast.Node, unit *Unit) string {
	info := unit.Info
	switch n := n.(type) {
	case *ast.FuncDecl:
		if n.Body == nil {
			return withoutBody(unit, n)
		}
	case *ast.FuncType:
		if n.Params.NumFields()+n.Results.NumFields() >= mostParamsAndResults {
			return fmt.Sprintf("not supported: %d or more parameters and results; pass a struct", mostParamsAndResults)
		}
	case *ast.ArrayType:
		if t, ok := info.TypeOf(n).(*types.Array); ok && sizeOf(t) >= largestType {
			return fmt.Sprintf("type %v is too large", t)
		}
	case *ast.ChanType:
		if t, ok := info.TypeOf(n).(*types.Chan); ok && sizeOf(t.Elem()) > largestChanElem {
			return "channel element type too large (>64kB)"
		}
	case *ast.InterfaceType:
		if t, ok := info.TypeOf(n).(*types.Interface); ok && refersToItself(t) {
			return endlessInterface
		}
	}
	return ""
}

// globalsTooLarge lists the variables for which a compiled program has no room.
func globalsTooLarge(pkg *types.Package) []problem {
	var problems []problem
	for _, name := range pkg.Scope().Names() {
		if v, ok := pkg.Scope().Lookup(name).(*types.Var); ok && sizeOf(v.Type()) > largestGlobal {
			problems = append(problems, problem{v.Pos(),
				fmt.Sprintf("%s.%s: symbol too large (%.0f bytes > %d bytes)", pkg.Path(), name, sizeOf(v.Type()), largestGlobal)})
		}
	}
	return problems
}

// sizeOf returns about how many bytes a t takes, or less if that depends on a
// type parameter. Unlike types.Sizes, it takes any type and cannot overflow.
func sizeOf(t types.Type) float64 {
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return float64(sizes().Sizeof(t))
	case *types.Array:
		return float64(t.Len()) * sizeOf(t.Elem())
	case *types.Struct:
		size := 0.0
		for field := range t.Fields() {
			size += sizeOf(field.Type())
		}
		return size
	case *types.Interface:
		return 0
	}
	return float64(sizes().Sizeof(types.Typ[types.Uintptr]))
}

func refersToItself(t *types.Interface) bool {
	return slices.ContainsFunc(appendChildren(nil, t), func(method types.Type) bool {
		return slices.Contains(slices.Collect(Parts(method)), types.Type(t))
	})
}
