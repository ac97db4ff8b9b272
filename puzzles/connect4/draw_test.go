package connect4_test

import (
	"strings"
	"testing"

	"puzzlelab/puzzles/connect4"
	"puzzlelab/puzzles/scene"
	"puzzlelab/puzzles/scene/render"
)

func TestDrawNumbersTheMovesAndMarksTheLine(t *testing.T) {
	r := connect4.Standard()
	board := parsed(t, r, "0000000\n2000000\n1000000\n2012000\n2021100\n2121220")
	want := `677
 1   2   3   4   5   6   7
 .   .   .   .   .   .   .
 O   .   .   .   .   .   .
 X   .   .   .   .   .   .
 O   .   X   O   .   .   .
 O   .   O  [X] [X] [X1][X3]
 O   X   O   X   O   O   O2
X player 1   O player 2
Player 1 wins in 3 moves.`
	if got := render.Text(solution(t, r, board).Draw(), render.Screen{}); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestDrawBreaksALineThatGoesRoundACylinder(t *testing.T) {
	r := connect4.Standard()
	r.Cylinder = true
	p := solution(t, r, parsed(t, r, strings.Repeat("0000000\n", 5)+"1200211")).Draw()
	if text := render.Text(p, render.Screen{}); !strings.Contains(text, "edges are joined") {
		t.Errorf("nothing says that the board is a cylinder:\n%s", text)
	}
	p = solution(t, r, parsed(t, r, strings.Repeat("0000000\n", 5)+"1000211")).Draw()
	if links := p.Panels[0].(*scene.Grid).Links; len(links) != 2 {
		t.Errorf("the line 6 7 1 2 is drawn as %v", links)
	}
}

func TestZeroValuesCanBeDrawn(t *testing.T) {
	for _, d := range []scene.Drawer{connect4.Board{}, connect4.State{}, connect4.Solution{}, connect4.Explanation{}, connect4.PerfectGame{}} {
		if p := d.Draw(); len(p.Panels) != 0 {
			t.Errorf("a zero %T has a board", d)
		}
	}
}
