package gonb

import (
	"go/ast"
	"go/token"
	"slices"

	"puzzlelab/cmd/puzzlelab/internal/engine/source"
)

// Repeating every variable in every cell would take time in the square of a
// notebook's length. So a variable whose first value calls nothing is repeated
// only in the cells that can reach it, through any chain of declarations.

// mentions holds, for each declared name, the identifiers in its declarations. A
// method's count as its type's. Those under "" are taken to be reached by any cell.
type mentions map[string][]string

// add notes the identifiers of some source under each of the names.
func (m mentions) add(src string, names ...string) {
	found := identifiers(src)
	for _, name := range names {
		m[name] = slices.Compact(slices.Sorted(slices.Values(append(m[name], found...))))
	}
}

// reachedFrom returns the names that some code can use, directly or not.
func (m mentions) reachedFrom(code string) map[string]bool {
	reached := map[string]bool{}
	pending := append(identifiers(code), "")
	for len(pending) > 0 {
		name := pending[0]
		pending = pending[1:]
		if !reached[name] {
			reached[name] = true
			pending = append(pending, m[name]...)
		}
	}
	return reached
}

func identifiers(src string) (names []string) {
	for t := range source.Tokens(src) {
		if t.Kind == token.IDENT && t.Text != "_" {
			names = append(names, t.Text)
		}
	}
	return names
}

// mayHaveEffects reports whether giving variables their first values calls
// anything but make or new, or receives from a channel.
func mayHaveEffects(spec *ast.ValueSpec) (effects bool) {
	ast.Inspect(spec, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncLit:
			return false
		case *ast.CallExpr:
			name, isName := n.Fun.(*ast.Ident)
			effects = effects || !isName || name.Name != "make" && name.Name != "new"
		case *ast.UnaryExpr:
			effects = effects || n.Op == token.ARROW
		}
		return true
	})
	return effects
}

// owner returns the name of a function, or of a method's type.
func owner(decl *ast.FuncDecl) string {
	if decl.Recv == nil {
		return decl.Name.Name
	}
	for _, receiver := range decl.Recv.List {
		for n := range ast.Preorder(receiver.Type) {
			if name, isName := n.(*ast.Ident); isName {
				return name.Name
			}
		}
	}
	return ""
}
