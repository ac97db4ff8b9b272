// Memoised recursion through a closure, with the defer that contest code uses.
package main

import "fmt"

func main() {
	const mod = 1_000_000_007
	memo := map[[2]int]int{}
	var ways func(left, largest int) int
	ways = func(left, largest int) (count int) {
		if left == 0 {
			return 1
		}
		if left < 0 || largest == 0 {
			return 0
		}
		key := [2]int{left, largest}
		if known, ok := memo[key]; ok {
			return known
		}
		defer func() { memo[key] = count }()
		return (ways(left-largest, largest) + ways(left, largest-1)) % mod
	}
	fmt.Println(ways(1000, 1000), len(memo))
}
