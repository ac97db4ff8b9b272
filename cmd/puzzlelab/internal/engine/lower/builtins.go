package lower

// Built-in functions.
//
//	xs = append(xs, a, b)        p0 = append(p0, p1, p2)
//	len(xs)                      v1 = load p0+8
//	copy(xs, ys)                 v1 = copy(p0, p1)           a step, as most are

import (
	"fmt"
	"go/constant"
	"go/types"
	"reflect"
	"slices"

	"golang.org/x/tools/go/ssa"

	"puzzlelab/cmd/puzzlelab/internal/engine/listing"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
)

// Where a slice or string keeps its length, and a slice its capacity.
const (
	lengthOffset   = 8
	capacityOffset = 16
)

func callsBuiltin(in ssa.Instruction, names ...string) bool {
	call, ok := in.(ssa.CallInstruction)
	if !ok {
		return false
	}
	builtin, ok := call.Common().Value.(*ssa.Builtin)
	return ok && slices.Contains(names, builtin.Name())
}

// isLength reports whether an instruction is len or cap of a slice or string.
func isLength(in ssa.Instruction) bool {
	if !callsBuiltin(in, "len", "cap") {
		return false
	}
	t := in.(ssa.CallInstruction).Common().Args[0].Type()
	_, slice := t.Underlying().(*types.Slice)
	return slice || hasInfo(t, types.IsString)
}

func (f *function) builtin(in *ssa.Call, name string) {
	if f.unsafeBuiltin(in, name) {
		return
	}
	var dst *rt.Var
	if results := f.tuple(in); len(results) > 0 {
		dst = results[0]
	}
	if elems, _ := appended(in); elems != nil {
		f.appendEach(dst, f.withStackBuffer(in, f.operand(in.Call.Args[0]), len(elems)), f.operands(elems))
		f.watchPassed(name, f.operand(in.Call.Args[0]), dst)
		return
	}
	if isLength(in) {
		offsets := map[string]uintptr{"len": lengthOffset, "cap": capacityOffset}
		f.loadFrom(dst, f.holding(in.Call.Args[0]).Field(offsets[name]))
		return
	}
	switch args := f.operands(in.Call.Args); {
	case name == "complex":
		f.zero(listing.At(dst), dst.Type)
		f.storeAt(listing.At(dst), args[0])
		f.storeAt(listing.At(dst).Field(args[0].Type.Size()), args[1])
	case name == "real":
		f.loadFrom(dst, listing.At(args[0]))
	case name == "imag":
		f.loadFrom(dst, listing.At(args[0]).Field(dst.Type.Size()))
	case name == "min" && isInt(dst):
		f.extreme(listing.Min, dst, args)
	case name == "max" && isInt(dst):
		f.extreme(listing.Max, dst, args)
	case name == "ssa:wrapnilchk":
		method := &rt.ValueMethod{Type: args[0].Type.Reflect().Elem().String(), Name: constant.StringVal(in.Call.Args[2].(*ssa.Const).Value)}
		f.step("checkreceiver", method.Check(dst, args[0]))
	default:
		f.step(name, builtinOp(name, dst, args))
		if slices.Contains([]string{"append", "clear", "copy", "delete"}, name) {
			f.watchPassed(name, append(args, dst)...)
		}
	}
}

func isInt(v *rt.Var) bool { return listing.ScalarType(v.Type.Kind()) == reflect.TypeFor[int]() }

func (f *function) appendEach(dst, slice *rt.Var, elems []*rt.Var) {
	for i, elem := range elems {
		if !listing.IsScalar(elem) {
			elems[i] = f.inFrame(elem)
		}
	}
	f.add(listing.Entry{Op: listing.Append, Dst: dst, X: f.inFrame(slice), Args: elems})
}

// extreme lowers min or max, two operands at a time.
func (f *function) extreme(op listing.Op, dst *rt.Var, args []*rt.Var) {
	best := args[0]
	for _, next := range args[1:] {
		if best.IsShared() {
			best, next = next, best
		}
		e := listing.Entry{Op: op, Dst: &rt.Var{Type: dst.Type}, X: f.inFrame(best), Y: next}
		f.add(e)
		best = e.Dst
	}
	f.move(dst, best)
}

// builtinOp returns the operation of a built-in. A go or defer statement leaves
// out dst.
func builtinOp(name string, dst *rt.Var, args []*rt.Var) rt.Op {
	switch name {
	case "append":
		return rt.AppendAll(dst, args[0], args[1])
	case "cap":
		return rt.Cap(dst, args[0])
	case "clear":
		return rt.Clear(args[0])
	case "close":
		return rt.Close(args[0])
	case "copy":
		return rt.Copy(dst, args[0], args[1])
	case "delete":
		return rt.Delete(args[0], args[1])
	case "len":
		return rt.Len(dst, args[0])
	case "max", "min":
		return rt.Extreme(dst, args, name == "max")
	case "panic":
		return rt.PanicWith(args[0])
	case "print", "println":
		return rt.Print(args, name == "println")
	case "recover":
		return rt.Recover(dst)
	case "ssa:deferstack":
		return rt.ThisFrame(dst)
	}
	panic(fmt.Sprintf("no lowering for the built-in %s", name))
}

func lastArgument(call *ssa.Call) ssa.Value {
	if args := call.Call.Args; len(args) > 0 {
		return args[len(args)-1]
	}
	return nil
}

// appended returns the listed elements of a call of append, and the
// instructions that only pack them into a slice. For other calls it returns nil.
func appended(call *ssa.Call) (elems []ssa.Value, packing []ssa.Instruction) {
	builtin, _ := call.Call.Value.(*ssa.Builtin)
	slice, _ := lastArgument(call).(*ssa.Slice)
	if builtin == nil || builtin.Name() != "append" || slice == nil {
		return nil, nil
	}
	array, _ := slice.X.(*ssa.Alloc)
	if array == nil || array.Comment != forArguments {
		return nil, nil
	}
	packing = []ssa.Instruction{array, slice}
	for _, user := range *array.Referrers() {
		if address, ok := user.(*ssa.IndexAddr); ok {
			store := (*address.Referrers())[0].(*ssa.Store)
			elems, packing = append(elems, store.Val), append(packing, address, store)
		}
	}
	return elems, packing
}
