package main

import "fmt"

type item struct{ weight, value int }

func knapsack(items []item, room int) int {
	best := make([][]int, len(items)+1)
	for i := range best {
		best[i] = make([]int, room+1)
	}
	for i, it := range items {
		for w := 0; w <= room; w++ {
			best[i+1][w] = best[i][w]
			if it.weight <= w {
				best[i+1][w] = max(best[i][w], best[i][w-it.weight]+it.value)
			}
		}
	}
	return best[len(items)][room]
}

func main() {
	fmt.Println(knapsack([]item{{1, 1}, {3, 4}, {4, 5}, {5, 7}}, 7))
}
