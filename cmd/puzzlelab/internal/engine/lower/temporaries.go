package lower

// The variables that SSA makes up.
//
//	append(xs, a, b)             t0 = new [2]int (varargs)
//	var varargs [2]int           t0 = new [2]int (varargs)
//
// Several topics treat these specially, and know them by their comment. But the
// comment on a script's own variable is its name, which may be the very same.

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"puzzlelab/cmd/puzzlelab/internal/engine/check"
)

// SSA's comments on its own variables.
const (
	forArguments = "varargs"
	forMake      = "makeslice"
	forNew       = "new"
	forComposite = "complit"
	forSlice     = "slicelit"
)

func namesTemporary(comment string) bool {
	return slices.Contains([]string{forArguments, forMake, forNew, forComposite, forSlice}, comment)
}

// lookalikes are the places where scripts declare a variable with one of those names.
type lookalikes map[token.Pos]bool

func (n lookalikes) find(unit *check.Unit) {
	for id := range unit.Info.Defs {
		if namesTemporary(id.Name) {
			n[id.Pos()] = true
		}
	}
}

// rename changes the comments on a function's own variables.
func (n lookalikes) rename(fn *ssa.Function) {
	for _, b := range fn.Blocks {
		for _, in := range b.Instrs {
			if alloc, ok := in.(*ssa.Alloc); ok && n[alloc.Pos()] {
				alloc.Comment = "variable"
			}
		}
	}
}

// isMake recognises the array that SSA allocates and slices for a make with a
// constant capacity. Going back to make gives a bad size its proper panic.
func isMake(array *ssa.Alloc) bool { return array.Comment == forMake }
