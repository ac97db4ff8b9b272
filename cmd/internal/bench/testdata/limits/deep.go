// A depth-first search down a path of a million nodes.
package main

import "fmt"

func main() {
	const n = 1_000_000
	next := make([][]int, n)
	for v := range n - 1 {
		next[v] = append(next[v], v+1)
	}
	seen := make([]bool, n)
	var size func(v int) int
	size = func(v int) int {
		seen[v] = true
		total := 1
		for _, w := range next[v] {
			if !seen[w] {
				total += size(w)
			}
		}
		return total
	}
	fmt.Println(size(0))
}
