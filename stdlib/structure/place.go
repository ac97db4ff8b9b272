package structure

import "slices"

// Each object hangs from one of the slots that point to it, which makes a forest
// of the snapshot. Every tree of that forest is laid out from its leaves up, and
// the other arrows find their way through afterwards.

// hang chooses the slot from which each object hangs, and returns the objects
// that hang from none, in order.
func (d *drawing) hang() (roots []int) {
	taken := make([]bool, len(d.Objects))
	// An object in the middle of a list or a tree stays there, even if a variable points to it.
	isInner := func(object int) bool {
		return slices.ContainsFunc(d.from[object], func(at position) bool {
			isNeighbour := at.object == object || slices.Contains(d.ranked[object], at.object)
			return !isNeighbour && d.Objects[at.object].Kind != Variables && d.slot(at).Role != Back
		})
	}
	claim := func(object int) {
		for _, each := range d.withNeighbours(object) {
			taken[each] = true
		}
	}
	take := func(at position, slot *Slot) bool {
		if slot.To == nil || slot.Role == Back || taken[slot.To.Object] {
			return false
		}
		claim(slot.To.Object)
		d.hangs[at] = true
		return true
	}
	spread := func(object int) {
		for queue := d.withNeighbours(object); len(queue) > 0; queue = queue[1:] {
			for at, slot := range d.slots(queue[0]) {
				if take(at, slot) {
					queue = append(queue, d.withNeighbours(slot.To.Object)...)
				}
			}
		}
	}
	for i, o := range d.Objects {
		if o.Kind == Variables {
			taken[i], roots = true, append(roots, i)
		}
	}
	frames := slices.Clone(roots)
	for _, frame := range frames {
		for at, slot := range d.slots(frame) {
			if slot.Role == Holds && take(at, slot) {
				spread(slot.To.Object)
			}
		}
	}
	for _, innerToo := range []bool{false, true} {
		for _, frame := range frames {
			for at, slot := range d.slots(frame) {
				if slot.To != nil && (innerToo || !isInner(slot.To.Object)) && take(at, slot) {
					spread(slot.To.Object)
				}
			}
		}
		for i := range d.Objects {
			if !taken[i] && (innerToo || !isInner(i)) {
				claim(i)
				roots = append(roots, i)
				spread(i)
			}
		}
	}
	return roots
}

// A block is an object with all that hangs from it, placed relative to that object.
type block struct {
	origins map[int]point
	taken   []rect // by the objects and the arrows between them
}

func (b *block) add(other block, by point) {
	for object, origin := range other.origins {
		b.origins[object] = origin.plus(by)
	}
	for _, r := range other.taken {
		b.taken = append(b.taken, r.plus(by))
	}
}

func (b block) bounds() rect {
	all := b.taken[0]
	for _, r := range b.taken {
		all = all.union(r)
	}
	return all
}

// clearance returns the least x at which other, moved down by y, is a gap to
// the right of all that is in its rows of b.
func (b block) clearance(other block, y, gap int) int {
	x := -1 << 30
	for _, mine := range b.taken {
		for _, theirs := range other.taken {
			if mine.from.y <= theirs.to.y+y && theirs.from.y+y <= mine.to.y {
				x = max(x, mine.to.x+gap+1-theirs.from.x)
			}
		}
	}
	return x
}

func (d *drawing) alone(object int) block {
	sh := d.shapes[object]
	return block{origins: map[int]point{object: {}}, taken: []rect{block{taken: sh.solid}.bounds()}}
}

// hanging returns the slots of an object from which others hang.
func (d *drawing) hanging(object int) []position {
	var slots []position
	for at := range d.slots(object) {
		if d.hangs[at] {
			slots = append(slots, at)
		}
	}
	return slots
}

// block lays out an object and all that hangs from it. Lists wrap to keep within room columns.
func (d *drawing) block(object, room int) block {
	if d.kind(object) == ListNode {
		return d.list(d.nodesFrom(object), room)
	}
	var below, beside []position
	for _, at := range d.hanging(object) {
		if d.shapes[object].exits[at].way == down {
			below = append(below, at)
		} else {
			beside = append(beside, at)
		}
	}
	b := d.alone(object)
	d.putBelow(&b, below, room)
	d.putBeside(&b, beside, room)
	return b
}

// putBelow puts the objects that hang from some slots side by side, centred under their parent.
func (d *drawing) putBelow(b *block, slots []position, room int) {
	if len(slots) == 0 {
		return
	}
	object := slots[0].object
	body := d.shapes[object].body
	row := block{origins: map[int]point{}}
	var middles []int
	for _, at := range slots {
		child := d.slot(at).To.Object
		kid := d.block(child, room)
		by := point{y: -kid.bounds().from.y}
		if len(middles) > 0 {
			by.x = row.clearance(kid, by.y, 1)
		}
		row.add(kid, by)
		middles = append(middles, by.x+d.shapes[child].body.middle())
	}
	first, last := middles[0], middles[len(middles)-1]
	lanes := min((len(slots)+1)/2, 8)
	by := point{body.middle() - (first+last)/2, body.to.y + lanes + 2}
	if exit := d.shapes[object].exits[slots[0]]; len(slots) == 1 && exit.way == down {
		by.x = exit.at.x - first
		if d.isBinary(object) { // an only child shows which side it is on
			by.x += 3 * (exit.at.x - body.middle()) / max(exit.at.x-body.middle(), body.middle()-exit.at.x, 1)
		} else {
			by.y--
		}
	}
	b.add(row, by)
	b.taken = append(b.taken, rect{point{min(first+by.x, body.from.x), body.to.y + 1}, point{max(last+by.x, body.to.x), by.y - 1}})
}

// putBeside puts the objects that hang from some slots one under another, to the right of b.
func (d *drawing) putBeside(b *block, slots []position, room int) {
	if len(slots) == 0 {
		return
	}
	x, free := b.bounds().to.x+d.gutter(slots[0].object), b.bounds().from.y
	for _, at := range slots {
		kid := d.block(d.slot(at).To.Object, room-x)
		bounds := kid.bounds()
		y := max(d.level(at), free-bounds.from.y)
		b.add(kid, point{x - bounds.from.x, y})
		free = y + bounds.to.y + d.spaceUnder(at, kid)
	}
	b.taken = append(b.taken, b.bounds())
}

// gutter returns the columns that the arrows of some objects need beside them.
func (d *drawing) gutter(objects ...int) int {
	targets := map[Ref]bool{}
	for _, object := range objects {
		for _, slot := range d.slots(object) {
			if slot.To != nil && d.ranked[slot.To.Object] != nil { // these pass under the list
				targets[Ref{Object: d.ranked[slot.To.Object][0]}] = true
			} else if slot.To != nil {
				targets[*slot.To] = true
			}
		}
	}
	return 3 + min(2*len(targets)-1, len(targets)+2)
}

// level returns how far below a slot's object to put what hangs from it, for a straight arrow.
func (d *drawing) level(at position) int {
	child := d.slot(at).To.Object
	entry := d.shapes[child].body.from.y + 1
	if window, ok := d.shapes[child].windows[at]; ok {
		entry = window.at.y
	} else if d.kind(child) == Array && d.Objects[child].Rows[0] != "" {
		entry--
	}
	return d.shapes[at.object].exits[at].at.y - entry
}

// spaceUnder returns how far below what hangs from a slot the next thing may start.
func (d *drawing) spaceUnder(at position, kid block) int {
	if len(kid.origins) > 1 || d.kind(d.slot(at).To.Object) == Array {
		return 2
	}
	return 1
}
