package lower

// The instructions of one block.
//
//	grid[r][c] = 0               store p0[p1][p2] = 0
//	xs = append(xs, x)           p0 = append(p0, p1)       with no array for the argument
//
// SSA has an instruction for each address and each load on the way to a value.
// Such an instruction is fused into its users, unless something that can be seen
// to happen lies between them.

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
	for _, in := range instrs[:len(instrs)-1] {
		if !f.fused[in] {
			f.instruction(in)
		}
	}
}

// mostUsersFused is how many times an address is worked out, rather than kept.
const mostUsersFused = 3

// fuse marks the instructions that their users will do.
func (f *function) fuse(instrs []ssa.Instruction) {
	for i, in := range instrs {
		switch in := in.(type) {
		case *ssa.MapUpdate:
			f.fuseIntoUpdate(in, instrs[:i])
		case *ssa.Call:
			_, parts := appended(in)
			for _, part := range parts {
				f.fused[part] = true
			}
		case *ssa.Alloc:
			f.fused[in] = isMake(in)
		case *ssa.FieldAddr, *ssa.IndexAddr:
			f.fused[in] = f.isPartOfLocal(in.(ssa.Value))
		}
	}
	// The place of each instruction, and that of the next with any effect, and of the next that writes.
	place, nextEffect, nextWrite := map[ssa.Instruction]int{}, len(instrs), len(instrs)
	for i, in := range slices.Backward(instrs) {
		if f.fused[in] {
			continue
		}
		if v, ok := in.(ssa.Value); ok {
			users := *v.Referrers()
			before := func(limit int) func(ssa.Instruction) bool {
				return func(user ssa.Instruction) bool { return place[user] > i && place[user] <= limit }
			}
			fits := func(user ssa.Instruction) bool {
				return before(nextWrite)(user) && canFuse(v, user) && f.onOneLine(in, user) && !f.isWatchedLoad(v)
			}
			f.fused[in] = (len(users) == 1 || isAddress(v) && len(users) <= mostUsersFused) &&
				slices.ContainsFunc(users, before(nextEffect)) && all(users, fits)
		}
		place[in] = i
		if !f.fused[in] && !isHarmless(in) {
			nextEffect = i
			if !onlyReads(in) {
				nextWrite = i
			}
		}
	}
}

// onOneLine reports whether a fault of one instruction can have the line of another.
func (f *function) onOneLine(a, b ssa.Instruction) bool {
	return !a.Pos().IsValid() || !b.Pos().IsValid() || f.fset.Position(a.Pos()).Line == f.fset.Position(b.Pos()).Line
}

func all[T any](list []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(list, func(v T) bool { return !holds(v) })
}

func isAddress(v ssa.Value) bool {
	switch v.(type) {
	case *ssa.FieldAddr, *ssa.IndexAddr:
		return true
	}
	return false
}

// isPartOfLocal reports whether an address is always the same place in the frame.
func (f *function) isPartOfLocal(v ssa.Value) bool {
	switch v := v.(type) {
	case *ssa.FieldAddr:
		return f.isPartOfLocal(v.X)
	case *ssa.IndexAddr:
		return f.isPartOfLocal(v.X) && isConstantIndex(v.Index, int(pointee(v.X).Underlying().(*types.Array).Len()))
	}
	return f.local(v) != nil
}

func canFuse(v ssa.Value, user ssa.Instruction) bool {
	switch v := v.(type) {
	case *ssa.FieldAddr, *ssa.IndexAddr:
		return usesAsPlace(user, v)
	case *ssa.Field, *ssa.Index:
	case *ssa.UnOp:
		if v.Op != token.MUL {
			return false
		}
	default:
		return false
	}
	return usesAsPlace(user, v) || readsPartOf(user, v)
}

// readsPartOf reports whether user wants only a field, an element or the length of v.
func readsPartOf(user ssa.Instruction, v ssa.Value) bool {
	switch user := user.(type) {
	case *ssa.Field:
		return true
	case *ssa.Index:
		return user.X == v
	}
	return isLength(user)
}

// isHarmless reports whether an instruction neither writes memory nor panics.
func isHarmless(in ssa.Instruction) bool {
	switch in := in.(type) {
	case *ssa.BinOp:
		_, basic := in.X.Type().Underlying().(*types.Basic)
		divisor, constant := in.Y.(*ssa.Const)
		checked := slices.Contains([]token.Token{token.QUO, token.REM, token.SHL, token.SHR}, in.Op)
		return basic && (!checked || constant && isPositive(divisor))
	case *ssa.UnOp:
		switch in.X.(type) {
		case *ssa.Global, *ssa.Alloc, *ssa.FreeVar:
			return in.Op != token.ARROW
		}
		return in.Op != token.ARROW && in.Op != token.MUL
	case *ssa.Convert, *ssa.ChangeType, *ssa.Extract, *ssa.Field, *ssa.MakeInterface:
		return true
	case *ssa.DebugRef:
		return localOf(in) != nil // and not a marker
	}
	return isLength(in) || callsBuiltin(in, "min", "max")
}

// onlyReads reports whether an instruction that may panic has no other effect.
func onlyReads(in ssa.Instruction) bool {
	switch in := in.(type) {
	case *ssa.UnOp:
		return in.Op != token.ARROW
	case *ssa.BinOp, *ssa.FieldAddr, *ssa.IndexAddr, *ssa.Index, *ssa.Lookup:
		return true
	}
	return false
}
