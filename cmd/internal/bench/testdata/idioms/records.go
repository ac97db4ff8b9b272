// Sorting structs by a function, then Kruskal's algorithm.
package main

import (
	"fmt"
	"slices"
)

type edge struct{ from, to, weight int }

func main() {
	const n, m = 50_000, 200_000
	seed := 1
	random := func(limit int) int {
		seed = seed * 48271 % 2147483647
		return seed % limit
	}
	var edges []edge
	for range m {
		edges = append(edges, edge{random(n), random(n), random(1_000_000)})
	}
	slices.SortFunc(edges, func(a, b edge) int { return a.weight - b.weight })
	parent := make([]int, n)
	for i := range parent {
		parent[i] = i
	}
	find := func(x int) int {
		for parent[x] != x {
			parent[x] = parent[parent[x]]
			x = parent[x]
		}
		return x
	}
	total := 0
	for _, e := range edges {
		if a, b := find(e.from), find(e.to); a != b {
			parent[a] = b
			total += e.weight
		}
	}
	fmt.Println(total)
}
