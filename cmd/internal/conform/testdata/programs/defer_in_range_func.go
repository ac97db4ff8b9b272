package main

import (
	"fmt"
	"slices"
)

func f() {
	for v := range slices.Values([]int{1, 2}) {
		defer fmt.Println("deferred", v)
	}
	fmt.Println("end")
}

func main() {
	f()
	fmt.Println("back")
}
