package lower

// Traces.
//
//	panic: runtime error: index out of range [5] with length 3
//	    at maze.go:12 in main.(*Maze).Wall
//	    at maze.go:30 in main.main
//
// Each entry carries the index of its line, which the frame notes at a call, a
// step or a fault. Wrappers and the source of the library's
// generic functions have no lines, so a trace shows only what the user wrote.

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"puzzlelab/cmd/puzzlelab/internal/engine/check"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
)

type siteKey struct {
	in   *function
	line int
}

// at makes pos, if it is valid, the line of the entries that follow.
func (f *function) at(pos token.Pos) {
	if !pos.IsValid() || !isUsers(f.fn) {
		return
	}
	f.lastPos = pos
	f.point = point{f, f.block, f.point.in, pos}
	position := f.fset.Position(pos)
	key := siteKey{f, position.Line}
	if f.sites[key] == 0 {
		f.sites[key] = int32(len(f.code.Sites))
		site := rt.Site{Func: traceName(f.fn), File: position.Filename, Line: position.Line}
		f.code.Sites = append(f.code.Sites, append([]rt.Site{site}, f.callers...))
		f.points = append(f.points, f.point)
	}
	f.site = f.sites[key]
}

// newSite returns a site of its own for an entry on the current line.
func (out *output) newSite() int32 {
	if out.site == 0 {
		return 0
	}
	out.code.Sites, out.points = append(out.code.Sites, out.code.Sites[out.site]), append(out.points, out.point)
	return int32(len(out.points) - 1)
}

// atLoop moves to the line of a loop so empty that none of its instructions has one.
func (f *function) atLoop(head *ssa.BasicBlock) {
	if f.fn.Syntax() == nil || len(head.Instrs) > 1 || head.Succs[0] != head {
		return
	}
	for n := range ast.Preorder(f.fn.Syntax()) {
		if loop, ok := n.(*ast.ForStmt); ok && loop.Cond == nil && loop.Pos() >= f.lastPos {
			f.at(loop.Pos())
			return
		}
	}
}

// isUsers reports whether the user wrote a function.
func isUsers(fn *ssa.Function) bool {
	obj := outermost(fn).Object()
	return !isWrapper(fn) && (obj == nil || check.IsUsers(obj.Pkg()))
}

func outermost(fn *ssa.Function) *ssa.Function {
	for fn.Parent() != nil {
		fn = fn.Parent()
	}
	return fn
}

// writtenParent returns the function whose text holds a literal, looking through
// the bodies of loops over iterators.
func writtenParent(fn *ssa.Function) *ssa.Function {
	parent := fn.Parent()
	for parent.Parent() != nil && parent.Synthetic != "" {
		parent = parent.Parent()
	}
	return parent
}

// literalsOf returns the literals whose writtenParent is fn, in order.
func literalsOf(fn *ssa.Function) (literals []*ssa.Function) {
	for _, inner := range fn.AnonFuncs {
		if inner.Synthetic == "" {
			literals = append(literals, inner)
		} else {
			literals = append(literals, literalsOf(inner)...)
		}
	}
	return literals
}

// traceName names a function as the Go runtime does.
func traceName(fn *ssa.Function) string {
	if parent := fn.Parent(); parent != nil {
		outer := traceName(parent)
		switch {
		case fn.Synthetic != "": // the body of a loop over an iterator
			return outer
		case outer == "" || outer == "a func literal":
			return "a func literal"
		}
		return fmt.Sprint(outer, ".func", slices.Index(literalsOf(writtenParent(fn)), fn)+1)
	}
	name := fn.Name()
	if fn.Object() != nil {
		name = fn.Object().Name()
	}
	if check.PlainName(name) == "" {
		return ""
	}
	if recv := fn.Signature.Recv(); recv != nil {
		receiver, _, _ := strings.Cut(types.TypeString(recv.Type(), func(*types.Package) string { return "" }), "[")
		if strings.HasPrefix(receiver, "*") {
			receiver = "(" + receiver + ")"
		}
		name = receiver + "." + name
	}
	return packageOf(fn).Path() + "." + name
}

func packageOf(fn *ssa.Function) *types.Package {
	if fn.Object() != nil && fn.Object().Pkg() != nil {
		return fn.Object().Pkg()
	}
	if fn.Pkg != nil {
		return fn.Pkg.Pkg
	}
	return types.NewPackage(check.MainPath, "main") // a wrapper of a predeclared method
}
