package lower

// The instructions of one block.
//
//	grid[r][c] = 0               one operation: two checked indexes and a store
//	xs = append(xs, x)           one operation, with no array for the argument
//	if a < b {                   one statement, with no variable for the outcome
//
// SSA has an instruction for each address and comparison. One with a single
// user is fused into that user, unless something that can be seen to happen
// lies between them.

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// straightLine lowers all of a block but its last instruction.
func (f *function) straightLine(b *ssa.BasicBlock) {
	instrs := f.inCompilerOrder(f.withRunDefers(b.Instrs))
	f.fuse(instrs)
	instrs = slices.DeleteFunc(instrs, func(in ssa.Instruction) bool { return f.fused[in] })

	lastUse := map[ssa.Value]int{}
	for i, in := range instrs {
		f.eachOperand(in, func(v ssa.Value) { lastUse[v] = i })
	}
	f.aimAtDestinations(instrs, lastUse)
	dying := make([][]ssa.Value, len(instrs))
	for i, in := range instrs {
		if v, ok := in.(ssa.Value); ok && f.diesIn(b, v) {
			f.vars[v] = f.reuse(f.typeOf(v))
			last := max(i, lastUse[v])
			dying[last] = append(dying[last], v)
		}
		if i < len(instrs)-1 { // what the last instruction reads stays
			f.instruction(in)
			f.giveBack()
			for _, v := range dying[i] {
				f.free(f.vars[v])
			}
		}
	}
}

// eachOperand visits what an instruction reads, with those fused into it.
func (f *function) eachOperand(in ssa.Instruction, visit func(ssa.Value)) {
	for _, operand := range in.Operands(nil) {
		if part, ok := (*operand).(ssa.Instruction); ok && f.fused[part] {
			f.eachOperand(part, visit)
		} else if *operand != nil {
			visit(*operand)
		}
	}
	if call, ok := in.(*ssa.Call); ok {
		if slice, ok := lastArgument(call).(*ssa.Slice); ok && f.fused[slice] {
			elems, _ := appended(call)
			for _, elem := range elems {
				visit(elem)
			}
		}
	}
}

// diesIn reports whether v needs a slot, and only within its block.
func (f *function) diesIn(b *ssa.BasicBlock, v ssa.Value) bool {
	switch v.(type) {
	case *ssa.Phi, *ssa.Extract, *ssa.Alloc, *ssa.Range:
		return false
	}
	if _, placed := f.vars[v]; placed {
		return false
	}
	if _, ok := v.Type().(*types.Tuple); ok || len(*v.Referrers()) == 0 {
		return false
	}
	return !slices.ContainsFunc(*v.Referrers(), func(user ssa.Instruction) bool {
		_, phi := user.(*ssa.Phi)
		return phi || user.Block() != b
	})
}

// aimAtDestinations has a value computed straight into the result or the phi
// that it would be copied to.
func (f *function) aimAtDestinations(instrs []ssa.Instruction, lastUse map[ssa.Value]int) {
	for _, in := range instrs {
		if sum, ok := in.(*ssa.BinOp); ok && stepsFirst(sum) {
			f.vars[sum] = f.operand(sum.X)
		}
	}
	switch last := instrs[len(instrs)-1].(type) {
	case *ssa.Return:
		for i, v := range last.Results {
			if in, ok := v.(ssa.Instruction); ok && in.Block() == last.Block() && f.diesIn(last.Block(), v) {
				f.vars[v] = f.results[i]
			}
		}
	case *ssa.Jump:
		targets, values := phis(last.Block(), last.Block().Succs[0])
		for i, v := range values {
			sum, ok := v.(*ssa.BinOp)
			if !ok || sum.Block() != last.Block() || len(*sum.Referrers()) > 1 {
				continue
			}
			old := ssa.Value(targets[i])
			if _, placed := f.vars[v]; !placed && !slices.Contains(values, old) && lastUse[old] <= slices.Index(instrs, ssa.Instruction(sum)) {
				f.vars[v] = f.operand(old)
			}
		}
	}
}

// stepsFirst recognises the index of a loop over a slice, which SSA starts at -1
// and steps at the top. Its old value has no other use, and no other source.
func stepsFirst(sum *ssa.BinOp) bool {
	phi, ok := sum.X.(*ssa.Phi)
	return ok && sum.Op == token.ADD && phi.Block() == sum.Block() && len(*phi.Referrers()) == 1 &&
		!slices.ContainsFunc(phi.Edges, func(v ssa.Value) bool { _, start := v.(*ssa.Const); return !start && v != sum })
}

// fuse marks the instructions that their users will do.
func (f *function) fuse(instrs []ssa.Instruction) {
	for _, in := range instrs {
		if call, ok := in.(*ssa.Call); ok {
			_, parts := appended(call)
			for _, part := range parts {
				f.fused[part] = true
			}
		} else if array, ok := in.(*ssa.Alloc); ok && isMake(array) {
			f.fused[array] = true
		}
	}
	quiet := map[ssa.Instruction]bool{} // later instructions, up to the first with an effect
	for _, in := range slices.Backward(instrs) {
		if f.fused[in] {
			continue
		}
		if v, ok := in.(ssa.Value); ok && len(*v.Referrers()) == 1 {
			user := (*v.Referrers())[0]
			f.fused[in] = quiet[user] && f.canFuse(v, user)
		}
		if !f.fused[in] && !isHarmless(in) {
			quiet = map[ssa.Instruction]bool{}
		}
		quiet[in] = true
	}
}

func (f *function) canFuse(v ssa.Value, user ssa.Instruction) bool {
	switch v := v.(type) {
	case *ssa.BinOp:
		_, branch := user.(*ssa.If)
		return branch && scalarType(f.typeOf(v.X).Kind()) != nil
	case *ssa.FieldAddr, *ssa.IndexAddr:
		return usesAsPlace(user, v)
	case *ssa.Field, *ssa.Index:
		return readsPartOf(user, v)
	case *ssa.UnOp:
		return v.Op == token.MUL && readsPartOf(user, v)
	}
	return false
}

// readsPartOf reports whether user wants only a field or an element of v.
func readsPartOf(user ssa.Instruction, v ssa.Value) bool {
	switch user := user.(type) {
	case *ssa.Field:
		return true
	case *ssa.Index:
		return user.X == v
	case *ssa.IndexAddr:
		_, slice := v.Type().Underlying().(*types.Slice)
		return slice && user.X == v
	}
	return false
}

// isHarmless reports whether an instruction neither writes memory nor panics.
func isHarmless(in ssa.Instruction) bool {
	switch in := in.(type) {
	case *ssa.BinOp:
		_, basic := in.X.Type().Underlying().(*types.Basic)
		return basic && !slices.Contains([]token.Token{token.QUO, token.REM, token.SHL, token.SHR}, in.Op)
	case *ssa.UnOp:
		switch in.X.(type) {
		case *ssa.Global, *ssa.Alloc, *ssa.FreeVar:
			return in.Op != token.ARROW
		}
		return in.Op != token.ARROW && in.Op != token.MUL
	case *ssa.Convert, *ssa.ChangeType, *ssa.Extract, *ssa.Field, *ssa.MakeInterface:
		return true
	}
	return false
}
