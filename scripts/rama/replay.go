//go:build ignore

// Replay solves every case in examples/rama and compares the answers.
// Change a rule below, and "puzzlelab replay" shows which answers change.
package main

import (
	"os"

	"puzzlelab/puzzles/rama"
	"puzzlelab/stdlib/lab"
)

func solve(c lab.Case) (string, error) {
	rules := rama.Standard()
	if c.Rules == "pascal" { // the answer is in NAME.pascal.out
		rules = rama.Pascal()
	}
	world, err := rama.Read(c.Open())
	if err != nil {
		return "", err
	}
	result, err := rules.Simulate(world)
	return result.String(), err
}

func main() {
	if !lab.Replay("rama", solve) {
		os.Exit(1)
	}
}
