package render_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/gif"
	"image/png"
	"strings"
	"testing"

	"puzzlelab/puzzles/scene"
	"puzzlelab/puzzles/scene/render"
)

// A walker is a disc that goes round a row of cells.
type walker int

func (w walker) Draw() scene.Picture {
	g := scene.NewGrid(1, 5)
	g.Set(1, int(w)%5+1, scene.Cell{Shape: scene.Disc, Color: scene.Palette(int(w)), Label: fmt.Sprint(int(w))})
	return g.Draw()
}

// walk returns the steps from 0 to last.
func walk(last int, sentence string) scene.Trace {
	return func(yield func(scene.Step) bool) {
		for n := 0; n <= last && yield(scene.Step{Number: n, Sentence: sentence, State: walker(n)}); n++ {
		}
	}
}

func TestRecordSamplesEvenly(t *testing.T) {
	const limit = 10
	for _, last := range []int{0, 1, 9, 10, 19, 20, 21, 40, 41, 999, 100_000} {
		film := must(render.Record(t.Context(), walk(last, "On."), limit))
		if film.Len() != min(last+1, limit) || (film.Note() != "") != (last >= limit) {
			t.Errorf("of steps 0 to %d, %d are kept with the note %q", last, film.Len(), film.Note())
		}
		before := 0
		for i := 1; i < film.Len(); i++ {
			var n, of int
			must(fmt.Sscanf(film.Caption(i), "Step %d of %d. On.", &n, &of))
			if n <= before || n-before > 2*(last/limit+1) || of != last {
				t.Errorf("step %d of %d follows step %d of %d", n, of, before, last)
			}
			before = n
		}
		if film.Caption(0) != "On." || before != last || film.Frame(0).Note != film.Note() || film.Last().Note != "" {
			t.Errorf("of steps 0 to %d, the ends or the notes are wrong", last)
		}
	}
}

func TestRecordEnds(t *testing.T) {
	endless := scene.Trace(func(yield func(scene.Step) bool) {
		for yield(scene.Step{}) {
		}
	})
	if note := must(render.Record(t.Context(), endless, 5)).Last().Note; !strings.Contains(note, "the trace goes on") {
		t.Errorf("the note on an endless trace is %q", note)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := render.Record(ctx, endless, 5); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
	for _, empty := range []scene.Trace{nil, walk(-1, "")} {
		if _, err := render.Record(t.Context(), empty, 5); err == nil {
			t.Error("an empty trace made a film")
		}
	}
}

// differing counts the pixels that are visibly unlike in two images.
func differing(a, b image.Image) int {
	n, area := 0, a.Bounds().Union(b.Bounds())
	for y := range area.Max.Y {
		for x := range area.Max.X {
			r1, g1, b1, a1 := a.At(x, y).RGBA()
			r2, g2, b2, a2 := b.At(x, y).RGBA()
			for _, pair := range [][2]uint32{{r1, r2}, {g1, g2}, {b1, b2}, {a1, a2}} {
				if max(pair[0], pair[1])-min(pair[0], pair[1]) > 0x2000 {
					n++
					break
				}
			}
		}
	}
	return n
}

func TestEachFrameOfAGIFLooksLikeItsPNG(t *testing.T) {
	film := must(render.Record(t.Context(), walk(6, "On."), 100))
	animation := must(gif.DecodeAll(bytes.NewReader(must(film.GIF(t.Context(), 1)))))
	if len(animation.Image) != 7 || animation.LoopCount != 0 {
		t.Fatalf("%d frames, loop count %d", len(animation.Image), animation.LoopCount)
	}
	screen := image.NewRGBA(animation.Image[0].Rect)
	for i, frame := range animation.Image {
		draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
		if n := differing(screen, must(png.Decode(bytes.NewReader(render.PNG(film.Frame(i), 1))))); n > 0 {
			t.Errorf("frame %d differs in %d pixels", i, n)
		}
	}
}

// A wall is a picture that shares nothing with its neighbours in a film.
type wall int

func (w wall) Draw() scene.Picture {
	text := new(scene.Text)
	for i := range 60 {
		text.Lines = append(text.Lines, fmt.Sprint(int(w), i, strings.Repeat("<", 150)))
	}
	return text.Draw()
}

func TestAHeavyFilmIsThinnedToFit(t *testing.T) {
	skipIfShort(t)
	film := must(render.Record(t.Context(), func(yield func(scene.Step) bool) {
		for n := 1; n <= 150 && yield(scene.Step{Number: n, State: wall(n)}); n++ {
		}
	}, 150))
	page := must(film.HTML(t.Context(), ""))
	if len(page) > render.MaxBytes || len(page) < render.MaxBytes/2 || !bytes.Contains(page, []byte("evenly spaced")) || !bytes.Contains(page, []byte("Step 150 of 150")) {
		t.Errorf("the page has %d bytes, or lacks its note or its last step", len(page))
	}
	// A frame that is kept still has the picture of its own step.
	counter, shapes := middleFrame(t, page)
	step := strings.Fields(counter)[1]
	if !strings.Contains(strings.Join(shapes, ""), ">"+step+" 0&lt;") {
		t.Errorf("%s shows another picture", counter)
	}
}

// middleFrame returns the counter of a page's middle frame, and its shapes on a projector.
func middleFrame(t *testing.T, page []byte) (counter string, shapes []string) {
	var data struct {
		Shapes []string
		Frames []struct{ Counter string }
		Wide   struct{ Runs [][][2]int }
	}
	if err := json.NewDecoder(bytes.NewReader(page[bytes.Index(page, []byte(`{"shapes"`)):])).Decode(&data); err != nil {
		t.Fatal(err)
	}
	middle := len(data.Frames) / 2
	for _, run := range data.Wide.Runs[middle] {
		shapes = append(shapes, data.Shapes[run[0]:run[1]]...)
	}
	return data.Frames[middle].Counter, shapes
}
