package listing

// Letting memory go.
//
//	next := step(grid)           v1 = step(p0)        and then drops p0
//	return search(next)          r0 = search(v1)      and then drops v1
//
// Compiled code keeps nothing alive past its last use, and a recursion that
// copies its board at each level relies on that. So an entry with Dead set clears
// the slots that may hold a pointer which nothing will read.

import (
	"cmp"
	"maps"
	"slices"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
)

// mostHeld bounds the slots that are followed, and with that the work for each jump.
const mostHeld = 64

// fillDead follows the entries in order. Nothing is dropped within a loop, so a
// jump backwards adds nothing.
func (l *Listing) fillDead(vars *variables) {
	held, heldAt := map[*group]bool{}, map[*Label]map[*group]bool{}
	hold := func(v *rt.Var, access Access) {
		if access != Reads && v.Type.HasPointers() && len(held) < mostHeld {
			held[vars.of[v].group] = true
		}
	}
	for _, param := range l.Code.Params {
		hold(param, Sets)
	}
	for i := range l.Entries {
		e := &l.Entries[i]
		switch {
		case e.Op == Mark:
			maps.Copy(held, heldAt[e.Label])
		case e.IsJump() && heldAt[e.Label] == nil:
			heldAt[e.Label] = maps.Clone(held)
		case e.IsJump():
			maps.Copy(heldAt[e.Label], held)
		case e.Dead != nil:
			for slot := range held {
				if !slot.live.has(2*i+1) || l.sets(e, slot, vars) {
					*e.Dead = append(*e.Dead, &rt.Var{Type: slot.class, Offset: slot.offset})
					delete(held, slot)
				}
			}
			slices.SortFunc(*e.Dead, func(a, b *rt.Var) int { return cmp.Compare(a.Offset, b.Offset) })
		}
		l.EachVar(e, hold)
		if !e.fallsThrough() {
			clear(held)
		}
	}
}

// fillDying notes the last reads.
func (l *Listing) fillDying(vars *variables) {
	for i := range l.Entries {
		e := &l.Entries[i]
		l.EachVar(e, func(v *rt.Var, access Access) {
			if slot := vars.of[v].group; access == Reads && (!slot.live.has(2*i+1) || e.Dst != nil && l.sets(e, slot, vars)) {
				e.Dying = append(e.Dying, slot.offset)
			}
		})
	}
}

// sets reports whether an entry ends by giving a slot a new value. One that
// is always live may be read on the way, through a pointer or after a panic.
func (l *Listing) sets(e *Entry, slot *group, vars *variables) (sets bool) {
	l.EachVar(e, func(v *rt.Var, access Access) {
		sets = sets || access == Sets && vars.of[v].group == slot
	})
	return sets && !slices.Equal(slot.live, always)
}
