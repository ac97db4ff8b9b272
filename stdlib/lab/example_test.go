package lab_test

import (
	"time"

	"puzzlelab/puzzles/scene"
	"puzzlelab/stdlib/lab"
)

func ExampleTable() {
	type run struct {
		Solver string
		Share  float64
		Time   time.Duration
	}
	lab.Show(lab.Table([]run{{"naive", 2.0 / 3, 1500 * time.Millisecond}, {"fast", 1, time.Second}}))
	lab.Show(lab.Table(map[int]string{10: "ten", 9: "nine"}, "n", "name"))
	// Output:
	// Solver     Share  Time
	// ------  --------  ----
	// naive   0.666667  1.5s
	// fast           1    1s
	//  n  name
	// --  ----
	//  9  nine
	// 10  ten
}

func ExamplePlot() {
	lab.Show(lab.Plot([]string{"won", "trapped"}, []int{3, 1}).Title("Fates"))
	// Output:
	// Fates
	//     won |######################################################### 3
	// trapped |################### 1
}

func ExampleGrid() {
	lab.Show(lab.Grid([]string{"S.#", "..E"}).Caption("A maze."))
	// Output:
	//    1  2  3
	// 1  S  .  #
	// 2  .  .  E
	// A maze.
}

func ExampleShow() {
	g := scene.NewGrid(1, 4)
	g.Set(1, 4, scene.Cell{Shape: scene.Star, Color: scene.Yellow, Marked: true})
	g.Link(scene.Dotted, scene.Gray, scene.Point{Row: 1, Col: 2}, scene.Point{Row: 1, Col: 4})
	lab.Show("The way to the treasure", g, []string{"east", "east"}, error(nil))
	// Output:
	// The way to the treasure
	//    1  2  3  4
	// 1  .  +  + [$]
	// ["east" "east"]
}

func ExamplePlay() {
	if err := lab.Play([][]int{{2, 3, 1}, {1, 2, 3}}); err != nil {
		panic(err)
	}
	// Output:
	// [2 3 1]
	// Step 1 of 2.
	//
	// [1 2 3]
	// Step 2 of 2.
}

func ExampleTree() {
	type node struct {
		key  int
		next *node
	}
	lab.Show(lab.Tree(&node{1, &node{2, nil}}))
	// Output:
	// +-lab_test.node-+   +-lab_test.node-+
	// | key         1 |   | key         2 |
	// | next          *-->| next      nil |
	// +---------------+   +---------------+
}
