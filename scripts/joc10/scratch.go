//go:build ignore

// Scratch solves the task as a contestant would, one player at a time, and
// compares its answers with the package's.
package main

import (
	"fmt"

	"puzzlelab/puzzles/joc10"
	"puzzlelab/stdlib/lab"
)

const treasure, trap = 9999, 0

// walk returns the room and stage in which a player finds a treasure or a
// trap, or comes back to a room.
func walk(codes []int) (room, stage int) {
	seen := make([]bool, len(codes)+1)
	for room, stage = 1, 1; !seen[room]; {
		seen[room] = true
		code := codes[room-1]
		if code == treasure || code == trap {
			break
		}
		room, stage = code/10, stage+code%10+1
	}
	return room, stage
}

func solve(rows [][]int) string {
	var winner, bestRoom, bestStage int
	var trappedIn []int
	for i, codes := range rows {
		room, stage := walk(codes)
		if codes[room-1] == trap {
			trappedIn = append(trappedIn, stage)
		}
		if codes[room-1] == treasure && (winner == 0 || stage < bestStage) {
			winner, bestRoom, bestStage = i+1, room, stage
		}
	}
	eliminated := 0
	for _, stage := range trappedIn {
		if stage <= bestStage {
			eliminated++
		}
	}
	return fmt.Sprint(winner, bestRoom, bestStage, eliminated)
}

func main() {
	fmt.Println("The sample gives", solve(joc10.Sample(1).Codes()))
	const games = 500
	agree := 0
	for seed := range games {
		game := joc10.Random(seed)
		if solve(game.Codes()) == lab.Must(joc10.Simulate(game)).String() {
			agree++
		}
	}
	fmt.Printf("The package agrees on %d of %d random games.\n", agree, games)
}
