package lower

// Package unsafe.
//
//	p := (*uint64)(unsafe.Pointer(&x))       two steps that copy the pointer
//	unsafe.Sizeof(v)                         a constant, also where v's type is a parameter
//
// Values have the layouts that the compiler gives them, so nothing else is needed.

import (
	"reflect"

	"golang.org/x/tools/go/ssa"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
)

func isUnsafePointer(v *rt.Var) bool { return v.Type.Kind() == reflect.UnsafePointer }

// unsafeBuiltin lowers a call of a function of unsafe, and reports whether it is one.
func (f *function) unsafeBuiltin(in *ssa.Call, name string) bool {
	args := in.Call.Args
	switch name {
	case "Sizeof":
		f.convertNumber(f.operand(in), f.intConstant(int(f.typeOf(args[0]).Size())))
	case "Alignof":
		f.convertNumber(f.operand(in), f.intConstant(f.typeOf(args[0]).Align()))
	case "Add":
		n := f.wide(args[1])
		f.step("unsafe.Add", rt.AddToPointer(f.operand(in), f.operand(args[0]), n))
	case "Slice":
		n := f.wide(args[1])
		f.step("unsafe.Slice", rt.SliceAt(f.operand(in), f.operand(args[0]), n))
	case "String":
		n := f.wide(args[1])
		f.step("unsafe.String", rt.StringAt(f.operand(in), f.operand(args[0]), n))
	case "SliceData", "StringData":
		f.step("unsafe."+name, rt.DataOf(f.operand(in), f.operand(args[0])))
	default:
		return false
	}
	return true
}
