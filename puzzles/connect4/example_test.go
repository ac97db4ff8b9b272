package connect4_test

import (
	"fmt"

	"puzzlelab/puzzles/connect4"
)

func ExampleSolve() {
	s, err := connect4.Solve(connect4.Sample(2))
	fmt.Println(s, err)
	fmt.Println(s.Line())
	// Output:
	// 677 <nil>
	// [{2 4} {2 5} {2 6} {2 7}]
}

func ExampleRules() {
	r := connect4.Standard()
	r.Allow = func(b connect4.Board, m connect4.Move) bool { return m.Col != 7 }
	fmt.Println(r.Solve(connect4.Sample(2)))
	// Output: 21232 <nil>
}

func ExampleBoard_Drop() {
	b, _ := connect4.FromMoves("445566")
	b, _ = b.Drop(7)
	fmt.Println(b.Winner(), b.Cell(2, 4), b.Legal())
	// Output: 1 2 []
}

func ExampleAll() {
	fmt.Println(connect4.All(connect4.Sample(1)))
	// Output: [4 7] <nil>
}

func ExampleCount() {
	fmt.Println(connect4.Count(connect4.Empty()))
	// Output: 13032 <nil>
}

func ExampleExplain() {
	fmt.Println(connect4.Explain(connect4.Sample(3), "121"))
	// Output: 121 fails: player 2 wins on move 2 <nil>
}

func ExampleSolution_Trace() {
	s, _ := connect4.Solve(connect4.Sample(2))
	for step := range s.Trace() {
		fmt.Println(step.Number, step.Sentence)
	}
	// Output:
	// 0 Player 1 is to move. The search examines 0 positions at depth 1 and 21 at depth 3, where it finds a win.
	// 1 Player 1 plays column 6, a cell of the winning line.
	// 2 Player 2 plays column 7 to hold up a cell of the winning line.
	// 3 Player 1 plays column 7 and wins with 4 in a row.
}
