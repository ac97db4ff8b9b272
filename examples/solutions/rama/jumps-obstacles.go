//go:build ignore

// Wrong: it looks for an obstacle only where a move ends.
package main

import (
	"fmt"
	"slices"
)

func main() {
	var n, m, o, k int
	var at [2]int
	fmt.Scan(&n, &m, &at[0], &at[1], &o)
	rocks := make([][2]int, o)
	for i := range rocks {
		fmt.Scan(&rocks[i][0], &rocks[i][1])
	}
	path, size := [][2]int{at}, 1
	fmt.Scan(&k)
game:
	for ; k > 0 && !slices.Contains(rocks, at); k-- {
		var dir, dist int
		fmt.Scan(&dir, &dist)
		if dist == 0 {
			size++
		}
		for i := 1; i <= dist; i++ {
			at[(dir-1)/2] += 1 - dir%2*2
			path = append(path, at)
			if min(at[0], at[1]) < 1 || at[0] > n || at[1] > m || i == dist && slices.Contains(rocks, at) {
				break game
			}
			if i == dist {
				size++
			}
			if slices.Contains(path[max(0, len(path)-size):len(path)-1], at) {
				break game
			}
		}
	}
	end := path[max(0, len(path)-size)]
	fmt.Printf("%d\n%d %d\n%d %d\n", size, at[0], at[1], end[0], end[1])
}
