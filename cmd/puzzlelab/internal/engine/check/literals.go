package check

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
)

// literalsIn returns a declaration for each outermost func literal in a node,
// and for each instance of a generic function of the user's, that uses a declared name.
func (e *edit) literalsIn(node ast.Node, unit *Unit) (decls []*decl) {
	ast.Inspect(node, func(n ast.Node) bool {
		var d *decl
		switch n := n.(type) {
		case *ast.FuncLit:
			d = funcLiteral(n, unit)
		case *ast.Ident:
			d = e.instanceLiteral(n, n, unit)
		case *ast.SelectorExpr:
			if unit.Info.Selections[n] != nil {
				return true
			}
			d = e.instanceLiteral(n, n.Sel, unit) // a name in a package
		default:
			return true
		}
		if d != nil {
			e.noteUses(d, unit)
			if len(d.uses) > 0 {
				decls = append(decls, d)
			}
		}
		return false
	})
	return decls
}

// funcLiteral returns nil if the literal cannot be checked by itself.
func funcLiteral(lit *ast.FuncLit, unit *Unit) *decl {
	d := &decl{name: fmt.Sprint(mark, "literal", int(lit.Pos())), pos: lit.Pos(), literal: &literal{syntax: lit}}
	for n := range ast.Preorder(lit) {
		id, _ := n.(*ast.Ident)
		obj := unit.Info.Uses[id]
		if obj == nil || obj.Pkg() != unit.Pkg || obj.Parent() == nil || obj.Parent() == unit.Pkg.Scope() || d.contains(obj.Pos()) {
			continue
		}
		v, ok := obj.(*types.Var)
		if !ok {
			return nil // a constant or type of the enclosing block cannot be made a parameter
		}
		if !slices.Contains(d.literal.captures, v) {
			d.literal.captures = append(d.literal.captures, v)
		}
	}
	return d
}

// instanceLiteral returns nil unless expr, which ends in id, names a generic
// function of the user's.
func (e *edit) instanceLiteral(expr ast.Expr, id *ast.Ident, unit *Unit) *decl {
	instance, ok := unit.Info.Instances[id]
	fn, _ := unit.Info.Uses[id].(*types.Func)
	if !ok || fn == nil || IsLibrary(fn.Pkg()) {
		return nil
	}
	args, name := slices.Collect(instance.TypeArgs.Types()), mark+"instance "+Qualified(fn)
	for _, arg := range args {
		name += " " + e.key(arg)
	}
	// Equal instances get equal names. The name is in hexadecimal because one with
	// a dot would be taken for a method's.
	return &decl{name: fmt.Sprintf("%s%x", mark, name), pos: id.Pos(), literal: &literal{syntax: expr, args: args}}
}
