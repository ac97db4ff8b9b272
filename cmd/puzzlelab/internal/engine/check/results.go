package check

// The results of a cell: the values to show, and the error variables to mention.

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

func finalExpression(statements []ast.Stmt) *ast.ExprStmt {
	if len(statements) == 0 {
		return nil
	}
	final, _ := statements[len(statements)-1].(*ast.ExprStmt)
	return final
}

// withoutUnusedResult drops the complaint that the final expression is not used.
func withoutUnusedResult(problems []problem, statements []ast.Stmt) []problem {
	final := finalExpression(statements)
	return slices.DeleteFunc(problems, func(p problem) bool {
		return final != nil && p.pos == final.Pos() && isUnusedValue(p)
	})
}

// defineResults gives each value of the final expression a variable.
func (b *body) defineResults() {
	final := finalExpression(b.statements)
	if final == nil || b.info.Types[final.X].IsVoid() {
		return
	}
	results := []types.Type{types.Default(b.info.TypeOf(final.X))}
	if tuple, ok := results[0].(*types.Tuple); ok {
		results = nil
		for v := range tuple.Variables() {
			results = append(results, v.Type())
		}
	} else if b.info.Types[final.X].IsNil() {
		results[0] = types.Universe.Lookup("any").Type()
	}
	b.final = final
	for i, t := range results {
		name := "it"
		if old := b.lookup(name); i > 0 || b.cell.keepIt || b.isPrinting(final.X) || old != nil && old.variable == nil {
			name = fmt.Sprint(mark, "result", i)
		}
		b.define(final, name, t, final.Pos()).isResult = true
	}
}

// callee returns the function that an expression calls by name, or nil.
func (b *body) callee(expr ast.Expr) *types.Func {
	call, ok := ast.Unparen(expr).(*ast.CallExpr)
	if !ok {
		return nil
	}
	id, _ := call.Fun.(*ast.Ident)
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
		id = selector.Sel
	}
	fn, _ := b.info.Uses[id].(*types.Func)
	return fn
}

// isPrinting reports whether expr is a call whose result only counts what was
// written or read.
func (b *body) isPrinting(expr ast.Expr) bool {
	fn := b.callee(expr)
	return fn != nil && IsPrinting(fn)
}

// IsPrinting reports whether a call of fn, as the final expression of a cell, shows
// no result and leaves the variable it alone.
func IsPrinting(fn *types.Func) bool {
	if !IsLibrary(fn.Pkg()) {
		return false
	}
	if fn.Pkg().Path() == "fmt" {
		return slices.ContainsFunc([]string{"Print", "Fprint", "Scan", "Fscan"}, func(prefix string) bool { return strings.HasPrefix(fn.Name(), prefix) })
	}
	return slices.Contains([]string{"Write", "WriteString", "WriteRune"}, fn.Name())
}

// describe fills in the plan's variables, results and errors, with their objects
// from scope.
func (b *body) describe(plan *Plan, scope *types.Scope) {
	object := func(v *variable) *types.Var { return scope.Lookup(v.unique).(*types.Var) }
	for _, v := range b.variables {
		def := Definition{Var: object(v), decl: v.decl, previous: b.before[v.name]}
		if old := def.previous; old != nil && old.variable != nil && len(b.users[v.name]) == 0 &&
			b.lookup(v.name) == v.decl && b.key(old.variable) != b.key(v.variable) {
			def.Replaces = scope.Lookup(v.name).(*types.Var)
		}
		plan.Defines = append(plan.Defines, def)
	}
	if b.final != nil {
		plan.Quiet = b.isPrinting(b.final.X)
		for _, v := range b.defined[b.final] {
			plan.Results = append(plan.Results, object(v))
		}
	}
	for _, stmt := range b.statements {
		for _, id := range b.assignedByCall(stmt) {
			v, _ := b.info.ObjectOf(id).(*types.Var)
			if v == nil || id.Name == "_" || !isErrorResult(v.Type(), stmt) {
				continue
			}
			if own := b.byObject[v]; own != nil {
				v = object(own)
			}
			// The same name and type are the same variable at run time.
			if !slices.ContainsFunc(plan.Errors, func(other *types.Var) bool { return PlainName(other.Name()) == id.Name }) && !IsLibrary(v.Pkg()) {
				plan.Errors = append(plan.Errors, v)
			}
		}
	}
}

// IsError reports whether t is the predeclared type error.
func IsError(t types.Type) bool { return types.Identical(t, types.Universe.Lookup("error").Type()) }

// isErrorResult reports whether a statement that assigns to a t gets an error
// there. An error of a concrete type counts if it comes with other results.
func isErrorResult(t types.Type, stmt ast.Stmt) bool {
	assign, _ := stmt.(*ast.AssignStmt)
	_, pointer := t.(*types.Pointer)
	return IsError(t) || assign != nil && len(assign.Lhs) > 1 && (pointer || types.IsInterface(t)) &&
		types.AssignableTo(t, types.Universe.Lookup("error").Type())
}

// assignedByCall returns the variables that a statement sets from a call, unless
// the call is there to make an error.
func (b *body) assignedByCall(stmt ast.Stmt) (names []*ast.Ident) {
	var right []ast.Expr
	if assign, ok := stmt.(*ast.AssignStmt); ok {
		right = assign.Rhs
		for _, left := range assign.Lhs {
			if id, ok := left.(*ast.Ident); ok {
				names = append(names, id)
			}
		}
	} else if group := genDecl(stmt); group != nil && len(group.Specs) == 1 {
		names, right = definedBy(stmt), group.Specs[0].(*ast.ValueSpec).Values
	}
	if len(right) != 1 {
		return nil
	}
	fn := b.callee(right[0])
	if _, call := ast.Unparen(right[0]).(*ast.CallExpr); !call || fn != nil && slices.Contains([]string{"errors.New", "errors.Join", "fmt.Errorf"}, fn.FullName()) {
		return nil
	}
	return names
}
