package lower

// Finding a call's variables, for a failure or a debugger.
//
// Every entry that can be seen to run has a site of its own, which leads back to
// its SSA instruction. A variable's value is then, in this order: where a watcher
// has it kept; in yaegi's notes; or in a slot, if the DebugRefs show which value
// the variable has there and that value is still live. Else it is not known.

import (
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"sync/atomic"

	"golang.org/x/tools/go/ssa"

	"puzzlelab/cmd/puzzlelab/internal/engine/check"
	"puzzlelab/cmd/puzzlelab/internal/engine/listing"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// A point is where lowering was in one of the user's functions.
type point struct {
	f     *function
	block *ssa.BasicBlock
	in    ssa.Instruction // nil before the first
	pos   token.Pos
}

// An inspector is the [rt.Inspector] of a lowered function.
type inspector struct {
	*output
	list  *listing.Listing
	found []atomic.Pointer[[]activation] // by site
}

// An activation is an [rt.Activation] with the way to each variable's value.
type activation struct {
	rt.Activation
	readers []reader
}

// A reader returns the invalid value if the variable is not known.
type reader func(rt.Snapshot) reflect.Value

func (i *inspector) Activations(s rt.Snapshot) []rt.Activation {
	var calls []rt.Activation
	for _, a := range i.at(s.Site) {
		call := a.Activation
		call.Variables = slices.Clone(call.Variables)
		for n, read := range a.readers {
			call.Variables[n].Value = read(s)
		}
		calls = append(calls, call)
	}
	return calls
}

func (i *inspector) at(site int32) []activation {
	if found := i.found[site].Load(); found != nil {
		return *found
	}
	i.mu.Lock()
	defer i.mu.Unlock()
	var calls []activation
	for at, lines := i.points[site], i.code.Sites[site]; at.f != nil && len(lines) > 0; at, lines = at.f.calledAt, lines[1:] {
		a := activation{Activation: rt.Activation{Site: lines[0], Pos: at.pos, TypeParams: typeParamsOf(at.f.fn)}}
		for _, v := range at.inScope() {
			if variable, read := i.locate(at, v, site); variable.Type != nil {
				a.Variables, a.readers = append(a.Variables, variable), append(a.readers, read)
			}
		}
		calls = append(calls, a)
	}
	i.found[site].Store(&calls)
	return calls
}

// typeParamsOf returns the type parameters of an instance, as names for its type arguments.
func typeParamsOf(fn *ssa.Function) (names []*types.TypeName) {
	fn = outermost(fn)
	for i, arg := range fn.TypeArgs() {
		param := fn.TypeParams().At(i).Obj()
		names = append(names, types.NewTypeName(param.Pos(), param.Pkg(), param.Name(), arg))
	}
	return names
}

// inScope returns the variables that a name would find.
func (at point) inScope() []*types.Var {
	var visible []*types.Var
	always := signatureVars(at.f.fn)
	for _, v := range at.f.names.locals {
		if scope := v.Parent(); scope != nil && !slices.Contains(always, v) {
			// Asked about a place, a scope answers for what is declared before it.
			if _, found := scope.LookupParent(v.Name(), at.pos); !scope.Contains(at.pos) || found != v {
				continue
			}
		}
		visible = append(slices.DeleteFunc(visible, func(outer *types.Var) bool { return outer.Name() == v.Name() }), v)
	}
	return visible
}

// locate describes a variable. It has no type if the point cannot be reached with it declared.
func (i *inspector) locate(at point, v *types.Var, site int32) (rt.Variable, reader) {
	f := at.f
	variable := rt.Variable{Name: v.Name(), Type: v.Type()}
	variable.Param = slices.ContainsFunc(f.fn.Params, func(param *ssa.Parameter) bool { return param.Pos() == v.Pos() })
	inSlot := func(slot *rt.Var) reader {
		live := slot != nil && i.list.Holds(site, slot)
		return func(s rt.Snapshot) reflect.Value {
			if index, noted := f.notes[v.Pos()]; noted && index < len(s.Notes) && s.Notes[index].IsValid() {
				return s.Notes[index]
			}
			if !live {
				return reflect.Value{}
			}
			return slot.Type.Value(s.Frame.Addr(slot))
		}
	}
	if free := freeVarOf(f.fn, v); free != nil {
		variable.Type, variable.Captured = pointee(free), true
		closure, read := f.code.Closure, f.capturedReader(free)
		return variable, func(s rt.Snapshot) reflect.Value { return read(*abi.At[*rt.Closure](s.Frame.Addr(closure))) }
	}
	allocs := f.names.allocs[v.Pos()]
	if allocs == nil {
		value, t := at.valueOf(v)
		variable.Type = t
		return variable, inSlot(f.slotOf(value))
	}
	made := slices.IndexFunc(allocs, func(alloc *ssa.Alloc) bool { return alloc.Block().Dominates(at.block) })
	if made < 0 {
		return rt.Variable{}, nil
	}
	variable.Type = pointee(allocs[made])
	if storage := f.locals[allocs[made]]; storage != nil {
		if i.list.Holds(site, storage) { // a store through a pointer is not noted
			return variable, func(s rt.Snapshot) reflect.Value { return storage.Type.Value(s.Frame.Addr(storage)) }
		}
		return variable, inSlot(nil)
	}
	pointer, t := f.addresses[v.Pos()], abi.Of(f.types.of(variable.Type))
	if pointer == nil && len(allocs) == 1 { // the variable of a loop may be made anew for each round
		pointer = f.vars[allocs[0]]
	}
	read := inSlot(pointer)
	return variable, func(s rt.Snapshot) reflect.Value {
		if address := read(s); address.IsValid() && !address.IsNil() {
			return t.Value(abi.Pointer(address))
		}
		return reflect.Value{}
	}
}

// valueOf returns the value that a variable has at the point, or nil if the
// DebugRefs leave that open; and its type.
func (at point) valueOf(v *types.Var) (ssa.Value, types.Type) {
	names := func(in ssa.Instruction) *ssa.DebugRef {
		if ref, ok := in.(*ssa.DebugRef); ok && ref.Object() != nil && ref.Object().Pos() == v.Pos() && localOf(ref) != nil {
			return ref
		}
		return nil
	}
	instrs := at.f.names.blocks[at.block.Index]
	here := slices.Index(instrs, at.in) + 1
	for _, in := range slices.Backward(instrs[:here]) {
		if ref := names(in); ref != nil {
			return ref.X, ref.X.Type()
		}
	}
	for _, in := range instrs[here:] {
		if ref := names(in); ref != nil && !at.f.names.assigned[ref] {
			return ref.X, ref.X.Type()
		} else if ref != nil {
			break
		}
	}
	if value := at.reaching(v, names); value != nil {
		return value, value.Type()
	}
	var values []ssa.Value
	for _, param := range at.f.fn.Params {
		if param.Pos() == v.Pos() {
			values = append(values, param)
		}
	}
	for _, block := range at.f.names.blocks {
		for _, in := range block {
			if ref := names(in); ref != nil && !slices.Contains(values, ref.X) {
				values = append(values, ref.X)
			}
		}
	}
	// A result is zero before its one assignment, and a clause of a type switch has its own type.
	isResult := slices.Contains(slices.Collect(at.f.fn.Signature.Results().Variables()), v)
	switch {
	case len(values) == 1 && !isResult:
		return values[0], values[0].Type()
	case len(values) == 0 || len(at.f.fn.TypeArgs()) == 0:
		return nil, v.Type()
	}
	return nil, values[0].Type()
}

// reaching returns the value with which a variable enters the point's block, if that
// is the same on every way there. The function names picks the variable's DebugRefs.
func (at point) reaching(v *types.Var, names func(ssa.Instruction) *ssa.DebugRef) (value ssa.Value) {
	latest := func(instrs []ssa.Instruction) ssa.Value {
		for _, in := range slices.Backward(instrs) {
			if ref := names(in); ref != nil {
				return ref.X
			}
			if phi, ok := in.(*ssa.Phi); ok && phi.Pos() == v.Pos() && phi.Comment == v.Name() {
				return phi
			}
		}
		return nil
	}
	instrs := at.f.names.blocks[at.block.Index]
	if phi := latest(instrs[:slices.Index(instrs, at.in)+1]); phi != nil {
		return phi
	}
	seen := map[*ssa.BasicBlock]bool{}
	for due := slices.Clone(at.block.Preds); len(due) > 0; due = due[1:] {
		block := due[0]
		if seen[block] {
			continue
		}
		seen[block] = true
		switch found := latest(at.f.names.blocks[block.Index]); {
		case found == nil && len(block.Preds) > 0:
			due = append(due, block.Preds...)
		case found == nil || value != nil && found != value:
			return nil
		default:
			value = found
		}
	}
	return value
}

// slotOf returns the variable that an SSA value was given, or nil.
func (f *function) slotOf(v ssa.Value) *rt.Var {
	switch v := v.(type) {
	case *ssa.Const:
		if f.typeOf(v).Size() <= largestInFrame {
			return f.constant(v)
		}
	case *ssa.Extract:
		if parts := f.tuples[v.Tuple]; parts != nil {
			return parts[v.Index]
		}
	}
	return f.vars[v]
}

// capturedReader returns what finds a captured variable in a closure.
func (f *function) capturedReader(free *ssa.FreeVar) func(*rt.Closure) reflect.Value {
	offset, t := f.capturedOffset(free), abi.Of(f.types.of(pointee(free)))
	return func(c *rt.Closure) reflect.Value { return t.Value(*abi.At[abi.Ptr](abi.Addr(c).Add(offset))) }
}

func (i *inspector) Captured(c *rt.Closure) (name string, vars []rt.Variable) {
	i.mu.Lock()
	defer i.mu.Unlock()
	f := i.outer
	for _, free := range f.fn.FreeVars {
		if isWritten(free.Name()) && !isWrapper(f.fn) {
			vars = append(vars, rt.Variable{Name: free.Name(), Type: pointee(free), Captured: true, Value: f.capturedReader(free)(c)})
		}
	}
	return traceName(f.fn), vars
}

func (i *inspector) Named(s rt.Snapshot) (named []rt.Variable) {
	calls := i.Activations(s)
	if len(calls) == 0 {
		return nil
	}
	i.mu.Lock()
	defer i.mu.Unlock()
	for _, v := range i.points[s.Site].f.namedOn(calls[0].Line) {
		name := check.PlainName(v.Name())
		hasName := func(other rt.Variable) bool { return other.Name == name }
		switch local := slices.IndexFunc(calls[0].Variables, hasName); {
		case !isWritten(name) || slices.ContainsFunc(named, hasName):
		case v.Parent() != v.Pkg().Scope() && local >= 0:
			named = append(named, calls[0].Variables[local])
		case v.Parent() == v.Pkg().Scope() && !check.IsLibrary(v.Pkg()):
			if g := i.globals[i.globalKey(check.Qualified(v), v.Type())]; g != nil {
				named = append(named, rt.Variable{Name: name, Type: v.Type(), Value: g.Value()})
			}
		}
	}
	return named
}

// namedOn returns the variables that a line names, from left to right.
func (f *function) namedOn(line int) (vars []*types.Var) {
	var refs []*ssa.DebugRef
	for _, block := range f.names.blocks {
		for _, in := range block {
			if ref, ok := in.(*ssa.DebugRef); ok && ref.Object() != nil && f.fset.Position(ref.Pos()).Line == line {
				refs = append(refs, ref)
			}
		}
	}
	slices.SortStableFunc(refs, func(a, b *ssa.DebugRef) int { return int(a.Pos() - b.Pos()) })
	for _, ref := range refs {
		if v, ok := ref.Object().(*types.Var); ok && !v.IsField() {
			vars = append(vars, v)
		}
	}
	return vars
}
