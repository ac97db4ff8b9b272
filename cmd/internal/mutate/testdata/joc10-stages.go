// All the players move together, a stage at a time.
package main

import (
	"bufio"
	"fmt"
	"os"
	"strconv"
)

var codes [401][901]int16

func main() {
	words := bufio.NewScanner(os.Stdin)
	words.Split(bufio.ScanWords)
	number := func() int {
		words.Scan()
		n, _ := strconv.Atoi(words.Text())
		return n
	}
	players, rooms := number(), number()
	var room, arrives [401]int
	for p := 1; p <= players; p++ {
		for r := 1; r <= rooms; r++ {
			codes[p][r] = int16(number())
		}
		room[p] = 1
		arrives[p] = 1
	}
	winner, eliminated := 0, 0
	for stage := 1; stage <= 8991; stage++ {
		for p := 1; p <= players; p++ {
			if arrives[p] != stage {
				continue
			}
			code := int(codes[p][room[p]])
			if code == 9999 {
				winner = p
			} else if code == 0 {
				eliminated++
			} else {
				room[p] = code / 10
				arrives[p] += code%10 + 1
			}
		}
		if winner > 0 {
			fmt.Println(winner, room[winner], stage, eliminated)
			break
		}
	}
}
