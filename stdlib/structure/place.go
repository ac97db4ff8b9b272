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
			return at.object != object && d.Objects[at.object].Kind != Variables && d.slot(at).Role != Back
		})
	}
	take := func(at position, slot *Slot) bool {
		if slot.To == nil || slot.Role == Back || taken[slot.To.Object] {
			return false
		}
		taken[slot.To.Object], d.hangs[at] = true, true
		return true
	}
	spread := func(object int) {
		for queue := []int{object}; len(queue) > 0; queue = queue[1:] {
			for at, slot := range d.slots(queue[0]) {
				if take(at, slot) {
					queue = append(queue, slot.To.Object)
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
				taken[i], roots = true, append(roots, i)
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
		return d.list(object, room)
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
	arrows := 0
	for _, slot := range d.slots(slots[0].object) {
		if slot.To != nil {
			arrows++
		}
	}
	x, free := b.bounds().to.x+3+min(2*arrows-1, arrows+2), -1<<30
	top := b.bounds().from.y
	for _, at := range slots {
		child := d.slot(at).To.Object
		kid := d.block(child, room-x)
		bounds, entry := kid.bounds(), d.shapes[child].body.from.y+1
		if window, ok := d.shapes[child].windows[at]; ok {
			entry = window.at.y
		}
		// Where there is room, the arrow is straight.
		y := max(d.shapes[at.object].exits[at].at.y-entry, free-bounds.from.y, top-bounds.from.y)
		b.add(kid, point{x - bounds.from.x, y})
		free = y + bounds.to.y + 1
		if len(kid.origins) > 1 || d.kind(child) == Array {
			free++
		}
	}
	b.taken = append(b.taken, b.bounds())
}

// list lays the nodes of a list out from left to right, in several lines if need be.
func (d *drawing) list(object, room int) block {
	const gap, leastRoom = 4, 24
	b := block{origins: map[int]point{}}
	var next point
	for object >= 0 {
		node, following := d.alone(object), -1
		var others []position
		for _, at := range d.hanging(object) {
			if slot := d.slot(at); slot.Role == Child {
				following = slot.To.Object
			} else {
				others = append(others, at)
			}
		}
		if following >= 0 && d.kind(following) != ListNode {
			others, following = d.hanging(object), -1
		}
		d.putBelow(&node, others, room)
		bounds := node.bounds()
		if next.x > 0 && next.x+bounds.to.x-bounds.from.x > max(room, leastRoom) {
			next = point{0, b.bounds().to.y + 3}
		}
		b.add(node, point{next.x - bounds.from.x, next.y})
		next.x += bounds.to.x - bounds.from.x + gap
		object = following
	}
	origin := b.bounds()
	b.taken = append(b.taken, origin)
	return b
}

// place gives every shape its origin, with the roots one under another.
func (d *drawing) place(roots []int, room int) {
	y := 0
	for _, root := range roots {
		b := d.block(root, room)
		bounds := b.bounds()
		for object, origin := range b.origins {
			d.shapes[object].origin = origin.plus(point{-bounds.from.x, y - bounds.from.y})
		}
		y += bounds.to.y - bounds.from.y + 2
	}
}
