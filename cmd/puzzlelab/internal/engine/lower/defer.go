package lower

// Go, defer and panic.
//
//	defer out.Close()            Defer({the call, with out as its operand})
//	return n                     store n; RunDefers; load n; return
//
// The statement copies the call's operands, and the runtime makes the call
// later, on the copies. After a recovered panic the function returns what its
// result variables then hold; loading them is all that SSA's recover block does.

import (
	"go/constant"
	"slices"

	"golang.org/x/tools/go/ssa"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
)

func (f *function) later(common *ssa.CallCommon) rt.Later {
	var later rt.Later
	copied := func(v ssa.Value) rt.Var {
		later.Operands = append(later.Operands, f.operand(v))
		return rt.Var{Slot: len(later.Operands) - 1, Type: f.operand(v).Type}
	}
	switch callee := common.Value.(type) {
	case *ssa.Builtin:
		var args []rt.Var
		for _, arg := range common.Args {
			args = append(args, copied(arg))
		}
		later.Op = builtinOp(callee.Name(), rt.Var{}, args)
		return later
	case *ssa.Function:
		later.Library = isLibrary(callee)
	default:
		if common.IsInvoke() {
			f.do(rt.CheckNotNil(f.operand(callee)))
		} else {
			later.Func = f.operand(callee)
		}
	}
	callee, call := f.callOperands(common, copied)
	later.Op = f.callOp(common, callee, call)
	return later
}

func (f *function) deferCall(in *ssa.Defer) {
	f.do(rt.Defer(f.later(in.Common()), f.operand(in.DeferStack)))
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

func (f *function) recoverBlock() {
	instrs := f.fn.Recover.Instrs
	for _, in := range instrs[:len(instrs)-1] {
		f.instruction(in)
	}
	for i, result := range instrs[len(instrs)-1].(*ssa.Return).Results {
		f.do(rt.Move(f.code.Results[i], f.operand(result)))
	}
	f.code.Recover, f.step = f.step, nil
}

func (f *function) panic(in *ssa.Panic) {
	if text := iteratorComplaint(in); text != nil {
		test := in.Block().Preds[0].Instrs
		state := test[len(test)-1].(*ssa.If).Cond.(*ssa.BinOp).X
		f.do(rt.PanicRuntime(f.operand(state), text))
	} else {
		f.do(rt.PanicWith(f.operand(in.X)))
	}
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
