//go:build ignore

// Bumpers changes two rules with hooks: obstacles turn the worm instead of
// killing it, and every second item of food counts double.
package main

import (
	"fmt"

	"puzzlelab/puzzles/rama"
	"puzzlelab/stdlib/lab"
)

func main() {
	rules := rama.Standard()
	rules.Obstacle = func(worm rama.State, at rama.Cell) rama.Effect { return rama.TurnRight }
	rules.Growth = func(worm rama.State, food int) int { return 2 - food%2 }

	world := lab.Must(rama.Parse(`
		4 5
		1 1
		2   1 4   4 3
		2   4 3   2 3`))
	result := lab.Must(rules.Simulate(world))
	for step := range result.Trace() {
		fmt.Println(step.Sentence)
	}
	lab.Show(result)
}
