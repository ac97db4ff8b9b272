package main

import "fmt"

type point struct{ x, y int }

func (p *point) move() string { p.x++; return "moved" }

type stack struct{ items []int }

func (s *stack) pop() string { s.items = s.items[1:]; return "popped" }

var origin point

func main() {
	n, text := 0, "old"
	change := func() string { n, text = n+1, text+"!"; return "changed" }
	fmt.Println(n, text, change())
	fmt.Println(n > 1, n+1, change())

	p, points, s := point{1, 2}, []point{{3, 4}}, stack{[]int{1, 2, 3}}
	fmt.Println(p, p.move(), p)
	fmt.Println(p.x, point{p.x, 0}, p.move())
	fmt.Println(points[0], points[0].move())
	fmt.Println(origin, origin.move())
	fmt.Println(s, s.pop())
}
