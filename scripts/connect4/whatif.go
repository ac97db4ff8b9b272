//go:build ignore

// One board under several changes of the rules, each made in a line or two.
package main

import (
	"puzzlelab/puzzles/connect4"
	"puzzlelab/stdlib/lab"
)

func main() {
	var rows [][]any
	try := func(question string, change func(r *connect4.Rules)) {
		r := connect4.Standard()
		change(&r)
		s, _ := r.Solve(connect4.Sample(2)) // with ErrNoWin, it prints as "none"
		rows = append(rows, []any{question, s.String(), lab.Must(r.Count(connect4.Sample(2)))})
	}

	try("nothing changed", func(r *connect4.Rules) {})
	try("player 2 were to win", func(r *connect4.Rules) { r.Winner = 2 })
	try("player 2 moved first", func(r *connect4.Rules) { r.First = 2 })
	try("the board were a cylinder", func(r *connect4.Rules) { r.Cylinder = true })
	try("there were time for 2 moves", func(r *connect4.Rules) { r.MaxMoves = 2 })
	try("column 7 were closed", func(r *connect4.Rules) {
		r.Allow = func(b connect4.Board, m connect4.Move) bool { return m.Col != 7 }
	})
	try("a square of four won", func(r *connect4.Rules) { r.Win = square })

	lab.Show(connect4.Sample(2), lab.Table(rows, "what if", "answer", "wins as short"))
}

// square reports whether a move makes two by two. Nothing lies on the newest
// disc, so it can only be a top corner.
func square(b connect4.Board, m connect4.Move) bool {
	pair := func(col int) bool { return b.Cell(m.Row, col) == m.Player && b.Cell(m.Row-1, col) == m.Player }
	return pair(m.Col) && (pair(m.Col-1) || pair(m.Col+1))
}
