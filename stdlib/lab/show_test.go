package lab_test

import (
	"bytes"
	"fmt"
	"image"
	"image/gif"
	"image/png"
	"math/big"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"puzzlelab/puzzles/connect4"
	"puzzlelab/puzzles/scene"
	"puzzlelab/stdlib/display"
	"puzzlelab/stdlib/lab"
)

func saved(t *testing.T, name string, v any) []byte {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := lab.Save(path, v); err != nil {
		t.Fatal(err)
	}
	return lab.Must(os.ReadFile(path))
}

func TestSave(t *testing.T) {
	win := lab.Must(connect4.Solve(connect4.Empty()))
	if n := len(lab.Must(gif.DecodeAll(bytes.NewReader(saved(t, "a.gif", win)))).Image); n != 8 {
		t.Errorf("the GIF of seven moves has %d frames", n)
	}
	for _, c := range []struct {
		name string
		v    any
		want string
	}{
		{"a.SVG", win, ">1121314</text>"}, {"a.svg", win.Trace(), ">Moves: 1121314</text>"}, {"a&b.html", win, "<title>a&amp;b</title>"},
		{"a.html", win, "Step 7 of 7"}, {"a.html", lab.Plot([]int{1, 2}), `max="0"`}, {"a.txt", win.Start, "Player 1 is to move.\n"},
		{"a.txt", []int{1, 2}, "[1 2]\n"}, {"a.txt", []lab.Figure{lab.Grid("a"), lab.Grid("b")}, "b\n"},
	} {
		if got := saved(t, c.name, c.v); !bytes.Contains(got, []byte(c.want)) {
			t.Errorf("%s of a %T lacks %q", c.name, c.v, c.want)
		}
	}
	img := image.NewGray(image.Rect(0, 0, 3000, 2))
	img.Pix[7] = 9
	if back := lab.Must(png.Decode(bytes.NewReader(saved(t, "a.png", img)))); !reflect.DeepEqual(back, img) {
		t.Error("an image is not saved pixel for pixel")
	}
}

func TestAFailedSaveKeepsTheOldFile(t *testing.T) {
	for name, v := range map[string]any{"a.jpg": 1, "a.gif": []int{}, "a.svg": (*scene.Grid)(nil), "a.png": nil} {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, []byte("old"), 0o666); err != nil {
			t.Fatal(err)
		}
		if err := lab.Save(path, v); err == nil || !strings.HasPrefix(err.Error(), path+": ") || string(lab.Must(os.ReadFile(path))) != "old" {
			t.Errorf("saving %v as %s: %v", v, name, err)
		}
	}
}

type eventLog []display.Event

func (*eventLog) Options() display.Options { return display.Options{} }

func (l *eventLog) Send(e display.Event) error {
	*l = append(*l, e)
	return nil
}

func TestADisplayIsShownOnceAndThenUpdated(t *testing.T) {
	var log eventLog
	display.SetSink(&log)
	defer display.SetSink(nil)
	var a, b lab.Display
	a.Show(1)
	b.Show(2)
	a.Show("\a")
	lab.Clear()
	want := eventLog{
		{ID: log[0].ID, Bundle: display.Bundle{Text: "1"}}, {ID: log[1].ID, Bundle: display.Bundle{Text: "2"}},
		{Op: display.Update, ID: log[0].ID, Bundle: display.Bundle{Text: `\a`}}, {Op: display.Clear},
	}
	if !reflect.DeepEqual(log, want) || log[0].ID == log[1].ID {
		t.Errorf("the events are %v", log)
	}
}

func TestPlotTakesAnyNumbers(t *testing.T) {
	plot := lab.Plot([]uint8{1, 4}, []time.Duration{time.Second, time.Minute}, [2]any{0.5, 2})
	named := plot.Names("a").Axes("x", "y").Bars()
	want := &scene.Chart{Series: []scene.Series{{X: []float64{1, 4}, Y: []float64{1, 60}}, {X: []float64{1, 4}, Y: []float64{0.5, 2}}}}
	if got := plot.Draw().Panels[0]; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	want.Series[0].Name, want.XLabel, want.YLabel, want.Bars = "a", "x", "y", true
	if got := named.Draw().Panels[0]; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestGridTellsCharactersFromNumbers(t *testing.T) {
	for _, c := range []struct {
		rows any
		want string
	}{
		{[][]byte{[]byte("a#")}, "a #"}, {[][]rune{[]rune("♛.")}, "♛ ."}, {[][]int32{{65, 66}, {1, 2}}, "65 66"},
		{[][]rune{[]rune("țăčđ.")}, "ț ă č đ ."}, {[]string{"t\u0326a\u0306"}, "ț ă"}, {[][]int32{{539, 0}}, "539 0"},
		{[1][2]bool{{true}}, "# ."}, {"\r\nxy\r\n", "x y"}, {[][]any{{nil, 2.5, scene.Star}}, ". 2.5 $"},
	} {
		if got := strings.Join(strings.Fields(strings.Split(lab.Grid(c.rows).String(), "\n")[1])[1:], " "); got != c.want {
			t.Errorf("the first row of %v is %q, want %q", c.rows, got, c.want)
		}
	}
}

func TestPlotNamesBarsByStringMethods(t *testing.T) {
	for _, c := range []struct {
		plot lab.Figure
		want []string
	}{
		{lab.Plot(map[time.Month]int{time.May: 1, time.March: 2}), []string{"March", "May"}},
		{lab.Plot([]any{time.Monday, 3}, []int{1, 2}), []string{"Monday", "3"}},
		{lab.Plot(map[time.Duration]int{time.Second: 1}), nil},
		{lab.Plot([]*big.Int{big.NewInt(1)}, []*big.Int{big.NewInt(2)}), nil},
	} {
		chart := c.plot.Draw().Panels[0].(*scene.Chart)
		if !slices.Equal(chart.Categories, c.want) || chart.Bars != (c.want != nil) || chart.Bars && chart.Series[0].X != nil {
			t.Errorf("got %+v, want the names %q", chart, c.want)
		}
	}
}

func TestMarksFollowTheNumbering(t *testing.T) {
	grid := lab.Grid([][]int{{1, 2}, {3, 4}})
	for want, figures := range map[string][]lab.Figure{
		"   0  1\n0  1  2\n1  3 [4]":                     {grid.FromZero().Mark(1, 1), grid.Mark(1, 1).FromZero()},
		"   1  2\n1 [1] 2\n2  3  4":                      {grid.Mark(1, 1)},
		"   1  2\n1  1  2\n2  3  4":                      {grid},
		" 1\n 7\nMarked, but outside the grid: [0] [2].": {lab.Grid([]int{7}).Mark(0).Mark(2)},
	} {
		for _, f := range figures {
			if f.String() != want {
				t.Errorf("got\n%s\nwant\n%s", f, want)
			}
		}
	}
}

func TestMarkupIsFormattedOnlyInANotebook(t *testing.T) {
	for _, c := range []struct {
		v               any
		mediaType, text string
	}{
		{lab.HTML("<h2>A</h2>b <i>c</i>&lt;&#27;<br>d<script>e</script><ol><li>f<li><a href=g>h</a></ol>"), "text/html", "A\n\nb c<\\x1b\nd\n\n1. f\n2. h (g)"},
		{lab.HTML("<table><tr><th>n<th>name<tr><td>10<td>ten</table><pre> a\n  b</pre><img alt=c>"), "text/html", " n  name\n--  ----\n10  ten\n\n a\n  b\n\n[picture: c]"},
		{lab.Markdown("**a** b\n\n- c"), "text/markdown", "a b\n\n- c"},
	} {
		want := map[string]any{"text/plain": c.text}
		if got := display.Render(c.v, display.Options{}).MIME(); !reflect.DeepEqual(got, want) {
			t.Errorf("a terminal gets %q, want %q", got, want)
		}
		want[c.mediaType] = reflect.ValueOf(c.v).String()
		if got := display.Render(c.v, display.Options{Rich: true}).MIME(); !reflect.DeepEqual(got, want) {
			t.Errorf("a notebook gets %q, want %q", got, want)
		}
	}
}

func TestMisuseIsExplained(t *testing.T) {
	for want, misuse := range map[string]func(){
		"lab.Plot: 2 x values but 1 y values":      func() { lab.Plot([]int{1, 2}, []int{1}) },
		`lab.Plot: y value 1 is "a", not a number`: func() { lab.Plot([]string{"a"}) },
		"lab.Plot: want a slice of numbers":        func() { lab.Plot("title", []int{1}) },
		"lab.Table: the rows must be":              func() { lab.Table(nil) },
		"lab.Grid: the rows must be":               func() { lab.Grid(1) },
		"Bars: the figure is not a plot":           func() { lab.Grid("a").Bars() },
		"Mark: got [1], want a row":                func() { lab.Grid("a\nb").Mark(1) },
		"FromZero: the figure is not a grid":       func() { lab.Plot([]int{1}).FromZero() },
		"LogX: the x values are names":             func() { lab.Plot(map[string]int{"a": 1}).LogX() },
		"2 names for 1 values":                     func() { lab.Tree(1).Names("a", "b") },
		"2 names for 1 series":                     func() { lab.Plot([]int{1}).Names("a", "b") },
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("the panic is %q, want %q", got, want)
				}
			}()
			misuse()
		}()
	}
}
