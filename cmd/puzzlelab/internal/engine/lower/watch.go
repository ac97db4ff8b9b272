package lower

// Calls of a watcher.
//
//	func double(n int) int {     v1 = new(); v2 = v1; store v1* = p0       v2 is where n is
//		return 2 * n             enter()
//	}                            statement()
//	                             ...
//	                             leave(r0)
//
// The steps are like any other, so they work in both tiers.

import (
	"reflect"
	"slices"

	"golang.org/x/tools/go/ssa"

	"puzzlelab/cmd/puzzlelab/internal/engine/listing"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// isWatched reports whether the function tells the watcher what it does.
func (f *function) isWatched() bool { return f.watcher != nil && f.fn.Prog == f.naive && isUsers(f.fn) }

func (f *function) tell(name string, op rt.Op, reads ...*rt.Var) {
	f.add(listing.Entry{Op: listing.Step, Name: name, Run: op, Args: reads})
}

// watchEnter tells of the call, the first time that there is anything else to
// tell. By then the parameters are in their variables.
func (f *function) watchEnter() {
	if !f.entered && f.fn.Syntax() != nil {
		f.entered, f.code.Outline = true, f.outline()
		pos := f.lastPos
		f.at(f.fn.Pos())
		f.tell("enter", f.watcher.Enter)
		f.at(pos)
	}
}

// debugRef lowers a marker or an assignment.
func (f *function) debugRef(ref *ssa.DebugRef) {
	switch {
	case ref.Object() != f.marker:
		f.note(ref.Object().Pos(), f.operand(ref.X))
	case f.isWatched():
		f.watchEnter()
		f.tell("statement", rt.WatchStatement(f.watcher, &rt.Statement{Site: f.code.Sites[f.site][0], Pos: ref.Pos()}))
	}
}

func (f *function) watchLeave() {
	if f.isWatched() && f.fn.Syntax() != nil {
		f.watchEnter()
		f.tell("leave", rt.WatchLeave(f.watcher, f.results), f.results...)
	}
}

// keepAddress keeps a variable's address where an inspector always finds it.
func (f *function) keepAddress(alloc *ssa.Alloc) {
	if f.addresses[alloc.Pos()] == nil {
		f.addresses[alloc.Pos()] = newVar(reflect.TypeFor[*byte]())
		f.kept = append(f.kept, f.addresses[alloc.Pos()])
	}
	f.move(f.addresses[alloc.Pos()], f.operand(alloc))
}

func (f *function) memoryWatcher() rt.MemoryWatcher {
	w, _ := f.watcher.(rt.MemoryWatcher)
	if !f.isWatched() || !f.entered && f.fn.Syntax() != nil {
		return nil
	}
	return w
}

// isWatchedLoad reports whether v loads a pointer or a slice under a memory watcher,
// which must be told of it to know the way to what is read or written next.
func (f *function) isWatchedLoad(v ssa.Value) bool {
	_, watchesMemory := f.watcher.(rt.MemoryWatcher)
	if _, isLoad := v.(*ssa.UnOp); !isLoad || !watchesMemory || !f.isWatched() {
		return false
	}
	kind := f.typeOf(v).Kind()
	return kind == reflect.Pointer || kind == reflect.Slice
}

// watchAccess tells of a load or a store of a t, which access adds.
func (f *function) watchAccess(at listing.Place, t reflect.Type, writes bool, access func()) {
	w := f.memoryWatcher()
	if w == nil || at.WithinRoot() {
		access()
		return
	}
	pointer, tell := newVar(reflect.TypeFor[*byte]()), w.Read
	if writes {
		tell = w.Wrote
	}
	f.add(listing.Entry{Op: listing.Address, Dst: pointer, Place: at})
	access()
	f.tell("access", rt.WatchAccess(tell, pointer, abi.Of(t)), pointer)
}

// watchPassed tells of an operation that has just been added.
func (f *function) watchPassed(operation string, operands ...*rt.Var) {
	if w := f.memoryWatcher(); w != nil {
		operands = slices.DeleteFunc(slices.Clone(operands), func(v *rt.Var) bool { return v == nil })
		f.tell("passed", rt.WatchPassed(w, operation, operands), operands...)
	}
}

// watchResults tells of the slices that a call which may be of the library has returned.
func (f *function) watchResults(results []*rt.Var) {
	for _, v := range results {
		if v != nil && v.Type.Kind() == reflect.Slice {
			f.watchPassed("result", v)
		}
	}
}
