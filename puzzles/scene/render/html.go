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

// A reel is the data of a page. Frames have most of their shapes in common,
// so each shape is stored once.
type reel struct {
	Shapes []string    `json:"shapes"`
	Frames []reelFrame `json:"frames"`
}

type reelFrame struct {
	Caption string   `json:"caption"`
	Counter string   `json:"counter"`
	Runs    [][2]int `json:"runs"` // ranges of Shapes, in painting order
}

// HTML returns the film as a web page that needs no other file and no network,
// with a slider, a play button, arrow keys and large captions.
func (f Film) HTML(ctx context.Context, title string) ([]byte, error) {
	return f.affordable(MaxFrames).within(MaxBytes, func(f Film) ([]byte, error) {
		r := reel{Frames: make([]reelFrame, f.Len())}
		seen, first := make(map[string]int), ""
		err := eachCanvas(ctx, f.Len(), func(i int) *layout.Page {
			p := f.picture(i)
			r.Frames[i].Caption, p.Caption = fit.Line(p.Caption, 1000), ""
			r.Frames[i].Counter = f.counter(i)
			wide := layout.New(p)
			wide.Widen()
			return wide
		}, func(i int, c *canvas.Canvas) error {
			shapes := c.Elements()
			if r.Frames[i].Runs = r.add(shapes, seen); i == 0 {
				first = c.OpenSVG() + strings.Join(shapes, "") + "</svg>"
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
		// Marshal escapes <, so nothing in the data can end its script element.
		data, err := json.Marshal(r)
		return []byte(strings.NewReplacer(
			"{{title}}", html.EscapeString(fit.Line(title, 300)),
			"{{picture}}", first,
			"{{caption}}", html.EscapeString(r.Frames[0].Caption),
			"{{note}}", html.EscapeString(f.Note()),
			"{{last}}", strconv.Itoa(f.Len()-1),
			"{{reel}}", string(data),
		).Replace(page)), err
	})
}

// add stores the shapes that are new and returns the ranges that hold them all.
func (r *reel) add(shapes []string, seen map[string]int) [][2]int {
	var runs [][2]int
	for _, shape := range shapes {
		i, ok := seen[shape]
		if !ok {
			i = len(r.Shapes)
			seen[shape], r.Shapes = i, append(r.Shapes, shape)
		}
		if n := len(runs); n > 0 && runs[n-1][1] == i {
			runs[n-1][1]++
		} else {
			runs = append(runs, [2]int{i, i + 1})
		}
	}
	return runs
}
