// Backtracking that appends and copies, with generics, an iterator and math/bits.
package main

import (
	"fmt"
	"iter"
	"math/bits"
	"slices"
)

func subsets[T any](items []T) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		var chosen []T
		var from func(i int) bool
		from = func(i int) bool {
			if i == len(items) {
				return yield(slices.Clone(chosen))
			}
			chosen = append(chosen, items[i])
			more := from(i + 1)
			chosen = chosen[:len(chosen)-1]
			return more && from(i+1)
		}
		from(0)
	}
}

func main() {
	var items []uint
	for i := range uint(19) {
		items = append(items, i*i+3)
	}
	total := 0
	for subset := range subsets(items) {
		var sum uint
		for _, item := range subset {
			sum += item
		}
		total += bits.OnesCount(sum) + bits.Len(sum)
	}
	fmt.Println(total)
}
