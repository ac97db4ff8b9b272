package assist

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/engine/check"
	"puzzlelab/cmd/puzzlelab/internal/engine/source"
	"puzzlelab/stdlib"
)

// Type returns the type of an expression, which it does not evaluate.
func Type(scope *check.Scope, expr string) (string, error) {
	operand, err := typeOf(scope, expr)
	switch {
	case err != nil:
		// A generic function is not a value, but one may ask for its type.
		syntax, _ := parser.ParseExpr(expr)
		if f, ok := resolve(scope, expr, syntax).(*types.Func); ok && f.Signature().TypeParams() != nil {
			return typeString(f.Type(), nil), nil
		}
		return "", err
	case operand.IsVoid():
		return "no value", nil
	case operand.IsType():
		return "a type: " + typeString(operand.Type.Underlying(), nil), nil
	}
	return typeString(operand.Type, nil), nil
}

func typeOf(scope *check.Scope, expr string) (types.TypeAndValue, error) {
	expr = strings.TrimSpace(expr)
	if _, err := parser.ParseExpr(expr); err != nil {
		return types.TypeAndValue{}, fmt.Errorf("%q is not an expression", expr)
	}
	p := scope.Probe(expr)
	if len(p.Nodes) == 1 {
		if statement, ok := p.Nodes[0].(*ast.ExprStmt); ok {
			// A type is not a valid cell, but one may ask about it.
			if operand := p.Info.Types[statement.X]; operand.IsType() || operand.Type != nil && len(p.Errors) == 0 {
				operand.Type = types.Default(operand.Type)
				return operand, nil
			}
		}
	}
	if len(p.Errors) == 0 {
		return types.TypeAndValue{}, fmt.Errorf("%s has no type", expr)
	}
	first := p.Errors[0]
	m := mistake{scope: scope, src: expr, offset: offsetOf(expr, first.Pos.Line, first.Pos.Column), msg: first.Msg}
	if advice := m.suggestion(); advice != "" {
		first.Msg += "; " + advice
	}
	return types.TypeAndValue{}, errors.New(first.Msg)
}

// Doc describes a package, a name, or a field or method of a type or a value:
// its signature, its doc comment and its examples.
func Doc(scope *check.Scope, expr string) (string, error) {
	expr = strings.TrimSpace(expr)
	if path := strings.Trim(expr, `"`); strings.Contains(path, "/") && stdlib.Importable(path) {
		pkg, err := stdlib.NewImporter(token.NewFileSet()).Import(path)
		if err != nil {
			return "", err
		}
		return describePackage(scope, pkg), nil
	}
	if unit := scope.Imported(strings.Trim(expr, `"`)); unit != nil && strings.Contains(expr, "/") {
		return describePackage(scope, unit.Pkg), nil
	}
	syntax, err := parser.ParseExpr(expr)
	if err != nil {
		return "", fmt.Errorf("%q is not a name or an expression", expr)
	}
	if call, ok := syntax.(*ast.CallExpr); ok && len(call.Args) == 0 {
		syntax = call.Fun // "connect4.Solve()" asks about the function
	}
	if obj := resolve(scope, expr, syntax); obj != nil {
		return describe(scope, obj), nil
	}
	operand, err := typeOf(scope, expr)
	if err != nil {
		return "", err
	}
	return strings.TrimSpace(expr + " has type " + typeString(operand.Type, nil) + "\n\n" + describeTypeOf(scope, operand.Type)), nil
}

// resolve returns the object that e, a part of src, names, or nil. Unlike the
// checker it lets a type select a field, as in connect4.Rules.Allow.
func resolve(scope *check.Scope, src string, e ast.Expr) types.Object {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return scope.Lookup(e.Name)
	case *ast.SelectorExpr:
		var t types.Type
		switch owner := resolve(scope, src, e.X).(type) {
		case *types.PkgName:
			if !e.Sel.IsExported() {
				return nil
			}
			return owner.Imported().Scope().Lookup(e.Sel.Name)
		case nil:
			// ParseExpr numbers positions from 1.
			operand, err := typeOf(scope, src[e.X.Pos()-1:e.X.End()-1])
			if err != nil {
				return nil
			}
			t = operand.Type
		default:
			t = owner.Type()
		}
		for _, member := range members(t, true) {
			if member.Name() == e.Sel.Name && visible(member) {
				return member
			}
		}
	}
	return nil
}

// Inspect describes the name at offset or, failing that, the function in whose
// arguments the offset lies.
func Inspect(scope *check.Scope, src string, offset int) (string, bool) {
	offset = min(max(offset, 0), len(src))
	start, end := wordAround(src, offset)
	if start < end {
		p, path := probeName(scope, src[:end], src[end:], start)
		if path != nil {
			if obj := p.Info.ObjectOf(path[len(path)-1].(*ast.Ident)); obj != nil {
				return describe(scope, obj), true
			}
		}
	}
	if paren := openParenthesis(src[:start]); paren > 0 {
		return Inspect(scope, src, paren)
	}
	return "", false
}

// openParenthesis returns the offset of the last one that src leaves open, or -1.
func openParenthesis(src string) int {
	open := []int{-1}
	for t := range source.Tokens(src) {
		if t.Kind == token.LPAREN {
			open = append(open, t.Offset)
		} else if t.Kind == token.RPAREN && len(open) > 1 {
			open = open[:len(open)-1]
		}
	}
	return open[len(open)-1]
}
