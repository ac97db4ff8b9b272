package cover

// A block is a run of statements that is entered only at its first. It is cut
// where go test -cover would cut it, so that the two report the same share:
//
//	func abs(n int) int {COUNT;        one block of two statements, up to the if's brace
//		n *= 2
//		if n < 0 {COUNT; n = -n }
//		COUNT;return n
//	}

import (
	"bytes"
	"go/ast"
	"go/scanner"
	"go/token"
)

// A block is a range of a file, and the number of statements that start in it.
type block struct {
	file       string // as a profile names it
	start, end token.Position
	statements int
}

// An insertion is text to put into a file.
type insertion struct {
	offset int
	text   string
}

// A splitter finds the blocks of one file.
type splitter struct {
	*Counters
	name       string
	text       []byte
	file       *token.File
	insertions []insertion
}

func (s *splitter) insert(pos token.Pos, text string) {
	s.insertions = append(s.insertions, insertion{s.file.Offset(pos), text})
}

// add makes a block, whose counter goes in at pos.
func (s *splitter) add(pos, start, end token.Pos, statements int) {
	if start == end && statements > 0 {
		return // a label or a brace follows another block at once
	}
	s.insert(pos, s.statement(len(s.blocks)))
	s.blocks = append(s.blocks, block{s.name, s.file.PositionFor(start, false), s.file.PositionFor(end, false), statements})
}

func (s *splitter) visit(root ast.Node) {
	ast.Inspect(root, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			return n.Name.Name != "_"
		case *ast.IfStmt:
			s.visitIf(n)
			return false
		case *ast.SwitchStmt:
			s.visitClauses(n.Body, n.Init, n.Tag)
			return false
		case *ast.TypeSwitchStmt:
			s.visitClauses(n.Body, n.Init, n.Assign)
			return false
		case *ast.SelectStmt:
			s.visitClauses(n.Body)
			return false
		case *ast.BlockStmt:
			s.visitBlock(n, n.Lbrace)
			return false
		}
		return true
	})
}

func (s *splitter) visitAll(nodes ...ast.Node) {
	for _, n := range nodes {
		if n != nil {
			s.visit(n)
		}
	}
}

func (s *splitter) visitBlock(b *ast.BlockStmt, start token.Pos) {
	s.split(b.List, b.Lbrace+1, start, b.Rbrace+1)
	for _, stmt := range b.List {
		s.visit(stmt)
	}
}

// visitIf puts braces round an "else if", to have a place for its counter.
func (s *splitter) visitIf(n *ast.IfStmt) {
	s.visitAll(n.Init, n.Cond, n.Body)
	switch other := n.Else.(type) {
	case *ast.BlockStmt:
		s.visitBlock(other, s.afterElse(n))
	case *ast.IfStmt:
		s.insert(other.Pos(), "{")
		s.split([]ast.Stmt{other}, other.Pos(), s.afterElse(n), other.End()+1)
		s.visitIf(other)
		s.insert(other.End(), "}")
	}
}

func (s *splitter) afterElse(n *ast.IfStmt) token.Pos {
	between := s.text[s.file.Offset(n.Body.End()):s.file.Offset(n.Else.Pos())]
	file := token.NewFileSet().AddFile("", -1, len(between))
	var words scanner.Scanner
	words.Init(file, bytes.Clone(between), nil, 0)
	pos, _, word := words.Scan()
	return n.Body.End() + token.Pos(file.Offset(pos)+len(word))
}

func (s *splitter) visitClauses(body *ast.BlockStmt, heading ...ast.Node) {
	s.visitAll(heading...)
	for _, clause := range body.List {
		switch clause := clause.(type) {
		case *ast.CaseClause:
			s.split(clause.Body, clause.Colon+1, clause.Colon+1, token.NoPos)
		case *ast.CommClause:
			s.split(clause.Body, clause.Colon+1, clause.Colon+1, token.NoPos)
		}
	}
	for _, clause := range body.List {
		s.visit(clause)
	}
}

// split makes the blocks of a list of statements. The first counter goes in at
// pos, and its block begins at start. If that block is the only one, it reaches to
// the closing brace, where there is one.
func (s *splitter) split(list []ast.Stmt, pos, start, brace token.Pos) {
	if len(list) == 0 {
		s.add(pos, pos, max(brace, pos), 0)
		return
	}
	count := 0
	for i, stmt := range list {
		// A goto may come to any label, so the label ends a block.
		for label, ok := stmt.(*ast.LabeledStmt); ok && !isLoopOrSwitch(label.Stmt); label, ok = stmt.(*ast.LabeledStmt) {
			s.add(pos, start, label.Pos(), count+1)
			stmt = label.Stmt
			pos, start, brace, count = stmt.Pos(), stmt.Pos(), token.NoPos, 0
		}
		count++
		end, ends := blockEnd(stmt)
		switch {
		case ends && i+1 < len(list):
			s.add(pos, start, end, count)
			pos, start, brace, count = list[i+1].Pos(), list[i+1].Pos(), token.NoPos, 0
		case i+1 < len(list):
		case ends || !brace.IsValid():
			s.add(pos, start, end, count)
		default:
			s.add(pos, start, brace, count)
		}
	}
}

func isLoopOrSwitch(stmt ast.Stmt) bool {
	switch stmt.(type) {
	case *ast.ForStmt, *ast.RangeStmt, *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.SelectStmt:
		return true
	}
	return false
}

// blockEnd returns how far a statement belongs to the block that it starts in,
// and whether that block must end with it.
func blockEnd(stmt ast.Stmt) (end token.Pos, ends bool) {
	if label, ok := stmt.(*ast.LabeledStmt); ok {
		stmt = label.Stmt
	}
	// The first inner block is a body: of the statement, or of a func literal in it.
	for n := range ast.Preorder(stmt) {
		if inner, ok := n.(*ast.BlockStmt); ok {
			return inner.Lbrace, true
		}
	}
	switch stmt := stmt.(type) {
	case *ast.BranchStmt:
		ends = true
	case *ast.ExprStmt:
		if call, ok := stmt.X.(*ast.CallExpr); ok {
			name, _ := call.Fun.(*ast.Ident)
			ends = name != nil && name.Name == "panic" && len(call.Args) == 1
		}
	}
	return stmt.End(), ends
}
