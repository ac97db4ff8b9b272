// Iterative deepening on a grid, counting the discs in line with the last one.
package main

import (
	"bufio"
	"fmt"
	"os"
)

var grid [6][7]int
var height [7]int

func wins(row, col, player int) bool {
	for _, d := range [4][2]int{{0, 1}, {1, 0}, {1, 1}, {1, -1}} {
		count := 1
		for r, c := row+d[0], col+d[1]; r < 6 && c >= 0 && c < 7 && grid[r][c] == player; r, c = r+d[0], c+d[1] {
			count++
		}
		for r, c := row-d[0], col-d[1]; r >= 0 && c >= 0 && c < 7 && grid[r][c] == player; r, c = r-d[0], c-d[1] {
			count++
		}
		if count >= 4 {
			return true
		}
	}
	return false
}

func search(player, left int) string {
	for col := 0; col < 7; col++ {
		row := height[col]
		if row == 6 {
			continue
		}
		if wins(row, col, player) {
			if player == 1 {
				return fmt.Sprint(col + 1)
			}
			continue
		}
		if left > 1 {
			grid[row][col] = player
			height[col]++
			rest := search(3-player, left-1)
			height[col]--
			grid[row][col] = 0
			if rest != "" {
				return fmt.Sprint(col+1) + rest
			}
		}
	}
	return ""
}

func main() {
	in := bufio.NewReader(os.Stdin)
	for row := 5; row >= 0; row-- {
		var line string
		fmt.Fscan(in, &line)
		for col := 0; col < 7; col++ {
			grid[row][col] = int(line[col] - '0')
			if grid[row][col] != 0 {
				height[col]++
			}
		}
	}
	for limit := 1; limit <= 7; limit += 2 {
		if moves := search(1, limit); moves != "" {
			fmt.Println(moves)
			return
		}
	}
}
