package main

import (
	"fmt"
	"strings"
)

//go:noinline
func codons(s string) (list []string) {
	letters := []rune(s)
	for i := 0; i < len(letters); i += 3 {
		list = append(list, string(letters[i:i+3]))
	}
	return list
}

//go:noinline
func capacities(s string) (runes, read, written int) {
	a, b, c := []rune(s), []byte(s), []byte(s)
	c[0] = b[1]
	return cap(a), cap(b), cap(c)
}

func main() {
	fmt.Printf("%q\n", codons("AUGU"))
	for _, n := range []int{2, 32, 33} {
		fmt.Println(capacities(strings.Repeat("x", n)))
	}
}
