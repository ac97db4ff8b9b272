package rama_test

import (
	"fmt"

	"puzzlelab/puzzles/rama"
)

func ExampleSimulate() {
	res, err := rama.Simulate(rama.Sample(1))
	fmt.Println(res.Length, res.Head, res.Tail, res.Ending, err)
	// Output: 7 (5,6) (4,1) ate all the food <nil>
}

func ExampleRules() {
	w, _ := rama.Parse("1 5  1 1  1  1 3  1  4 6")
	r := rama.Standard()
	r.Wrap = true
	r.Obstacle = func(s rama.State, at rama.Cell) rama.Effect { return rama.TurnBack }
	res, _ := r.Simulate(w)
	fmt.Println(res.Head, res.Ending)
	// Output: (1,1) ate all the food
}

func ExampleStart() {
	worm, _ := rama.Start(rama.Sample(1))
	for worm.Safe(rama.South) {
		_ = worm.Step(rama.South)
	}
	fmt.Println(worm)
	// Output: length 2, head (3,2), tail (2,2), still playing
}
