// For each coin, look among the earlier ones for the rest of the price.
package main

import (
	"bufio"
	"fmt"
	"os"
)

func main() {
	in := bufio.NewReader(os.Stdin)
	var n, price int
	fmt.Fscan(in, &n, &price)
	position := map[int]int{}
	for i := 1; i <= n; i++ {
		var coin int
		fmt.Fscan(in, &coin)
		if earlier, ok := position[price-coin]; ok {
			fmt.Println(earlier, i)
			return
		}
		position[coin] = i
	}
	fmt.Println("none")
}
