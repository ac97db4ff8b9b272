//go:build ignore

// Halved asks whether the same player wins when every penalty is halved.
package main

import (
	"fmt"

	"puzzlelab/puzzles/joc10"
	"puzzlelab/stdlib/lab"
)

func main() {
	halved := joc10.Standard()
	halved.Penalty = func(v joc10.Visit, stages int) int { return stages / 2 }

	game := joc10.Sample(1)
	before, after := lab.Must(joc10.Simulate(game)), lab.Must(halved.Simulate(game))
	fmt.Printf("Full penalties: players %v find a treasure in stage %d.\n", before.Winners, before.Stage)
	fmt.Printf("Halved:         players %v find a treasure in stage %d.\n", after.Winners, after.Stage)
	lab.Show(after)

	const games = 500
	upsets := 0
	for seed := range games {
		game := joc10.Random(seed)
		if lab.Must(joc10.Simulate(game)).Winner != lab.Must(halved.Simulate(game)).Winner {
			upsets++
		}
	}
	fmt.Printf("Halving changes the winner in %d of %d random games.\n", upsets, games)
}
