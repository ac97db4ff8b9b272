package effects

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"puzzlelab/cmd/puzzlelab/internal/engine/check"
)

// A scanner finds the effects that are written in a piece of a cell. The cell
// may have errors, so any type may be missing.
type scanner struct {
	info *types.Info
	own  map[types.Object]bool // the cell's own variables, which were checked as locals
}

func (s scanner) scan(root ast.Node) *Effects {
	e := newEffects()
	ast.PreorderStack(root, nil, func(n ast.Node, outer []ast.Node) bool {
		switch n := n.(type) {
		case *ast.Ident:
			s.name(e, n, outer)
		case *ast.GoStmt, *ast.SelectStmt:
			e.Varies = cmp.Or(e.Varies, byGoroutines)
		case *ast.CallExpr:
			if s.takesAddress(n) {
				e.Varies = cmp.Or(e.Varies, byAddress)
			}
		case *ast.RangeStmt:
			if mayBeMap(s.info.TypeOf(n.X)) {
				e.Varies = cmp.Or(e.Varies, byMapOrder)
			}
		}
		return true
	})
	return e
}

func mayBeMap(t types.Type) bool {
	if param, ok := t.(*types.TypeParam); ok {
		return strings.Contains(param.Constraint().Underlying().String(), "map[")
	}
	if t == nil {
		return true
	}
	_, isMap := t.Underlying().(*types.Map)
	return isMap
}

// name notes one use of a name. The nodes that enclose it are in outer.
func (s scanner) name(e *Effects, id *ast.Ident, outer []ast.Node) {
	obj := s.info.Uses[id]
	_, isDefinition := s.info.Defs[id]
	switch fn, _ := obj.(*types.Func); {
	case id.Name == "_" || isDefinition && obj == nil:
	case obj == nil: // its declaration has been lost, or it is a field of what has
		e.Uses["."+id.Name] = true
		s.variable(e, id.Name, id, outer)
	case obj.Pkg() == nil:
	case fn != nil && fn.Signature().Recv() != nil && types.IsInterface(fn.Signature().Recv().Type()):
		e.Uses["."+id.Name] = true
	case obj.Pkg().Path() != check.MainPath:
		s.imported(e, obj, outer)
	case fn != nil && fn.Signature().Recv() != nil:
		for receiver := range check.Mentions(fn.Signature().Recv().Type()) {
			e.Uses[receiver.Name()+"."+id.Name] = true
		}
	case obj.Parent() != obj.Pkg().Scope() && !s.own[obj]:
	case isVariable(obj):
		s.variable(e, id.Name, id, outer)
	default:
		e.Uses[id.Name] = true
	}
}

func isVariable(obj types.Object) bool {
	v, ok := obj.(*types.Var)
	return ok && !v.IsField()
}

// variable notes whether an expression that names a variable reads or changes it.
func (s scanner) variable(e *Effects, name string, variable ast.Expr, outer []ast.Node) {
	// Climb from x to the whole of x.f[i].g.
	part := variable
	for len(outer) > 0 && s.selectsFrom(outer[len(outer)-1], part) {
		part, outer = outer[len(outer)-1].(ast.Expr), outer[:len(outer)-1]
	}
	change := changeOf(s.info.TypeOf(variable))
	changed := !s.onlyReads(part, outer) && holdsReference(s.info.TypeOf(part))
	if len(outer) == 0 {
		return
	}
	switch parent := outer[len(outer)-1].(type) {
	case *ast.AssignStmt:
		if slices.Contains(parent.Lhs, part) {
			e.change(name, change)
			if part == variable && (parent.Tok == token.ASSIGN || parent.Tok == token.DEFINE) {
				return // its old value does not matter
			}
		}
	case *ast.IncDecStmt:
		changed = true
	case *ast.RangeStmt:
		changed = changed || part != parent.X
	case *ast.UnaryExpr:
		if parent.Op == token.AND {
			changed, change.MayShare = true, true
		}
	case *ast.SliceExpr:
		if part == parent.X && !isString(s.info.TypeOf(part)) {
			changed, change.MayShare = true, true
		}
	case *ast.SelectorExpr:
		if takesPointer(s.info.Selections[parent]) {
			changed, change.MayShare = true, true
		}
	}
	e.Uses[name] = true
	if changed {
		e.change(name, change)
	}
}

// selectsFrom reports whether parent is a field or element of part, or part itself.
func (s scanner) selectsFrom(parent ast.Node, part ast.Expr) bool {
	switch parent := parent.(type) {
	case *ast.ParenExpr, *ast.StarExpr:
		return true
	case *ast.IndexExpr:
		return parent.X == part
	case *ast.SelectorExpr:
		selection := s.info.Selections[parent]
		return selection == nil || selection.Kind() == types.FieldVal
	}
	return false
}

// onlyReads reports whether the place where an expression stands lets nothing be
// changed through the references that it holds.
func (s scanner) onlyReads(part ast.Expr, outer []ast.Node) bool {
	if len(outer) == 0 {
		return true
	}
	switch parent := outer[len(outer)-1].(type) {
	case *ast.BinaryExpr:
		return true
	case *ast.RangeStmt:
		t := s.info.TypeOf(part)
		if t == nil {
			return false
		}
		switch t.Underlying().(type) {
		case *types.Slice, *types.Array, *types.Map:
			return !slices.ContainsFunc([]ast.Expr{parent.Key, parent.Value}, func(v ast.Expr) bool {
				id, _ := v.(*ast.Ident)
				return v != nil && (id == nil || id.Name != "_") && holdsReference(s.info.TypeOf(v))
			})
		}
	case *ast.CallExpr:
		switch callee := typeutil.Callee(s.info, parent).(type) {
		case *types.Builtin:
			return callee.Name() == "len" || callee.Name() == "cap"
		case *types.Func:
			name := fullName(callee)
			return slices.Contains(readingCalls, name) || slices.Contains(copyingCalls, name) && !elementsHoldReferences(s.info.TypeOf(part))
		}
	}
	return false
}

// givesValue reports whether a cell's final expression becomes the variable it.
func (s scanner) givesValue(e ast.Expr) bool {
	if call, ok := ast.Unparen(e).(*ast.CallExpr); ok {
		fn, _ := typeutil.Callee(s.info, call).(*types.Func)
		if fn != nil && check.IsPrinting(fn) {
			return false
		}
	}
	return !s.info.Types[e].IsVoid()
}

func takesPointer(method *types.Selection) bool {
	if method == nil {
		return true
	}
	_, pointer := method.Obj().(*types.Func).Signature().Recv().Type().(*types.Pointer)
	return pointer
}

func isString(t types.Type) bool {
	return t != nil && types.Identical(t.Underlying(), types.Typ[types.String])
}

func changeOf(t types.Type) Change {
	return Change{MayShare: holdsReference(t), holdsCode: holdsCode(t, map[types.Type]bool{})}
}

// isConstantInEffect picks out types that hold references through which nothing
// is ever changed.
func isConstantInEffect(t types.Type) bool { return check.IsError(t) || t.String() == "time.Time" }

// holdsReference reports whether a copy of a t may share memory with the original.
func holdsReference(t types.Type) bool {
	if t == nil {
		return true
	}
	switch u := t.Underlying().(type) {
	case *types.Basic:
		return u.Kind() == types.Invalid
	case *types.Array:
		return holdsReference(u.Elem())
	case *types.Struct:
		for field := range u.Fields() {
			if holdsReference(field.Type()) {
				return !isConstantInEffect(t)
			}
		}
		return false
	}
	return !isConstantInEffect(t)
}

func elementsHoldReferences(t types.Type) bool {
	if t == nil {
		return true
	}
	switch u := t.Underlying().(type) {
	case *types.Map:
		return holdsReference(u.Key()) || holdsReference(u.Elem())
	case *types.Slice:
		return holdsReference(u.Elem())
	}
	return true
}

// holdsCode reports whether a t may lead to a func value.
func holdsCode(t types.Type, searched map[types.Type]bool) bool {
	if t == nil {
		return true
	}
	if searched[t] {
		return false
	}
	searched[t] = true
	switch u := t.Underlying().(type) {
	case *types.Basic:
		return u.Kind() == types.Invalid
	case interface{ Elem() types.Type }:
		return holdsCode(u.Elem(), searched)
	case *types.Struct:
		for field := range u.Fields() {
			if holdsCode(field.Type(), searched) {
				return true
			}
		}
		return false
	}
	return !check.IsError(t)
}
