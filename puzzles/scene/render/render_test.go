package render_test

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"puzzlelab/puzzles/scene"
	"puzzlelab/puzzles/scene/render"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// markup is text that would do something in a page, an SVG or a terminal.
const markup = "</script><b>&\"'\x1b[2J"

// everywhere returns a picture with a text in every place that takes one.
func everywhere(s string) scene.Picture {
	cell := scene.Cell{Label: s, Corner: s, Text: s}
	return scene.Picture{
		Title: s, Caption: s, Note: s, Legend: []scene.Key{{Mark: cell, Meaning: s}},
		Panels: []scene.Panel{
			&scene.Grid{Title: s, Cells: [][]scene.Cell{{cell}}, RowLabels: []string{s}, ColLabels: []string{s}},
			&scene.Timeline{Title: s, Unit: s, End: 2, Now: 1, Lanes: []scene.Lane{{Label: s, Spans: []scene.Span{{From: 1, To: 2, Label: s}}, Outcome: scene.Key{Mark: cell, Meaning: s}}}},
			&scene.Chart{XLabel: s, YLabel: s, Categories: []string{s}, Series: []scene.Series{{Name: s, Y: []float64{1}}}},
			&scene.Table{Header: []string{s}, Rows: [][]string{{s}}},
			&scene.Text{Lines: []string{s}},
			&scene.Diagram{Labels: []scene.Label{{At: scene.Point{Row: 1, Col: 1}, Text: s, Plain: s}}, Note: s},
		},
	}
}

// readSVG returns the text of an SVG, which must hold only our own elements.
func readSVG(t *testing.T, file []byte) string {
	t.Helper()
	var text strings.Builder
	for d := xml.NewDecoder(bytes.NewReader(file)); ; {
		token, err := d.Token()
		if errors.Is(err, io.EOF) {
			return text.String()
		} else if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.CharData:
			text.Write(token)
		case xml.StartElement:
			if !strings.Contains(" svg title rect circle polygon polyline text image ", " "+token.Name.Local+" ") {
				t.Fatalf("the SVG has a <%s>", token.Name.Local)
			}
			for _, a := range token.Attr {
				if a.Name.Local != "href" && (strings.Contains(a.Value, "NaN") || strings.Contains(a.Value, "Inf")) {
					t.Fatalf("<%s> has %s=%q", token.Name.Local, a.Name.Local, a.Value)
				}
			}
		}
	}
}

var colors = regexp.MustCompile("\x1b\\[[0-9;]+m")

func checkInert(t *testing.T, text string) {
	t.Helper()
	if i := strings.IndexFunc(text, func(r rune) bool { return r != '\n' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) }); i >= 0 {
		t.Fatalf("a control character is left: %q", text[i:min(i+20, len(text))])
	}
}

func TestTextStaysText(t *testing.T) {
	for s, shown := range map[string]string{
		markup:                 `</script><b>&"'\x1b[2J`,
		"a\x00\r\u009b\u202eb": `a\x00\r\u009b\u202eb`,
		"]]>\xff\uffff":        `]]>\xff\uffff`,
		"râmă 漢字 {{reel}}":     "râmă 漢字 {{reel}}",
	} {
		p := everywhere(s)
		for format, text := range map[string]string{
			"SVG":    readSVG(t, render.SVG(p)),
			"plain":  render.Text(p, render.Screen{}),
			"colour": colors.ReplaceAllString(render.Text(p, render.Screen{Color: true}), ""),
		} {
			checkInert(t, text)
			if n := strings.Count(text, shown); n < 10 {
				t.Errorf("%s shows %q only %d times:\n%s", format, shown, n, text)
			}
		}
		page := string(must(render.Still(p).HTML(t.Context(), s)))
		checkInert(t, page)
		if strings.Count(page, "</script>") != 2 || strings.Contains(page, "<b>") || strings.Count(page, `"shapes"`) != 1 {
			t.Errorf("%q has changed the structure of the page", s)
		}
	}
}

// nonsense returns a picture with any values at all in its fields.
func nonsense(r *rand.Rand) scene.Picture {
	number := func() int {
		return []int{r.IntN(6), r.IntN(6), r.IntN(300), -r.IntN(5), math.MaxInt, math.MinInt}[r.IntN(6)]
	}
	word := func() string {
		return []string{"", "", "7", "漢字", "a\nb\t", strings.Repeat("long ", 90), "\u0301"}[r.IntN(7)]
	}
	words := func() (list []string) {
		for range r.IntN(4) {
			list = append(list, word())
		}
		return list
	}
	cell := func() scene.Cell {
		return scene.Cell{Shape: scene.Shape(r.IntN(15) - 1), Color: scene.Color(number()), Fill: scene.Color(number()),
			Label: word(), Corner: word(), Text: word(), Marked: r.IntN(4) == 0, Absent: r.IntN(4) == 0}
	}
	point := func() scene.Point { return scene.Point{Row: number(), Col: number()} }
	floats := func() (list []float64) {
		for range r.IntN(5) {
			list = append(list, []float64{0, 1, r.NormFloat64(), 1 + 1e-15, 1e-310, -1e300, 1e18, math.MaxFloat64, math.NaN(), math.Inf(1)}[r.IntN(10)])
		}
		return list
	}
	grid := &scene.Grid{Title: word(), RowLabels: words(), ColLabels: words(), Rack: scene.Color(r.IntN(2)), Apart: r.IntN(2) == 0, Focus: point()}
	timeline := &scene.Timeline{Unit: word(), End: number(), Now: number()}
	chart := &scene.Chart{XLabel: word(), Bars: r.IntN(2) == 0, Categories: words()}
	table := &scene.Table{Header: words()}
	for range r.IntN(5) {
		row := make([]scene.Cell, []int{0, 3, 3, 3, 250}[r.IntN(5)])
		for i := range min(len(row), 4) {
			row[i] = cell()
		}
		grid.Cells = append(grid.Cells, row)
		grid.Link(scene.LinkStyle(r.IntN(6)), 0, []scene.Point{point(), point(), point()}[:r.IntN(4)]...)
		timeline.Lanes = append(timeline.Lanes, scene.Lane{Label: word(), Outcome: scene.Key{Mark: cell(), Meaning: word()},
			Spans: []scene.Span{{From: number(), To: number(), Label: word()}, {From: number(), To: number()}}})
		chart.Series = append(chart.Series, scene.Series{Name: word(), X: floats(), Y: floats()})
		table.Rows = append(table.Rows, words())
	}
	panels := []scene.Panel{grid, grid, timeline, chart, chart, table, &scene.Text{Lines: words()},
		&scene.Bitmap{Image: image.NewGray(image.Rect(-2, 3, r.IntN(4), 3+r.IntN(4)))}, (*scene.Grid)(nil), nil}
	return scene.Picture{Title: word(), Caption: word(), Legend: []scene.Key{{Mark: cell(), Meaning: word()}}, Panels: []scene.Panel{panels[r.IntN(len(panels))]}}
}

func TestAnyPictureCanBeDrawn(t *testing.T) {
	for seed := range uint64(400) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r := rand.New(rand.NewPCG(seed, 1))
			p := nonsense(r)
			checkInert(t, readSVG(t, render.SVG(p)))
			checkInert(t, colors.ReplaceAllString(render.Text(p, render.Screen{Width: r.IntN(100), Height: r.IntN(3) * 6, Color: seed%2 == 0}), ""))
			if _, err := png.DecodeConfig(bytes.NewReader(render.PNG(p, 0.15))); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestLargePanelsAreCutDownAndSaySo(t *testing.T) {
	grid := scene.NewGrid(500, 600)
	grid.Set(499, 599, scene.Cell{Shape: scene.Star})
	focused := *grid
	focused.Focus = scene.Point{Row: 499, Col: 599}
	table, spiky := &scene.Table{Rows: make([][]string, 5000)}, scene.Series{Y: make([]float64, 100_000)}
	table.Rows[4999], spiky.Y[77_777] = []string{"last"}, 900
	for _, c := range []struct {
		panel      scene.Panel
		note, kept string
	}{
		{grid, "cells of the 500 x 600 grid", "$"},
		{&focused, "-600 of 500 x 600", "$"},
		{table, "of 5000 rows", "last"},
		{&scene.Chart{Series: []scene.Series{spiky}}, "Of 100000 points", "800 |"},
		{&scene.Chart{Series: []scene.Series{{Y: []float64{1, math.NaN(), 3}}}}, "not finite", "3 |"},
	} {
		text, svg := render.Text(c.panel.Draw(), render.Screen{Width: 80}), render.SVG(c.panel.Draw())
		if !strings.Contains(text, c.note) || !strings.Contains(text, c.kept) || !strings.Contains(readSVG(t, svg), c.note) {
			t.Errorf("want %q and %q in:\n%s", c.note, c.kept, text)
		}
		for line := range strings.SplitSeq(text, "\n") {
			if len(line) > 80 {
				t.Fatalf("a line is too wide: %s", line)
			}
		}
		if len(svg) > 100_000 {
			t.Errorf("the SVG with %q has %d bytes", c.note, len(svg))
		}
	}
}

func TestACrowdedPictureStaysUnderTheLimit(t *testing.T) {
	skipIfShort(t)
	stars, noise := scene.NewGrid(100, 100), image.NewRGBA(image.Rect(0, 0, 900, 900))
	for i := range 100 * 100 {
		stars.Cells[i/100][i%100] = scene.Cell{Shape: scene.Star, Fill: scene.Palette(i), Marked: true}
	}
	must(rand.NewChaCha8([32]byte{}).Read(noise.Pix))
	for _, panel := range []scene.Panel{stars, &scene.Bitmap{Image: noise}} {
		p := scene.Picture{Panels: slices.Repeat([]scene.Panel{panel}, 4)}
		if svg, page := render.SVG(p), must(render.Still(p).HTML(t.Context(), "")); max(len(svg), len(page)) > render.MaxBytes {
			t.Errorf("with a %T the SVG has %d bytes and the page %d", panel, len(svg), len(page))
		}
	}
}

func TestPixelsAreWhereTheSVGPutsThem(t *testing.T) {
	g := scene.NewGrid(2, 3)
	g.Set(2, 3, scene.Cell{Shape: scene.Disc, Color: scene.RGB(1, 2, 3)})
	var x, y int
	disc := regexp.MustCompile(`<circle [^>]*#010203`).Find(render.SVG(g.Draw()))
	must(fmt.Sscanf(string(disc), `<circle cx="%d" cy="%d"`, &x, &y))
	img := must(png.Decode(bytes.NewReader(render.PNG(g.Draw(), 2))))
	want := color.RGBA{1, 2, 3, 255}
	if img.At(2*x, 2*y) != want || img.At(2*x+45, 2*y) != want || img.At(2*x+45, 2*y+45) == want {
		t.Errorf("there is no round disc at %d, %d", x, y)
	}
}

func TestFormatOf(t *testing.T) {
	for path, want := range map[string]render.Format{"a.svg": render.FormatSVG, "a.b/C.PNG": render.FormatPNG, "a.htm": render.FormatHTML, "a.jpg": "", "gif": "", "": ""} {
		if got, err := render.FormatOf(path); got != want || (err == nil) != (want != "") {
			t.Errorf("FormatOf(%q) = %q, %v", path, got, err)
		}
	}
}
