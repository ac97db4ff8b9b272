// Calling methods, directly and through an interface.
package main

import "fmt"

type shape interface{ area() int }

type rect struct{ w, h int }

func (r rect) area() int { return r.w * r.h }

type square struct{ side int }

func (s square) area() int { return s.side * s.side }

type tally struct{ sum int }

func (t *tally) add(n int) { t.sum = (t.sum*3 + n) % 1000003 }

func main() {
	var shapes []shape
	for i := 0; i < 100; i++ {
		shapes = append(shapes, rect{i, i + 1})
		shapes = append(shapes, square{i})
	}
	t := &tally{}
	for round := 0; round < 3000; round++ {
		for _, s := range shapes {
			t.add(s.area())
		}
	}
	fmt.Println(t.sum)
}
