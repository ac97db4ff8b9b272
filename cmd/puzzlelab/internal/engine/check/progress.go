package check

// How far a cell has got.
//
//	a := 7; for {}               a := 7; progress = 8; for {}
//
// A session repeats and saves only the statements that finished. Traces know
// lines, and a line may hold several statements, so before each statement the
// cell stores the offset at which its unfinished text begins.

import (
	"go/ast"
	"go/token"
	"go/types"
	"strconv"
)

// progressName has a space in it, so that it is no name of the user's.
const progressName = "cell progress"

// progressMarks returns the assignments to put before each statement. The first
// statement needs none.
func (b *body) progressMarks(pkg *assembly) map[ast.Stmt][]ast.Stmt {
	marks := map[ast.Stmt][]ast.Stmt{}
	if len(b.statements) > 1 {
		pkg.addVariable(progressName, types.Typ[types.Int], b.statements[0].Pos())
	}
	// Leading var declarations run in dependency order, not as they are written.
	unfinished := len(b.cell.source)
	for i := len(b.statements) - 1; i > 0; i-- {
		stmt := b.statements[i]
		unfinished = min(unfinished, b.cell.file.Offset(stmt.Pos()))
		offset := &ast.BasicLit{Kind: token.INT, Value: strconv.Itoa(unfinished)}
		marks[stmt] = []ast.Stmt{assignment([]ast.Expr{ident(progressName, token.NoPos)}, []ast.Expr{offset}, token.NoPos)}
	}
	return marks
}
