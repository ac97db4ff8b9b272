package lab_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"puzzlelab/puzzles/connect4"
	"puzzlelab/puzzles/joc10"
	"puzzlelab/puzzles/rama"
	"puzzlelab/stdlib/display"
	"puzzlelab/stdlib/lab"
)

func ExampleStress() {
	mine := func(w rama.World) int { return 1 + lab.Must(rama.Simulate(w)).Eaten }
	length := func(w rama.World) int { return lab.Must(rama.Simulate(w)).Length }
	lab.Stress(mine, length)
	// Output: passed 500 trials
}

// stressOutput returns what f shows, and its panic.
func stressOutput(f func()) (text string) {
	var out strings.Builder
	display.SetSink(display.NewTerminal(nil, &out))
	defer display.SetSink(nil)
	defer func() {
		if p := recover(); p != nil {
			fmt.Fprint(&out, "panic: ", p)
		}
		text = out.String()
	}()
	f()
	return ""
}

func TestStressOnPuzzles(t *testing.T) {
	threes := connect4.Standard()
	threes.MaxMoves = 3
	for _, c := range []struct {
		name                string
		solution, reference any
		want                []string
	}{
		{"text equals a solution", func(b connect4.Board) string { return lab.Must(connect4.Solve(b)).String() }, connect4.Solve,
			[]string{"passed 500 trials\ntrue"}},
		{"none", func(b connect4.Board) string { s, _ := threes.Solve(b); return s.String() }, threes.Solve,
			[]string{"passed 500 trials\ntrue"}},
		{"explained and drawn", func(w rama.World) (int, int, int, int, int) {
			r := lab.Must(rama.Simulate(w))
			return r.Length, r.Tail.Row, r.Tail.Col, r.Head.Row, r.Head.Col
		}, rama.Simulate, []string{"shrunk: head and tail are swapped", "H head", "expected: 2 / 1 1 / 1 2", "false"}},
		{"panic", func(g joc10.Game) (joc10.Result, error) {
			_ = make([]int, 3)[g.Players()]
			return joc10.Simulate(g)
		}, joc10.Simulate, []string{"your function panicked: runtime error: index out of range [3]", "input:\n3 1\n", "false"}},
		{"error", func(joc10.Game) (int, error) { return 0, errors.New("not yet") }, joc10.Simulate,
			[]string{"your function returned an error: not yet", "false"}},
		{"failing reference", rama.Simulate, func(rama.World) (int, error) { return 0, errors.New("broken") },
			[]string{"panic: lab.Stress: the reference failed: broken"}},
		{"two puzzles", rama.Simulate, joc10.Simulate, []string{"panic: lab.Stress: got func(rama.World)"}},
		{"no function", nil, 3, []string{"panic: lab.Stress: got <nil> and int, want two functions"}},
	} {
		out := stressOutput(func() { lab.Show(lab.Stress(c.solution, c.reference)) })
		for _, want := range c.want {
			if !strings.Contains(out, want) {
				t.Errorf("%s: the output lacks %q:\n%s", c.name, want, out)
			}
		}
	}
}
