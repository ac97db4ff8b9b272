package recording

import (
	"reflect"
	"slices"

	"puzzlelab/stdlib/structure"
)

// linkOf returns the field that leads to the next node, if values of a type are the
// nodes of a list.
func linkOf(l *layout) (link field, ok bool) {
	links := slices.DeleteFunc(slices.Clone(l.fields), func(f field) bool {
		return f.kind != reflect.Pointer || f.elem != l || structure.LeadsBack(f.name)
	})
	if len(links) != 1 {
		return field{}, false
	}
	return links[0], true
}

// A listNode is a node's place among those that are drawn side by side.
type listNode struct {
	left, right *listNode
	otherEnd    *listNode // kept up to date only for the two ends
}

func (n *listNode) isAlone() bool { return n.left == nil && n.right == nil }

// linkTo puts two nodes side by side, if that moves no other away from its neighbours.
func (n *listNode) linkTo(next *listNode) {
	switch {
	case n == next:
	case n.right == nil && next.left == nil && n.otherEnd != next:
		first, last := n.otherEnd, next.otherEnd
		n.right, next.left, first.otherEnd, last.otherEnd = next, n, last, first
	case next.isAlone():
		next.left, next.right = n, n.right
		n.right.left, n.right = next, next
	case n.isAlone():
		n.left, n.right = next.left, next
		next.left.right, next.left = n, n
	}
}

// listRanks returns the rank of each node of a list, by its address. The nodes are in
// the order in which the run first linked them.
func (r *Recording) listRanks() map[uintptr]structure.Rank {
	if r.ranks != nil {
		return r.ranks
	}
	r.ranks = map[uintptr]structure.Rank{}
	links, nodes := map[uintptr]place{}, map[uintptr]*listNode{} // by the address of the link, and of the node
	linkFields := map[*layout]field{}
	for _, l := range r.layouts {
		if link, ok := linkOf(l); ok {
			linkFields[l] = link
		}
	}
	var starts []uintptr
	for _, p := range r.regions {
		if link, ok := linkFields[p.layout]; ok && p.count == 1 {
			n := new(listNode)
			n.otherEnd, nodes[p.start()], links[p.field(link).start()] = n, n, p
			starts = append(starts, p.start())
		}
	}
	applied := r.shadow.applied
	defer r.shadow.seek(applied)
	for i := 0; i < len(r.shadow.log) && len(links) > 0; i++ {
		if p, ok := links[r.shadow.log[i].address]; ok {
			r.shadow.seek(i + 1)
			if next := nodes[uintptr(pointerIn(r.load(p.field(linkFields[p.layout]))))]; next != nil {
				nodes[p.start()].linkTo(next)
			}
		}
	}
	ranks := map[*listNode]structure.Rank{}
	for list, start := range starts {
		if first := nodes[start]; first.left == nil {
			for n, index := first, 0; n != nil; n, index = n.right, index+1 {
				ranks[n] = structure.Rank{List: list + 1, Index: index}
			}
		}
	}
	for start, n := range nodes {
		r.ranks[start] = ranks[n]
	}
	return r.ranks
}
