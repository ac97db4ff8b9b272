//go:build ignore

// Replay solves every case in examples/connect4 and compares the answers.
// Change a rule below, and "puzzlelab replay" shows which answers change.
package main

import (
	"errors"
	"os"

	"puzzlelab/puzzles/connect4"
	"puzzlelab/stdlib/lab"
)

func solve(c lab.Case) (string, error) {
	rules := connect4.Standard()
	board, err := rules.Read(c.Open())
	if err != nil {
		return "", err
	}
	solution, err := rules.Solve(board)
	if errors.Is(err, connect4.ErrNoWin) {
		return "none", nil
	}
	return solution.String(), err
}

func main() {
	if !lab.Replay("connect4", solve) {
		os.Exit(1)
	}
}
