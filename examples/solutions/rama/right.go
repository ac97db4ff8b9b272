//go:build ignore

// The body is the last cells of the head's trail.
package main

import (
	"bufio"
	"fmt"
	"os"
	"slices"
)

type cell struct{ row, col int }

var in = bufio.NewReader(os.Stdin)

func number() (n int) {
	fmt.Fscan(in, &n)
	return n
}

func main() {
	rows, cols, head := number(), number(), cell{number(), number()}
	obstacle := map[cell]bool{}
	for range number() {
		obstacle[cell{number(), number()}] = true
	}
	trail, length, dead := []cell{head}, 1, obstacle[head]
	for k := number(); k > 0 && !dead; k-- {
		step, distance := []cell{1: {-1, 0}, {1, 0}, {0, -1}, {0, 1}}[number()], number()
		if distance == 0 {
			length++
		}
		for ; distance > 0 && !dead; distance-- {
			head = cell{head.row + step.row, head.col + step.col}
			dead = obstacle[head] || head.row < 1 || head.row > rows || head.col < 1 || head.col > cols
			if !dead && distance == 1 {
				length++
			}
			dead = dead || slices.Contains(trail[max(0, len(trail)+1-length):], head)
			trail = append(trail, head)
		}
	}
	tail := trail[max(0, len(trail)-length)]
	fmt.Printf("%d\n%d %d\n%d %d\n", length, head.row, head.col, tail.row, tail.col)
}
