package check

// What package unsafe can do as compiled, it does: values have their true layouts.
// This file refuses the rest.

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

func refuseUnsafe(unit *Unit) []problem {
	var problems []problem
	for _, file := range unit.Files {
		for _, group := range file.Comments {
			for _, comment := range group.List {
				if strings.HasPrefix(comment.Text, "//go:linkname ") {
					problems = append(problems, problem{comment.Pos(), "not supported: //go:linkname; it needs the linker, so use go run"})
				}
			}
		}
	}
	if !slices.Contains(unit.Pkg.Imports(), types.Unsafe) && unit.Source != nil {
		return problems
	}
	for expr, result := range unit.Info.Types {
		call, ok := expr.(*ast.CallExpr)
		if !ok || result.Value != nil || len(call.Args) != 1 {
			continue
		}
		// The size of a type parameter is no constant, and its operand would be evaluated.
		switch name := unsafeFunc(call, unit.Info); {
		case name == "Offsetof":
			problems = append(problems, problem{call.Pos(), "not supported: unsafe.Offsetof in a type with a type parameter; use reflect.StructField.Offset"})
		case (name == "Sizeof" || name == "Alignof") && !isHarmless(call.Args[0], unit.Info):
			problems = append(problems, problem{call.Pos(), "not supported: unsafe." + name + " of such an expression with a type parameter; declare a variable of the type, and pass that"})
		}
	}
	return problems
}

// unsafeFunc returns the name of the function of unsafe that is called, or "".
func unsafeFunc(call *ast.CallExpr, info *types.Info) string {
	id, _ := ast.Unparen(call.Fun).(*ast.Ident)
	if selector, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok {
		id = selector.Sel
	}
	if builtin, ok := info.Uses[id].(*types.Builtin); ok && builtin.Pkg() == types.Unsafe {
		return builtin.Name()
	}
	return ""
}

// isHarmless reports whether evaluating an expression can neither fail nor have
// an effect: it is x, T{}, T(0), *new(T), or a field of one of those.
func isHarmless(expr ast.Expr, info *types.Info) bool {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident, *ast.BasicLit:
		return true
	case *ast.CompositeLit:
		return len(expr.Elts) == 0
	case *ast.CallExpr:
		return info.Types[expr.Fun].IsType() && len(expr.Args) == 1 && info.Types[expr.Args[0]].Value != nil
	case *ast.SelectorExpr:
		field := info.Selections[expr]
		return field != nil && !field.Indirect() && isHarmless(expr.X, info)
	case *ast.StarExpr:
		call, ok := ast.Unparen(expr.X).(*ast.CallExpr)
		return ok && len(call.Args) == 1 && info.Types[call.Fun].IsBuiltin() && info.Types[call.Args[0]].IsType()
	}
	return false
}
