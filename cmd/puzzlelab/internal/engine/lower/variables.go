package lower

// Variables and constants.
//
//	a := x*y + 1                 v3 = v1 * v2
//	b := a*a + 2                 v4 = v3 + K0
//	                             v3 = v4 * v4
//
// Each SSA value has a slot in the frame. One that dies in the block where it
// is born gives its slot to the next of its type, since a deep recursion pays
// for every slot. A slot becomes a variable of yaegi's only if a statement
// names it. Constants are typed symbols: yaegi's arithmetic on untyped ones is
// not always Go's.

import (
	"fmt"
	"go/constant"
	"go/types"
	"reflect"

	"golang.org/x/tools/go/ssa"

	"puzzlelab/cmd/puzzlelab/internal/engine/check"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
	"puzzlelab/stdlib"
)

// slots is the bookkeeping of a frame's slots.
type slots struct {
	constants map[constantKey]rt.Var
	names     map[int]string         // of the slots that yaegi knows
	spare     map[*abi.Type][]rt.Var // those whose values are dead
	passing   []rt.Var               // those that the instruction in hand has borrowed
}

// values says where the values of one function are.
type values struct {
	vars   map[ssa.Value]rt.Var
	tuples map[ssa.Value][]rt.Var
	locals map[*ssa.Alloc]rt.Var // the zero Var for one on the heap
}

type constantKey struct {
	typ   *abi.Type
	value string
}

func newSlots() slots {
	return slots{constants: map[constantKey]rt.Var{}, names: map[int]string{}, spare: map[*abi.Type][]rt.Var{}}
}

func newValues() values {
	return values{map[ssa.Value]rt.Var{}, map[ssa.Value][]rt.Var{}, map[*ssa.Alloc]rt.Var{}}
}

func (out *output) newSlot(slot rt.Slot) rt.Var {
	out.code.Slots = append(out.code.Slots, slot)
	return rt.Var{Slot: len(out.code.Slots) - 1, Type: slot.Type}
}

func (out *output) newVar(t reflect.Type) rt.Var { return out.newSlot(rt.Slot{Type: abi.Of(t)}) }

// reuse returns a slot whose value is dead, or a new one.
func (f *function) reuse(t reflect.Type) rt.Var {
	spare := f.spare[abi.Of(t)]
	if len(spare) == 0 {
		return f.newVar(t)
	}
	f.spare[abi.Of(t)] = spare[:len(spare)-1]
	return spare[len(spare)-1]
}

func (f *function) free(v rt.Var) { f.spare[v.Type] = append(f.spare[v.Type], v) }

// borrow returns a slot for the length of one instruction.
func (f *function) borrow(t reflect.Type) rt.Var {
	v := f.reuse(t)
	f.passing = append(f.passing, v)
	return v
}

func (f *function) giveBack() {
	for _, v := range f.passing {
		f.free(v)
	}
	f.passing = nil
}

// typeOf returns the run-time type of a value. The SSA builder has a private
// type for the state of a range.
func (f *function) typeOf(v ssa.Value) reflect.Type {
	if _, ok := v.(*ssa.Range); ok {
		return reflect.TypeFor[rt.Iterator]()
	}
	return f.types.of(v.Type())
}

// operand returns the variable that holds v, or the zero Var if v is nil.
func (f *function) operand(v ssa.Value) rt.Var { return f.mention(f.variableOf(v)) }

func (f *function) variableOf(v ssa.Value) rt.Var {
	if held, ok := f.vars[v]; ok || v == nil {
		return held
	}
	switch v := v.(type) {
	case *ssa.Const:
		return f.constant(v)
	case *ssa.Extract:
		return f.tuple(v.Tuple)[v.Index]
	case *ssa.Global:
		f.vars[v] = f.newSlot(rt.Slot{Type: abi.Of(f.typeOf(v)), Shared: f.globalPointer(v)})
	case *ssa.Function:
		f.vars[v] = f.shared(f.typeOf(v), f.funcValue(v))
	default:
		f.vars[v] = f.newVar(f.typeOf(v))
	}
	return f.vars[v]
}

func (f *function) operands(values []ssa.Value) []rt.Var {
	vars := make([]rt.Var, len(values))
	for i, v := range values {
		vars[i] = f.operand(v)
	}
	return vars
}

// tuple returns the variables for the parts of v, which may be a single value.
// A part of a range's tuple that the loop does not ask for is the zero Var.
func (f *function) tuple(v ssa.Value) []rt.Var {
	parts, ok := v.Type().(*types.Tuple)
	if !ok {
		return []rt.Var{f.operand(v)}
	}
	if f.tuples[v] == nil {
		for part := range parts.Variables() {
			var held rt.Var
			if part.Type() != types.Typ[types.Invalid] {
				held = f.newVar(f.types.of(part.Type()))
			}
			f.tuples[v] = append(f.tuples[v], held)
		}
	}
	return f.tuples[v]
}

// shared returns a variable that all frames share, holding value.
func (f *function) shared(t reflect.Type, value reflect.Value) rt.Var {
	storage := abi.Of(t).New()
	abi.Store(storage, value)
	return f.newSlot(rt.Slot{Type: abi.Of(t), Shared: storage})
}

func (f *function) isConstant(v rt.Var) bool { return !f.code.Slots[v.Slot].Shared.IsNil() }

func (f *function) constant(c *ssa.Const) rt.Var {
	t := f.typeOf(c)
	key := constantKey{typ: abi.Of(t)}
	if c.Value != nil {
		key.value = c.Value.ExactString()
	}
	if _, ok := f.constants[key]; !ok {
		value := reflect.New(t).Elem()
		if c.Value != nil {
			setConstant(value, c.Value)
		}
		f.constants[key] = f.shared(t, value)
	}
	return f.constants[key]
}

func (f *function) intConstant(n int) rt.Var {
	return f.constant(ssa.NewConst(constant.MakeInt64(int64(n)), types.Typ[types.Int]))
}

func setConstant(v reflect.Value, c constant.Value) {
	float := func(c constant.Value) float64 {
		if v.Kind() == reflect.Float32 || v.Kind() == reflect.Complex64 {
			x, _ := constant.Float32Val(c) // rounds once, where a float64 would round twice
			return float64(x) + 0
		}
		x, _ := constant.Float64Val(c)
		return x + 0 // a constant that rounds to zero has no sign
	}
	switch {
	case v.Kind() == reflect.Bool:
		v.SetBool(constant.BoolVal(c))
	case v.Kind() == reflect.String:
		v.SetString(constant.StringVal(c))
	case v.CanInt():
		n, _ := constant.Int64Val(constant.ToInt(c))
		v.SetInt(n)
	case v.CanUint():
		n, _ := constant.Uint64Val(constant.ToInt(c))
		v.SetUint(n)
	case v.CanFloat():
		v.SetFloat(float(constant.Real(c)))
	default:
		v.SetComplex(complex(float(constant.Real(c)), float(constant.Imag(c))))
	}
}

// globalPointer returns where the address of a package-level variable is kept.
func (f *function) globalPointer(g *ssa.Global) abi.Ptr {
	if lib := g.Pkg.Pkg; check.IsLibrary(lib) {
		return abi.Addr(new(abi.Pointer(stdlib.Lookup(lib.Path()).Vars[g.Name()])))
	}
	return f.global(check.Qualified(g.Object()), pointee(g)).Pointer()
}

// scalarType returns the type that yaegi uses for a kind, or nil if it gets no
// values of that kind.
func scalarType(kind reflect.Kind) reflect.Type {
	switch {
	case kind == reflect.String:
		return reflect.TypeFor[string]()
	case kind == reflect.Uintptr:
		return reflect.TypeFor[uint64]()
	case kind <= reflect.Complex128: // up to here, reflect and go/types number the kinds alike
		return basicType(types.Typ[kind])
	}
	return nil
}

func isScalar(v rt.Var) bool { return scalarType(v.Type.Kind()) != nil }

// name returns what yaegi calls a scalar.
func (f *function) name(v rt.Var) string {
	if f.names[v.Slot] != "" {
		return f.names[v.Slot]
	}
	name := fmt.Sprint("v", v.Slot)
	if f.isConstant(v) {
		name = fmt.Sprint("K", v.Slot)
		value := abi.Of(scalarType(v.Type.Kind())).Value(f.code.Slots[v.Slot].Shared)
		f.symbols[name] = reflect.ValueOf(value.Interface())
	} else {
		f.code.Interpreted = append(f.code.Interpreted, v.Slot)
	}
	f.names[v.Slot] = name
	return name
}

// move copies a variable, in whichever way adds no step of its own.
func (f *function) move(dst, src rt.Var) {
	switch {
	case dst.Slot == src.Slot:
	case len(f.step) == 0 && isScalar(dst):
		f.line("%s = %s", f.name(dst), f.name(src))
	default:
		f.do(rt.Move(dst, src))
	}
}

// wide returns an integer operand with 64 bits, as the runtime wants its
// indexes and sizes.
func (f *function) wide(v ssa.Value) rt.Var {
	narrow := f.operand(v)
	if v == nil || narrow.Type.Size() == 8 {
		return narrow
	}
	wide := f.borrow(reflect.TypeFor[int]())
	f.do(rt.Convert(wide, narrow))
	return wide
}
