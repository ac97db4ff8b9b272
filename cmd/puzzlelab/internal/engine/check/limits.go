package check

import (
	"errors"
	"fmt"
	"go/ast"
	"go/scanner"
	"go/token"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/engine/load"
)

// Limits on one file or cell. Within them, checking takes time in
// proportion to size.
const (
	MaxSource   = load.MaxSource // bytes
	MaxNesting  = 1000           // levels of statements, expressions and types, one within another
	MaxBranches = 5000           // ifs, loops, cases, && and || in one function: building SSA is quadratic in them

	maxSyntaxErrors = 10 // later ones mostly follow from the first
)

func checkSize(name string, size int) error {
	if size <= MaxSource {
		return nil
	}
	return Errors{Error(*load.SizeError(name, int64(size)))}
}

var tooDeep = fmt.Sprintf("not supported: code nested more than %d deep; give its parts names", MaxNesting)

// checkShape applies the limits on nesting and on branches.
func (c *Checker) checkShape(file *ast.File) (list Errors) {
	for _, decl := range file.Decls {
		branches := 0
		ast.PreorderStack(decl, nil, func(n ast.Node, stack []ast.Node) bool {
			if isBranch(n) {
				branches++
			}
			switch {
			case list != nil:
			case len(stack) == MaxNesting:
				list = Errors{c.errorAt(n.Pos(), "%s", tooDeep)}
			case branches > MaxBranches:
				list = Errors{c.errorAt(n.Pos(), "not supported: more than %d branches in one function; split it, or use a table", MaxBranches)}
			}
			return list == nil
		})
	}
	return list
}

func isBranch(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.IfStmt, *ast.ForStmt, *ast.RangeStmt, *ast.CaseClause, *ast.CommClause:
		return true
	case *ast.BinaryExpr:
		return n.Op == token.LAND || n.Op == token.LOR
	}
	return false
}

// syntaxErrors converts an error of the parser. The function place turns the
// parser's positions into those of the user's text.
func syntaxErrors(err error, place func(token.Position) token.Position) Errors {
	found, _ := errors.AsType[scanner.ErrorList](err)
	var list Errors
	for _, e := range found[:min(len(found), maxSyntaxErrors)] {
		message := "syntax error: " + e.Msg
		if strings.Contains(e.Msg, "exceeded max") {
			message = tooDeep
		} else if isGenericMethod(problem{msg: e.Msg}) {
			message = genericMethod
		}
		list = append(list, Error{place(e.Pos), message})
	}
	return list
}
