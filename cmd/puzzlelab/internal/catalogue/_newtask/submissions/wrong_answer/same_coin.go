// Wrong: a coin is noted too soon, so it can be paired with itself.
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
		position[coin] = i
		if earlier, ok := position[price-coin]; ok {
			fmt.Println(earlier, i)
			return
		}
	}
	fmt.Println("none")
}
