package lower

// Whether a slice stays in its function.
//
// As in the compiler, this goes by variables and not by the order of statements:
// one use that lets a variable's slice out counts for all that it ever holds.
// Only the plain cases are recognised. A slice that goes to a call or a func
// literal is taken to escape.

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// A syntaxIndex finds things in the syntax of one function.
type syntaxIndex struct {
	body     ast.Node
	scope    *types.Scope
	parents  map[ast.Node]ast.Node
	calls    map[token.Pos]*ast.CallExpr // by their opening parentheses, as SSA places them
	mentions map[string][]*ast.Ident
	captured map[*ast.Ident]bool // those within a func literal

	appendedTo map[*types.Var]bool
}

func (f *function) indexedSyntax() *syntaxIndex {
	if f.syntax != nil {
		return f.syntax
	}
	s := &syntaxIndex{parents: map[ast.Node]ast.Node{}, calls: map[token.Pos]*ast.CallExpr{},
		mentions: map[string][]*ast.Ident{}, captured: map[*ast.Ident]bool{}, appendedTo: map[*types.Var]bool{}}
	f.syntax = s
	switch syntax := f.fn.Syntax().(type) {
	case *ast.FuncDecl:
		s.body = syntax.Body
	case *ast.FuncLit:
		s.body = syntax.Body
	}
	if s.body == nil || f.fn.Pkg == nil || !isUsers(f.fn) {
		return s
	}
	s.scope = f.fn.Pkg.Pkg.Scope()
	ast.PreorderStack(s.body, nil, func(n ast.Node, outer []ast.Node) bool {
		if len(outer) > 0 {
			s.parents[n] = outer[len(outer)-1]
		}
		switch n := n.(type) {
		case *ast.CallExpr:
			s.calls[n.Lparen] = n
		case *ast.Ident:
			s.mentions[n.Name] = append(s.mentions[n.Name], n)
			s.captured[n] = slices.ContainsFunc(outer, func(n ast.Node) bool { _, ok := n.(*ast.FuncLit); return ok })
		}
		return true
	})
	return s
}

// object returns what a name stands for, or nil for any other expression.
func (s *syntaxIndex) object(e ast.Expr) types.Object {
	id, ok := ast.Unparen(e).(*ast.Ident)
	if !ok {
		return nil
	}
	scope := s.scope.Innermost(id.Pos())
	if scope == nil {
		return nil
	}
	if declared := scope.Lookup(id.Name); declared != nil && declared.Pos() == id.Pos() {
		return declared
	}
	_, found := scope.LookupParent(id.Name, id.Pos())
	return found
}

// local returns the variable that an expression names, if the function's body declares it.
func (s *syntaxIndex) local(e ast.Expr) *types.Var {
	v, _ := s.object(e).(*types.Var)
	if v == nil || v.Kind() != types.LocalVar || v.Pos() < s.body.Pos() || v.Pos() > s.body.End() {
		return nil
	}
	return v
}

// sliceUses is what a function does with a slice, and with those that share its array.
type sliceUses struct {
	*syntaxIndex
	holders                        map[*types.Var]bool
	escapes, writes, showsCapacity bool
}

func (s *syntaxIndex) usesOf(slice ast.Expr) *sliceUses {
	u := &sliceUses{syntaxIndex: s, holders: map[*types.Var]bool{}}
	u.follow(slice)
	// With two variables on one array, an append to one may change the other.
	u.showsCapacity = u.showsCapacity || len(u.holders) > 1
	return u
}

// follow looks at what is done with an expression whose value is the slice.
func (u *sliceUses) follow(slice ast.Expr) {
	switch user := u.parents[slice].(type) {
	case *ast.ParenExpr:
		u.follow(user)
	case *ast.SliceExpr:
		u.showsCapacity = u.showsCapacity || mayPassLength(user.High)
		u.follow(user)
	case *ast.IndexExpr:
		u.followElement(user)
	case *ast.CallExpr:
		u.followArgument(user, slice == user.Args[0])
	case *ast.AssignStmt:
		if i := slices.Index(user.Rhs, slice); i >= 0 {
			u.followVariable(user.Lhs[i])
		}
	case *ast.ValueSpec:
		if i := slices.Index(user.Values, slice); i >= 0 {
			u.followVariable(user.Names[i])
		}
	case *ast.BinaryExpr, *ast.RangeStmt:
	default:
		u.escapes = true
	}
}

// mayPassLength is false for the upper bounds that shorten a slice, as in xs[:0]
// and xs[:len(xs)-1].
func mayPassLength(high ast.Expr) bool {
	switch high := high.(type) {
	case *ast.BasicLit:
		return high.Value != "0"
	case *ast.BinaryExpr:
		_, fromCall := high.X.(*ast.CallExpr)
		return high.Op != token.SUB || !fromCall
	}
	return high != nil
}

func (u *sliceUses) followVariable(e ast.Expr) {
	v := u.local(e)
	if v == nil || !isSlice(v.Type()) {
		u.escapes = u.escapes || types.ExprString(e) != "_"
		return
	}
	if u.holders[v] {
		return
	}
	u.holders[v] = true
	for _, id := range u.mentions[v.Name()] {
		if !u.escapes && u.object(id) == v {
			u.escapes = u.captured[id]
			u.follow(id)
		}
	}
}

func isSlice(t types.Type) bool {
	_, ok := t.Underlying().(*types.Slice)
	return ok
}

func (u *sliceUses) followArgument(call *ast.CallExpr, first bool) {
	callee := u.object(call.Fun)
	if callee == nil || callee.Parent() != types.Universe {
		u.escapes = true
		return
	}
	switch name := callee.Name(); {
	case name == "append" && first:
		u.writes = true
		u.follow(call)
	case name == "cap":
		u.showsCapacity = true
	case name == "clear" || name == "copy":
		u.writes = u.writes || first
	case name == "len" || name == "string" || name == "append" && call.Ellipsis.IsValid():
	default:
		u.escapes = true
	}
}

// followElement looks at what is done with an element, or a part of one.
func (u *sliceUses) followElement(element ast.Expr) {
	switch user := u.parents[element].(type) {
	case *ast.ParenExpr, *ast.SelectorExpr:
		u.followElement(user.(ast.Expr))
	case *ast.UnaryExpr:
		u.escapes = u.escapes || user.Op == token.AND
	case *ast.CallExpr: // a method may take its receiver's address
		u.escapes = u.escapes || user.Fun == element
	case *ast.AssignStmt:
		u.writes = u.writes || slices.Contains(user.Lhs, element)
	case *ast.IncDecStmt:
		u.writes = true
	}
}
