// 2-SAT by Tarjan's strongly connected components.
package main

import "fmt"

var (
	g              [2000][]int
	low, num, comp [2000]int
	stack          []int
	timer, comps   int
)

func tick() int { timer++; return timer }
func dfs(u int) int {
	num[u] = tick()
	low[u] = timer
	stack = append(stack, u)
	for _, v := range g[u] {
		if num[v] == 0 {
			low[u] = min(low[u], dfs(v))
		} else if comp[v] == 0 {
			low[u] = min(low[u], num[v])
		}
	}
	if low[u] == num[u] {
		comps++
		for v := -1; v != u; {
			v, stack = stack[len(stack)-1], stack[:len(stack)-1]
			comp[v] = comps
		}
	}
	return low[u]
}
func lit(x int) int {
	if x < 0 {
		return ^x<<1 | 1
	}
	return (x - 1) << 1
}
func main() {
tests:
	for _, clauses := range [][][2]int{{{1, 2}, {-1, 3}, {-2, -3}, {4, -3}, {-4, -2}}, {{1, 2}, {-1, 2}, {1, -2}, {-1, -2}}, {{-1, -1}, {1, 4}, {3, -4}}} {
		g, num, comp, timer = [2000][]int{}, [2000]int{}, [2000]int{}, 0
		for _, c := range clauses {
			a, b := lit(c[0]), lit(c[1])
			g[a^1], g[b^1] = append(g[a^1], b), append(g[b^1], a)
		}
		for u := range 8 {
			if num[u] == 0 {
				dfs(u)
			}
		}
		var value [4]bool
		for i := range value {
			if comp[2*i] == comp[2*i+1] {
				fmt.Println("no: variable", i+1)
				continue tests
			}
			value[i] = comp[2*i] < comp[2*i+1]
		}
		fmt.Println(value, comps)
	}
}
