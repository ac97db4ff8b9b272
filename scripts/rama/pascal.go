//go:build ignore

// Pascal shows where the statement and the Pascal solution printed with it part
// ways: first a tiny world for each disagreement, then how often they
// disagree on random worlds.
package main

import (
	"fmt"

	"puzzlelab/puzzles/rama"
	"puzzlelab/stdlib/lab"
)

func play(w rama.World) (prose, pascal rama.Result) {
	return lab.Must(rama.Standard().Simulate(w)), lab.Must(rama.Pascal().Simulate(w))
}

func brief(r rama.Result) string { return fmt.Sprint(r.Ending, ", head ", r.Head) }

func main() {
	var rows [][]string
	for _, c := range []struct{ question, input string }{
		{"obstacle on the way", "1 3  1 1  1 1 2  1  4 2"},
		{"obstacle at the end", "1 3  1 1  1 1 3  1  4 2"},
		{"obstacle at the start", "1 2  1 1  1 1 1  1  4 1"},
		{"over the east edge", "1 2  1 1  0  1  4 2"},
		{"over the north edge", "1 1  1 1  0  1  1 2"},
		{"turning back", "1 3  1 1  0  3  4 1  4 1  3 2"},
	} {
		prose, pascal := play(lab.Must(rama.Parse(c.input)))
		rows = append(rows, []string{c.question, brief(prose), brief(pascal)})
	}
	lab.Show(lab.Table(rows, "what", "statement", "Pascal"))

	const worlds = 200
	differ := 0
	for seed := range worlds {
		prose, pascal := play(rama.Random(seed))
		if prose.Length != pascal.Length || prose.Head != pascal.Head || prose.Tail != pascal.Tail {
			differ++
		}
	}
	fmt.Printf("The answers differ on %d of %d random worlds.\n", differ, worlds)
}
