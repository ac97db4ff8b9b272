package check

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"puzzlelab/cmd/puzzlelab/internal/engine/source"
)

// spell returns syntax that denotes t, a type from an earlier check, in this
// package. A user's type that has not been redefined is written by its name, so
// that it means the object from the newest check. Any other type gets a made-up
// alias, since an old generation or a library's unexported type has no name that
// the package could use.
func (a *assembly) spell(t types.Type, pos token.Pos) ast.Expr {
	if len(a.usesIn(t)) == 0 {
		return a.alias(t, pos)
	}
	switch t := types.Unalias(t).(type) {
	case *types.Pointer:
		return &ast.StarExpr{Star: pos, X: a.spell(t.Elem(), pos)}
	case *types.Slice:
		return &ast.ArrayType{Lbrack: pos, Elt: a.spell(t.Elem(), pos)}
	case *types.Array:
		return &ast.ArrayType{Lbrack: pos, Len: &ast.BasicLit{ValuePos: pos, Kind: token.INT, Value: fmt.Sprint(t.Len())}, Elt: a.spell(t.Elem(), pos)}
	case *types.Map:
		return &ast.MapType{Map: pos, Key: a.spell(t.Key(), pos), Value: a.spell(t.Elem(), pos)}
	case *types.Chan:
		dirs := [...]ast.ChanDir{types.SendRecv: ast.SEND | ast.RECV, types.SendOnly: ast.SEND, types.RecvOnly: ast.RECV}
		return &ast.ChanType{Begin: pos, Dir: dirs[t.Dir()], Value: a.spell(t.Elem(), pos)}
	case *types.Signature:
		return &ast.FuncType{Func: pos, Params: a.spellTuple(t.Params(), t.Variadic(), pos), Results: a.spellTuple(t.Results(), false, pos)}
	case *types.Struct:
		if fields := a.spellFields(t, pos); fields != nil {
			return &ast.StructType{Struct: pos, Fields: fields}
		}
	case *types.Interface:
		methods := new(ast.FieldList)
		for m := range t.Methods() {
			sig := &ast.FuncType{Params: a.spellTuple(m.Signature().Params(), m.Signature().Variadic(), pos), Results: a.spellTuple(m.Signature().Results(), false, pos)}
			methods.List = append(methods.List, &ast.Field{Names: []*ast.Ident{ident(m.Name(), pos)}, Type: sig})
		}
		return &ast.InterfaceType{Interface: pos, Methods: methods}
	case *types.Named:
		return a.instantiate(a.spellOrigin(t.Origin(), pos), slices.Collect(t.TypeArgs().Types()), pos)
	}
	return a.alias(t, pos)
}

// instantiate adds type arguments, if there are any.
func (a *assembly) instantiate(generic ast.Expr, args []types.Type, pos token.Pos) ast.Expr {
	if len(args) == 0 {
		return generic
	}
	instance := &ast.IndexListExpr{X: generic, Lbrack: pos, Rbrack: pos}
	for _, arg := range args {
		instance.Indices = append(instance.Indices, a.spell(arg, pos))
	}
	return instance
}

func (a *assembly) spellOrigin(t *types.Named, pos token.Pos) ast.Expr {
	name := t.Obj().Name()
	if pkg := t.Obj().Pkg(); IsImported(pkg) {
		if unit := a.packages[pkg.Path()]; unit != nil {
			newest, ok := unit.Pkg.Scope().Lookup(name).(*types.TypeName)
			if ok && a.generation(newest) != 0 && a.generation(newest) == a.generation(t.Obj()) {
				return a.alias(newest.Type(), pos)
			}
		}
		return a.alias(t, pos)
	}
	d := a.lookup(name)
	current := d.definesType() && d.broken == nil &&
		a.generation(t.Obj()) == a.version(name).generation
	switch {
	case !current:
		return a.alias(t, pos)
	case a.override != nil && d.object != nil: // a variable of this cell may hide the type's name
		if _, hidden := a.override(name); hidden {
			return a.alias(d.object.Type(), pos)
		}
	}
	return ident(name, pos)
}

func (a *assembly) alias(t types.Type, pos token.Pos) ast.Expr {
	name := fmt.Sprint(mark, "type", len(a.aliases))
	a.aliases = append(a.aliases, types.NewTypeName(token.NoPos, nil, name, t))
	return ident(name, pos)
}

func (a *assembly) spellTuple(vars *types.Tuple, variadic bool, pos token.Pos) *ast.FieldList {
	list := new(ast.FieldList)
	for i := range vars.Len() {
		field := new(ast.Field)
		if t := vars.At(i).Type(); variadic && i == vars.Len()-1 {
			field.Type = &ast.Ellipsis{Ellipsis: pos, Elt: a.spell(t.(*types.Slice).Elem(), pos)}
		} else {
			field.Type = a.spell(t, pos)
		}
		list.List = append(list.List, field)
	}
	return list
}

// spellFields returns nil if an embedded type cannot be written by its own
// name, which is the field's.
func (a *assembly) spellFields(t *types.Struct, pos token.Pos) *ast.FieldList {
	list := new(ast.FieldList)
	for i := range t.NumFields() {
		v := t.Field(i)
		field := &ast.Field{Names: []*ast.Ident{ident(v.Name(), pos)}, Type: a.spell(v.Type(), pos)}
		if v.Embedded() {
			if source.FirstName(field.Type) != v.Name() {
				return nil
			}
			field.Names = nil
		}
		if t.Tag(i) != "" {
			field.Tag = &ast.BasicLit{ValuePos: pos, Kind: token.STRING, Value: strconv.Quote(t.Tag(i))}
		}
		list.List = append(list.List, field)
	}
	return list
}
