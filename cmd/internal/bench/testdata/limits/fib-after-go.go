// The kernel fib, in a program that has a go statement.
package main

import "fmt"

func fib(n int) int {
	if n < 2 {
		return n
	}
	return fib(n-1) + fib(n-2)
}

func main() {
	done := make(chan bool)
	go func() { done <- true }()
	<-done
	fmt.Println(fib(34))
}
