// Merges endless sequences through a generic heap of pulled iterators.
package main

import (
	"fmt"
	"iter"
	"slices"
)

type Heap[T any] struct {
	a    []T
	less func(a, b T) bool
}

func (h *Heap[T]) Push(x T) {
	h.a = append(h.a, x)
	for i := len(h.a) - 1; i > 0 && h.less(h.a[i], h.a[(i-1)/2]); i = (i - 1) / 2 {
		h.a[i], h.a[(i-1)/2] = h.a[(i-1)/2], h.a[i]
	}
}
func (h *Heap[T]) Pop() (top T) {
	n := len(h.a) - 1
	top, h.a[0], h.a = h.a[0], h.a[n], h.a[:n]
	for i, c := 0, 1; c < n; i, c = c, 2*c+1 {
		if c+1 < n && h.less(h.a[c+1], h.a[c]) {
			c++
		}
		if !h.less(h.a[c], h.a[i]) {
			break
		}
		h.a[i], h.a[c] = h.a[c], h.a[i]
	}
	return
}
func powers(b int) iter.Seq[int] {
	return func(yield func(int) bool) {
		defer fmt.Println("closed", b)
		for p := b; yield(p); p *= b {
		}
	}
}
func Merge[T int | string](seqs ...iter.Seq[T]) iter.Seq[T] {
	type head struct {
		v    T
		next func() (T, bool)
	}
	return func(yield func(T) bool) {
		h := Heap[head]{less: func(a, b head) bool { return a.v < b.v }}
		for _, s := range seqs {
			next, stop := iter.Pull(s)
			defer stop()
			if v, ok := next(); ok {
				h.Push(head{v, next})
			}
		}
		for len(h.a) > 0 {
			top, ok := h.Pop(), false
			if !yield(top.v) {
				return
			}
			if top.v, ok = top.next(); ok {
				h.Push(top)
			}
		}
	}
}
func main() {
	var got []int
	for v := range Merge(powers(2), powers(3), Merge(powers(5), powers(7))) {
		if got = append(got, v); len(got) == 18 {
			break
		}
	}
	for part := range slices.Chunk(got, 7) {
		fmt.Println(part)
	}
	fmt.Println(slices.Collect(Merge(slices.Values([]string{"ant", "cow"}), slices.Values([]string{"bee", "dog"}))))
}
