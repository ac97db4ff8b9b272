//go:build ignore

// Follow each player alone. One who has entered m rooms and goes on must loop.
package main

import (
	"bufio"
	"fmt"
	"math"
	"os"
	"strconv"
)

func main() {
	words := bufio.NewScanner(os.Stdin)
	words.Split(bufio.ScanWords)
	number := func() int {
		words.Scan()
		n, _ := strconv.Atoi(words.Text())
		return n
	}
	players, row := number(), make([]int, number())
	winner, treasure, best := 0, 0, math.MaxInt
	var traps []int
	for player := 1; player <= players; player++ {
		for i := range row {
			row[i] = number()
		}
		room, stage := 1, 1
		for range len(row) - 1 {
			if code := row[room-1]; code != 0 && code != 9999 {
				room, stage = code/10, stage+code%10+1
			}
		}
		if row[room-1] == 0 {
			traps = append(traps, stage)
		} else if row[room-1] == 9999 && stage < best {
			winner, treasure, best = player, room, stage
		}
	}
	eliminated := 0
	for _, stage := range traps {
		if stage <= best {
			eliminated++
		}
	}
	fmt.Println(winner, treasure, best, eliminated)
}
