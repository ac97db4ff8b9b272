// Package render turns the pictures and traces of package scene into text,
// SVG, PNG, GIF and HTML. It holds the fonts and encoders, which is why the
// puzzle packages do not import it.
//
// In every format, what is too large is cut down and a note says so, no file
// is larger than MaxBytes, and text is only ever text.
package render

import (
	"bytes"
	"cmp"
	"html"
	"image"
	"image/png"
	"math"
	"strings"

	"puzzlelab/puzzles/scene"
	"puzzlelab/puzzles/scene/internal/ansi"
	"puzzlelab/puzzles/scene/internal/canvas"
	"puzzlelab/puzzles/scene/internal/fit"
	"puzzlelab/puzzles/scene/internal/layout"
)

// MaxBytes is the size that an animation is thinned to stay under.
const MaxBytes = 8 << 20

// A Screen describes a terminal. The zero Screen is plain ASCII text.
type Screen struct {
	Width  int  // in columns; 0 means 120
	Height int  // in lines; 0 means that the output may scroll
	Color  bool // use ANSI colours and Unicode shapes
}

// Text returns a picture as lines of text, with no final newline.
func Text(p scene.Picture, s Screen) string {
	return ansi.Screen{Width: cmp.Or(s.Width, 120), Height: s.Height, Color: s.Color}.Draw(p)
}

// Inert returns s with every character that could steer a terminal written as
// a Go escape, such as \x1b. Newlines and tabs stay.
func Inert(s string) string { return fit.Inert(s) }

// Describe returns a line about a picture for those who cannot see it. The
// line is inert, but not escaped for any format.
func Describe(p scene.Picture) string {
	words := strings.Trim(p.Title+". "+p.Caption, ". ")
	return cmp.Or(fit.Line(words, 300), "Picture")
}

func lay(p scene.Picture) *canvas.Canvas {
	page := layout.New(p)
	return page.Canvas(page.Width())
}

// SVG returns a picture as an SVG file.
func SVG(p scene.Picture) []byte {
	c := lay(p)
	return []byte(c.OpenSVG() + "\n<title>" + html.EscapeString(Describe(p)) + "</title>\n" + strings.Join(c.Elements(), "\n") + "\n</svg>\n")
}

// PNG returns a picture as a PNG file with zoom pixels to each unit of its SVG.
// A zoom of 2 is sharp on a slide. A huge picture gets less than it asks for.
func PNG(p scene.Picture, zoom float64) []byte {
	c := lay(p)
	for zoom = zoomWithin(c, max(zoom, 0.1), 8e6); ; zoom /= 2 {
		var file bytes.Buffer
		_ = png.Encode(&file, c.Paint(zoom)) // the image is not empty, and a buffer takes every write
		if file.Len() <= MaxBytes {
			return file.Bytes()
		}
	}
}

// zoomWithin lowers a zoom until the canvas has at most so many pixels.
func zoomWithin(c *canvas.Canvas, zoom, pixels float64) float64 {
	return min(zoom, math.Sqrt(pixels/(c.Width*c.Height)))
}

// Image returns an image as a PNG file, shrunk if it is larger than a screen.
func Image(img image.Image) []byte {
	var file bytes.Buffer
	w, h := fit.Within(img.Bounds(), 1600, 1200)
	_ = png.Encode(&file, fit.Resize(img, w, h)) // as in PNG
	return file.Bytes()
}
