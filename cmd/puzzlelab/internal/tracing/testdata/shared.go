package main

import "fmt"

func main() {
	all := []int{10, 20, 30, 40, 50}
	left := all[:2]
	right := all[2:4]
	left = append(left, 99)
	right = append(right, 1, 2)
	right[0] = 7
	fmt.Println(all, left, right)
}
