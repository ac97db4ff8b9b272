package lower

// Which types have been put into interfaces.
//
//	[1] type Node struct{ next *Node; value any }     and a million of them
//	[2] func (n *Node) Len() int { ... }
//
// A new method makes Node anew, and the interface values that hold a Node must
// then be found and updated. If no code has ever converted to an interface
// anything that leads to a Node, there is no such value, and no need to search.

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"puzzlelab/cmd/puzzlelab/internal/engine/check"
)

// noteBoxed records the defined types that a built package may put into interfaces.
func (p *Program) noteBoxed(pkg *ssa.Package, unit *check.Unit) {
	// Generic code may do so with any of its type arguments.
	for _, instance := range unit.Info.Instances {
		for arg := range instance.TypeArgs.Types() {
			p.noteBoxedType(arg)
		}
	}
	for _, member := range pkg.Members {
		if fn, ok := member.(*ssa.Function); ok {
			p.noteBoxedIn(fn)
		}
	}
	for _, file := range unit.Files {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.FuncDecl); ok && decl.Recv != nil {
				method, _ := unit.Info.Defs[decl.Name].(*types.Func)
				p.noteBoxedIn(p.ssa.FuncValue(method))
			}
		}
	}
}

func (p *Program) noteBoxedIn(fn *ssa.Function) {
	if fn == nil {
		return
	}
	for _, block := range fn.Blocks {
		for _, in := range block.Instrs {
			if boxing, ok := in.(*ssa.MakeInterface); ok {
				p.noteBoxedType(boxing.X.Type())
			}
		}
	}
	for _, literal := range fn.AnonFuncs {
		p.noteBoxedIn(literal)
	}
}

func (p *Program) noteBoxedType(t types.Type) {
	for name := range check.Mentions(t) {
		switch pkg := name.Pkg(); {
		case pkg == nil || check.IsLibrary(pkg):
		case name.Parent() == pkg.Scope():
			p.boxed[name.Name()] = true
		default:
			// A local type gets its key only when its function is lowered, so the
			// types that it is made of stand for it. It may be recursive.
			if !p.boxedLocals[name] {
				p.boxedLocals[name] = true
				p.noteBoxedType(name.Type().Underlying())
			}
		}
	}
}

// mayBeBoxed reports whether an interface value may hold one of the types.
func (p *Program) mayBeBoxed(remade []types.Type) bool {
	return slices.ContainsFunc(remade, func(t types.Type) bool {
		for name := range check.Mentions(t) {
			if p.boxed[name.Name()] {
				return true
			}
		}
		return false
	})
}
