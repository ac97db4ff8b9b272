package recording

import (
	"cmp"
	"reflect"
	"slices"
	"sort"
)

// joinRegions leaves the regions that lie in no other, in the order of their
// addresses. Slices that overlap become the one array that they share.
func (r *Recording) joinRegions() {
	slices.SortStableFunc(r.regions, func(a, b place) int {
		return cmp.Or(cmp.Compare(a.start(), b.start()), cmp.Compare(b.end(), a.end()), cmp.Compare(b.size, a.size))
	})
	joined := r.regions[:0]
	for _, p := range r.regions {
		if len(joined) == 0 || !joined[len(joined)-1].overlaps(p) {
			joined = append(joined, p)
			continue
		}
		last := &joined[len(joined)-1]
		if p.end() > last.end() && last.kind == reflect.Array && last.elem == p.layout {
			*last = last.elements()
		}
		if p.end() > last.end() {
			last.count = int((p.end() - last.start()) / last.size)
		}
	}
	r.regions = joined
}

// regionOf returns the index of the region that holds an address.
func (r *Recording) regionOf(address uintptr) (int, bool) {
	i := sort.Search(len(r.regions), func(i int) bool { return r.regions[i].end() > address })
	return i, i < len(r.regions) && r.regions[i].start() <= address
}

// eachLeaf visits the parts of a place that are shown as one value and overlap
// the bytes from start to end.
func eachLeaf(p place, start, end uintptr, visit func(place)) {
	switch {
	case p.start() >= end || p.end() <= start:
	case p.count > 1:
		for i := int((max(start, p.start()) - p.start()) / p.size); i < p.count && p.element(i).start() < end; i++ {
			eachLeaf(p.element(i), start, end, visit)
		}
	case p.isLeaf():
		visit(p)
	case p.kind == reflect.Array:
		eachLeaf(p.elements(), start, end, visit)
	default:
		for _, f := range p.fields {
			eachLeaf(p.field(f), start, end, visit)
		}
	}
}
