package lower

// Inlining.
//
//	d := abs(dx)                     if outdated goto L3        only in a session
//	                                 v2 = v1 < 0
//	                                 unless v2 goto L2
//	                                 v1 = -v1
//	                             L2: ...
//	                             L3: v1 = call abs(v1)
//	                                 goto L2
//
// A call costs as much as five other entries, so a small function's body is
// written out in its caller. That makes the caller's frame larger and takes time
// to lower, so a loop, where it pays most, takes larger functions.
//
// In a session a goroutine may still be running the caller when a cell redefines
// the inlined function. From then on it makes the real call.

import (
	"golang.org/x/tools/go/ssa"

	"puzzlelab/cmd/puzzlelab/internal/engine/listing"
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
	if !static || f.code.Wrapper || f.watcher != nil {
		return nil
	}
	d := f.definitionOf(fn)
	fn = f.newest(d)
	f.namesOf(fn)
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
		for _, in := range b.Instrs {
			if _, note := in.(*ssa.DebugRef); !note {
				size++
			}
			if size > mostInlined || callsBuiltin(in, "recover") {
				return mostInlined
			}
		}
	}
	return size
}

// inline writes out fn, which is the newest source of what a call names.
func (f *function) inline(call *ssa.CallCommon, fn *ssa.Function, args, results []*rt.Var) {
	site, at, done := f.site, f.point, new(listing.Label)
	if f.machine.Interactive() && isUsers(fn) {
		fallback := new(listing.Label)
		f.add(listing.Entry{Op: listing.JumpIfOutdated, Label: fallback})
		f.fallbacks = append(f.fallbacks, func() {
			f.site, f.point = site, at
			f.mark(fallback)
			f.callScript(call, args, results, false)
			f.jump(done)
		})
	}
	inner := f.newFunction(fn, results)
	inner.caller, inner.callers, inner.calledAt = f, f.code.Sites[site], at
	for i, param := range fn.Params {
		inner.vars[param] = args[i] // which nothing in SSA assigns to
	}
	inner.blocks()
	f.site, f.point = site, at
	f.mark(done)
}
