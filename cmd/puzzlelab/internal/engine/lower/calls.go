package lower

// Calls and closures.
//
//	q, r := divide(a, b)         v1, v2 = call divide(p0, p1)
//	shape.Area()                 v1 = call p0.Area()
//	strings.ToUpper(s)           v1 = strings.ToUpper(p0)        a step
//
// yaegi makes no calls. Its own let a result alias the caller's variable and drop
// an argument of -0.0; and the runtime must see each call anyway, to bound the
// depth and to keep the trace.

import (
	"go/types"
	"reflect"
	"slices"
	"sync/atomic"

	"golang.org/x/tools/go/ssa"

	"puzzlelab/cmd/puzzlelab/internal/engine/check"
	"puzzlelab/cmd/puzzlelab/internal/engine/listing"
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
	fn, static := in.Call.Value.(*ssa.Function)
	args, results := f.operands(in.Call.Args), f.tuple(in)
	if static && isLibrary(fn) {
		f.callLibrary(fn, args, results)
		f.watchPassed(fn.Name(), args...)
		f.watchResults(results)
		return
	}
	body := f.worthInlining(in.Common())
	if body != nil {
		f.inline(in.Common(), body, args, results)
	} else {
		mayBeUnwatched := (!static || !isUsers(fn)) && f.memoryWatcher() != nil
		if mayBeUnwatched {
			f.watchPassed("calling")
		}
		f.callScript(in.Common(), args, results, f.mayDrop())
		if mayBeUnwatched {
			f.watchPassed("call", append(args, f.callee(in.Common()))...)
			f.watchResults(results)
		}
	}
}

// mayDrop reports whether an entry here should clear the variables that are no
// longer needed. In a loop that would cost time, and a recovered panic may read anything.
func (f *function) mayDrop() bool { return !f.inLoop && f.own.Recover == nil && !f.isWatched() }

func (f *function) callLibrary(fn *ssa.Function, args, results []*rt.Var) {
	name := fn.Object().(*types.Func).FullName()
	args = slices.Clone(args)
	for i, arg := range args {
		args[i] = f.inFrame(arg) // which lets the runtime load them all alike
	}
	if !f.withoutCall(name, args, results) {
		f.add(listing.Entry{Op: listing.Step, Name: name, Run: rt.CallLibrary(f.library(fn), args, results), Args: args, Results: results})
	}
}

// callScript calls what is, or may turn out to be, a script's function.
func (f *function) callScript(common *ssa.CallCommon, args, results []*rt.Var, drop bool) {
	args = slices.Clone(args)
	for i, arg := range args {
		args[i] = f.inFrame(arg)
	}
	call := f.newCall(common, f.inFrame(f.callee(common)), args)
	call.Results = results
	e := listing.Entry{Op: listing.Call, Call: call, Name: common.Value.Name()}
	if drop {
		e.Dead = &call.Dead
	}
	f.add(e)
}

// callee returns the func value or interface of a call, or nil if it names a function.
func (f *function) callee(common *ssa.CallCommon) *rt.Var {
	switch common.Value.(type) {
	case *ssa.Function, *ssa.Builtin:
		return nil
	}
	return f.operand(common.Value)
}

func (f *function) newCall(common *ssa.CallCommon, callee *rt.Var, args []*rt.Var) *rt.Call {
	call := &rt.Call{Value: callee, Args: args}
	if common.IsInvoke() {
		call.Method = common.Method.Id()
	} else if fn, static := common.Value.(*ssa.Function); static {
		call.Func, call.Receiver = f.funcOf(fn), fn.Signature.Recv() != nil
	}
	return call
}

func (f *function) closure(in *ssa.MakeClosure) {
	fn := in.Fn.(*ssa.Function)
	if fn.Syntax() != nil {
		f.at(fn.Pos()) // the call of an iterator has no position of its own
	}
	f.step("closure", rt.MakeClosure(f.operand(in), f.funcOf(fn), f.operands(in.Bindings), !isOnlyCalled(in)))
}

// isOnlyCalled reports whether nothing is done with a closure but to call it.
func isOnlyCalled(closure *ssa.MakeClosure) bool {
	return all(*closure.Referrers(), func(user ssa.Instruction) bool {
		call, ok := user.(ssa.CallInstruction)
		return ok && !slices.Contains(call.Common().Args, ssa.Value(closure))
	})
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
	case path == "unique":
		lib = f.handleValue(fn)
	case fn.Origin() != nil:
		// The library's other generic type with methods is the same code for every pointer.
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
	f.code.Params = append(f.code.Params, newVar(f.types.of(f.fn.Signature.Recv().Type())))
	for param := range f.fn.Signature.Params().Variables() {
		f.code.Params = append(f.code.Params, newVar(f.types.of(param.Type())))
	}
	f.callLibrary(f.fn, f.code.Params, f.code.Results)
	f.add(listing.Entry{Op: listing.Return})
}
