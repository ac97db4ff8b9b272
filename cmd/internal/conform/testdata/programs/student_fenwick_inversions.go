// Counts inversions with a Fenwick tree and again with a merge sort.
package main

import (
	"fmt"
	"slices"
)

type BIT[T ~int | ~int64] []T

func (b BIT[T]) Add(i int, v T) {
	for i++; i < len(b); i += i & -i {
		b[i] += v
	}
}
func (b BIT[T]) Sum(i int) (s T) {
	for ; i > 0; i &= i - 1 {
		s += b[i]
	}
	return
}

var seed uint32 = 2463534242

func rnd() uint32 { seed ^= seed << 13; seed ^= seed >> 17; seed ^= seed << 5; return seed }

var count int64

func msort(a []int) []int {
	if len(a) < 2 {
		return a
	}
	l, r := msort(slices.Clone(a[:len(a)/2])), msort(slices.Clone(a[len(a)/2:]))
	a = a[:0]
	for len(l) > 0 && len(r) > 0 {
		if l[0] <= r[0] {
			a, l = append(a, l[0]), l[1:]
		} else {
			a, r, count = append(a, r[0]), r[1:], count+int64(len(l))
		}
	}
	return append(append(a, l...), r...)
}
func main() {
	var a []int
	for range 1000 {
		a = append(a, int(rnd()%500)-int(rnd()%7))
	}
	keys := slices.Compact(slices.Sorted(slices.Values(a)))
	b, inv := make(BIT[int64], len(keys)+1), int64(0)
	for _, x := range slices.Backward(a) {
		i, _ := slices.BinarySearch(keys, x)
		inv += b.Sum(i)
		b.Add(i, 1)
	}
	fmt.Println(inv, slices.IsSorted(msort(a)), count, a[:5])
}
