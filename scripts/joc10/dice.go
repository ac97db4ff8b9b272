//go:build ignore

// Dice turns the race into a game of chance: a die sets every penalty. Who is
// the favourite in the statement's example now?
package main

import (
	"fmt"
	"math/rand/v2"

	"puzzlelab/puzzles/joc10"
	"puzzlelab/stdlib/lab"
)

func main() {
	die := rand.New(rand.NewPCG(6, 6))
	rules := joc10.Standard()
	rules.Penalty = func(v joc10.Visit, stages int) int { return 1 + die.IntN(6) }
	rules.RoomsChange = true // the hook answers differently each time
	rules.Ties = joc10.NobodyWins

	wins := map[string]int{}
	for range 1000 {
		result, err := rules.Simulate(joc10.Sample(1))
		if err != nil {
			wins["tie"]++
		} else {
			wins[fmt.Sprint("player ", result.Winner)]++
		}
	}
	lab.Show(lab.Plot(wins).Title("Wins in 1,000 games with dice"))
}
