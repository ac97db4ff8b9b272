// Breadth-first search over states kept in a map with struct keys.
package main

import "fmt"

type point struct{ x, y int }

func (p point) add(q point) point { return point{p.x + q.x, p.y + q.y} }

func main() {
	const n = 500
	distance := map[point]int{{0, 0}: 0}
	queue := []point{{0, 0}}
	for len(queue) > 0 {
		p := queue[0]
		queue = queue[1:]
		for _, d := range []point{{1, 2}, {2, 1}, {-1, 2}, {-2, 1}, {1, -2}, {2, -1}, {-1, -2}, {-2, -1}} {
			q := p.add(d)
			if _, seen := distance[q]; !seen && q.x >= 0 && q.y >= 0 && q.x < n && q.y < n {
				distance[q] = distance[p] + 1
				queue = append(queue, q)
			}
		}
	}
	total := 0
	for p, d := range distance {
		total += d * (p.x % 3)
	}
	fmt.Println(len(distance), total)
}
