package main

import "fmt"

type point struct{ x, y int }

func grows() {
	var s []int
	for i := range 6 {
		s = append(s, i)
		fmt.Println(len(s), cap(s))
	}
}

func shares() {
	var a []int
	a = append(a, 1)
	b := append(a, 2)
	c := append(a, 3)
	fmt.Println(b[1], c[1])
}

func printedBefore() {
	var s []int
	fmt.Println(s)
	s = append(s, 1)
	fmt.Println(len(s), cap(s))
}

func printedAfter() {
	s := []string{}
	s = append(s, "a")
	fmt.Println(s, cap(s))
}

func otherElements() {
	var words []string
	var points []point
	var letters []byte
	var rows [][5]int
	words, points = append(words, "a"), append(points, point{1, 2})
	letters = append(letters, 'a', 'b')
	rows = append(rows, [5]int{})
	fmt.Println(cap(words), cap(points), cap(letters), cap(rows))
}

func oncePerCall() {
	for range 3 {
		var s []int32
		s = append(s, 1)
		fmt.Println(cap(s))
	}
}

func tooManyOrMade() {
	var s []int
	s = append(s, 1, 2, 3, 4, 5)
	made := make([]int, 0, 1)
	made = append(made, 1)
	made = append(made, 2)
	fmt.Println(cap(s), cap(made))
}

func runesOfAVariable() {
	word := "planet!"
	const fixed = "planet!"
	r, f := []rune(word), []rune(fixed)
	fmt.Printf("%q %d\n", string(r[5:10]), cap(f))
}

func main() {
	for _, f := range []func(){grows, grows, shares, printedBefore, printedAfter, otherElements, oncePerCall, tooManyOrMade, runesOfAVariable} {
		f()
	}
}
