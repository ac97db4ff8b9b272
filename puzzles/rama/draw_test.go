package rama_test

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"puzzlelab/puzzles/rama"
	"puzzlelab/puzzles/scene"
	"puzzlelab/puzzles/scene/render"
)

func TestDrawShowsTheWormAndWhatKilledIt(t *testing.T) {
	r := rama.Standard()
	r.Stop = rama.BeforeFatalStep
	w := must(rama.Parse("3 5  1 1  1  3 1  4  4 2  2 1  4 3  2 1"))
	want := `Length 3, head (2,5), tail (2,3)
    1   2   3   4   5   6
1   +   +   +   .   .
2   .   .   T   o   H  [x]
3   #   .   .   .   .  *4
`
	if got := render.Text(must(r.Simulate(w)).Draw(), render.Screen{}); !strings.HasPrefix(got, want) || !strings.HasSuffix(got, "left the board at (2,6), on move 3.") {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestNothingHidesAnObstacleInATerminal(t *testing.T) {
	const onObstacle = "1 4  1 1  1  1 2  1  4 "
	for name, c := range map[string]struct {
		picture      scene.Drawer
		plain, color string
	}{
		"food": {must(rama.Parse(onObstacle + "1")), "#1", "■1"},
		"head": {must(rama.Simulate(must(rama.Parse(onObstacle + "2")))), "[H]", "■▶"},
		"tail": {must(rama.Pascal().Simulate(must(rama.Parse(onObstacle + "2")))), "#T", "■◆"},
	} {
		panel := c.picture.Draw().Panels[0].Draw()
		plain, color := render.Text(panel, render.Screen{}), render.Text(panel, render.Screen{Color: true})
		if !strings.Contains(plain, c.plain) || !strings.Contains(regexp.MustCompile("\x1b.*?m").ReplaceAllString(color, ""), c.color) {
			t.Errorf("the %s on an obstacle is drawn as\n%s\n%s", name, plain, color)
		}
	}
}

// cellsWith returns the cells of the board that a picture draws in some way.
func cellsWith(p scene.Picture, match func(scene.Cell) bool) (cells []rama.Cell) {
	g := p.Panels[0].(*scene.Grid)
	for r, row := range g.Cells {
		for c, cell := range row {
			if match(cell) {
				cells = append(cells, rama.Cell{Row: must(strconv.Atoi(g.RowLabels[r])), Col: must(strconv.Atoi(g.ColLabels[c]))})
			}
		}
	}
	return cells
}

func TestDrawAgreesWithTheState(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 9))
	for range 500 {
		res, err := anyRules(rng).Simulate(anyWorld(rng))
		if err != nil {
			continue
		}
		p := res.Draw()
		if heads := cellsWith(p, func(c scene.Cell) bool { return c.Text == "H" }); !slices.Equal(heads, []rama.Cell{res.Head}) {
			t.Fatalf("%v: the head is drawn at %v", res.State, heads)
		}
		fatal := cellsWith(p, func(c scene.Cell) bool { return c.Marked })
		if res.Dead() != (slices.Equal(fatal, []rama.Cell{res.Fatal}) || strings.Contains(p.Note, "out of view")) {
			t.Fatalf("%v: the fatal cell is drawn at %v", res.State, fatal)
		}
		for i, food := range res.Food() {
			if at := cellsWith(p, func(c scene.Cell) bool { return c.Label == strconv.Itoa(i+1) }); len(at) > 0 && !slices.Equal(at, []rama.Cell{food}) {
				t.Fatalf("%v: food %d is at %v but drawn at %v", res.State, i+1, food, at)
			}
		}
	}
}

func TestDrawOfAHugeBoardStaysSmall(t *testing.T) {
	p := must(rama.Simulate(must(rama.Parse("1000000000 1000000000  1 1  0  2  4 999999999  2 500000000")))).Draw()
	if rows, cols := p.Panels[0].(*scene.Grid).Size(); rows > 60 || cols > 60 || !strings.Contains(p.Note, "only the cells near the head") {
		t.Errorf("%d x %d cells, with the note %q", rows, cols, p.Note)
	}
	for _, d := range []scene.Drawer{rama.World{}, rama.Result{}, new(rama.Worm)} {
		if p := d.Draw(); p.Caption != "There is no game." {
			t.Errorf("a zero %T has the caption %q", d, p.Caption)
		}
	}
}
