//go:build ignore

// Connect three and connect five: the shortest win on the empty board when the
// line is shorter or longer, and how many wins are as short.
package main

import (
	"fmt"

	"puzzlelab/puzzles/connect4"
	"puzzlelab/stdlib/lab"
)

func main() {
	r := connect4.Standard()
	for _, n := range []int{3, 4, 5} {
		r.Connect = n
		s := lab.Must(r.Solve(connect4.Empty()))
		ways := lab.Must(r.Count(connect4.Empty()))
		fmt.Printf("Connect %d takes %d moves, in any of %d ways.\n", n, len(s.Moves), ways)
		lab.Show(s)
	}
}
