package vm

// Fewer entries for hot code. Each one saved is a trip round dispatch.
//
//	L1: v2 = load p0+8               L1: v3 = v1 < [p0+8]
//	    v3 = v1 < v2                     unless v3 goto L2
//	    unless v3 goto L2            L3: v4 = load p0[v1-1]
//	    v2 = v1 - 1        becomes       ...
//	    v4 = load p0[v2]                 v1 = v1 + 1          the assembler joins
//	    ...                              v3 = v1 < [p0+8]     these three
//	    v1 = v1 + 1                      if v3 goto L3
//	    goto L1                      L2:
//	L2:
//
// Only values that die before the next label or jump are left out of the frame,
// so it is the same at the head of a loop as yaegi leaves it.

import (
	"go/token"
	"slices"

	"puzzlelab/cmd/puzzlelab/internal/engine/listing"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
)

func improve(list *listing.Listing) []listing.Entry {
	// A note reads its value, so no value with a name is folded away. A failure may show it.
	entries := foldOperands(list, list.WhileCurrent())
	entries = listing.Tidy(slices.DeleteFunc(entries, func(e listing.Entry) bool { return e.Op == listing.Note }))
	for range 2 { // the end of an inlined predicate may lead to a loop's test
		entries = listing.Tidy(copyTests(entries))
	}
	return entries
}

// longestCopied is the most entries that are copied in place of a jump to them.
const longestCopied = 5

// copyTests replaces each jump to a short block that ends in a test with that block.
func copyTests(entries []listing.Entry) []listing.Entry {
	type block struct{ first, test int }
	blocks := map[*listing.Label]block{}
	for i := range entries {
		if entries[i].Op == listing.Mark {
			rest := entries[i+1 : min(len(entries), i+1+longestCopied)]
			n := slices.IndexFunc(rest, func(e listing.Entry) bool { return !onlyComputes(&e) })
			if n >= 0 && rest[n].IsTest() {
				blocks[entries[i].Label] = block{i + 1, i + 1 + n}
			}
		}
	}
	after := map[int]*listing.Label{} // by the test that each follows
	for _, b := range blocks {
		after[b.test] = new(listing.Label)
	}
	out := make([]listing.Entry, 0, len(entries)+len(entries)/2)
	for i, e := range entries {
		b, short := blocks[e.Label]
		if e.Op != listing.Jump || !short {
			out = append(out, e)
			if after[i] != nil {
				out = append(out, listing.Entry{Op: listing.Mark, Label: after[i]})
			}
			continue
		}
		test := entries[b.test]
		out = append(out, entries[b.first:b.test]...)
		e.Label, e.Site = test.Label, test.Site
		if outcome, known := constantOutcome(out, &test); known {
			out = out[:len(out)-1]
			if outcome != (test.Op == listing.JumpIf) {
				e.Label = after[b.test]
			}
		} else {
			out = append(out, test.Opposite(after[b.test]))
		}
		out = append(out, e)
	}
	return out
}

// constantOutcome recognises a test of a bool that the last entry has just set
// to a constant, and that nothing else reads.
func constantOutcome(before []listing.Entry, test *listing.Entry) (outcome, known bool) {
	if len(before) == 0 {
		return false, false
	}
	set := &before[len(before)-1]
	known = set.Op == listing.Move && set.X.IsShared() && set.Dst.Offset == test.X.Offset && slices.Contains(test.Dying, test.X.Offset)
	return known && wordOf(set.X) != 0, known
}

// onlyComputes reports whether an entry changes nothing but its Dst.
func onlyComputes(e *listing.Entry) bool {
	switch e.Op {
	case listing.Move, listing.Unary, listing.Binary, listing.Convert, listing.Min, listing.Max, listing.Sqrt, listing.Load, listing.Address:
		return true
	}
	return false
}

// farthestFold bounds the search for the user of a value.
const farthestFold = 12

// foldOperands drops the entries that their one user can do as part of an operand.
func foldOperands(list *listing.Listing, entries []listing.Entry) []listing.Entry {
	kept := entries[:0]
	for i := 0; i < len(entries); i++ {
		e, later := entries[i], entries[i+1:min(len(entries), i+1+farthestFold)]
		switch {
		case e.Dst == nil || !listing.IsScalar(e.Dst) || e.Dst.Type.Size() != 8:
		case e.Op == listing.Load && fieldOf(e.Place, e.Dst) != nil && foldField(list, &e, later):
			continue
		case e.Op == listing.Binary && foldAddend(list, &e, later):
			continue
		case (e.Op == listing.Binary || e.Op == listing.Load) && len(later) > 0 && storesInField(&later[0], e.Dst):
			e.Dst = fieldOf(later[0].Place, e.Dst)
			i++
		}
		kept = append(kept, e)
	}
	return kept
}

// fieldOf returns a variable, with the type of like, for a fixed part of another.
// It returns nil for any other place.
func fieldOf(place listing.Place, like *rt.Var) *rt.Var {
	switch {
	case place.Root.IsShared() || len(place.Path) > 1:
		return nil
	case len(place.Path) == 0:
		return &rt.Var{Type: like.Type, Offset: place.Root.Offset}
	case place.Path[0].Kind == listing.Field:
		return &rt.Var{Type: like.Type, Offset: place.Root.Offset + place.Path[0].Offset}
	}
	return nil
}

func storesInField(store *listing.Entry, v *rt.Var) bool {
	return store.Op == listing.Store && same(store.X, v) && slices.Contains(store.Dying, v.Offset) && fieldOf(store.Place, v) != nil
}

func same(a, b *rt.Var) bool { return a != nil && !a.IsShared() && a.Offset == b.Offset }

func overlap(a, b *rt.Var) bool {
	return a.Offset < b.Offset+rt.SlotSize(b.Type) && b.Offset < a.Offset+rt.SlotSize(a.Type)
}

// onlyUser returns the one entry that reads v, if source is unchanged up to there.
func onlyUser(list *listing.Listing, v, source *rt.Var, later []listing.Entry) *listing.Entry {
	for i := range later {
		e := &later[i]
		reads, spoils := false, false
		list.EachVar(e, func(used *rt.Var, access listing.Access) {
			reads = reads || access == listing.Reads && same(used, v)
			spoils = spoils || access != listing.Reads && (overlap(used, source) || same(used, v))
		})
		switch {
		case e.Op == listing.Note && !reads:
		case reads && slices.Contains(e.Dying, v.Offset):
			return e
		case reads || spoils || !onlyComputes(e):
			return nil
		}
	}
	return nil
}

// foldField has the user of a load from the frame read the field itself.
func foldField(list *listing.Listing, load *listing.Entry, later []listing.Entry) bool {
	field := fieldOf(load.Place, load.Dst)
	user := onlyUser(list, load.Dst, field, later)
	// Others have operations of the runtime, which were made for the old operand.
	if user == nil || !slices.Contains([]listing.Op{listing.Binary, listing.Min, listing.Max, listing.Load, listing.Store}, user.Op) {
		return false
	}
	replace := func(v **rt.Var) {
		if same(*v, load.Dst) {
			*v = &rt.Var{Type: (*v).Type, Offset: field.Offset}
		}
	}
	replace(&user.X)
	replace(&user.Y)
	user.Place.Path = slices.Clone(user.Place.Path)
	for i := range user.Place.Path {
		replace(&user.Place.Path[i].Index)
	}
	return user.Place.Root == nil || !same(user.Place.Root, load.Dst)
}

// foldAddend has the user of a small sum, as in xs[i-1], add while it indexes.
func foldAddend(list *listing.Listing, sum *listing.Entry, later []listing.Entry) bool {
	if sum.Operator != token.ADD && sum.Operator != token.SUB || !sum.Y.IsShared() || classOf(sum.X) != signed {
		return false
	}
	addend := int64(wordOf(sum.Y))
	if sum.Operator == token.SUB {
		addend = -addend
	}
	user := onlyUser(list, sum.Dst, sum.X, later)
	if addend != int64(int8(addend)) || user == nil || user.Place.Root == nil || same(user.X, sum.Dst) || same(user.Place.Root, sum.Dst) {
		return false
	}
	path := slices.Clone(user.Place.Path)
	for i := range path {
		if turn := &path[i]; same(turn.Index, sum.Dst) {
			if turn.Addend != 0 {
				return false
			}
			turn.Index, turn.Addend = sum.X, int8(addend)
		}
	}
	user.Place.Path = path
	return true
}
