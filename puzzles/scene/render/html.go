package render

import (
	"context"
	_ "embed"
	"encoding/json"
	"html"
	"strconv"
	"strings"

	"puzzlelab/puzzles/scene"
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
	return f.affordable(MaxFrames).within(MaxBytes, func(f Film) ([]byte, error) {
		r := &pageData{Frames: make([]pageFrame, f.Len()), index: make(map[string]int)}
		picture := func(i int) scene.Picture {
			p := f.picture(i)
			r.Frames[i] = pageFrame{Caption: fit.Line(p.Caption, maxCaption), Counter: f.counter(i)}
			p.Caption = ""
			return p
		}
		err := r.lay(ctx, &r.Wide, func(i int) *layout.Page {
			wide := layout.New(picture(i))
			wide.Widen()
			return wide
		})
		if err != nil {
			return nil, err
		}
		if f.Len() <= 2 && r.size() > MaxBytes/3 {
			// No step can be dropped to make room, so there is none for a second
			// layout, or for a copy of the first frame.
			r.Narrow, r.Wide.first = r.Wide, (&canvas.Canvas{Width: r.Wide.Width, Height: r.Wide.Height}).OpenSVG()+"</svg>"
		} else {
			err = r.lay(ctx, &r.Narrow, func(i int) *layout.Page { return layout.NewNarrow(picture(i)) })
		}
		if err != nil {
			return nil, err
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

// lay fills a layout with a page for each frame.
func (r *pageData) lay(ctx context.Context, l *pageLayout, page func(int) *layout.Page) error {
	return eachCanvas(ctx, len(r.Frames), page, func(i int, c *canvas.Canvas) error {
		shapes := c.Elements()
		l.Runs = append(l.Runs, r.add(shapes))
		if i == 0 {
			l.Width, l.Height, l.first = c.Width, c.Height, c.OpenSVG()+strings.Join(shapes, "")+"</svg>"
		}
		return nil
	})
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
