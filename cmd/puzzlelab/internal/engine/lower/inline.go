package lower

// Inlining.
//
//	if abs(dx) > 1 { ... }       if v1 >= K0 { v2 = v1; goto L1 }
//	                             v2 = -v1
//	                             L1:
//	                             if v2 <= K1 { goto L2 }
//
// A call costs as much as twenty statements, so a small function's body is
// written out in its caller. That is not free either: each test and each step
// adds to what yaegi allocates when the caller is called, whether or not it
// runs. So a loop, which spreads that cost, takes larger functions.

import (
	"go/ast"
	"slices"

	"golang.org/x/tools/go/ssa"

	"puzzlelab/cmd/puzzlelab/internal/engine/check"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
)

// Limits on inlining, in SSA instructions and in levels.
const (
	largestInlined       = 24
	largestInlinedInLoop = 100
	mostInlined          = 600 // in one function
	deepestInlined       = 3
)

// worthInlining returns the function that a call should be replaced with, or nil.
func (f *function) worthInlining(call *ssa.CallCommon) *ssa.Function {
	fn, static := call.Value.(*ssa.Function)
	// To recover, a wrapper's frame must stand for nothing but the wrapper.
	if !static || isLibrary(fn) || f.code.Wrapper || f.liveCode {
		return nil
	}
	d := f.definitionOf(fn)
	fn = f.newest(d)
	size, depth, recursions := inlinedSize(fn), 0, 0
	for outer := f; outer != nil; outer = outer.caller {
		depth++
		if outer.fn == fn {
			recursions++
		}
	}
	limit := largestInlined
	if f.inLoop && recursions == 0 {
		limit = largestInlinedInLoop
	}
	if d.broken != nil || size > limit || depth > deepestInlined || recursions > 1 || f.inlined+size > mostInlined {
		return nil
	}
	f.inlined += size
	return fn
}

// inlinedSize counts a function's instructions. One that needs a frame of its
// own is too large.
func inlinedSize(fn *ssa.Function) (size int) {
	if fn.Recover != nil || fn.Syntax() == nil {
		return mostInlined
	}
	for _, b := range fn.Blocks {
		if size += len(b.Instrs); size > mostInlined || slices.ContainsFunc(b.Instrs, callsRecover) {
			return mostInlined
		}
	}
	return size
}

func callsRecover(in ssa.Instruction) bool {
	call, ok := in.(ssa.CallInstruction)
	if !ok {
		return false
	}
	builtin, ok := call.Common().Value.(*ssa.Builtin)
	return ok && builtin.Name() == "recover"
}

func (f *function) inline(fn *ssa.Function, args, results []rt.Var) {
	site := f.site
	inner := f.newFunction(fn, results)
	inner.caller, inner.callers = f, f.code.Sites[site]
	for i, param := range fn.Params {
		inner.vars[param] = args[i] // which nothing in SSA assigns to
	}
	inner.blocks()
	f.site = site
}

// startsGoroutines reports whether a cell may leave code running. Such code
// would keep the old body of a function that is inlined and then redefined.
func startsGoroutines(unit *check.Unit) bool {
	for _, file := range unit.Files {
		for n := range ast.Preorder(file) {
			switch n := n.(type) {
			case *ast.GoStmt:
				return true
			case *ast.SelectorExpr:
				if slices.Contains([]string{"Go", "AfterFunc", "Pull", "Pull2"}, n.Sel.Name) {
					return true
				}
			}
		}
	}
	return false
}
