// Package canvas is a list of flat shapes and lines of text that can be
// written as SVG or painted as pixels, with the same result.
package canvas

import (
	"image"
	"slices"

	"golang.org/x/text/unicode/norm"

	"puzzlelab/puzzles/scene"
)

// A Point is a place in CSS pixels, with y growing downwards.
type Point struct{ X, Y float64 }

// A Canvas holds shapes in the order in which they are painted, on white.
type Canvas struct {
	Width, Height float64
	items         []item
}

type kind int

const (
	box kind = iota
	circle
	polygon
	stroke
	dots
	text
	bitmap
)

// An item is one shape. Its points are relative to at, so moving it is cheap.
type item struct {
	kind   kind
	color  scene.Color
	at     Point
	size   Point   // of a box or bitmap
	radius float64 // of a circle, a box's corners or a stroke's pen
	pitch  float64 // of dots
	points []Point
	text   string
	style  Style
	image  *image.RGBA
}

// A Style is a way to write a line of text.
type Style struct {
	Size  float64
	Font  Font
	Color scene.Color
	Align Align
}

// Align says which part of a line of text is at its x.
type Align int

// The alignments.
const (
	Left Align = iota
	Center
	Right
)

// Box adds a rectangle with rounded corners.
func (c *Canvas) Box(x, y, width, height, radius float64, color scene.Color) {
	radius = min(radius, width/2, height/2)
	c.items = append(c.items, item{kind: box, color: color, at: Point{x, y}, size: Point{width, height}, radius: radius})
}

// Circle adds a filled circle.
func (c *Canvas) Circle(centre Point, radius float64, color scene.Color) {
	c.items = append(c.items, item{kind: circle, color: color, at: centre, radius: radius})
}

// Polygon adds a filled polygon.
func (c *Canvas) Polygon(color scene.Color, corners ...Point) {
	c.items = append(c.items, item{kind: polygon, color: color, points: corners})
}

// Line adds a line through the points, drawn with a round pen.
func (c *Canvas) Line(width float64, color scene.Color, points ...Point) {
	if len(points) > 1 {
		c.items = append(c.items, item{kind: stroke, color: color, radius: width / 2, points: points})
	}
}

// Dots adds dots of a width, a pitch apart, along a line through the points.
func (c *Canvas) Dots(width, pitch float64, color scene.Color, points ...Point) {
	c.items = append(c.items, item{kind: dots, color: color, radius: width / 2, pitch: pitch, points: points})
}

// Text adds a line of text whose digits are centred on y.
func (c *Canvas) Text(x, y float64, s string, style Style) {
	if s != "" {
		s = norm.NFC.String(s) // the fonts have letters with accents, but no accents to add
		c.items = append(c.items, item{kind: text, color: style.Color, at: Point{x, y + 0.36*style.Size}, text: s, style: style})
	}
}

// Image adds an image stretched over a rectangle.
func (c *Canvas) Image(x, y, width, height float64, img *image.RGBA) {
	c.items = append(c.items, item{kind: bitmap, at: Point{x, y}, size: Point{width, height}, image: img})
}

// Place adds all that is on another canvas, with its top left corner at x, y.
func (c *Canvas) Place(x, y float64, other *Canvas) {
	c.items = slices.Grow(c.items, len(other.items))
	for _, it := range other.items {
		it.at = Point{it.at.X + x, it.at.Y + y}
		c.items = append(c.items, it)
	}
}

// Len measures how much is on the canvas, roughly in simple shapes.
func (c *Canvas) Len() int {
	n := len(c.items)
	for _, it := range c.items {
		n += len(it.points)/4 + len(it.text)/16
		if it.image != nil {
			n += len(it.image.Pix) / 128
		}
	}
	return n
}

// Scaled returns a copy of the canvas, larger by a factor.
func (c *Canvas) Scaled(k float64) *Canvas {
	scale := func(p Point) Point { return Point{p.X * k, p.Y * k} }
	out := &Canvas{Width: c.Width * k, Height: c.Height * k}
	for _, it := range c.items {
		it.at, it.size, it.radius, it.pitch = scale(it.at), scale(it.size), it.radius*k, it.pitch*k
		it.style.Size *= k
		it.points = slices.Clone(it.points)
		for i, p := range it.points {
			it.points[i] = scale(p)
		}
		out.items = append(out.items, it)
	}
	return out
}
