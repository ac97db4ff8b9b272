package lower

// Go, defer and panic.
//
//	defer out.Close()            defer(p0)
//	return n                     v1 = p1; rundefers(); r0 = v1; return
//
// The statement copies the call's operands, and the runtime makes the call
// later, on the copies. After a recovered panic the function returns what its
// result variables then hold; loading them is all that SSA's recover block does.

import (
	"go/constant"
	"slices"

	"golang.org/x/tools/go/ssa"

	"puzzlelab/cmd/puzzlelab/internal/engine/listing"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
)

func (f *function) later(common *ssa.CallCommon) *rt.Later {
	later, operands := new(rt.Later), f.operands(common.Args)
	callee := f.callee(common)
	if callee != nil {
		operands = append(operands, callee)
	}
	copies := later.Copy(operands)
	args := copies[:len(common.Args)]
	switch fn := common.Value.(type) {
	case *ssa.Builtin:
		later.Op = builtinOp(fn.Name(), nil, args)
	case *ssa.Function:
		later.Library = isLibrary(fn)
		if later.Library {
			later.Op = rt.CallLibrary(f.library(fn), args, nil)
		} else {
			later.Call = f.newCall(common, nil, args)
		}
	default:
		if common.IsInvoke() {
			f.step("checknotnil", rt.CheckNotNil(callee))
		} else {
			later.Func = callee
		}
		later.Call = f.newCall(common, copies[len(args)], args)
	}
	if later.Call != nil {
		later.Op = later.Call.Run
	}
	return later
}

func (f *function) deferCall(in *ssa.Defer) {
	f.step("defer", rt.Defer(f.later(in.Common()), f.operand(in.DeferStack)))
}

// withRunDefers puts back the RunDefers that SSA drops from a function whose
// only defer statements are in loops over iterators.
func (f *function) withRunDefers(instrs []ssa.Instruction) []ssa.Instruction {
	last, returns := instrs[len(instrs)-1].(*ssa.Return)
	runsDefers := func(in ssa.Instruction) bool { _, ok := in.(*ssa.RunDefers); return ok }
	if !returns || f.fn.Recover == nil || slices.ContainsFunc(instrs, runsDefers) {
		return instrs
	}
	return slices.Insert(slices.Clone(instrs), len(instrs)-1-len(last.Results), ssa.Instruction(new(ssa.RunDefers)))
}

func (f *function) recoverBlock() []listing.Entry {
	f.entries = nil
	instrs := f.fn.Recover.Instrs
	for _, in := range instrs[:len(instrs)-1] {
		f.instruction(in)
	}
	for i, result := range instrs[len(instrs)-1].(*ssa.Return).Results {
		f.move(f.code.Results[i], f.operand(result))
	}
	f.watchLeave()
	return f.entries
}

func (f *function) panic(in *ssa.Panic) {
	var op rt.Op
	if text := iteratorComplaint(in); text != nil {
		test := in.Block().Preds[0].Instrs
		state := test[len(test)-1].(*ssa.If).Cond.(*ssa.BinOp).X
		op = rt.PanicRuntime(f.operand(state), text)
	} else {
		op = rt.PanicWith(f.operand(in.X))
	}
	e := f.stepEntry("panic", op)
	e.Op = listing.Panic
	f.add(e)
}

// iteratorComplaint recognises SSA's checks on a misbehaving iterator, and
// returns Go's wording for each state of the loop.
func iteratorComplaint(in *ssa.Panic) func(state int) string {
	const busy, done = -1, -2
	boxed, _ := in.X.(*ssa.MakeInterface)
	if in.Pos().IsValid() || boxed == nil {
		return nil
	}
	switch constant.StringVal(boxed.X.(*ssa.Const).Value) {
	case "iterator call did not preserve panic":
		return func(int) string { return "range function recovered a loop body panic and did not resume panicking" }
	case "yield function called after range loop exit":
		return func(state int) string {
			const prefix = "range function continued iteration after "
			switch state {
			case busy:
				return prefix + "loop body panic"
			case done:
				return prefix + "whole loop exit"
			}
			return prefix + "function for loop body returned false"
		}
	}
	return nil
}
