package render

import (
	"context"
	_ "embed"
	"encoding/json"
	"html"
	"strconv"
	"strings"

	"puzzlelab/puzzles/scene/internal/canvas"
	"puzzlelab/puzzles/scene/internal/fit"
	"puzzlelab/puzzles/scene/internal/layout"
)

//go:embed page.html
var page string

// MaxFrames is the most steps that any file holds.
const MaxFrames = 1000

// pageData is what the script of a page reads. Frames have most of their shapes in common,
// so each shape is stored once.
type pageData struct {
	Shapes []string    `json:"shapes"`
	Frames []pageFrame `json:"frames"`
	Wide   pageLayout  `json:"wide"`   // for a projector
	Narrow pageLayout  `json:"narrow"` // for a phone

	index map[string]int // of each shape
}

type pageFrame struct {
	Caption string `json:"caption"`
	Counter string `json:"counter"`
}

// A pageLayout is the pictures of all frames, laid out for one kind of screen.
type pageLayout struct {
	Width  float64    `json:"width"`
	Height float64    `json:"height"`
	Runs   [][][2]int `json:"runs"` // for each frame, ranges of Shapes in painting order

	first string // the first frame as an SVG, for a browser that runs no scripts
}

// HTML returns the film as a web page that needs no other file and no network,
// with a slider, a play button, arrow keys and large captions. It suits a
// projector and a phone.
func (f Film) HTML(ctx context.Context, title string) ([]byte, error) {
	f = f.affordable(MaxFrames)
	r, err := f.layOutPage(ctx)
	if err != nil {
		return nil, err
	}
	return f.within(MaxBytes, func(f Film) ([]byte, error) {
		r = r.thin(f.Len())
		if f.Len() <= 2 { // no step can be dropped to make room
			r = r.plainIfHeavy()
		}
		// Marshal escapes <, so nothing in the data can end its script element.
		data, err := json.Marshal(r)
		return []byte(strings.NewReplacer(
			"{{title}}", html.EscapeString(fit.Line(title, 300)),
			"{{picture}}", r.Wide.first,
			"{{caption}}", html.EscapeString(r.Frames[0].Caption),
			"{{note}}", html.EscapeString(f.Note()),
			"{{last}}", strconv.Itoa(f.Len()-1),
			"{{reel}}", string(data),
		).Replace(page)), err
	})
}

// maxCaption is the most characters of a caption on a page.
const maxCaption = 2000

// layOutPage lays every frame out for both kinds of screen.
func (f Film) layOutPage(ctx context.Context) (*pageData, error) {
	r := &pageData{Frames: make([]pageFrame, f.Len()), index: make(map[string]int)}
	pages := func(i int) []*layout.Page {
		p := f.picture(i)
		r.Frames[i] = pageFrame{Caption: fit.Line(p.Caption, maxCaption), Counter: f.counter(i)}
		p.Caption = ""
		wide := layout.New(p)
		wide.Widen()
		return []*layout.Page{wide, layout.NewNarrow(p)}
	}
	return r, eachCanvas(ctx, f.Len(), pages, func(i int, canvases []*canvas.Canvas) error {
		for k, l := range r.layouts() {
			c := canvases[k]
			shapes := c.Elements()
			l.Runs = append(l.Runs, r.add(shapes))
			if i == 0 {
				l.Width, l.Height, l.first = c.Width, c.Height, c.OpenSVG()+strings.Join(shapes, "")+"</svg>"
			}
		}
		return nil
	})
}

func (r *pageData) layouts() []*pageLayout { return []*pageLayout{&r.Wide, &r.Narrow} }

// thin keeps the n frames that [Film.Thin] does, with no need to lay them out again.
func (r *pageData) thin(n int) *pageData {
	if n == len(r.Frames) {
		return r
	}
	return r.withFrames(evenlySpaced(len(r.Frames), n))
}

// plainIfHeavy does without the second layout and the copy of the first frame, if
// they may not fit in a file. It is for one frame or two.
func (r *pageData) plainIfHeavy() *pageData {
	plain := *r
	plain.Wide.first = (&canvas.Canvas{Width: r.Wide.Width, Height: r.Wide.Height}).OpenSVG() + "</svg>"
	plain.Narrow = plain.Wide
	if wideOnly := plain.withFrames([]int{0, 1}[:len(r.Frames)]); wideOnly.size() > MaxBytes/3 {
		return wideOnly
	}
	return r
}

// withFrames returns the data of some frames, with only the shapes that they use.
func (r *pageData) withFrames(frames []int) *pageData {
	kept := &pageData{Wide: r.Wide, Narrow: r.Narrow, index: make(map[string]int)}
	for _, i := range frames {
		kept.Frames = append(kept.Frames, r.Frames[i])
	}
	for _, l := range kept.layouts() {
		all := l.Runs
		l.Runs = nil
		for _, i := range frames {
			var shapes []string
			for _, run := range all[i] {
				shapes = append(shapes, r.Shapes[run[0]:run[1]]...)
			}
			l.Runs = append(l.Runs, kept.add(shapes))
		}
	}
	return kept
}

// size returns the bytes that the shapes take.
func (r *pageData) size() (n int) {
	for _, shape := range r.Shapes {
		n += len(shape)
	}
	return n
}

// add stores the shapes that are new and returns the ranges that hold them all.
func (r *pageData) add(shapes []string) [][2]int {
	var runs [][2]int
	for _, shape := range shapes {
		i, ok := r.index[shape]
		if !ok {
			i = len(r.Shapes)
			r.index[shape], r.Shapes = i, append(r.Shapes, shape)
		}
		if n := len(runs); n > 0 && runs[n-1][1] == i {
			runs[n-1][1]++
		} else {
			runs = append(runs, [2]int{i, i + 1})
		}
	}
	return runs
}
