package main

import "fmt"

type (
	named    interface{ String() string }
	anything interface{}
	disc     int
)

func (d disc) String() string { return "disc" }

func main() {
	var a named = disc(1)
	var b, c, none fmt.Stringer = disc(1), disc(2), nil
	var d anything = disc(1)
	fmt.Println(a == b, b == a, a != b, a == c, a == none, named(nil) == none, d == any(b))
	switch a {
	case c:
		fmt.Println("c")
	case b:
		fmt.Println("b")
	}
}
