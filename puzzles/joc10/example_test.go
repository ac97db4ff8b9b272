package joc10_test

import (
	"fmt"

	"puzzlelab/puzzles/joc10"
)

func ExampleSimulate() {
	res, _ := joc10.Simulate(joc10.Sample(1))
	fmt.Println(res)
	for _, player := range res.Players {
		fmt.Println(player)
	}
	// Output:
	// 2 5 7 1
	// player 1: trapped (room 1, stage 1)
	// player 2: won (room 5, stage 7)
	// player 3: still walking (room 6, stage 7)
	// player 4: still walking (room 6, stage 6)
}

func ExampleRules() {
	r := joc10.Standard()
	r.Penalty = func(v joc10.Visit, stages int) int { return stages / 2 }
	res, _ := r.Simulate(joc10.Sample(1))
	fmt.Println(res, res.Winners)
	// Output: 2 5 6 1 [2 4]
}
