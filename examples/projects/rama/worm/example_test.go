package worm_test

import (
	"fmt"

	"puzzlelab/examples/projects/rama/worm"
)

// An example is a test too: it must print what its last comment says.
func ExampleWorm_Move() {
	w := worm.New(worm.Board{Rows: 3, Cols: 3}, worm.Cell{Row: 1, Col: 1})
	w.Move(worm.East, 2)
	fmt.Println(w.Length(), w.Head(), w.Tail())
	// Output: 2 {1 3} {1 2}
}
