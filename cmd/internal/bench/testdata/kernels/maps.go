// Counting, looking up and deleting in maps with integer and struct keys.
package main

import "fmt"

type point struct{ x, y int }

func main() {
	counts := map[int]int{}
	seen := map[point]bool{}
	x, hits := 1, 0
	for i := 0; i < 600000; i++ {
		x = x * 48271 % 2147483647
		counts[x%50000]++
		p := point{x % 300, x / 300 % 300}
		if seen[p] {
			hits++
			delete(seen, p)
		} else {
			seen[p] = true
		}
	}
	sum := 0
	for k, n := range counts {
		sum += k * n
	}
	fmt.Println(len(counts), len(seen), hits, sum)
}
