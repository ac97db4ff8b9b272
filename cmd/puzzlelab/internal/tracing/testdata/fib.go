package main

import "fmt"

func fib(n int) int {
	if n < 2 {
		return n
	}
	return fib(n-1) + fib(n-2)
}

var known = map[int]int{}

func memo(n int) int {
	if n < 2 {
		return n
	}
	if _, ok := known[n]; !ok {
		known[n] = memo(n-1) + memo(n-2)
	}
	return known[n]
}

func main() {
	fmt.Println(fib(5))
	fmt.Println(memo(5))
}
