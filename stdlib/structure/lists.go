package structure

import "slices"

// A list is usually drawn in the order of its arrows. In a run of pictures its nodes
// would then change places at each step of a reversal. With ranks they stay, and the
// arrows turn round.

// rankedLists returns, for each node that keeps to its rank, the nodes of its list
// from left to right. A list whose arrows would be a tangle that way is left out.
func (d *drawing) rankedLists() map[int][]int {
	lists := map[int][]int{}
	for i, o := range d.Objects {
		if o.Kind == ListNode && o.Rank != (Rank{}) {
			lists[o.Rank.List] = append(lists[o.Rank.List], i)
		}
	}
	ranked := map[int][]int{}
	for _, nodes := range lists {
		slices.SortFunc(nodes, func(a, b int) int { return d.Objects[a].Rank.Index - d.Objects[b].Rank.Index })
		if d.isTangled(nodes) {
			continue
		}
		for _, node := range nodes {
			ranked[node] = nodes
		}
	}
	return ranked
}

// isTangled reports whether a link passes more than one of the nodes, or joins
// them to another list.
func (d *drawing) isTangled(nodes []int) bool {
	for i, node := range nodes {
		near := nodes[max(i-2, 0):min(i+3, len(nodes))]
		for _, slot := range d.slots(node) {
			if slot.Role == Child && slot.To != nil && !slices.Contains(near, slot.To.Object) {
				return true
			}
		}
		for _, at := range d.from[node] {
			if d.slot(at).Role == Child && !slices.Contains(near, at.object) {
				return true
			}
		}
	}
	return false
}

// withNeighbours returns the objects that are placed together with one.
func (d *drawing) withNeighbours(object int) []int {
	if nodes := d.ranked[object]; nodes != nil {
		return slices.Clone(nodes)
	}
	return []int{object}
}

// leadsLeft reports whether the arrow of a slot leaves by the left side of its box.
func (d *drawing) leadsLeft(at position) bool {
	slot, nodes := d.slot(at), d.ranked[at.object]
	if slot.To != nil && slices.Contains(nodes, slot.To.Object) {
		return slices.Index(nodes, slot.To.Object) < slices.Index(nodes, at.object)
	}
	return slot.Role == Back
}

// nodesFrom returns the nodes of the list that hangs by one of them, from left to right.
func (d *drawing) nodesFrom(node int) []int {
	if nodes := d.ranked[node]; nodes != nil {
		return nodes
	}
	nodes := []int{node}
	for i := 0; i < len(nodes); i++ {
		for _, at := range d.hanging(nodes[i]) {
			if slot := d.slot(at); slot.Role == Child && d.kind(slot.To.Object) == ListNode {
				nodes = append(nodes, slot.To.Object)
			}
		}
	}
	return nodes
}

// list lays nodes out from left to right, in several lines if need be.
func (d *drawing) list(nodes []int, room int) block {
	const gap, leastRoom = 4, 24
	b := block{origins: map[int]point{}}
	var next point
	for _, object := range nodes {
		node := d.alone(object)
		others := slices.DeleteFunc(d.hanging(object), func(at position) bool { return slices.Contains(nodes, d.slot(at).To.Object) })
		d.putBelow(&node, others, room)
		bounds := node.bounds()
		if next.x > 0 && next.x+bounds.to.x-bounds.from.x > max(room, leastRoom) {
			next = point{0, b.bounds().to.y + 3}
		}
		b.add(node, point{next.x - bounds.from.x, next.y})
		next.x += bounds.to.x - bounds.from.x + gap
	}
	b.taken = append(b.taken, b.bounds())
	return b
}
