// Package heap stands in for the standard container/heap. It calls a heap's
// methods in the same order, so equal elements come out in the same order too.
package heap

import "container/heap"

// Init puts the elements in heap order.
func Init(h heap.Interface) {
	size := h.Len()
	for parent := size/2 - 1; parent >= 0; parent-- {
		sink(h, parent, size)
	}
}

// Push adds x.
func Push(h heap.Interface, x any) {
	h.Push(x)
	rise(h, h.Len()-1)
}

// Pop takes out the least element.
func Pop(h heap.Interface) any {
	last := h.Len() - 1
	h.Swap(0, last)
	sink(h, 0, last)
	return h.Pop()
}

// Remove takes out the element at index i.
func Remove(h heap.Interface, i int) any {
	if last := h.Len() - 1; i != last {
		h.Swap(i, last)
		settle(h, i, last)
	}
	return h.Pop()
}

// Fix restores the order after the element at index i has changed.
func Fix(h heap.Interface, i int) { settle(h, i, h.Len()) }

func settle(h heap.Interface, at, size int) {
	if sink(h, at, size) == at {
		rise(h, at)
	}
}

// rise swaps an element with its parent for as long as it is less.
func rise(h heap.Interface, at int) {
	for parent := (at - 1) / 2; parent != at && h.Less(at, parent); parent = (at - 1) / 2 {
		h.Swap(parent, at)
		at = parent
	}
}

// sink swaps an element with its lesser child among the first size elements, for
// as long as that child is less. It returns where the element ends.
func sink(h heap.Interface, at, size int) int {
	for child := 2*at + 1; uint(child) < uint(max(size, 0)); child = 2*at + 1 {
		if child+1 < size && h.Less(child+1, child) {
			child++
		}
		if !h.Less(child, at) {
			break
		}
		h.Swap(at, child)
		at = child
	}
	return at
}
