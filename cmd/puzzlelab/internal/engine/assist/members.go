package assist

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"puzzlelab/cmd/puzzlelab/internal/engine/check"
	"puzzlelab/stdlib"
)

// selectable returns the names that may follow x and a dot.
func selectable(p *check.Probe, x ast.Expr) []string {
	if id, ok := x.(*ast.Ident); ok {
		if name, ok := p.Info.Uses[id].(*types.PkgName); ok {
			return exportedNames(name.Imported())
		}
	}
	operand, ok := p.Info.Types[x]
	if !ok {
		return nil
	}
	var names []string
	for _, member := range members(operand.Type, operand.Addressable() || operand.IsType()) {
		if visibleTo(p, member) {
			names = append(names, member.Name())
		}
	}
	return names
}

func exportedNames(pkg *types.Package) []string {
	return slices.DeleteFunc(pkg.Scope().Names(), func(name string) bool {
		_, refused := stdlib.Refusal(pkg.Path(), name)
		return refused || !token.IsExported(name)
	})
}

// inPackage reports whether obj belongs to a package that cells import, not to a cell.
func inPackage(obj types.Object) bool {
	return obj.Pkg() != nil && obj.Pkg().Path() != check.MainPath
}

// visible reports whether a cell may name a field or a method.
func visible(member types.Object) bool {
	return member.Exported() || member.Name() != "_" && !inPackage(member)
}

// visibleTo is visible for probed code, which at a debugger's stop may be in a package.
func visibleTo(p *check.Probe, member types.Object) bool {
	return visible(member) || member.Name() != "_" && member.Pkg().Path() == p.Pkg.Path()
}

// members returns the fields and methods of a value of type t, promoted ones too.
func members(t types.Type, addressable bool) []types.Object {
	var found []types.Object
	for _, field := range allFields(t, map[*types.Struct]bool{}) {
		// The lookup drops fields that are shadowed or ambiguous.
		if obj, _, _ := types.LookupFieldOrMethod(t, addressable, field.Pkg(), field.Name()); obj == field {
			found = append(found, field)
		}
	}
	if _, isPointer := t.Underlying().(*types.Pointer); addressable && !isPointer && !types.IsInterface(t) {
		t = types.NewPointer(t)
	}
	for method := range types.NewMethodSet(t).Methods() {
		found = append(found, method.Obj())
	}
	return found
}

func allFields(t types.Type, seen map[*types.Struct]bool) []*types.Var {
	s := structOf(t)
	if s == nil || seen[s] {
		return nil
	}
	seen[s] = true
	var fields []*types.Var
	for field := range s.Fields() {
		fields = append(fields, field)
		if field.Embedded() {
			fields = append(fields, allFields(field.Type(), seen)...)
		}
	}
	return fields
}

// pointee returns what t points to, or t if it is no pointer.
func pointee(t types.Type) types.Type {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

// structOf returns the struct that t is or points to, or nil.
func structOf(t types.Type) *types.Struct {
	if t == nil {
		return nil
	}
	s, _ := pointee(t).Underlying().(*types.Struct)
	return s
}

// unusedKeys returns the fields that a struct literal has yet to set.
func unusedKeys(p *check.Probe, literal *ast.CompositeLit) []string {
	s := structOf(p.Info.TypeOf(literal))
	if s == nil {
		return nil
	}
	var keys []string
	for field := range s.Fields() {
		used := slices.ContainsFunc(literal.Elts, func(e ast.Expr) bool {
			pair, ok := e.(*ast.KeyValueExpr)
			return ok && types.ExprString(pair.Key) == field.Name()
		})
		if visibleTo(p, field) && !used {
			keys = append(keys, field.Name())
		}
	}
	return keys
}
