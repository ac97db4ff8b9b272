package lower

// Memory.
//
//	w.body[i].row = r            Store(Field(SliceElem(Field(Deref(w), 8), 16, i), 0), r)
//
// An address is a chain of places, each with the check that Go makes there. A
// variable whose address goes nowhere but into such chains lives in the frame.
// Any other is allocated each time its declaration runs, as on Go's heap.

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"puzzlelab/cmd/puzzlelab/internal/engine/check"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

func pointee(v ssa.Value) types.Type { return v.Type().Underlying().(*types.Pointer).Elem() }

// usesAsPlace reports whether user only reads, writes or narrows an address.
func usesAsPlace(user ssa.Instruction, address ssa.Value) bool {
	switch user := user.(type) {
	case *ssa.Store:
		return user.Val != address
	case *ssa.UnOp:
		return user.Op == token.MUL
	case *ssa.FieldAddr, *ssa.IndexAddr:
		return true
	}
	return false
}

// staysInFrame reports whether no copy of an address outlives its uses.
func staysInFrame(address ssa.Value) bool {
	for _, user := range *address.Referrers() {
		if !usesAsPlace(user, address) {
			return false
		}
		switch user.(type) {
		case *ssa.FieldAddr, *ssa.IndexAddr:
			if !staysInFrame(user.(ssa.Value)) {
				return false
			}
		}
	}
	return true
}

// largestInFrame keeps idle frames small, in bytes.
const largestInFrame = 4 << 10

// local returns the frame's own storage for a variable, if it has any.
func (f *function) local(v ssa.Value) (rt.Var, bool) {
	alloc, ok := v.(*ssa.Alloc)
	if !ok {
		return rt.Var{}, false
	}
	storage, decided := f.locals[alloc]
	if !decided {
		if t := f.types.of(pointee(alloc)); t.Size() <= largestInFrame && staysInFrame(alloc) {
			storage = f.newVar(t)
		}
		f.locals[alloc] = storage
	}
	return storage, storage.Type != nil
}

func (f *function) alloc(in *ssa.Alloc) {
	if storage, ok := f.local(in); ok {
		if !isSetAtOnce(in) {
			f.do(rt.Zero(rt.Local(storage), storage.Type))
		}
	} else {
		f.do(rt.New(f.operand(in), abi.Of(f.types.of(pointee(in)))))
	}
}

// isSetAtOnce reports whether all of a variable is stored before any is read.
func isSetAtOnce(alloc *ssa.Alloc) bool {
	const lookAhead = 32
	instrs := alloc.Block().Instrs
	start := slices.Index(instrs[:min(len(instrs), 8*lookAhead)], ssa.Instruction(alloc))
	if start < 0 || alloc.Parent().Recover != nil { // a recovered panic may read a result before it is set
		return false
	}
	for _, in := range instrs[start+1 : min(len(instrs), start+lookAhead)] {
		if slices.Contains(*alloc.Referrers(), in) {
			store, ok := in.(*ssa.Store)
			return ok && store.Addr == alloc
		}
	}
	return false
}

// pointedTo returns the place that a pointer points to.
func (f *function) pointedTo(pointer ssa.Value) rt.Place {
	if storage, ok := f.local(pointer); ok {
		return rt.Local(storage)
	}
	if in, ok := pointer.(ssa.Instruction); ok && f.fused[in] {
		return f.place(pointer)
	}
	return rt.Deref(f.operand(pointer))
}

// holding returns the place where a value is.
func (f *function) holding(v ssa.Value) rt.Place {
	if in, ok := v.(ssa.Instruction); ok && f.fused[in] {
		return f.place(v)
	}
	return rt.Local(f.operand(v))
}

// place returns the place that an instruction reads, or takes the address of.
func (f *function) place(v ssa.Value) rt.Place {
	switch v := v.(type) {
	case *ssa.FieldAddr:
		return rt.Field(f.pointedTo(v.X), f.types.fieldOffset(pointee(v.X), v.Field))
	case *ssa.Field:
		return rt.Field(f.holding(v.X), f.types.fieldOffset(v.X.Type(), v.Field))
	case *ssa.IndexAddr:
		if t := f.typeOf(v.X); t.Kind() == reflect.Pointer {
			return f.element(f.pointedTo(v.X), t.Elem(), v.Index)
		}
		return f.element(f.holding(v.X), f.typeOf(v.X), v.Index)
	case *ssa.Index:
		return f.element(f.holding(v.X), f.typeOf(v.X), v.Index)
	}
	return f.pointedTo(v.(*ssa.UnOp).X)
}

func (f *function) element(base rt.Place, t reflect.Type, index ssa.Value) rt.Place {
	switch t.Kind() {
	case reflect.String:
		return rt.SliceElem(base, 1, f.wide(index))
	case reflect.Slice:
		return rt.SliceElem(base, t.Elem().Size(), f.wide(index))
	}
	if c, ok := index.(*ssa.Const); ok && uint(c.Int64()) < uint(t.Len()) {
		return rt.Field(base, uintptr(c.Int64())*t.Elem().Size())
	}
	return rt.ArrayElem(base, t, f.wide(index))
}

func (f *function) address(v ssa.Value) { f.do(rt.AddressOf(f.operand(v), f.place(v))) }

func (f *function) load(v ssa.Value) {
	switch {
	case len(*v.Referrers()) > 0:
		f.do(rt.Load(f.operand(v), f.place(v)))
	case !f.onlyCounted(v):
		f.do(rt.Touch(f.place(v)))
	}
}

// onlyCounted reports whether v is the array of a loop over its indexes. Go
// does not evaluate that, unless it has a call or a receive in it.
func (f *function) onlyCounted(v ssa.Value) bool {
	if _, array := v.Type().Underlying().(*types.Array); !array || f.fn.Syntax() == nil {
		return false
	}
	for n := range ast.Preorder(f.fn.Syntax()) {
		if loop, ok := n.(*ast.RangeStmt); ok && loop.X.Pos() <= v.Pos() && v.Pos() < loop.X.End() {
			return !slices.ContainsFunc(slices.Collect(ast.Preorder(loop.X)), func(part ast.Node) bool {
				unary, _ := part.(*ast.UnaryExpr)
				_, call := part.(*ast.CallExpr)
				return call || unary != nil && unary.Op == token.ARROW
			})
		}
	}
	return false
}

func (f *function) store(in *ssa.Store) {
	if name, ok := strings.CutPrefix(in.Addr.Name(), check.AddressPrefix); ok {
		f.do(rt.Define(f.global(name, pointee(in.Val)), f.operand(in.Val)))
		return
	}
	to := f.pointedTo(in.Addr)
	c, _ := in.Val.(*ssa.Const)
	field, _ := in.Addr.(*ssa.FieldAddr)
	switch {
	case field != nil && pointee(field.X).Underlying().(*types.Struct).Field(field.Field).Name() == "_":
		f.do(rt.Touch(to)) // a blank field stays zero, so that == ignores it
	case c != nil && c.Value == nil:
		f.do(rt.Zero(to, abi.Of(f.typeOf(c))))
	default:
		f.do(rt.Store(to, f.operand(in.Val)))
	}
}
