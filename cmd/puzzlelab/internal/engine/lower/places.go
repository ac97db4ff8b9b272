package lower

// Memory.
//
//	w.body[i].row = r            store p0*+8[p1] = p2
//
// A place is a path from a variable, with the checks that Go makes on the way. A
// variable whose address goes nowhere but into such paths lives in the frame.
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
	"puzzlelab/cmd/puzzlelab/internal/engine/listing"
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
	case *ssa.FieldAddr:
		return true
	case *ssa.IndexAddr:
		return user.X == address
	}
	return false
}

// staysInFrame reports whether no copy of an address, or of a slice of what is
// there, outlives its uses.
func staysInFrame(address ssa.Value) bool {
	return all(*address.Referrers(), func(user ssa.Instruction) bool {
		switch user := user.(type) {
		case *ssa.FieldAddr, *ssa.IndexAddr:
			return staysInFrame(user.(ssa.Value))
		case *ssa.Slice: // as in a loop over a slice literal
			literal, _ := address.(*ssa.Alloc)
			return literal != nil && literal.Comment == forSlice && staysInFrame(user)
		}
		return usesAsPlace(user, address) || isLength(user)
	})
}

// largestInFrame keeps idle frames small, in bytes.
const largestInFrame = 4 << 10

// local returns the frame's own storage for a variable, or nil if it has none.
func (f *function) local(v ssa.Value) *rt.Var {
	alloc, ok := v.(*ssa.Alloc)
	if !ok {
		return nil
	}
	storage, decided := f.locals[alloc]
	if !decided {
		if t := f.types.of(pointee(alloc)); t.Size() <= largestInFrame && staysInFrame(alloc) && (!f.isWatched() || !f.isVariable(alloc)) {
			storage = newVar(t)
		}
		f.locals[alloc] = storage
	}
	return storage
}

func (f *function) alloc(in *ssa.Alloc) {
	switch storage := f.local(in); {
	case storage == nil:
		f.step("new", rt.New(f.operand(in), abi.Of(f.types.of(pointee(in)))))
		if f.isVariable(in) && f.isWatched() {
			f.keepAddress(in)
		} else if f.isVariable(in) {
			f.note(in.Pos(), f.operand(in))
		}
	case !isSetAtOnce(in):
		f.zero(listing.At(storage), storage.Type)
		f.noteStorage(in)
	}
}

func (out *output) zero(at listing.Place, t *abi.Type) {
	out.add(listing.Entry{Op: listing.Zero, Place: at, Type: t})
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

func (f *function) isFused(v ssa.Value) bool {
	in, ok := v.(ssa.Instruction)
	return ok && f.fused[in]
}

// pointedTo returns the place that a pointer points to.
func (f *function) pointedTo(pointer ssa.Value) listing.Place {
	if storage := f.local(pointer); storage != nil {
		return listing.At(storage)
	}
	if isAddress(pointer) && f.isFused(pointer) {
		return f.place(pointer)
	}
	return f.holding(pointer).Deref()
}

// holding returns the place where a value is.
func (f *function) holding(v ssa.Value) listing.Place {
	if free, ok := v.(*ssa.FreeVar); ok {
		return f.captured(free)
	}
	if f.isFused(v) {
		return f.place(v)
	}
	return listing.At(f.operand(v))
}

// captured returns the place, within the closure, of something that it has captured.
func (f *function) captured(v *ssa.FreeVar) listing.Place {
	return listing.At(f.code.Closure).Deref().Field(f.capturedOffset(v))
}

func (f *function) capturedOffset(v *ssa.FreeVar) uintptr {
	var types []*abi.Type
	for _, free := range f.fn.FreeVars {
		types = append(types, abi.Of(f.typeOf(free)))
	}
	return rt.Captured(types)[slices.Index(f.fn.FreeVars, v)]
}

// place returns the place that an instruction reads, or takes the address of.
func (f *function) place(v ssa.Value) listing.Place {
	switch v := v.(type) {
	case *ssa.FieldAddr:
		return f.pointedTo(v.X).Field(f.types.fieldOffset(pointee(v.X), v.Field))
	case *ssa.Field:
		return f.holding(v.X).Field(f.types.fieldOffset(v.X.Type(), v.Field))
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

func (f *function) element(base listing.Place, t reflect.Type, index ssa.Value) listing.Place {
	turn := listing.Turn{Kind: listing.SliceElement, Size: 1}
	if t.Kind() != reflect.String {
		turn.Size = t.Elem().Size()
	}
	if t.Kind() == reflect.Array {
		if isConstantIndex(index, t.Len()) {
			return base.Field(uintptr(index.(*ssa.Const).Int64()) * turn.Size)
		}
		turn.Kind, turn.Len = listing.ArrayElement, t.Len()
	}
	turn.Index = f.inFrame(f.wide(index))
	return base.Then(turn)
}

// isConstantIndex reports whether an index into an array needs no check.
func isConstantIndex(index ssa.Value, length int) bool {
	c, ok := index.(*ssa.Const)
	return ok && uint(c.Int64()) < uint(length)
}

func (f *function) address(v ssa.Value) {
	f.add(listing.Entry{Op: listing.Address, Dst: f.operand(v), Place: f.place(v)})
}

func (f *function) load(v ssa.Value) {
	switch {
	case len(*v.Referrers()) > 0:
		from := f.place(v)
		f.watchAccess(from, f.typeOf(v), false, func() { f.loadFrom(f.operand(v), from) })
	case !f.onlyCounted(v):
		f.add(listing.Entry{Op: listing.Check, Place: f.place(v)})
	}
}

// isWhole reports whether a place is all of a variable of type t. A move can
// then do, which may need no code.
func isWhole(at listing.Place, t *abi.Type) bool { return len(at.Path) == 0 && at.Root.Type == t }

func (out *output) loadFrom(dst *rt.Var, from listing.Place) {
	if isWhole(from, dst.Type) {
		out.move(dst, from.Root)
	} else {
		out.add(listing.Entry{Op: listing.Load, Dst: dst, Place: from})
	}
}

func (out *output) storeAt(to listing.Place, v *rt.Var) {
	if isWhole(to, v.Type) {
		out.move(to.Root, v)
		return
	}
	if !listing.IsScalar(v) {
		v = out.inFrame(v)
	}
	out.add(listing.Entry{Op: listing.Store, Place: to, X: v})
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
		f.step("define", rt.Define(f.global(name, pointee(in.Val)), f.operand(in.Val)))
		f.watchPassed("define "+check.PlainName(name), f.operand(in.Val))
		return
	}
	to := f.pointedTo(in.Addr)
	c, _ := in.Val.(*ssa.Const)
	field, _ := in.Addr.(*ssa.FieldAddr)
	switch {
	case field != nil && pointee(field.X).Underlying().(*types.Struct).Field(field.Field).Name() == "_":
		f.add(listing.Entry{Op: listing.Check, Place: to}) // a blank field stays zero, so that == ignores it
	case c != nil && c.Value == nil:
		f.watchAccess(to, f.typeOf(c), true, func() { f.zero(to, abi.Of(f.typeOf(c))) })
	default:
		f.watchAccess(to, f.typeOf(in.Val), true, func() { f.storeAt(to, f.operand(in.Val)) })
	}
	f.noteStorage(in.Addr)
}
