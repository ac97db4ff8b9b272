//go:build ignore

// Nowinner plots how often nobody wins a game whose codes are drawn at random.
// The statement promises a winner; chance does not.
package main

import (
	"errors"
	"math/rand/v2"

	"puzzlelab/puzzles/joc10"
	"puzzlelab/stdlib/lab"
)

const games = 200 // for each point of the plot

var random = rand.New(rand.NewPCG(1, 2))

// deal returns a game with one treasure for each player, and no traps.
func deal(players, rooms int) joc10.Game {
	codes := make([][]int, players)
	for p := range codes {
		for range rooms {
			codes[p] = append(codes[p], 10*(1+random.IntN(rooms)))
		}
		codes[p][random.IntN(rooms)] = 9999
	}
	return lab.Must(joc10.New(codes))
}

// percentLost returns the share of games in which everybody loops.
func percentLost(players, rooms int) float64 {
	lost := 0
	for range games {
		if _, err := joc10.Simulate(deal(players, rooms)); errors.Is(err, joc10.ErrNoWinner) {
			lost++
		}
	}
	return 100 * float64(lost) / games
}

func main() {
	players := []int{1, 2, 3, 4, 6, 8}
	var few, many []float64
	for _, n := range players {
		few = append(few, percentLost(n, 5))
		many = append(many, percentLost(n, 30))
	}
	lab.Show(lab.Plot(players, few, many).
		Title("Games without a winner").
		Axes("players", "% of games").
		Names("5 rooms", "30 rooms"))
}
