package display_test

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"io/fs"
	"math"
	"math/big"
	"regexp"
	"strings"
	"testing"
	"time"

	"puzzlelab/puzzles/scene"
	"puzzlelab/stdlib/display"
)

type point struct{ X, y int }

type link struct {
	val  int
	next *link
}

type saying string

func (s saying) String() string { return string(s) }

func plain(v any) string {
	return strings.ReplaceAll(display.Render(v, display.Options{}).Text, "display_test.", "")
}

func TestValues(t *testing.T) {
	ring := &link{val: 1}
	ring.next = &link{2, ring}
	self, loop := map[string]any{}, []any{nil}
	self["me"], loop[0] = self, loop
	shared := &point{1, 2}
	for _, c := range []struct {
		v    any
		want string
	}{
		{42, "42"}, {'a', "97"}, {0.1, "0.1"}, {float32(0.1), "0.1"}, {1 + 2i, "(1+2i)"}, {true, "true"}, {nil, "nil"},
		{"râmă\n", `"râmă\n"`}, {"\x1b[2J", `"\x1b[2J"`}, {[]string{"a b", ""}, `["a b" ""]`},
		{[]byte("hi\n"), `[]byte("hi\n")`}, {[]byte{0, 200}, "[0 200]"}, {[]byte("ab\xff"), "[97 98 255]"}, {[]int(nil), "[]"},
		{errors.New("no\x1b[2J\rway"), `no\x1b[2J\rway`}, {(*fs.PathError)(nil), "nil"}, {saying("a\nb"), "a\nb"},
		{point{1, 2}, "point{X:1 y:2}"}, {[]point{{1, 2}}, "[{X:1 y:2}]"}, {[]any{shared, shared}, "[&point{X:1 y:2} &point{X:1 y:2}]"},
		{struct {
			took time.Duration
			n    big.Int
			err  error
		}{time.Second, *big.NewInt(7), nil}, "{took:1s n:7 err:nil}"},
		{map[int]string{10: "a", 9: "b"}, `map[9:"b" 10:"a"]`},
		{map[point]bool{{2, 1}: true, {1, 10}: true, {1, 9}: false}, "map[{X:1 y:9}:false {X:1 y:10}:true {X:2 y:1}:true]"},
		{map[any]int{"a": 1, 2: 2, nil: 3}, `map[nil:3 2:2 "a":1]`}, {map[float64]int{math.NaN(): 1}, "map[NaN:1]"},
		{ring, "&link{val:1 next:&{val:2 next:<cycle>}}"}, {self, `map["me":<cycle>]`}, {loop, "[<cycle>]"},
		{strings.ToUpper, "func(string) string"}, {make(chan int, 2), "chan int (len 0, cap 2)"},
		{image.Rect(0, 0, 2, 3), "(0,0)-(2,3)"}, {[]any{image.NewGray(image.Rect(0, 0, 2, 3))}, "[*image.Gray, 2 x 3 pixels]"},
		{(*scene.Grid)(nil), "nil"}, {scene.Trace(nil), "nil"},
	} {
		if got := plain(c.v); got != c.want {
			t.Errorf("%T is shown as %s, want %s", c.v, got, c.want)
		}
	}
}

func TestWideValuesAreWrapped(t *testing.T) {
	v := struct {
		Rows   [][]int
		Primes []int
		Boards []saying
	}{[][]int{{1, 20, 3, 4}, {100, 2, 3, 4}, {1, 2, 3, 4000}}, []int{2, 3, 5, 7, 11, 13, 17, 19, 23, 29}, []saying{"ab\ncd", "ef\ngh"}}
	want := `{
  Rows:[
    [  1 20 3    4]
    [100  2 3    4]
    [  1  2 3 4000]
  ]
  Primes:[2 3 5 7 11 13 17 19
          23 29]
  Boards:[
    ab
    cd

    ef
    gh
  ]
}`
	if got := display.Render(v, display.Options{Width: 30}).Text; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	colored := display.Render(v, display.Options{Width: 30, Color: true}).Text
	if colored == want || regexp.MustCompile("\x1b\\[[0-9]+m").ReplaceAllString(colored, "") != want {
		t.Errorf("colour changes the text or is missing: %q", colored)
	}
	if got := display.Brief(v, 20); got != "{Rows:[[1 20 3 4]..." {
		t.Errorf("in brief: %s", got)
	}
}

func TestLargeValuesAreCutShort(t *testing.T) {
	type pair struct{ left, right *pair }
	var chain *link
	var diamond *pair // 2^n paths through n nodes
	numbers := make(map[int]int)
	for i := range 100_000 {
		chain, diamond, numbers[i] = &link{i, chain}, &pair{diamond, diamond}, i
	}
	row := make([]int, 1_000_000)
	matrix := make([][]int, 1_000_000)
	for i := range matrix {
		matrix[i] = row
	}
	for _, c := range []struct {
		v    any
		want string
	}{
		{row, "... 999900 more]"}, {matrix, "... 999970 more]"}, {numbers, "... 99900 more"}, {chain, "..."}, {diamond, "..."},
		{make([]struct{}, math.MaxInt), "more"}, {strings.Repeat("é", 1e6), `é"... 1996000 more bytes`}, {bytes.Repeat([]byte("a"), 1e6), "996000 more bytes"},
		{saying(strings.Repeat("a\n", 1e6)), "more bytes"},
		{struct{ A, B [][]int }{matrix, [][]int{{7}}}, "B:[[7]]"},
	} {
		var got string
		allocs := testing.AllocsPerRun(1, func() { got = plain(c.v) })
		if !strings.Contains(got, c.want) || len(got) > 50_000 || strings.Count(got, "\n") > 250 || allocs > 50_000 {
			t.Errorf("%T takes %v allocations and %d lines, and should hold %q:\n%.500s", c.v, allocs, strings.Count(got, "\n"), c.want, got)
		}
	}
}

func steps(n int) scene.Trace {
	return func(yield func(scene.Step) bool) {
		for i := 1; i <= n && yield(scene.Step{Number: i, Sentence: "<b>Go.", State: []int{i}}); i++ {
		}
	}
}

// checkUntrusted makes sure that a bundle shows a picture in a notebook that is
// not trusted, and in its exports. It returns the picture.
func checkUntrusted(t *testing.T, b display.Bundle) image.Image {
	t.Helper()
	if b.Steps != nil && strings.Count(b.Steps.HTML, "<") != len([]string{"<pre>", "</pre>"}) {
		t.Errorf("the steps have other tags than pre: %s", b.Steps.HTML)
	}
	img, err := png.Decode(bytes.NewReader(b.PNG))
	if err != nil || len(b.MIME()) != 2 {
		t.Fatalf("PNG error %v, text %q, HTML %.60s", err, b.Text, b.HTML)
	}
	return img
}

func TestNotebooksGetPictures(t *testing.T) {
	rich := display.Options{Rich: true}
	checkUntrusted(t, display.Render(scene.Picture{Title: `"><script>`}, rich))
	parts := display.Render(steps(3), rich).Parts()
	if len(parts) != 2 || !strings.Contains(parts[0].HTML, "Step 3 of 3. &lt;b&gt;Go.") || parts[0].PNG != nil {
		t.Fatalf("a trace has the parts %.200v", parts)
	}
	checkUntrusted(t, parts[1])
	checkUntrusted(t, display.Render(image.NewGray(image.Rect(-5, -5, 5000, 9)), rich))
	if data := display.Render(42, rich).MIME(); len(data) != 1 || data["text/plain"] != "42" {
		t.Errorf("a number is sent as %v", data)
	}
}

func TestATraceIsListedAndItsEndDrawn(t *testing.T) {
	if got, want := plain(steps(2)), "Step 1 of 2. <b>Go.\nStep 2 of 2. <b>Go.\n\n[2]"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
