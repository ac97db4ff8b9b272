package render_test

import (
	"bytes"
	"fmt"
	"image/gif"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"

	"puzzlelab/puzzles/scene"
	"puzzlelab/puzzles/scene/render"
)

// texts returns the words of a picture as an SVG and as two terminals show them.
func texts(t *testing.T, d scene.Drawer) map[string]string {
	p := d.Draw()
	return map[string]string{
		"SVG":    strings.Join(strings.Fields(readSVG(t, render.SVG(p))), " "),
		"plain":  strings.Join(strings.Fields(render.Text(p, render.Screen{Width: 80})), " "),
		"colour": strings.Join(strings.Fields(colors.ReplaceAllString(render.Text(p, render.Screen{Width: 80, Color: true}), "")), " "),
	}
}

func checkShown(t *testing.T, d scene.Drawer, want ...string) {
	t.Helper()
	for format, text := range texts(t, d) {
		for _, w := range want {
			if !strings.Contains(" "+text+" ", " "+w+" ") {
				t.Errorf("%s lacks %q: %.600s", format, w, text)
			}
		}
	}
}

func TestEveryBarHasItsNameAndValue(t *testing.T) {
	for _, n := range []int{3, 12, 100} {
		chart, want := &scene.Chart{Bars: true, Series: make([]scene.Series, 1)}, []string(nil)
		for i := range n {
			chart.Categories = append(chart.Categories, fmt.Sprint("a-rather-long-name-of-a-bar-", i))
			chart.Series[0].Y = append(chart.Series[0].Y, float64(123456789012345+i))
			want = append(want, chart.Categories[i], fmt.Sprint(123456789012345+i))
		}
		checkShown(t, chart, want...)
	}
	crowd := &scene.Chart{Bars: true, Categories: slices.Repeat([]string{"name"}, 600), Series: []scene.Series{{Y: make([]float64, 600)}}}
	checkShown(t, crowd, "Not all of the 600 names have room.")
}

func TestNumbersAreWholeOrLeftOutWithANote(t *testing.T) {
	grid := func(rows, cols int) (*scene.Grid, []string) {
		g, labels := scene.NewGrid(rows, cols), []string(nil)
		for i := range rows * cols {
			labels = append(labels, fmt.Sprint(35345263800+i))
			g.Cells[i/cols][i%cols].Label = labels[i]
		}
		return g, labels
	}
	for _, size := range [][2]int{{1, 1}, {3, 3}, {20, 20}, {1, 30}} {
		g, labels := grid(size[0], size[1])
		checkShown(t, g, labels...)
	}
	huge, _ := grid(70, 70)
	checkShown(t, huge, "Not every label has room.")
	for format, text := range texts(t, huge) {
		if strings.Contains(text, "353") {
			t.Errorf("%s has part of a number", format)
		}
	}
	checkShown(t, &scene.Table{Rows: [][]string{slices.Repeat([]string{fmt.Sprint(math.MaxInt64)}, 30)}}, fmt.Sprint(math.MaxInt64))
}

func TestLogAxesAndPoints(t *testing.T) {
	chart := &scene.Chart{LogX: true, LogY: true, Points: true, Series: []scene.Series{{X: []float64{0, 1, 10, 100}, Y: []float64{5, 1, 100, 10000}}}}
	want := `10000 |                       o
      |
      |
 1000 |
      |
      |
  100 |            o
      |
      |
   10 |
      |
      |
    1 |o
      +------------------------
       1          10         100
Points that are not above zero are left`
	if got := render.Text(chart.Draw(), render.Screen{Width: 40}); !strings.HasPrefix(got, want) {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if svg := render.SVG(chart.Draw()); bytes.Contains(svg, []byte("<polyline")) || bytes.Count(svg, []byte("<circle")) != 2*3 {
		t.Errorf("want three discs with rims and no line:\n%s", svg)
	}
	for _, y := range [][]float64{nil, {1}, {1e-300, 1e300}, {-1}} {
		for _, bars := range []bool{false, true} {
			texts(t, &scene.Chart{LogX: true, LogY: true, Bars: bars, Series: []scene.Series{{X: y, Y: y}}})
		}
	}
}

func TestALegendHasNoMarkForAnEmptySeries(t *testing.T) {
	chart := &scene.Chart{Series: []scene.Series{{Name: "full", Y: []float64{1}}, {Name: "empty", Y: []float64{math.NaN()}}}}
	checkShown(t, chart, "empty has no points")
	if r, g, b := scene.Palette(2).RGB(); bytes.Contains(render.SVG(chart.Draw()), fmt.Appendf(nil, "#%02x%02x%02x", r, g, b)) {
		t.Error("the legend has the colour of the empty series")
	}
}

func TestALegendHasNoMarkThatIsOutOfView(t *testing.T) {
	g, star, disc := scene.NewGrid(1, 500), scene.Cell{Shape: scene.Star, Color: scene.Red}, scene.Cell{Shape: scene.Disc, Color: scene.Blue}
	g.Set(1, 1, star)
	g.Set(1, 500, disc)
	g.Focus = scene.Point{Row: 1, Col: 1}
	p := scene.Picture{Panels: []scene.Panel{g}, Legend: []scene.Key{{Mark: star, Meaning: "near"}, {Mark: disc, Meaning: "far"}}}
	for format, text := range texts(t, p) {
		if !strings.Contains(text, "near") || strings.Contains(text, "far") {
			t.Errorf("%s: %s", format, text)
		}
	}
}

func TestRomanianAndCroatianLettersAreDrawn(t *testing.T) {
	for _, place := range []func(string) scene.Picture{
		func(s string) scene.Picture { return scene.Picture{Title: s} },
		func(s string) scene.Picture { return scene.Picture{Caption: s} },
		func(s string) scene.Picture { return (&scene.Text{Lines: []string{s}}).Draw() },
	} {
		// Each must differ from the others, from the bare letters, and from the box of a missing one.
		seen := map[string]rune{}
		for _, r := range "\u0378aistcdzAISTCDZăâîșțşţĂÂÎȘȚčćđšžČĆĐŠŽ" {
			file := string(render.PNG(place(string(r)), 1))
			if other, ok := seen[file]; ok {
				t.Errorf("%q looks like %q", r, other)
			}
			seen[file] = r
		}
		if seen[string(render.PNG(place("t\u0326"), 1))] != 'ț' {
			t.Error("a t followed by a comma below does not look like ț")
		}
		p := place("ățșčđž")
		frame := must(gif.Decode(bytes.NewReader(must(render.Still(p).GIF(t.Context(), 2)))))
		if n := differing(frame, must(png.Decode(bytes.NewReader(render.PNG(p, 2))))); n > 0 {
			t.Errorf("the GIF differs from the PNG in %d pixels", n)
		}
	}
}

func TestAnyDiagramCanBeDrawn(t *testing.T) {
	points := []scene.Point{{}, {Row: 1, Col: 1}, {Row: 1, Col: 2}, {Row: 4, Col: 200}, {Row: -5, Col: 3}, {Row: math.MaxInt, Col: 2}}
	d := new(scene.Diagram)
	for _, a := range points {
		d.Labels, d.Bars = append(d.Labels, scene.Label{At: a, Text: "\u0301漢"}), append(d.Bars, scene.Bar{At: a, Solid: -1, Dotted: math.MaxInt})
		for _, b := range points {
			d.Boxes, d.Wires = append(d.Boxes, scene.Box{From: a, To: b}), append(d.Wires, scene.Wire{Path: []scene.Point{a, b}}, scene.Wire{})
		}
	}
	checkShown(t, d, "Parts of the diagram outside rows and columns 1 to 1500 are left out.")
	texts(t, new(scene.Diagram))
}
