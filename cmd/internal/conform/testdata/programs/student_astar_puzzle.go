// A* on the eight puzzle, with arrays as map keys.
package main

import (
	"container/heap"
	"fmt"
)

type Board [3][3]byte
type Dir uint8

const (
	Up Dir = iota
	Down
	Left
	Right
)

func (d Dir) String() string { return "UDLR"[d : d+1] }

var delta = [...]struct{ r, c int }{Up: {-1, 0}, Down: {1, 0}, Left: {c: -1}, Right: {c: 1}}

type state struct {
	Board
	r, c, f int
	path    []Dir
}
type PQ []*state

func (q PQ) Len() int              { return len(q) }
func (q PQ) Less(i, j int) bool    { return q[i].f < q[j].f }
func (q PQ) Swap(i, j int)         { q[i], q[j] = q[j], q[i] }
func (q *PQ) Push(x interface{})   { *q = append(*q, x.(*state)) }
func (q *PQ) Pop() (x interface{}) { x, *q = (*q)[len(*q)-1], (*q)[:len(*q)-1]; return }
func abs(x int) int {
	if x < 0 {
		return -x
	}
	return x
}
func (b Board) h() (sum int) {
	for r, row := range b {
		for c, v := range row {
			if v != 0 {
				sum += abs(r-int(v-1)/3) + abs(c-int(v-1)%3)
			}
		}
	}
	return
}
func main() {
	start := state{Board: Board{{4, 1, 2}, {7, 0, 6}, {8, 3, 5}}, r: 1, c: 1}
	q, seen := &PQ{&start}, map[Board]struct{}{}
	for q.Len() > 0 {
		cur := heap.Pop(q).(*state)
		if cur.h() == 0 {
			fmt.Println(len(cur.path), cur.path, len(seen), cur.Board)
			return
		}
		if _, ok := seen[cur.Board]; ok {
			continue
		}
		seen[cur.Board] = struct{}{}
		for d, step := range delta {
			n := *cur
			if n.r, n.c = n.r+step.r, n.c+step.c; uint(n.r) > 2 || uint(n.c) > 2 {
				continue
			}
			n.Board[cur.r][cur.c], n.Board[n.r][n.c] = n.Board[n.r][n.c], 0
			n.path = append(n.path[:len(n.path):len(n.path)], Dir(d))
			n.f = len(n.path) + n.h()
			heap.Push(q, &n)
		}
	}
	fmt.Println("no solution")
}
