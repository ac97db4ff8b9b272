// Variables named as go/ssa names its own.
package main

import "fmt"

type pair struct{ a, b int }

func bump(p *pair) int { p.a++; return p.a }

func main() {
	var makeslice [4]int
	makeslice[1] = 5
	s := makeslice[:3]
	s[0] = 1
	fmt.Println(s, makeslice)

	var varargs [2]int
	varargs[1] = 7
	varargs[0] = 3
	fmt.Println(append(s, varargs[:]...))

	new, complit, slicelit := pair{1, 2}, pair{3, 4}, [2]int{5, 6}
	new.b, complit.b = bump(&new), bump(&complit)
	fmt.Println(new, complit, slicelit[:])

	rangeindex := 0
	for i := range s {
		next := rangeindex + 10
		fmt.Println(i, rangeindex, next)
		rangeindex = next * 2
	}
}
