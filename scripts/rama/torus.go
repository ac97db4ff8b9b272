//go:build ignore

// Torus asks what happens if the board has no edges: a worm that leaves on one
// side comes back on the other.
package main

import (
	"fmt"

	"puzzlelab/puzzles/rama"
	"puzzlelab/stdlib/lab"
)

func main() {
	world := lab.Must(rama.New(4, 6, rama.Cell{Row: 2, Col: 2},
		[]rama.Cell{{Row: 3, Col: 4}},
		[]rama.Move{
			{Dir: rama.East, Distance: 2},
			{Dir: rama.North, Distance: 1},
			{Dir: rama.East, Distance: 4},
			{Dir: rama.North, Distance: 1},
			{Dir: rama.West, Distance: 3},
		}))

	flat := lab.Must(rama.Simulate(world))
	fmt.Println("With edges, the worm", flat.Ending)
	lab.Show(flat)

	torus := rama.Standard()
	torus.Wrap = true
	round := lab.Must(torus.Simulate(world))
	fmt.Println("On a torus, the worm", round.Ending)
	lab.Show(round)

	// Laps are skipped, not walked, so a billion steps take no longer than six.
	marathon := lab.Must(world.WithMoves(rama.Move{Dir: rama.East, Distance: 1_000_000_000}))
	fmt.Println("After a billion steps east, the head is at", lab.Must(torus.Simulate(marathon)).Head)
}
