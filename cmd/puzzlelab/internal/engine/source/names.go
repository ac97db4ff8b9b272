package source

import "go/ast"

// FirstName returns the first name in an expression, such as T in the receiver
// *T[E], or "_" if there is none.
func FirstName(expr ast.Expr) string {
	for n := range ast.Preorder(expr) {
		if id, ok := n.(*ast.Ident); ok {
			return id.Name
		}
	}
	return "_"
}
