//go:build ignore

// Over 100,000 random boards, how long is the shortest win?
package main

import (
	"fmt"

	"puzzlelab/puzzles/connect4"
	"puzzlelab/stdlib/lab"
)

func main() {
	boards := map[int]int{} // by the length of the win; 0 stands for none
	var longest connect4.Solution
	for seed := 1; seed <= 100_000; seed++ {
		s, _ := connect4.Solve(connect4.Random(seed))
		boards[len(s.Moves)]++
		if len(s.Moves) > len(longest.Moves) {
			longest = s
		}
	}
	none := boards[0]
	delete(boards, 0)
	lab.Show(lab.Plot(boards).Bars().Title("The shortest win").Axes("moves", "boards"))
	fmt.Println("On", none, "boards there is none. The longest:")
	lab.Show(longest)
}
