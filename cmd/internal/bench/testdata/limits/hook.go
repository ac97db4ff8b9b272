// Connect Four, solved under a rule that the script gives. Nobody can win, so
// the search asks about every position: over half a million calls.
package main

import (
	"fmt"

	"puzzlelab/puzzles/connect4"
)

func main() {
	rules := connect4.Standard()
	rules.Allow = func(b connect4.Board, m connect4.Move) bool { return m.Row <= 2 && m.Col != 4 }
	_, err := rules.Solve(connect4.Empty())
	fmt.Println(err)
}
