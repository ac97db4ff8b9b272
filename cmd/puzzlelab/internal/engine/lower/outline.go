package lower

import (
	"go/ast"
	"go/token"

	"golang.org/x/tools/go/ssa"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
)

// outline says where the text of a watched function is.
func (f *function) outline() *rt.Outline {
	syntax, line := f.fn.Syntax(), func(pos token.Pos) int { return f.fset.Position(pos).Line }
	o := &rt.Outline{Runs: map[int]bool{}, Loops: map[token.Pos]token.Pos{}}
	o.Site = rt.Site{Func: traceName(f.fn), File: f.fset.Position(f.fn.Pos()).Filename, Line: line(f.fn.Pos())}
	o.Last = line(syntax.End() - 1)
	_, o.IsLoopBody = syntax.(*ast.RangeStmt)
	_, o.IsLiteral = syntax.(*ast.FuncLit)
	var addStatements func(*ssa.Function)
	addStatements = func(fn *ssa.Function) {
		for _, b := range fn.Blocks {
			for _, in := range b.Instrs {
				if ref, ok := in.(*ssa.DebugRef); ok && ref.Object() == f.marker {
					o.File, o.Runs[line(ref.Pos())] = f.fset.Position(ref.Pos()).Filename, true
				}
			}
		}
		for _, inner := range fn.AnonFuncs {
			addStatements(inner)
		}
	}
	addStatements(f.fn)
	for n := range ast.Preorder(syntax) {
		if loop, ok := n.(*ast.ForStmt); ok && loop.Post != nil {
			o.Loops[loop.Post.Pos()] = loop.For
		} else if ok {
			o.Loops[loop.Body.Lbrace] = loop.For
		}
	}
	return o
}
