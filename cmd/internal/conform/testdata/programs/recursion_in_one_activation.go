// Functions that call themselves, in the ways that share variables between calls.
package main

import (
	"fmt"
	"sort"
)

// The arguments are each other's parameters, and every kind of scalar is live.
func shuffle(n int, a, b int8, x, y float64, s, t string, on bool, z complex128) (string, float64) {
	if n == 0 {
		return s + t, x - y
	}
	before := a*b + int8(n)
	text, d := shuffle(n-1, b, a, y, x*2, t+"!", s, !on, z*z)
	fmt.Println(n, before, a, b, x < y, s < t, on == (n > 1), z+1)
	return text + s, d + x
}

// Each call has its own array, and its own place in a map and a string.
func walk(depth int, path [3]int) (total int) {
	if depth == len(path) {
		return path[0]*100 + path[1]*10 + path[2]
	}
	for i, r := range "aé" {
		for _, v := range map[int]int{1: 1} {
			path[depth] = i + v
			total += walk(depth+1, path) + int(r)%2
		}
	}
	return total + path[depth]
}

func ackermann(m, n int) int {
	switch {
	case m == 0:
		return n + 1
	case n == 0:
		return ackermann(m-1, 1)
	}
	return ackermann(m-1, ackermann(m, n-1))
}

// Closures of one literal share their code, but not their variables.
func chain(name string, next func(int) string) func(int) string {
	return func(n int) string {
		if next == nil {
			return fmt.Sprint(name, n)
		}
		return name + "(" + next(n+1) + ")" + name
	}
}

func divide(n int) int {
	if n < 0 {
		return 0
	}
	return divide(n-2) + 60/n
}

// The library calls back into a function that is in the middle of a recursion.
func nested(n int) int {
	if n == 0 {
		return 1
	}
	xs := []int{n, nested(n - 1), 3}
	sort.Slice(xs, func(i, j int) bool { return xs[i]%(nested(n-1)+1) < xs[j]%(nested(n-1)+1) })
	return xs[0] + 2*xs[2]
}

func unrecovering(n int) any {
	if n > 0 {
		return unrecovering(n - 1)
	}
	return recover()
}

func depth(n int) int {
	if n == 0 {
		return 0
	}
	return depth(n-1) + 1
}

func main() {
	fmt.Println(shuffle(3, 100, -7, 1.5, 4, "s", "t", true, 1+1i))
	fmt.Println(walk(0, [3]int{}), ackermann(2, 3), nested(4))
	fmt.Println(chain("a", chain("b", chain("c", nil)))(0))
	fmt.Println(chain("a", func(n int) string { return "other" })(0))
	for n := 6; n < 10; n++ {
		func() {
			defer func() { fmt.Println(recover()) }()
			defer unrecovering(2)
			fmt.Println(divide(n))
		}()
	}
	fmt.Println(depth(5000), depth(10), depth(7000))
}
