package lower

// Calls and closures.
//
//	a, b = divide(a, b)          CallFunc(divide, {Args: a b, Results: t1 t2})
//	strings.ToUpper(s)           CallLibrary(strings.ToUpper, ...)
//	shape.Area()                 Invoke(shape, "Area", ...)
//
// The runtime makes every call. yaegi's own calls let a result alias the
// caller's variable and drop an argument of -0.0; and the runtime must see each
// call anyway, to bound the depth and to keep the trace.

import (
	"go/types"
	"reflect"
	"sync/atomic"

	"golang.org/x/tools/go/ssa"

	"puzzlelab/cmd/puzzlelab/internal/engine/check"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
	"puzzlelab/stdlib"
)

func (f *function) call(in *ssa.Call) {
	if builtin, ok := in.Call.Value.(*ssa.Builtin); ok {
		f.builtin(in, builtin.Name())
		return
	}
	if f.fn.Syntax() == nil && !in.Pos().IsValid() && f.caller == nil {
		f.site = 0 // no line calls an init function
	}
	if callee := f.worthInlining(in.Common()); callee != nil {
		f.inline(callee, f.operands(in.Call.Args), f.tuple(in))
		return
	}
	callee, call := f.callOperands(in.Common(), f.operand)
	call.Results = f.tuple(in)
	fn, static := in.Call.Value.(*ssa.Function)
	if !static || !isLibrary(fn) {
		call.Dead = f.dead()
	}
	if f.mayRecurse(in.Common()) {
		f.recurse(callee, call)
	} else {
		f.do(f.callOp(in.Common(), callee, call))
	}
}

// callOperands returns the arguments of a call and, unless it names a function,
// the func value or interface that it calls.
func (f *function) callOperands(common *ssa.CallCommon, operand func(ssa.Value) rt.Var) (callee rt.Var, call rt.Call) {
	for _, arg := range common.Args {
		call.Args = append(call.Args, operand(arg))
	}
	if _, static := common.Value.(*ssa.Function); !static {
		callee = operand(common.Value)
	}
	return callee, call
}

func (f *function) callOp(common *ssa.CallCommon, callee rt.Var, call rt.Call) rt.Op {
	fn, static := common.Value.(*ssa.Function)
	switch {
	case common.IsInvoke():
		return f.machine.Invoke(callee, common.Method.Id(), call)
	case !static:
		return rt.CallValue(callee, call)
	case isLibrary(fn):
		return rt.CallLibrary(f.library(fn), call)
	}
	return rt.CallFunc(f.funcOf(fn), call)
}

func (f *function) closure(in *ssa.MakeClosure) {
	fn := in.Fn.(*ssa.Function)
	if fn.Syntax() != nil {
		f.at(fn.Pos()) // the call of an iterator has no position of its own
	}
	f.do(rt.MakeClosure(f.operand(in), f.funcOf(fn), f.operands(in.Bindings)))
}

func (f *function) funcValue(fn *ssa.Function) reflect.Value {
	if isLibrary(fn) {
		return f.library(fn).Value(f.typeOf(fn))
	}
	return f.funcOf(fn).Value(f.typeOf(fn))
}

// isLibrary reports whether fn is a compiled function or method, and not a
// wrapper that SSA has put round one.
func isLibrary(fn *ssa.Function) bool {
	if fn.Parent() == nil && fn.Origin() != nil {
		fn = fn.Origin()
	}
	return fn.Blocks == nil && fn.Object() != nil && check.IsLibrary(fn.Object().Pkg())
}

func (f *function) library(fn *ssa.Function) *rt.Library {
	obj := fn.Object().(*types.Func)
	var lib *rt.Library
	switch path, recv := obj.Pkg().Path(), fn.Signature.Recv(); {
	case recv == nil:
		lib = f.machine.LibraryFunc(path, obj.Name(), stdlib.Lookup(path).Funcs)
	case fn.Origin() != nil:
		// The library's one generic type with methods is the same code for every pointer.
		lib = f.machine.LibraryMethod(reflect.TypeFor[*atomic.Pointer[byte]](), obj.Name())
	default:
		lib = f.machine.LibraryMethod(f.types.of(recv.Type()), obj.Name())
	}
	if lib == nil {
		rt.Refuse("not supported: " + obj.FullName())
	}
	return lib
}

// forward is the body of a compiled method that a script's type has as its own.
func (f *function) forward() {
	f.code.Params = append(f.code.Params, f.newVar(f.types.of(f.fn.Signature.Recv().Type())))
	for param := range f.fn.Signature.Params().Variables() {
		f.code.Params = append(f.code.Params, f.newVar(f.types.of(param.Type())))
	}
	f.do(rt.CallLibrary(f.library(f.fn), rt.Call{Args: f.code.Params, Results: f.code.Results}))
}
