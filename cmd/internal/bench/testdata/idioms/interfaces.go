// A tree of expressions: interface calls, type switches and small allocations.
package main

import "fmt"

type expr interface{ eval(x int) int }

type (
	number   int
	variable struct{}
	sum      struct{ left, right expr }
	product  struct{ left, right expr }
)

func (n number) eval(int) int     { return int(n) }
func (variable) eval(x int) int   { return x }
func (s sum) eval(x int) int      { return (s.left.eval(x) + s.right.eval(x)) % 10007 }
func (p *product) eval(x int) int { return p.left.eval(x) * p.right.eval(x) % 10007 }

func build(depth int) expr {
	switch {
	case depth == 0:
		return variable{}
	case depth%2 == 0:
		return &product{build(depth - 1), sum{build(depth - 1), number(depth)}}
	}
	return sum{build(depth - 1), build(depth - 1)}
}

func size(e expr) int {
	switch e := e.(type) {
	case sum:
		return 1 + size(e.left) + size(e.right)
	case *product:
		return 1 + size(e.left) + size(e.right)
	}
	return 1
}

func main() {
	total := 0
	for x := range 40 {
		e := build(13)
		total += e.eval(x) + e.eval(x+1) + size(e)
	}
	fmt.Println(total)
}
