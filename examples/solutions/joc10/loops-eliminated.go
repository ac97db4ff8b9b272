//go:build ignore

// Wrong: it marks a visited room with 0, so a player who comes back is trapped.
package main

import (
	"bufio"
	"fmt"
	"os"
	"strconv"
	"strings"
)

func main() {
	lines := bufio.NewScanner(os.Stdin)
	lines.Scan()
	lost := map[int]int{} // by stage
	who, where, when := 0, 0, 10000
	for player := 1; lines.Scan(); player++ {
		row := strings.Fields(lines.Text())
		for room, stage := 1, 1; ; {
			code, _ := strconv.Atoi(row[room-1])
			if code == 0 {
				lost[stage]++
				break
			}
			if code == 9999 {
				if stage < when {
					who, where, when = player, room, stage
				}
				break
			}
			row[room-1] = "0"
			room, stage = code/10, stage+1+code%10
		}
	}
	total := 0
	for stage := range when + 1 {
		total += lost[stage]
	}
	fmt.Println(who, where, when, total)
}
