package lower

// Letting memory go.
//
//	next := step(grid)           t1 = step(grid)      and then drops grid
//	return search(next)          t2 = search(t1)      and then drops t1
//
// Compiled code keeps nothing alive past its last use, and a recursion that
// copies its board at each level relies on that. So a call or a make first drops
// what the rest of the function never names. Outside loops all jumps go forward,
// so "the rest" is simply what is lowered later.

import (
	"slices"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
)

// lifetimes is where a function's variables are last named.
type lifetimes struct {
	drops []*rt.Dead  // in the order of the code; filled in at the end
	next  map[int]int // by slot, the first of drops after it was last named
}

func newLifetimes() lifetimes { return lifetimes{next: map[int]int{}} }

// mention notes that the instruction in hand names v.
func (l *lifetimes) mention(v rt.Var) rt.Var {
	if v.Type != nil && v.Type.HasPointers() {
		l.next[v.Slot] = len(l.drops)
	}
	return v
}

// dead returns what can be dropped once the operands named so far have been
// read. It is nil in a loop, and where a recovered panic may read anything.
func (f *function) dead() *rt.Dead {
	if f.inLoop || f.own.Recover != nil {
		return nil
	}
	f.drops = append(f.drops, new(rt.Dead))
	return f.drops[len(f.drops)-1]
}

// fillDrops ends the lowering of a function.
func (out *output) fillDrops() {
	for i, slot := range out.code.Slots {
		v := rt.Var{Slot: i, Type: slot.Type}
		if next, named := out.next[i]; named && next < len(out.drops) && slot.Shared.IsNil() && !slices.Contains(out.code.Results, v) {
			*out.drops[next] = append(*out.drops[next], v)
		}
	}
}
