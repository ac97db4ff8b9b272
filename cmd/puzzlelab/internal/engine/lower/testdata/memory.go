package main

type point struct{ x, y float64 }

type node struct {
	at   point
	next *node
}

func fill(grid [][]int, r, c int) { grid[r][c] = grid[r-1][c] + 1 }

func second(n *node) float64 { return n.next.at.y }

func push(queue []point, x float64) []point { return append(queue[1:], point{x, 0}) }

func count(seen map[string]int, word string) bool {
	seen[word]++
	_, ok := seen["end"]
	return ok
}

func main() {}
