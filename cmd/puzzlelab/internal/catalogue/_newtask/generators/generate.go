// Generate prints one input. It is run as "generate SEED SIZE", where SIZE goes
// from 1, for the smallest inputs, to 100, for the statement's limits.
package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
)

func main() {
	seed, _ := strconv.Atoi(os.Args[1])
	size, _ := strconv.Atoi(os.Args[2])
	random := rand.New(rand.NewPCG(uint64(seed), 0))

	// Small values make equal coins and several right answers likely.
	n, most := 2+size*size*998/10000+random.IntN(3), max(6, size*size*size)
	n = min(n, 1000)
	coins := make([]string, n)
	for i := range coins {
		coins[i] = strconv.Itoa(1 + random.IntN(most))
	}
	fmt.Println(n, 2+random.IntN(2*most-1))
	fmt.Println(strings.Join(coins, " "))
}
