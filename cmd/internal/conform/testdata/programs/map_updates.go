package main

import (
	"container/heap"
	"fmt"
	"math"
	"slices"
	"sort"
)

type ints struct{ sort.IntSlice }

func (h *ints) Push(v any) { h.IntSlice = append(h.IntSlice, v.(int)) }
func (h *ints) Pop() any {
	last := h.IntSlice[h.Len()-1]
	h.IntSlice = h.IntSlice[:h.Len()-1]
	return last
}

func try(name string, f func()) {
	defer func() { fmt.Println(name, recover()) }()
	f()
}

func sum(n int) (total int) {
	for i := range n {
		defer func(by int) { total += by }(i)
	}
	return 0
}

func main() {
	small, floats, words := map[int8]int8{}, map[float64]float32{}, map[string]int{}
	weights, zero := []int{3, 4}, 0
	grow := func() int {
		for i := range 100 {
			words[fmt.Sprint(i)] = i
		}
		return 1
	}
	for i := range 300 {
		small[int8(i%3)] += 100
		small[1] ^= small[2]
		floats[math.NaN()]++
		floats[0] -= 0.5
		words["a"] += weights[i%2]
		words["b"] += grow()
		words["a"] <<= 1
		words["a"] %= 1000
	}
	fmt.Println(small, len(floats), floats[0], words["a"], words["b"])

	try("index", func() { words["new"] += weights[2+zero] })
	try("divide", func() { words["newer"] /= zero })
	try("nil", func() { var none map[int]int; none[1]++ })
	try("hash", func() { map[any]int{1: 1}[weights]++ })
	fmt.Println(len(words))

	bits, minusOne := map[int]int{0: 1}, zero-1
	for i := range 300 {
		bits[0] <<= i % 2
		bits[0] >>= weights[i%2] - 3
	}
	try("left", func() { bits[1] <<= minusOne })
	try("right", func() { bits[2] >>= -grow() })
	try("narrow", func() { bits[5] <<= int8(minusOne) })
	try("known", func() { n := -1; bits[6] <<= n })
	try("unsigned", func() { bits[7] <<= uint(minusOne) })
	try("written out", func() { bits[3] = bits[3] << minusOne })
	try("count", func() { bits[4] <<= weights[2+zero] })
	try("nil shift", func() { var none map[int]int; none[1] <<= minusOne })
	unequal := map[float64]int{}
	unequal[math.NaN()] <<= zero
	fmt.Println(bits, len(unequal))

	h := &ints{}
	for i := range 300 {
		heap.Push(h, i*7919%101)
	}
	var sorted []int
	for h.Len() > 0 {
		sorted = append(sorted, heap.Pop(h).(int))
	}
	fmt.Println(slices.IsSorted(sorted), len(sorted), slices.Index(sorted, 50), slices.Index(sorted[:9], 1))
	try("less", func() { h.Less(1, 2) })
	try("swap", func() { h.Swap(1, 2) })

	total := 0
	for n := range 200 {
		total += sum(n % 4)
	}
	fmt.Println(total)
}
