package check

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
)

// literalsIn returns a declaration for each outermost func literal in a node,
// and for each instance of a cell's generic function, that uses a declared name.
func (e *edit) literalsIn(node ast.Node, unit *Unit) (decls []*decl) {
	ast.Inspect(node, func(n ast.Node) bool {
		var d *decl
		switch n := n.(type) {
		case *ast.FuncLit:
			d = funcLiteral(n, unit)
		case *ast.Ident:
			d = e.instanceLiteral(n, unit)
		default:
			return true
		}
		if d != nil {
			if e.noteUses(d, unit); len(d.uses) > 0 {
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
			return nil // a constant or type of the enclosing block cannot be had again
		}
		if !slices.Contains(d.literal.captures, v) {
			d.literal.captures = append(d.literal.captures, v)
		}
	}
	return d
}

func (e *edit) instanceLiteral(id *ast.Ident, unit *Unit) *decl {
	instance, ok := unit.Info.Instances[id]
	if fn, _ := unit.Info.Uses[id].(*types.Func); !ok || fn == nil || IsLibrary(fn.Pkg()) {
		return nil
	}
	args, name := slices.Collect(instance.TypeArgs.Types()), mark+"instance "+id.Name
	for _, arg := range args {
		name += " " + e.key(arg)
	}
	// One for each instance is enough. A dot would make it a method's name.
	return &decl{name: fmt.Sprintf("%s%x", mark, name), pos: id.Pos(), literal: &literal{syntax: id, args: args}}
}
