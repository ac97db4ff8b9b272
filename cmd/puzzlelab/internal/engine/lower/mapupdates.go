package lower

// Numbers in maps that are changed in place.
//
//	counts[word] += n            v1 = element(p0, p1)
//	                             v2 = load v1*
//	                             v2 = v2 + p2
//	                             store v1* = v2
//
// SSA looks the key up twice, to read and then to write. Once is enough if nothing
// between the two can change the map, and the operation cannot panic.

import (
	"go/token"
	"go/types"
	"reflect"
	"slices"

	"golang.org/x/tools/go/ssa"

	"puzzlelab/cmd/puzzlelab/internal/engine/listing"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
)

// fuseIntoUpdate marks the lookup and the operation of m[k] op= v as done by the
// update, which follows the instructions in earlier.
func (f *function) fuseIntoUpdate(update *ssa.MapUpdate, earlier []ssa.Instruction) {
	operation, ok := update.Value.(*ssa.BinOp)
	if !ok || f.watcher != nil || !isNumber(operation.Type()) || !isHarmless(operation) {
		return
	}
	lookup, ok := operation.X.(*ssa.Lookup)
	if !ok || !isUpdating(lookup) || lookup.X != update.Map || lookup.Index != update.Key {
		return
	}
	start := slices.Index(earlier, ssa.Instruction(lookup))
	if start >= 0 && all(earlier[start:], func(in ssa.Instruction) bool { return isHarmless(in) || onlyReads(in) }) {
		f.fused[lookup], f.fused[operation] = true, true
	}
}

func (f *function) mapUpdate(in *ssa.MapUpdate) {
	operation, ok := in.Value.(*ssa.BinOp)
	if !ok || !f.fused[operation] {
		f.step(f.collectionOp(in))
		f.watchPassed("update", f.operand(in.Map), f.operand(in.Key))
		return
	}
	m, key, address := f.operand(in.Map), f.operand(in.Key), newVar(reflect.TypeFor[*byte]())
	f.add(listing.Entry{Op: listing.Step, Name: "element", Run: rt.Element(address, m, key), Args: []*rt.Var{m, key}, Results: []*rt.Var{address}})
	element := listing.At(address).Deref()
	f.loadFrom(f.operand(operation.X), element)
	f.instruction(operation)
	f.storeAt(element, f.operand(operation))
}

// addKeyBeforeShift makes m[k] <<= n and m[k] >>= n add their key before a negative
// n panics, as the compiler does. A division by zero adds no key.
func (f *function) addKeyBeforeShift(in *ssa.BinOp) {
	isShift := in.Op == token.SHL || in.Op == token.SHR
	lookup, ok := in.X.(*ssa.Lookup)
	if !ok || !isShift || isHarmless(in) || hasInfo(in.Y.Type(), types.IsUnsigned) || !isUpdating(lookup) {
		return
	}
	m, key, count := f.operand(lookup.X), f.operand(lookup.Index), f.wide(in.Y)
	unused := newVar(reflect.TypeFor[*byte]())
	addKey := rt.ElementIfNegative(unused, m, key, count)
	f.add(listing.Entry{Op: listing.Step, Name: "addkey", Run: addKey, Args: []*rt.Var{m, key, count}, Results: []*rt.Var{unused}})
}

// isUpdating reports whether a lookup is the first half of m[k] op= v.
func isUpdating(in *ssa.Lookup) bool {
	for _, user := range *in.Referrers() {
		if sum, ok := user.(*ssa.BinOp); ok && len(*sum.Referrers()) == 1 {
			update, ok := (*sum.Referrers())[0].(*ssa.MapUpdate)
			return ok && update.Pos() == in.Pos()
		}
	}
	return false
}
