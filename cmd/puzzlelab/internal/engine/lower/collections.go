package lower

// Slices, maps, channels and interfaces.
//
//	n, ok := seen[key]           v1, v2 = lookup(p0, p1)
//	shape.(Square)               v1 = assert(p0)
//
// Nearly each of these instructions is one step: an operation of the runtime,
// which works on the real map, channel or interface value.

import (
	"cmp"
	"fmt"
	"go/types"
	"reflect"
	"slices"

	"golang.org/x/tools/go/ssa"

	"puzzlelab/cmd/puzzlelab/internal/engine/listing"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
)

// collectionOp returns the name and the operation of a step.
func (f *function) collectionOp(in ssa.Instruction) (string, rt.Op) {
	switch in := in.(type) {
	case *ssa.SliceToArrayPointer:
		return "toarray", rt.SliceToArray(f.operand(in), f.operand(in.X))

	case *ssa.MakeMap:
		return "makemap", rt.MakeMap(f.operand(in), f.wide(in.Reserve))
	case *ssa.Lookup:
		elem, ok := f.commaOk(in)
		return "lookup", rt.Lookup(elem, ok, f.operand(in.X), f.operand(in.Index), isUpdating(in))
	case *ssa.MapUpdate:
		return "update", rt.Update(f.operand(in.Map), f.operand(in.Key), f.operand(in.Value))
	case *ssa.Range:
		return "range", rt.Range(f.operand(in), f.operand(in.X))
	case *ssa.Next:
		return "next", f.next(in)

	case *ssa.MakeChan:
		return "makechan", rt.MakeChan(f.operand(in), f.wide(in.Size))
	case *ssa.Send:
		return "send", rt.Select{Cases: []rt.Case{{Chan: f.operand(in.Chan), Send: true, Value: f.operand(in.X)}}}.Op()
	case *ssa.Select:
		return "select", f.selection(in)

	case *ssa.MakeInterface:
		return "makeinterface", rt.MakeInterface(f.operand(in), f.operand(in.X))
	case *ssa.ChangeInterface:
		return "changeinterface", rt.ChangeInterface(f.operand(in), f.operand(in.X))
	case *ssa.TypeAssert:
		if isReceiverCheck(in) {
			return "checknotnil", rt.CheckNotNil(f.operand(in.X))
		}
		value, ok := f.commaOk(in)
		return "assert", rt.Assert(value, ok, f.operand(in.X), f.sameType)
	}
	panic(fmt.Sprintf("no lowering for %T", in))
}

func (f *function) slice(in *ssa.Slice) {
	if array, ok := in.X.(*ssa.Alloc); ok && isMake(array) {
		f.makeSlice(in, f.wide(in.High), f.intConstant(int(pointee(array).(*types.Array).Len())))
		return
	}
	dst, x := f.operand(in), f.operand(in.X)
	if in.Max != nil || x.Type.Kind() == reflect.Pointer {
		f.step("slice", rt.Slice(dst, x, rt.Bounds{Low: f.wide(in.Low), High: f.wide(in.High), Max: f.wide(in.Max)}))
		return
	}
	x, low, high := f.inFrame(x), f.inFrame(f.wide(in.Low)), f.inFrame(f.wide(in.High))
	f.add(listing.Entry{Op: listing.Slice, Dst: dst, X: x, Args: []*rt.Var{low, high}, Run: rt.Slice(dst, x, rt.Bounds{Low: low, High: high})})
}

func (f *function) makeSlice(dst ssa.Value, length, capacity *rt.Var) {
	allocate := rt.MakeSlice(f.operand(dst), length, capacity)
	e := f.stepEntry("makeslice", allocate)
	if f.mayDrop() {
		dead := new(rt.Dead)
		e.Dead, e.Run = dead, func(frame *rt.Frame) { dead.Drop(frame); allocate(frame) }
	}
	f.add(e)
}

// isReceiverCheck recognises the assertion with which SSA checks that the
// interface of a method value is not nil.
func isReceiverCheck(in *ssa.TypeAssert) bool {
	instrs := in.Block().Instrs
	if len(*in.Referrers()) > 0 {
		return false
	}
	bound, ok := instrs[slices.Index(instrs, ssa.Instruction(in))+1].(*ssa.MakeClosure)
	return ok && bound.Pos() == in.Pos()
}

// commaOk returns the variables of a result that may come with an ok.
func (f *function) commaOk(v ssa.Value) (value, ok *rt.Var) {
	parts := append(slices.Clip(f.tuple(v)), nil)
	return parts[0], parts[1]
}

func (f *function) next(in *ssa.Next) rt.Op {
	parts, iterator := f.tuple(in), f.operand(in.Iter)
	return rt.NextEntry(parts[0], parts[1], parts[2], iterator, f.typeOf(in.Iter.(*ssa.Range).X))
}

func isOverString(loop *ssa.Range) bool { return hasInfo(loop.X.Type(), types.IsString) }

// overString lowers the start of a loop over a string, or its next round. It
// reports false for any other instruction.
func (f *function) overString(in ssa.Instruction) bool {
	if loop, ok := in.(*ssa.Range); ok && isOverString(loop) {
		runes := f.operand(loop)
		f.zero(listing.At(runes), runes.Type)
		f.storeAt(listing.At(runes), f.operand(loop.X))
		return true
	}
	next, ok := in.(*ssa.Next)
	if !ok || !next.IsString {
		return false
	}
	parts, runes := f.tuple(next), f.operand(next.Iter)
	parts = []*rt.Var{parts[0], cmp.Or(parts[1], newVar(reflect.TypeFor[int]())), cmp.Or(parts[2], newVar(reflect.TypeFor[rune]()))}
	f.add(listing.Entry{Op: listing.NextRune, Name: "nextrune", Args: []*rt.Var{runes}, Results: parts, Run: rt.NextRune(parts[0], parts[1], parts[2], runes)})
	return true
}

func (f *function) receive(in *ssa.UnOp) rt.Op {
	value, ok := f.commaOk(in)
	return rt.Select{Cases: []rt.Case{{Chan: f.operand(in.X), Value: value}}, Received: ok}.Op()
}

func (f *function) selection(in *ssa.Select) rt.Op {
	parts := f.tuple(in)
	s, received := rt.Select{Default: !in.Blocking, Index: parts[0], Received: parts[1]}, parts[2:]
	for _, state := range in.States {
		c := rt.Case{Chan: f.operand(state.Chan), Send: state.Dir == types.SendOnly, Value: f.operand(state.Send)}
		if !c.Send {
			c.Value, received = received[0], received[1:]
		}
		s.Cases = append(s.Cases, c)
	}
	return s.Op()
}
