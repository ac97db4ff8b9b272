package lower

// Built-in functions.
//
//	xs = append(xs, a, b)        AppendEach(t, xs, {a, b})
//	imag(z)                      Load(t, Field(Local(z), 8))
//
// All are operations of the runtime: yaegi lacks some, and the others would
// show it values that are no scalars.

import (
	"fmt"
	"go/constant"

	"golang.org/x/tools/go/ssa"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
)

func (f *function) builtin(in *ssa.Call, name string) {
	if elems, _ := appended(in); elems != nil {
		f.do(rt.AppendEach(f.operand(in), f.operand(in.Call.Args[0]), f.operands(elems)))
		return
	}
	var dst rt.Var
	if results := f.tuple(in); len(results) > 0 {
		dst = results[0]
	}
	args := f.operands(in.Call.Args)
	switch name {
	case "complex":
		f.do(rt.Store(rt.Local(dst), args[0]))
		f.do(rt.Store(rt.Field(rt.Local(dst), args[0].Type.Size()), args[1]))
	case "ssa:wrapnilchk":
		method := &rt.ValueMethod{Type: args[0].Type.Reflect().Elem().String(), Name: constant.StringVal(in.Call.Args[2].(*ssa.Const).Value)}
		f.do(method.Check(dst, args[0]))
	default:
		f.do(builtinOp(name, dst, args))
	}
}

// builtinOp returns the operation of a built-in. A go or defer statement leaves
// out dst.
func builtinOp(name string, dst rt.Var, args []rt.Var) rt.Op {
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
	case "imag":
		return rt.Load(dst, rt.Field(rt.Local(args[0]), dst.Type.Size()))
	case "len":
		return rt.Len(dst, args[0])
	case "max", "min":
		return rt.Extreme(dst, args, name == "max")
	case "panic":
		return rt.PanicWith(args[0])
	case "print", "println":
		return rt.Print(args, name == "println")
	case "real":
		return rt.Load(dst, rt.Local(args[0]))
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
