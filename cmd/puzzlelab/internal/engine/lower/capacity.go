package lower

// The capacity of a converted string.
//
//	letters := []rune(s)         32, if s is short and letters stays in the function
//	codon := letters[i : i+3]    so this may pass the length without a panic
//
// The compiler gives such a slice a buffer on the stack, and some programs rely
// on that without knowing it. Only the plain cases are recognised here: a slice
// that goes to a call or into a variable of the heap is taken to escape.

import (
	"go/types"
	"reflect"

	"golang.org/x/tools/go/ssa"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
)

// sliceUses is what a function does with a slice, and with those cut from it.
type sliceUses struct {
	seen                         map[ssa.Value]bool
	escapes, writes, seesPastEnd bool
}

func (u *sliceUses) add(slice ssa.Value) {
	if u.seen[slice] {
		return
	}
	u.seen[slice] = true
	for _, user := range *slice.Referrers() {
		switch user := user.(type) {
		case *ssa.DebugRef, *ssa.Convert, *ssa.BinOp:
		case *ssa.Phi:
			u.add(user)
		case *ssa.Slice:
			u.seesPastEnd = u.seesPastEnd || user.High != nil
			u.add(user)
		case *ssa.IndexAddr:
			u.addElement(user)
		case *ssa.Store:
			u.addVariable(user.Addr)
		default:
			u.seesPastEnd = u.seesPastEnd || callsBuiltin(user, "cap")
			u.escapes = u.escapes || !callsBuiltin(user, "len", "cap")
		}
	}
}

// addVariable follows a slice through a variable, as it must in the form that a watcher sees.
func (u *sliceUses) addVariable(address ssa.Value) {
	variable, ok := address.(*ssa.Alloc)
	if !ok || variable.Heap {
		u.escapes = true
		return
	}
	for _, user := range *variable.Referrers() {
		switch user := user.(type) {
		case *ssa.DebugRef, *ssa.Store:
		case *ssa.UnOp:
			u.add(user)
		default:
			u.escapes = true
		}
	}
}

func (u *sliceUses) addElement(address *ssa.IndexAddr) {
	for _, user := range *address.Referrers() {
		switch user := user.(type) {
		case *ssa.DebugRef, *ssa.UnOp:
		case *ssa.Store:
			u.writes, u.escapes = true, u.escapes || user.Val == address
		default:
			u.escapes = true
		}
	}
}

// convertInPlace returns the operation for a conversion of a string whose
// capacity is known and can be seen, and otherwise nil.
func convertInPlace(v, x ssa.Value, dst, from *rt.Var) rt.Op {
	if _, constant := x.(*ssa.Const); constant || dst.Type.Kind() != reflect.Slice || !hasInfo(x.Type(), types.IsString) {
		return nil
	}
	uses := sliceUses{seen: map[ssa.Value]bool{}}
	uses.add(v)
	if uses.escapes || !uses.seesPastEnd {
		return nil
	}
	return rt.ConvertLocal(dst, from, uses.writes)
}
