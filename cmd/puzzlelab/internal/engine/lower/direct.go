package lower

// Library functions that need no call.
//
//	math.Sqrt(x)                 v1 = sqrt(p0)
//	h.IntSlice.Less(i, j)        v1 = load p0[p1]
//	                             v2 = load p0[p2]
//	                             v3 = v1 < v2
//
// Contest code makes its heaps by embedding sort.IntSlice, so those methods are
// in its innermost loops.

import (
	"go/token"
	"reflect"

	"puzzlelab/cmd/puzzlelab/internal/engine/listing"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
)

// withoutCall does what the named library function does, and reports false if it cannot.
func (f *function) withoutCall(name string, args, results []*rt.Var) bool {
	element := func(index *rt.Var) listing.Place {
		return listing.At(args[0]).Then(listing.Turn{Kind: listing.SliceElement, Index: index, Size: 8})
	}
	load := func(index *rt.Var) *rt.Var {
		v := newVar(reflect.TypeFor[int]())
		f.loadFrom(v, element(index))
		return v
	}
	switch name {
	case "math.Sqrt":
		f.add(listing.Entry{Op: listing.Sqrt, Dst: results[0], X: args[0]})
	case "(sort.IntSlice).Len":
		f.loadFrom(results[0], listing.At(args[0]).Field(8))
	case "(sort.IntSlice).Less":
		x, y := load(args[1]), load(args[2])
		f.add(listing.Entry{Op: listing.Binary, Dst: results[0], X: x, Operator: token.LSS, Y: y})
	case "(sort.IntSlice).Swap":
		x, y := load(args[1]), load(args[2])
		f.storeAt(element(args[1]), y)
		f.storeAt(element(args[2]), x)
	default:
		return false
	}
	return true
}
