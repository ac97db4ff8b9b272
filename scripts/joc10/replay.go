//go:build ignore

// Replay solves every case in examples/joc10 and compares the answers.
// Change a rule below, and "puzzlelab replay" shows which answers change.
package main

import (
	"errors"
	"os"

	"puzzlelab/puzzles/joc10"
	"puzzlelab/stdlib/lab"
)

func solve(c lab.Case) (string, error) {
	rules := joc10.Standard()
	game, err := rules.Read(c.Open())
	if err != nil {
		return "", err
	}
	result, err := rules.Simulate(game)
	if errors.Is(err, joc10.ErrNoWinner) {
		return "none", nil
	}
	return result.String(), err
}

func main() {
	if !lab.Replay("joc10", solve) {
		os.Exit(1)
	}
}
