package main

import (
	"fmt"

	"puzzlelab/puzzles/connect4"
)

func main() {
	b := connect4.Empty()
	for _, col := range []int{4, 4, 3} {
		b, _ = b.Drop(col)
	}
	fmt.Println(b.Discs())
}
