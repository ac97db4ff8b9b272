package canvas

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"html"
	"image/png"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"puzzlelab/puzzles/scene"
)

// OpenSVG returns the start tag of the canvas as an SVG image.
func (c *Canvas) OpenSVG() string {
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%s" height="%s" viewBox="0 0 %[1]s %[2]s" role="img" `+
		`font-family="Go,Helvetica,Arial,sans-serif" stroke-linecap="round" stroke-linejoin="round">`, num(c.Width), num(c.Height))
}

// Elements returns an SVG element for the background and one for each shape.
func (c *Canvas) Elements() []string {
	elements := append(make([]string, 0, 1+len(c.items)), `<rect width="100%" height="100%" fill="#fff"/>`)
	for _, it := range c.items {
		elements = append(elements, it.element())
	}
	return elements
}

func (it item) element() string {
	x, y, color := num(it.at.X), num(it.at.Y), hexColor(it.color)
	switch it.kind {
	case box:
		corner := ""
		if it.radius > 0 {
			corner = ` rx="` + num(it.radius) + `"`
		}
		return `<rect x="` + x + `" y="` + y + `" width="` + num(it.size.X) + `" height="` + num(it.size.Y) + `"` + corner + ` fill="` + color + `"/>`
	case circle:
		return `<circle cx="` + x + `" cy="` + y + `" r="` + num(it.radius) + `" fill="` + color + `"/>`
	case polygon:
		return `<polygon points="` + it.pointList() + `" fill="` + color + `"/>`
	case stroke, dots:
		dashes := ""
		if it.kind == dots {
			dashes = fmt.Sprintf(` stroke-dasharray="0 %.3f"`, it.pitch)
		}
		return `<polyline points="` + it.pointList() + `" fill="none" stroke="` + color + `" stroke-width="` + num(2*it.radius) + `"` + dashes + `/>`
	case text:
		font := [...]string{Bold: ` font-weight="bold"`, Mono: ` font-family="Go Mono,Menlo,Consolas,monospace" xml:space="preserve"`}[it.style.Font]
		anchor := [...]string{Center: ` text-anchor="middle"`, Right: ` text-anchor="end"`}[it.style.Align]
		return `<text x="` + x + `" y="` + y + `" font-size="` + num(it.style.Size) + `" fill="` + color + `"` + font + anchor + it.fixedWidth() + `>` + html.EscapeString(it.text) + `</text>`
	}
	var data bytes.Buffer
	_ = png.Encode(&data, it.image) // the image is not empty, and a buffer takes every write
	return `<image x="` + x + `" y="` + y + `" width="` + num(it.size.X) + `" height="` + num(it.size.Y) +
		`" style="image-rendering:pixelated" href="data:image/png;base64,` + base64.StdEncoding.EncodeToString(data.Bytes()) + `"/>`
}

// fixedWidth holds a phrase to the room that it was given, whichever font the
// viewer has. That would distort a short label, or one whose width is a guess.
func (it item) fixedWidth() string {
	const shortest = 8
	guessed := strings.ContainsFunc(it.text, func(r rune) bool { return it.style.Font.glyph(r).missing })
	if guessed || utf8.RuneCountInString(it.text) < shortest {
		return ""
	}
	return ` textLength="` + num(it.style.Width(it.text)) + `" lengthAdjust="spacingAndGlyphs"`
}

func (it item) pointList() string {
	list := make([]byte, 0, len(it.points)*len("123.4,123.4 "))
	for i, p := range it.points {
		if i > 0 {
			list = append(list, ' ')
		}
		list = appendNum(append(appendNum(list, it.at.X+p.X), ','), it.at.Y+p.Y)
	}
	return string(list)
}

func num(v float64) string { return string(appendNum(make([]byte, 0, 24), v)) }

// appendNum rounds to a tenth. The nudge keeps halves from falling either way with
// the last bit, which differs between processors. A page has millions of numbers,
// and integers are far quicker to write than floats.
func appendNum(b []byte, v float64) []byte {
	tenths := int64(math.Floor(v*10 + 0.5001))
	if tenths < 0 {
		b, tenths = append(b, '-'), -tenths
	}
	b = strconv.AppendInt(b, tenths/10, 10)
	if tenths%10 != 0 {
		b = strconv.AppendInt(append(b, '.'), tenths%10, 10)
	}
	return b
}

func hexColor(c scene.Color) string {
	r, g, b := c.RGB()
	return "#" + hex.EncodeToString([]byte{r, g, b})
}
