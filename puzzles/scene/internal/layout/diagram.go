package layout

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"puzzlelab/puzzles/scene"
	"puzzlelab/puzzles/scene/internal/canvas"
	"puzzlelab/puzzles/scene/internal/fit"
)

// The room for a character of a diagram.
const charWidth, charHeight = 9.6, 21.0

// middle returns the middle of a character of a diagram.
func middle(p scene.Point) canvas.Point {
	return canvas.Point{X: (float64(p.Col) - 0.5) * charWidth, Y: (float64(p.Row) - 0.5) * charHeight}
}

func diagram(d *scene.Diagram) *canvas.Canvas {
	rows, cols := d.Size()
	c := &canvas.Canvas{Width: float64(cols) * charWidth, Height: float64(rows) * charHeight}
	for _, b := range d.Boxes {
		const border = 1.4
		from, to := middle(b.From), middle(b.To)
		width, height := to.X-from.X, to.Y-from.Y
		c.Box(from.X-border/2, from.Y-border/2, width+border, height+border, 4, muted())
		c.Box(from.X+border/2, from.Y+border/2, width-border, height-border, 3, cmp.Or(b.Fill, scene.White))
	}
	for _, b := range d.Bars {
		at := middle(b.At)
		end := at.X + float64(b.Solid)*charWidth
		if b.Solid > 0 {
			c.Box(at.X, at.Y-4, end-at.X, 8, 2, b.Color)
		}
		if b.Dotted > 0 {
			c.Dots(4, charWidth, b.Color, canvas.Point{X: end + charWidth/2, Y: at.Y}, canvas.Point{X: end + (float64(b.Dotted)-0.5)*charWidth, Y: at.Y})
		}
	}
	titled := map[scene.Point]bool{}
	for _, l := range d.Labels {
		onBorder := slices.ContainsFunc(d.Boxes, func(b scene.Box) bool {
			return l.At.Row == b.From.Row && b.From.Col <= l.At.Col && l.At.Col <= b.To.Col
		})
		label(c, l, onBorder)
		for i := 0; onBorder && i < utf8.RuneCountInString(l.Text); i++ {
			titled[scene.Point{Row: l.At.Row, Col: l.At.Col + i}] = true
		}
	}
	for _, w := range d.Wires {
		wire(c, w, titled[w.Path[len(w.Path)-1]])
	}
	return c
}

func label(c *canvas.Canvas, l scene.Label, onBorder bool) {
	style := canvas.Style{Size: 16, Font: canvas.Mono, Color: scene.Black}
	at, width := middle(l.At), style.Width(l.Text)
	left := at.X - charWidth/2
	switch {
	case l.Fill != 0:
		c.Box(left, at.Y-charHeight/2, width, charHeight, 4, l.Fill)
		style.Color = fit.Ink(l.Fill)
	case l.Faint:
		style.Color = muted()
	}
	c.Width = max(c.Width, left+width)
	if onBorder {
		style.Size, style.Align = 13, canvas.Center
		text := strings.TrimSpace(l.Text)
		gap := style.Width(text) + 6
		c.Box(left+(width-gap)/2, at.Y-7, gap, 14, 4, scene.White)
		c.Text(left+width/2, at.Y, text, style)
		return
	}
	c.Text(left, at.Y, strings.TrimRight(l.Text, " "), style)
}

// wire draws an arrow, which stops short if it ends on text.
func wire(c *canvas.Canvas, w scene.Wire, endsOnText bool) {
	const head = 9.0
	var path []canvas.Point
	for _, p := range w.Path {
		path = append(path, middle(p))
	}
	if w.Straight {
		path = []canvas.Point{path[0], path[len(path)-1]}
	}
	tip, before := path[len(path)-1], path[len(path)-2]
	if endsOnText && before.Y < tip.Y {
		tip.Y -= 7
	}
	back := math.Atan2(before.Y-tip.Y, before.X-tip.X)
	path[len(path)-1] = toward(tip, back, head*0.8)
	c.Line(1.8, w.Color, roundCorners(path)...)
	c.Circle(path[0], 3.6, w.Color)
	c.Polygon(w.Color, tip, toward(tip, back+0.45, head), toward(tip, back-0.45, head))
}

// roundCorners cuts the corners of a path, which tells a turn from a crossing.
func roundCorners(path []canvas.Point) []canvas.Point {
	const radius = 4.5
	out := []canvas.Point{path[0]}
	for i := 1; i < len(path)-1; i++ {
		corner := path[i]
		along := func(to canvas.Point) canvas.Point {
			return toward(corner, math.Atan2(to.Y-corner.Y, to.X-corner.X), radius)
		}
		a, b := along(path[i-1]), along(path[i+1])
		out = append(out, a, canvas.Point{X: (a.X + b.X + 3*corner.X) / 5, Y: (a.Y + b.Y + 3*corner.Y) / 5}, b)
	}
	return append(out, path[len(path)-1])
}
