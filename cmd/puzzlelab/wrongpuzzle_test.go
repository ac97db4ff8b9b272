package main

import (
	"strings"
	"testing"

	"puzzlelab/puzzles"
)

func TestHintAtAnotherPuzzle(t *testing.T) {
	for _, test := range []struct{ text, puzzle string }{
		{strings.Repeat("0 0 1 2 0 0 0\n", 6), "connect4"}, // a bad board, but a board
		{"2 2\n20 9999\n0 15\n", "joc10"},
		{"400 900" + strings.Repeat(" 1234", 2000), "joc10"},
		{"5 6\n1 2\n1\n3 6\n1\n2 2\n", "rama"},
		{"\xff\xfe" + strings.Join(strings.Split("5 6 1 2 0 9000"+strings.Repeat(" 4 1", 9000), ""), "\x00") + "\x00", "rama"},
		{"5 6\n1 2\n1\n", ""},
		{"3 3\n0 0\n0\n0\n", ""},
		{"2 2\n20 9999\n0\n", ""},
		{"2 2\n20 9999\n0 77\n", ""},
		{"2 2\n20 1\n", ""},
		{"hello", ""},
		{"", ""},
	} {
		for _, task := range puzzles.All() {
			_, err := hintingAtOthers(task, task.Presets[0].Solve)(t.Context(), "f", strings.NewReader(test.text))
			got, want := "", ""
			if err != nil {
				_, got, _ = strings.Cut(err.Error(), " (this looks like a ")
			}
			if test.puzzle != "" && test.puzzle != task.Name {
				want = test.puzzle + " input)"
			}
			if got != want {
				t.Errorf("%.30q as %s: got %v, want the hint %q", test.text, task.Name, err, want)
			}
		}
	}
}
