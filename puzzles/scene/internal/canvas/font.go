package canvas

import (
	"sync"

	"github.com/mattn/go-runewidth"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// A Font is one of the Go fonts. Their widths are close to those of Arial and
// Helvetica, which a viewer of an SVG will use instead.
type Font int

// The fonts.
const (
	Regular Font = iota
	Bold
	Mono
)

// em is the size at which outlines are loaded, in their own 26.6 units.
const em = fixed.Int26_6(1024 << 6)

type glyph struct {
	advance float64 // in ems
	outline sfnt.Segments
	missing bool // from the font
}

// A face caches a font, parsed on first use, and the glyphs seen so far.
type face struct {
	mu     sync.Mutex
	font   *sfnt.Font
	glyphs map[rune]glyph
}

var faces [Mono + 1]face

func (f Font) glyph(r rune) glyph {
	face := &faces[f]
	face.mu.Lock()
	defer face.mu.Unlock()
	g, ok := face.glyphs[r]
	if ok {
		return g
	}
	if face.font == nil {
		face.font = must(sfnt.Parse([][]byte{goregular.TTF, gobold.TTF, gomono.TTF}[f]))
		face.glyphs = make(map[rune]glyph)
	}
	index := must(face.font.GlyphIndex(nil, r))
	g.outline = must(face.font.LoadGlyph(nil, index, em, nil))
	g.advance = float64(must(face.font.GlyphAdvance(nil, index, em, font.HintingNone))) / float64(em)
	if index == 0 {
		// Pixels get the font's empty box. A browser has the character, so leave room for it.
		switch runewidth.RuneWidth(r) {
		case 0:
			g = glyph{}
		case 2:
			g.advance = 1.2
		}
		g.missing = true
	}
	face.glyphs[r] = g
	return g
}

// must is for reading the compiled-in fonts, which cannot fail.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// Width returns how wide a line of text is in this style.
func (s Style) Width(text string) float64 {
	width := 0.0
	for _, r := range text {
		width += s.Font.glyph(r).advance
	}
	return width * s.Size
}
