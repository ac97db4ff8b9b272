package scene_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"puzzlelab/puzzles/scene"
)

func ExampleTrace() {
	countdown := scene.Trace(func(yield func(scene.Step) bool) {
		for n := 1; yield(scene.Step{Number: n, Sentence: fmt.Sprint(4-n, " to go."), State: 4 - n}) && n < 3; n++ {
		}
	})
	for step := range countdown {
		fmt.Println(step.Number, step.Sentence)
	}
	// Output:
	// 1 3 to go.
	// 2 2 to go.
	// 3 1 to go.
}

func TestGridCountsFromOne(t *testing.T) {
	g, star := scene.NewGrid(2, 3), scene.Cell{Shape: scene.Star}
	g.Set(2, 3, star)
	if g.Cells[1][2] != star || g.At(2, 3) != star || g.At(3, 3) != (scene.Cell{}) || g.At(0, 0) != (scene.Cell{}) {
		t.Errorf("cells are %v", g.Cells)
	}
	defer func() {
		if got := fmt.Sprint(recover()); !strings.Contains(got, "row 0, column 1: rows go from 1 to 2") {
			t.Errorf("Set(0, 1) panicked with %q", got)
		}
	}()
	g.Set(0, 1, star)
}

func TestColors(t *testing.T) {
	black := scene.RGB(0, 0, 0)
	if black == 0 {
		t.Error("black is the zero Color")
	}
	for share, want := range map[float64]scene.Color{-1: black, math.NaN(): black, 0.5: scene.RGB(128, 128, 128), 7: scene.White} {
		if got := black.Mix(scene.White, share); got != want {
			t.Errorf("Mix(%v) = %x, want %x", share, got, want)
		}
	}
	if scene.Palette(1) != scene.Blue || scene.Palette(8) != scene.Blue || scene.Palette(-6) != scene.Blue {
		t.Error("the palette does not start with blue and repeat after seven")
	}
}
