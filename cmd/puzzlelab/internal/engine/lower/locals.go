package lower

// Types that are declared in functions.
//
//	func F[T any]() { type Pair struct{ a, b T } }      main.Pair[int], in F[int]
//
// SSA makes such a type anew for each instance of the function, but does not
// say which instance that was. Its name needs to know.

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"puzzlelab/cmd/puzzlelab/internal/engine/check"
)

type localTypes struct {
	numbers  map[token.Pos]int
	implicit map[*types.TypeName][]types.Type
}

func newLocalTypes() localTypes {
	return localTypes{map[token.Pos]int{}, map[*types.TypeName][]types.Type{}}
}

func (l localTypes) local(name *types.TypeName) check.Local {
	return check.Local{Implicit: l.implicit[name], Number: l.numbers[name.Pos()]}
}

// numberLocals numbers a unit's local types in the order of the source.
func (l localTypes) numberLocals(unit *check.Unit) {
	var places []token.Pos
	for _, obj := range unit.Info.Defs {
		if name, ok := obj.(*types.TypeName); ok && name.Parent() != unit.Pkg.Scope() && !name.IsAlias() {
			if _, defined := name.Type().(*types.Named); defined {
				places = append(places, name.Pos())
			}
		}
	}
	slices.Sort(places)
	for i, pos := range places {
		l.numbers[pos] = i + 1
	}
}

// adoptLocals gives the local types of an instance its type arguments.
func (l localTypes) adoptLocals(fn *ssa.Function) {
	if len(l.numbers) == 0 || len(fn.TypeArgs()) == 0 || fn.Syntax() == nil {
		return
	}
	syntax := outermost(fn).Syntax()
	var visit func(t types.Type)
	visit = func(t types.Type) {
		for name := range check.Mentions(t) {
			if syntax.Pos() <= name.Pos() && name.Pos() < syntax.End() && l.implicit[name] == nil {
				l.implicit[name] = fn.TypeArgs()
				visit(name.Type().Underlying())
			}
		}
	}
	for _, b := range fn.Blocks {
		for _, in := range b.Instrs {
			if v, ok := in.(ssa.Value); ok {
				visit(v.Type())
			}
			for _, operand := range in.Operands(nil) {
				if callee, ok := (*operand).(*ssa.Function); ok {
					for _, arg := range callee.TypeArgs() {
						visit(arg)
					}
				}
				if *operand != nil {
					visit((*operand).Type())
				}
			}
		}
	}
}
