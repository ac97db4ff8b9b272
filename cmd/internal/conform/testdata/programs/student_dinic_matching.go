// A largest matching of students to projects, as a maximum flow.
package main

import (
	"fmt"
	"math"
)

type edge struct{ to, rev, cap int }

func main() {
	var n, m, k int
	fmt.Scan(&n, &m, &k)
	g := make([][]edge, n+m+2)
	add := func(a, b, cap int) {
		g[a] = append(g[a], edge{b, len(g[b]), cap})
		g[b] = append(g[b], edge{a, len(g[a]) - 1, 0})
	}
	s, t := 0, n+m+1
	for i := 1; i <= n; i++ {
		add(s, i, 1)
	}
	for i := 1; i <= m; i++ {
		add(n+i, t, 1)
	}
	for range k {
		var a, b int
		fmt.Scan(&a, &b)
		add(a, n+b, 1)
	}
	var level, iter []int
	var dfs func(int, int) int
	dfs = func(u, f int) int {
		if u == t {
			return f
		}
		for i := &iter[u]; *i < len(g[u]); *i++ {
			if e := &g[u][*i]; e.cap > 0 && level[e.to] == level[u]+1 {
				if f := dfs(e.to, min(f, e.cap)); f > 0 {
					e.cap -= f
					g[e.to][e.rev].cap += f
					return f
				}
			}
		}
		return 0
	}
	flow := 0
	for {
		level, iter = make([]int, len(g)), make([]int, len(g))
		level[s] = 1
		for q := []int{s}; len(q) > 0; q = q[1:] {
			for _, e := range g[q[0]] {
				if e.cap > 0 && level[e.to] == 0 {
					level[e.to] = level[q[0]] + 1
					q = append(q, e.to)
				}
			}
		}
		if level[t] == 0 {
			break
		}
		for f := dfs(s, math.MaxInt); f > 0; f = dfs(s, math.MaxInt) {
			flow += f
		}
	}
	fmt.Println(flow)
	for u, es := range g[1 : n+1] {
		for _, e := range es {
			if e.to > n && e.cap == 0 {
				fmt.Println(u+1, "->", e.to-n)
			}
		}
	}
}
