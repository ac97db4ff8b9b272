//go:build ignore

// Bot throws the list of moves away, and finds each item of food by
// breadth-first search.
package main

import (
	"fmt"

	"puzzlelab/puzzles/rama"
	"puzzlelab/stdlib/lab"
)

// firstStep returns how a shortest path from the head to the goal begins. It
// plays safe: the body counts as a wall, although the tail would move on.
func firstStep(worm rama.State, goal rama.Cell) (rama.Direction, bool) {
	world := worm.World()
	seen := map[rama.Cell]bool{}
	for _, cell := range worm.Body() {
		seen[cell] = true
	}
	begins := map[rama.Cell]rama.Direction{} // the first step of the path to each cell
	for queue := []rama.Cell{worm.Head}; len(queue) > 0; queue = queue[1:] {
		for _, dir := range rama.Directions() {
			next := queue[0].Step(dir)
			if seen[next] || !world.Contains(next) || world.IsObstacle(next) {
				continue
			}
			seen[next], begins[next] = true, begins[queue[0]]
			if queue[0] == worm.Head {
				begins[next] = dir
			}
			if next == goal {
				return begins[next], true
			}
			queue = append(queue, next)
		}
	}
	return 0, false
}

func main() {
	food := []rama.Cell{{Row: 5, Col: 2}, {Row: 3, Col: 4}, {Row: 4, Col: 6}, {Row: 2, Col: 6}, {Row: 5, Col: 4}}
	worm := lab.Must(rama.Start(rama.Sample(1), food...))
	for !worm.Over() {
		goal, _ := worm.NextFood()
		dir, found := firstStep(worm.State(), goal)
		if !found {
			fmt.Println("No path leads to", goal)
			break
		}
		if err := worm.Step(dir); err != nil {
			panic(err)
		}
	}
	lab.Show(worm.Result()) // lab.Play(worm) shows it step by step
	fmt.Printf("After %d steps: %v.\n", worm.State().Steps, worm)
}
