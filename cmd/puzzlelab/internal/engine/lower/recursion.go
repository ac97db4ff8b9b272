package lower

// Recursion.
//
//	func fact(n int) int {       L1:
//		if n == 0 {                  if v2 == K0 { v1 = K1; goto L3 }
//			return 1                 v3 = v2 - K1
//		}                            Do(S1)          Enter: park the variables, set v2 and v9
//		return n * fact(n-1)         goto L1
//	}                                L2:
//	                                 Do(S2)          Leave: take v1 as v4, unpark
//	                                 v1 = v2 * v4
//	                                 L3:
//	                                 if v9 == K1 { goto L2 }
//
// Most of a call's time and memory go into yaegi's activation of the body. A
// function that calls itself already has one, so it jumps to its beginning, and
// from its end back to the call. Whether a literal calls itself, as in
// visit = func() { visit() }, shows only when the call is made.

import (
	"go/types"
	"reflect"
	"slices"

	"golang.org/x/tools/go/ssa"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
)

// mostRecursions in one function bounds the tests that a return goes through.
const mostRecursions = 12

// recursions is what a function needs to call itself.
type recursions struct {
	recursive bool
	beginning label
	from      rt.Var   // as in rt.Recursion
	returns   []*label // by place, from 1
}

// wholeBody lowers the output's own function.
func (f *function) wholeBody() {
	f.recursive = slices.ContainsFunc(f.fn.Blocks, func(b *ssa.BasicBlock) bool {
		return slices.ContainsFunc(b.Instrs, func(in ssa.Instruction) bool {
			call, ok := in.(*ssa.Call)
			return ok && f.mayRecurse(call.Common())
		})
	})
	f.putLabel(&f.beginning)
	f.blocks()
	for i, back := range f.returns {
		f.jumpIf(f.name(f.from)+" == "+f.name(f.intConstant(i+1)), back)
	}
}

// mayRecurse reports whether a call could be of the output's own function, and
// can do without an activation. Deferred calls need one, to catch a panic in.
func (f *function) mayRecurse(call *ssa.CallCommon) bool {
	if f.own.Recover != nil || f.code.Wrapper || call.IsInvoke() || len(f.returns) == mostRecursions {
		return false
	}
	switch callee := call.Value.(type) {
	case *ssa.Function:
		if isLibrary(callee) || f.liveCode {
			return false
		}
		d := f.definitionOf(callee)
		return d.broken == nil && f.newest(d) == f.own
	case *ssa.Builtin, *ssa.Parameter: // a callback is seldom its own caller
		return false
	}
	return f.own.Parent() != nil && f.own.Synthetic == "" && types.Identical(call.Signature(), f.own.Signature)
}

// recurse makes such a call, of a func value or else of the function by name.
func (f *function) recurse(callee rt.Var, c rt.Call) {
	if f.from.Type == nil {
		f.from = f.newVar(reflect.TypeFor[int]())
	}
	back, done := new(label), new(label)
	f.returns = append(f.returns, back)
	call := rt.Recursion{Call: c, Place: len(f.returns), From: f.from}
	if callee.Type == nil {
		f.do(call.Enter())
		f.jump(&f.beginning)
	} else {
		entered := f.borrow(reflect.TypeFor[bool]())
		f.do(call.EnterIfSelf(callee, entered))
		f.jumpIf(f.name(entered), &f.beginning)
		f.jump(done)
	}
	f.putLabel(back)
	f.do(call.Leave())
	f.putLabel(done)
}
