// Kruskal's algorithm on a union-find that can undo, to find the edges that every cheapest tree needs.
package main

import (
	"cmp"
	"fmt"
	"slices"
)

type Edge struct{ u, v, w int }

func (e Edge) String() string { return fmt.Sprintf("%c-%c:%d", 'A'+e.u, 'A'+e.v, e.w) }

type change struct {
	p   *int
	old int
}
type DSU struct {
	p   [8]int
	log []change
}

func (d *DSU) set(p *int, v int) { d.log = append(d.log, change{p, *p}); *p = v }
func (d *DSU) find(x int) int {
	for d.p[x] >= 0 {
		x = d.p[x]
	}
	return x
}
func (d *DSU) union(a, b int) bool {
	if a, b = d.find(a), d.find(b); a == b {
		return false
	}
	if d.p[a] > d.p[b] {
		a, b = b, a
	}
	d.set(&d.p[a], d.p[a]+d.p[b])
	d.set(&d.p[b], a)
	return true
}
func (d *DSU) undo() {
	for n := len(d.log) - 1; n >= 0; n-- {
		*d.log[n].p, d.log = d.log[n].old, d.log[:n]
	}
}
func main() {
	es := []Edge{{0, 1, 4}, {0, 7, 8}, {1, 2, 8}, {1, 7, 11}, {2, 3, 7}, {2, 5, 4}, {3, 4, 9}, {3, 5, 14}, {4, 5, 10}, {5, 6, 2}, {6, 7, 1}}
	slices.SortFunc(es, func(a, b Edge) int { return cmp.Or(a.w-b.w, cmp.Compare(b.u, a.u)) })
	var d DSU
	for i := range d.p {
		d.p[i] = -1
	}
	mst := func(skip int) (w int) {
		defer d.undo()
		for i, e := range es {
			if i != skip && d.union(e.u, e.v) {
				w += e.w
			}
		}
		if -d.p[d.find(0)] < len(d.p) {
			return 1<<31 - 1
		}
		return
	}
	best := mst(-1)
	var needed []Edge
	for i := range es {
		if mst(i) > best {
			needed = append(needed, es[i])
		}
	}
	fmt.Println(best, needed, d)
}
