package listing

// Slots in the frame.
//
//	v2 = v1 + 1                  v1 = v1 + 1
//	v1 = v2          becomes     goto L1
//	goto L1
//
// Variables that are never needed at the same time share a slot, since a deep
// recursion pays for every one. The two sides of a move are put together first,
// which leaves the move nothing to do.

import (
	"reflect"
	"slices"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// A group is variables with one slot.
type group struct {
	members []*variable
	live    liveRange
	class   *abi.Type
	placed  bool
	offset  uintptr
}

// classOf returns what the types that can share a slot have in common.
func classOf(t *abi.Type) *abi.Type {
	switch kind := t.Kind(); {
	case ScalarType(kind) != nil: // yaegi has one variable for a slot
		return abi.Of(ScalarType(kind))
	case t.Size() == 8 && t.HasPointers():
		return abi.Of(reflect.TypeFor[*byte]())
	case kind == reflect.Slice:
		return abi.Of(reflect.TypeFor[[]byte]())
	case kind == reflect.Interface:
		return abi.Of(reflect.TypeFor[any]())
	}
	return t
}

func (g *group) canTake(other *group) bool {
	return g != other && g.class == other.class && (!g.placed || !other.placed) && !g.live.overlaps(other.live)
}

// take moves the members of another group, which has no slot yet, into g.
func (g *group) take(other *group) {
	for _, v := range other.members {
		v.group = g
	}
	g.members, g.live = append(g.members, other.members...), g.live.with(other.live)
}

// signature returns the variables whose slots a caller knows, in the order of those slots.
func (l *Listing) signature() []*rt.Var {
	params := l.Code.Params
	if l.Method {
		params = slices.Concat(params[1:], params[:1])
	}
	return slices.Concat(l.Code.Results, params)
}

// mostTried bounds the slots that are tried for one variable, so that a huge
// function does not take quadratic time.
const mostTried = 64

// allocate sets the offset of every variable, and the type of the frame.
func (l *Listing) allocate(vars *variables) {
	for _, v := range vars.list {
		v.group = &group{members: []*variable{v}, live: slices.Clone(v.live), class: classOf(v.Type)}
	}
	layout, byClass := rt.NewLayout[rt.Frame](), map[*abi.Type][]*group{}
	place := func(g *group) {
		g.placed, g.offset = true, layout.Add(g.class)
		byClass[g.class] = append(byClass[g.class], g)
	}
	for _, v := range l.signature() {
		place(vars.of[v].group)
	}
	l.joinMoves(vars)
	for _, v := range vars.list {
		if g := v.group; !g.placed {
			candidates := byClass[g.class]
			candidates = candidates[max(0, len(candidates)-mostTried):]
			if i := slices.IndexFunc(candidates, func(slot *group) bool { return slot.canTake(g) }); i >= 0 {
				candidates[i].take(g)
			} else {
				place(g)
			}
		}
		v.Offset = v.group.offset
	}
	l.Code.Frame = layout.Type()
}

// joinMoves puts the two sides of each move in one group, where they can share.
// It starts from the end, since a loop's moves come after those that lead into it.
func (l *Listing) joinMoves(vars *variables) {
	for _, op := range []Op{Move, Append} {
		for i := range slices.Backward(l.Entries) {
			e := &l.Entries[i]
			if e.Op != op || e.X.IsShared() {
				continue
			}
			a, b := vars.of[e.Dst].group, vars.of[e.X].group
			if b.placed || !a.placed && len(b.members) > len(a.members) {
				a, b = b, a
			}
			if a.canTake(b) {
				a.take(b)
			}
		}
	}
}

func withoutIdleMoves(entries []Entry) []Entry {
	return slices.DeleteFunc(entries, func(e Entry) bool {
		return e.Op == Move && (e.Dst.Type.Size() == 0 || !e.X.IsShared() && e.Dst.Offset == e.X.Offset)
	})
}
