// The k-th smallest number of a range, with nodes in one growing slice.
package main

import (
	"fmt"
	"sort"
)

type node struct{ l, r, sum int }

var t = []node{{}}

func clone(from int) int { t = append(t, t[from]); return len(t) - 1 }
func insert(prev, lo, hi, at int) int {
	cur := clone(prev)
	t[cur].sum++
	if lo == hi {
		return cur
	}
	if mid := (lo + hi) / 2; at <= mid {
		t[cur].l = insert(t[prev].l, lo, mid, at)
	} else {
		t[cur].r = insert(t[prev].r, mid+1, hi, at)
	}
	return cur
}
func kth(a, b, lo, hi, k int) int {
	for lo < hi {
		mid, left := (lo+hi)>>1, t[t[b].l].sum-t[t[a].l].sum
		if k <= left {
			a, b, hi = t[a].l, t[b].l, mid
		} else {
			a, b, lo, k = t[a].r, t[b].r, mid+1, k-left
		}
	}
	return lo
}
func main() {
	a := make([]int, 200)
	for i := range a {
		a[i] = (i*i*31+7*i)%1009 - 500
	}
	vals := append([]int(nil), a...)
	sort.Ints(vals)
	roots := []int{0}
	for i, x := range a {
		roots = append(roots, insert(roots[i], 0, len(a)-1, sort.SearchInts(vals, x)))
	}
	for _, q := range [][3]int{{1, 200, 1}, {1, 200, 200}, {17, 60, 20}, {99, 99, 1}, {150, 180, 7}} {
		fmt.Println(q, vals[kth(roots[q[0]-1], roots[q[1]], 0, len(a)-1, q[2])])
	}
	fmt.Println(len(t), "nodes")
}
