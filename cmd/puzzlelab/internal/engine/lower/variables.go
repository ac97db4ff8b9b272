package lower

// Variables and constants.
//
//	a := x*y + 1                 v1 = p0 * p1
//	b := a*a + 2                 v1 = v1 + 1
//	                             v1 = v1 * v1
//
// Each SSA value gets a variable of its own here, and package listing finds
// those that can share a slot. A constant lies outside the frame.

import (
	"go/constant"
	"go/types"
	"reflect"

	"golang.org/x/tools/go/ssa"

	"puzzlelab/cmd/puzzlelab/internal/engine/check"
	"puzzlelab/cmd/puzzlelab/internal/engine/listing"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
	"puzzlelab/stdlib"
)

// values says where the values of one function are.
type values struct {
	vars   map[ssa.Value]*rt.Var
	tuples map[ssa.Value][]*rt.Var
	locals map[*ssa.Alloc]*rt.Var // nil for one on the heap
}

type constantKey struct {
	typ   *abi.Type
	value string
}

func newValues() values {
	return values{map[ssa.Value]*rt.Var{}, map[ssa.Value][]*rt.Var{}, map[*ssa.Alloc]*rt.Var{}}
}

func newVar(t reflect.Type) *rt.Var { return &rt.Var{Type: abi.Of(t)} }

// typeOf returns the run-time type of a value. The SSA builder has a private
// type for the state of a range.
func (f *function) typeOf(v ssa.Value) reflect.Type {
	if loop, ok := v.(*ssa.Range); ok && isOverString(loop) {
		return reflect.TypeFor[rt.Runes]()
	} else if ok {
		return reflect.TypeFor[rt.Iterator]()
	}
	return f.types.of(v.Type())
}

// operand returns the variable that holds v, or nil if v is nil.
func (f *function) operand(v ssa.Value) *rt.Var { return f.name(f.variableOf(v)) }

// name notes that the current instruction uses v.
func (out *output) name(v *rt.Var) *rt.Var {
	if v != nil {
		out.named = append(out.named, v)
	}
	return v
}

func (f *function) variableOf(v ssa.Value) *rt.Var {
	if held, ok := f.vars[v]; ok || v == nil {
		return held
	}
	if storage := f.local(v); storage != nil {
		pointer := newVar(f.typeOf(v))
		f.add(listing.Entry{Op: listing.Address, Dst: pointer, Place: listing.At(storage)})
		return pointer
	}
	switch v := v.(type) {
	case *ssa.Const:
		return f.constant(v)
	case *ssa.Extract:
		return f.tuple(v.Tuple)[v.Index]
	case *ssa.FreeVar:
		copied := newVar(f.typeOf(v))
		f.loadFrom(copied, f.captured(v))
		return copied
	case *ssa.Global:
		f.vars[v] = &rt.Var{Type: abi.Of(f.typeOf(v)), Shared: f.globalPointer(v)}
	case *ssa.Function:
		f.vars[v] = shared(f.typeOf(v), f.funcValue(v))
	default:
		f.vars[v] = newVar(f.typeOf(v))
	}
	return f.vars[v]
}

func (f *function) operands(values []ssa.Value) []*rt.Var {
	vars := make([]*rt.Var, len(values))
	for i, v := range values {
		vars[i] = f.operand(v)
	}
	return vars
}

// tuple returns the variables for the parts of v, which may be a single value.
// A part of a range's tuple that the loop does not ask for is nil.
func (f *function) tuple(v ssa.Value) []*rt.Var {
	parts, ok := v.Type().(*types.Tuple)
	if !ok {
		return []*rt.Var{f.variableOf(v)}
	}
	if f.tuples[v] == nil {
		for part := range parts.Variables() {
			var held *rt.Var
			if part.Type() != types.Typ[types.Invalid] {
				held = newVar(f.types.of(part.Type()))
			}
			f.tuples[v] = append(f.tuples[v], held)
		}
	}
	return f.tuples[v]
}

// shared returns a variable that all frames share, holding value.
func shared(t reflect.Type, value reflect.Value) *rt.Var {
	storage := abi.Of(t).New()
	if t.Size() < 8 {
		storage = abi.Addr(new(uint64)) // a whole word, as in a frame
	}
	abi.Store(storage, value)
	return &rt.Var{Type: abi.Of(t), Shared: storage}
}

func (f *function) constant(c *ssa.Const) *rt.Var {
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
		f.constants[key] = shared(t, value)
	}
	return f.constants[key]
}

func (f *function) intConstant(n int) *rt.Var {
	return f.constant(ssa.NewConst(constant.MakeInt64(int64(n)), types.Typ[types.Int]))
}

func isPositive(c *ssa.Const) bool {
	return c.Value != nil && c.Value.Kind() == constant.Int && constant.Sign(c.Value) > 0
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
	case v.Kind() == reflect.UnsafePointer: // SSA folds unsafe.Pointer(uintptr(n))
		*abi.At[uint64](abi.AddrOf(v)), _ = constant.Uint64Val(constant.ToInt(c))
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

func (out *output) move(dst, src *rt.Var) { out.add(listing.Entry{Op: listing.Move, Dst: dst, X: src}) }

func (out *output) copyOf(v *rt.Var) *rt.Var {
	copied := &rt.Var{Type: v.Type}
	out.move(copied, v)
	return copied
}

// inFrame returns v, or a copy of it if it is a constant.
func (out *output) inFrame(v *rt.Var) *rt.Var {
	if v != nil && v.IsShared() {
		return out.copyOf(v)
	}
	return v
}
