package check

import (
	"errors"
	"fmt"
	"go/ast"
	"go/scanner"
	"go/token"
	"strings"
)

// Limits on one program or cell. Within them, checking takes time in
// proportion to size.
const (
	MaxSource  = 2 << 20 // bytes
	MaxNesting = 1000    // levels of statements, expressions and types, one within another

	maxSyntaxErrors = 10 // later ones mostly follow from the first
)

func checkSize(name string, size int) error {
	if size <= MaxSource {
		return nil
	}
	return Errors{{token.Position{Filename: name, Line: 1, Column: 1},
		fmt.Sprintf("not supported: %d bytes of source, past the limit of %d; read the data from a file", size, MaxSource)}}
}

var tooDeep = fmt.Sprintf("not supported: code nested more than %d deep; give its parts names", MaxNesting)

func (c *Checker) checkNesting(root ast.Node) Errors {
	var list Errors
	depth := 0
	ast.Inspect(root, func(n ast.Node) bool {
		switch {
		case n == nil:
			depth--
		case list != nil:
			return false
		case depth == MaxNesting:
			list = Errors{c.errorAt(n.Pos(), "%s", tooDeep)}
			return false
		default:
			depth++
		}
		return true
	})
	return list
}

// syntaxErrors converts an error of the parser, with place to correct positions.
func syntaxErrors(err error, place func(token.Position) token.Position) Errors {
	found, _ := errors.AsType[scanner.ErrorList](err)
	var list Errors
	for _, e := range found[:min(len(found), maxSyntaxErrors)] {
		message := "syntax error: " + e.Msg
		if strings.Contains(e.Msg, "exceeded max") {
			message = tooDeep
		}
		list = append(list, Error{place(e.Pos), message})
	}
	return list
}
