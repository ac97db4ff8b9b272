package lower

// Marking statements, for a watcher.
//
//	for i := 0; i < n; i++ {     mark; for i := 0; i < n; { mark; i++ } {
//		if odd(i) { continue }       mark; if odd(i) { mark; continue }
//	}                            }
//
// SSA keeps nothing of a statement such as continue, and does not say where one
// begins. So while it is built for a watcher, the syntax has a marker before each
// statement: the bare name of a function, of which SSA makes only a DebugRef.
// The checker may look at the same syntax again, so the markers are then taken out.

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// A marking is the markers that are in some syntax.
type marking struct {
	marker types.Object
	undo   []func()
	idents map[ast.Decl][]*ast.Ident
	decl   ast.Decl // that is being marked
}

func (m *marking) remove() {
	for _, undo := range slices.Backward(m.undo) {
		undo()
	}
}

// set changes a part of the syntax until remove.
func set[T any](m *marking, part *T, value T) {
	old := *part
	*part, m.undo = value, append(m.undo, func() { *part = old })
}

// mark marks a declaration, which several units may share.
func (m *marking) mark(decl ast.Decl, info *types.Info) {
	if _, marked := m.idents[decl]; !marked {
		m.decl, m.idents[decl] = decl, nil
		nodes := slices.Collect(ast.Preorder(decl))
		rounds := rangeLoopsContinued(decl)
		for _, n := range nodes {
			m.node(n, rounds)
		}
	}
	for _, id := range m.idents[decl] {
		info.Uses[id] = m.marker
		m.undo = append(m.undo, func() { delete(info.Uses, id) })
	}
}

// at returns a marker. It has no name, so that it covers no text.
func (m *marking) at(pos token.Pos) ast.Stmt {
	id := &ast.Ident{NamePos: pos}
	m.idents[m.decl] = append(m.idents[m.decl], id)
	return &ast.ExprStmt{X: id}
}

func block(list ...ast.Stmt) *ast.BlockStmt {
	return &ast.BlockStmt{Lbrace: list[0].Pos(), List: list, Rbrace: list[len(list)-1].End() - 1}
}

func (m *marking) node(n ast.Node, rounds map[ast.Stmt]*ast.RangeStmt) {
	switch n := n.(type) {
	case *ast.BlockStmt:
		// check wraps a cell's definition in a block with no extent, which is one statement.
		if n.Lbrace != n.Rbrace || len(n.List) == 0 || !n.Lbrace.IsValid() {
			set(m, &n.List, m.list(n.List, rounds))
		}
	case *ast.CaseClause:
		set(m, &n.Body, m.list(n.Body, rounds))
	case *ast.CommClause:
		set(m, &n.Body, m.list(n.Body, rounds))
	case *ast.IfStmt:
		if next, ok := n.Else.(*ast.IfStmt); ok {
			set(m, &n.Else, ast.Stmt(block(m.at(next.Pos()), next)))
		}
	case *ast.LabeledStmt:
		if !takesLabel(n.Stmt) {
			set(m, &n.Stmt, ast.Stmt(block(append(m.list([]ast.Stmt{n.Stmt}, rounds), &ast.EmptyStmt{Semicolon: n.End(), Implicit: true})...)))
		}
	case *ast.ForStmt:
		post := []ast.Stmt{m.at(n.Body.Lbrace)} // where the loop's variables are in scope
		if n.Post != nil {
			post = []ast.Stmt{m.at(n.Post.Pos()), n.Post}
		}
		set(m, &n.Post, ast.Stmt(block(post...)))
	case *ast.RangeStmt:
		set(m, &n.Body, &ast.BlockStmt{Lbrace: n.Body.Lbrace, List: []ast.Stmt{n.Body, m.at(n.For)}, Rbrace: n.Body.Rbrace})
	}
}

// takesLabel reports whether break or continue may name a statement, whose label
// must then stay on it.
func takesLabel(s ast.Stmt) bool {
	switch s.(type) {
	case *ast.ForStmt, *ast.RangeStmt, *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.SelectStmt:
		return true
	}
	return false
}

func (m *marking) list(statements []ast.Stmt, rounds map[ast.Stmt]*ast.RangeStmt) (marked []ast.Stmt) {
	for _, s := range statements {
		if runs(s) {
			pos := s.Pos()
			if labelled, ok := s.(*ast.LabeledStmt); ok {
				pos = labelled.Stmt.Pos()
			}
			marked = append(marked, m.at(pos))
		}
		if loop := rounds[s]; loop != nil {
			marked = append(marked, m.at(loop.For))
		}
		marked = append(marked, s)
	}
	return marked
}

// runs reports whether a statement does something of its own.
func runs(s ast.Stmt) bool {
	switch s := s.(type) {
	case *ast.EmptyStmt, *ast.CaseClause, *ast.CommClause:
		return false
	case *ast.BlockStmt:
		return s.Lbrace == s.Rbrace && s.Lbrace.IsValid()
	case *ast.LabeledStmt:
		return takesLabel(s.Stmt)
	case *ast.DeclStmt:
		if s.Decl.(*ast.GenDecl).Tok != token.VAR {
			return false
		}
	}
	return s.Pos().IsValid()
}

// rangeLoopsContinued returns the continue statements that go on with a range
// loop. Such a loop has no post statement to mark.
func rangeLoopsContinued(decl ast.Decl) map[ast.Stmt]*ast.RangeStmt {
	rounds := map[ast.Stmt]*ast.RangeStmt{}
	ast.PreorderStack(decl, nil, func(n ast.Node, outer []ast.Node) bool {
		branch, ok := n.(*ast.BranchStmt)
		if !ok || branch.Tok != token.CONTINUE {
			return true
		}
		for i, loop := range slices.Backward(outer) {
			ranged, isRange := loop.(*ast.RangeStmt)
			if _, isFor := loop.(*ast.ForStmt); !isFor && !isRange {
				continue
			}
			label, _ := outer[i-1].(*ast.LabeledStmt)
			if branch.Label == nil || label != nil && label.Label.Name == branch.Label.Name {
				rounds[branch] = ranged
				break
			}
		}
		return true
	})
	return rounds
}
