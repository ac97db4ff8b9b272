// Sudoku by backtracking on the cell with the fewest candidates.
package main

import (
	"fmt"
	"math/bits"
)

var (
	grid     [9][]byte
	row, col [9]uint16
	box      [3][3]uint16
	calls    int
)

func flip(r, c int, bit uint16) { row[r] ^= bit; col[c] ^= bit; box[r/3][c/3] ^= bit }
func solve() bool {
	calls++
	br, bc, best := -1, -1, ^uint16(0)
search:
	for r := range grid {
		for c, ch := range grid[r] {
			if ch != '.' {
				continue
			}
			free := 0x1ff &^ (row[r] | col[c] | box[r/3][c/3])
			if bits.OnesCount16(free) < bits.OnesCount16(best) {
				br, bc, best = r, c, free
			}
			if free&(free-1) == 0 {
				break search
			}
		}
	}
	if br == -1 {
		return true
	}
	for ; best != 0; best &= best - 1 {
		grid[br][bc] = '1' + byte(bits.TrailingZeros16(best))
		if flip(br, bc, best&-best); solve() {
			return true
		}
		flip(br, bc, best&-best)
	}
	grid[br][bc] = '.'
	return false
}
func main() {
	for r := range grid {
		fmt.Scanf("%s\n", &grid[r])
		for c, ch := range grid[r] {
			if ch != '.' {
				flip(r, c, 1<<(ch-'1'))
			}
		}
	}
	fmt.Println(solve(), calls)
	fmt.Printf("%s\n", grid)
}
