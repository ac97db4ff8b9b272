package main

import "fmt"

func counter(by int) func() int {
	total := 0
	return func() int {
		total += by
		return total
	}
}

func main() {
	ones, tens := counter(1), counter(10)
	ones()
	tens()
	fmt.Println(ones(), tens())
}
