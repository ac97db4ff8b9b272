package lower

// The capacity of a slice that stays in its function.
//
//	letters := []rune(s)         32, if s is short
//	codon := letters[i : i+3]    so this may pass the length without a panic
//
//	var xs []int
//	xs = append(xs, 1)           4, where a slice on the heap gets 1
//
// The compiler gives such a slice a small buffer on the stack. Programs can see
// that, and some rely on it without knowing. It is done here only where it may be
// seen, since it costs time.

import (
	"go/constant"
	"go/types"
	"reflect"
	"slices"

	"golang.org/x/tools/go/ssa"

	"puzzlelab/cmd/puzzlelab/internal/engine/listing"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
)

// convertInPlace returns the operation for a conversion of a string whose
// capacity is known and can be seen, and otherwise nil.
func (f *function) convertInPlace(v, x ssa.Value, dst, from *rt.Var) rt.Op {
	if dst.Type.Kind() != reflect.Slice || !hasInfo(x.Type(), types.IsString) {
		return nil
	}
	syntax := f.indexedSyntax()
	call := syntax.calls[v.Pos()]
	// SSA also makes a constant of a variable that is set once.
	if _, fixed := x.(*ssa.Const); fixed && (call == nil || syntax.local(call.Args[0]) == nil) {
		return rt.ConvertConstant(dst, from)
	}
	if call == nil {
		return nil
	}
	uses := syntax.usesOf(call)
	if uses.escapes || !uses.showsCapacity {
		return nil
	}
	return rt.ConvertLocal(dst, from, uses.writes)
}

// withStackBuffer returns the slice that a call of append is to add n elements to.
// Only the first append to each variable has a buffer, and uses it once in a call
// of the function.
func (f *function) withStackBuffer(in *ssa.Call, slice *rt.Var, n int) *rt.Var {
	syntax := f.indexedSyntax()
	call := syntax.calls[in.Pos()]
	if call == nil || uintptr(n)*slice.Type.Reflect().Elem().Size() > rt.StackBuffer {
		return slice
	}
	variable := syntax.local(call.Args[0])
	if variable == nil || syntax.appendedTo[variable] {
		return slice
	}
	uses := syntax.usesOf(call)
	syntax.appendedTo[variable] = !uses.escapes
	if uses.escapes || !uses.showsCapacity {
		return slice
	}
	no := f.constant(ssa.NewConst(constant.MakeBool(false), types.Typ[types.Bool]))
	used, done := &rt.Var{Type: no.Type}, new(listing.Label)
	f.entries = slices.Insert(f.entries, f.firstEntry, listing.Entry{Op: listing.Move, Dst: used, X: no})
	slice = f.copyOf(slice)
	f.add(listing.Entry{Op: listing.JumpIf, X: used, Label: done})
	both := []*rt.Var{slice, used}
	f.add(listing.Entry{Op: listing.Step, Name: "stackbuffer", Args: both, Results: both, Run: rt.UseStackBuffer(slice, used)})
	f.mark(done)
	return slice
}
