package check

import (
	"go/ast"
	"go/token"
	"slices"

	"puzzlelab/cmd/puzzlelab/internal/engine/source"
)

// An Outline says where code can be stopped. It comes from the syntax alone.
type Outline struct {
	Lines []int // on which statements start, in order

	// Funcs has the line of each function's first statement. A method is "T.M", and
	// a literal is named after the variable to which it is assigned.
	Funcs map[string][]int
}

// OutlineOf returns the outline of a cell or of a whole file, as far as it parses.
func OutlineOf(c Cell) Outline {
	cell := (&Checker{Fset: token.NewFileSet()}).parseCell(c)
	o := Outline{Funcs: map[string][]int{}}
	line := func(n ast.Node) int { return cell.file.Position(n.Pos()).Line }
	addFunc := func(name string, body *ast.BlockStmt) {
		if body == nil {
			return
		}
		for n := range ast.Preorder(body) {
			if runs(n) {
				o.Funcs[name] = append(o.Funcs[name], line(n))
				return
			}
		}
	}
	addLiteral := func(left, right ast.Expr) {
		id, _ := left.(*ast.Ident)
		if literal, ok := right.(*ast.FuncLit); ok && id != nil {
			addFunc(id.Name, literal.Body)
		}
	}
	visit := func(root ast.Node) {
		for n := range ast.Preorder(root) {
			if runs(n) && (!cell.program || n != root) { // a package's variables are set by no statement
				o.Lines = append(o.Lines, line(n))
			}
			switch n := n.(type) {
			case *ast.AssignStmt:
				for i, value := range n.Rhs[:min(len(n.Lhs), len(n.Rhs))] {
					addLiteral(n.Lhs[i], value)
				}
			case *ast.ValueSpec:
				for i, value := range n.Values[:min(len(n.Names), len(n.Values))] {
					addLiteral(n.Names[i], value)
				}
			}
		}
	}
	for _, fn := range cell.funcs {
		name := fn.Name.Name
		if fn.Recv != nil && len(fn.Recv.List) > 0 {
			name = source.FirstName(fn.Recv.List[0].Type) + "." + name
		}
		addFunc(name, fn.Body)
		visit(fn)
	}
	for _, stmt := range cell.statements {
		visit(stmt)
	}
	slices.Sort(o.Lines)
	o.Lines = slices.Compact(o.Lines)
	return o
}

// runs reports whether n is a statement that does something itself.
func runs(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.BlockStmt, *ast.EmptyStmt, *ast.LabeledStmt, *ast.CaseClause, *ast.CommClause, *ast.BadStmt:
		return false
	case *ast.DeclStmt:
		group := genDecl(n)
		return group != nil && group.Tok == token.VAR
	}
	_, ok := n.(ast.Stmt)
	return ok
}

// From returns the first line with a statement, from the given one on.
func (o Outline) From(line int) (int, bool) {
	i, _ := slices.BinarySearch(o.Lines, line)
	if i == len(o.Lines) {
		return 0, false
	}
	return o.Lines[i], true
}

// Files returns every file of the user's packages that has been checked.
func (c *Checker) Files() (files []Cell) {
	for name, text := range c.texts {
		files = append(files, Cell{Name: name, Line: 1, Source: string(text)})
	}
	return files
}

// Checker returns the checker of the scope's cells.
func (s *Scope) Checker() *Checker { return s.checker }
