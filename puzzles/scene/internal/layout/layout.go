// Package layout decides where everything in a picture goes, and how it looks.
package layout

import (
	"math"
	"slices"

	"puzzlelab/puzzles/scene"
	"puzzlelab/puzzles/scene/internal/canvas"
	"puzzlelab/puzzles/scene/internal/fit"
)

const (
	phone    = 360.0 // the room for the panels of a narrow page
	gap      = 16.0  // between the parts of a picture
	minProse = 460.0 // a title or caption may be this wide however narrow the panels
)

// The greys, from text to background.
func muted() scene.Color { return scene.RGB(0x5B, 0x66, 0x76) }
func rule() scene.Color  { return scene.RGB(0xD9, 0xDE, 0xE6) }
func tile() scene.Color  { return scene.RGB(0xEE, 0xF1, 0xF5) }

func small(align canvas.Align) canvas.Style {
	return canvas.Style{Size: 13, Color: muted(), Align: align}
}

func body(align canvas.Align) canvas.Style {
	return canvas.Style{Size: 15, Color: scene.Black, Align: align}
}

// A Page is a picture whose panels are laid out, but not yet its words.
type Page struct {
	picture scene.Picture
	panels  []*canvas.Canvas
	narrow  bool      // it is for a phone
	notes   fit.Notes // on what the panels had no room for
}

// maxShapes keeps one picture to a few megabytes in any format.
const maxShapes = 22_000

// New lays out the panels of a picture, in less detail if they are too crowded.
func New(p scene.Picture) *Page { return finest(p, false) }

// NewNarrow is like New, but keeps to the width of a phone where it can do so
// with text that can still be read.
func NewNarrow(p scene.Picture) *Page { return finest(p, true) }

func finest(p scene.Picture, narrow bool) *Page {
	for coarse := 1; ; coarse *= 2 {
		page, shapes := newPage(p, coarse, narrow), 0
		for _, panel := range page.panels {
			shapes += panel.Len()
		}
		if shapes <= maxShapes || coarse == 16 {
			return page
		}
	}
}

func newPage(p scene.Picture, coarse int, narrow bool) *Page {
	limits := fit.Limits{Rows: 200 / coarse, Cols: 200 / coarse, Lines: 60 / coarse, Lanes: 40 / coarse, Points: 20_000 / coarse}
	if narrow {
		limits.Window, limits.DiagramCols = 15, 42
	}
	page := &Page{picture: fit.Picture(p, limits), narrow: narrow}
	for _, panel := range page.picture.Panels {
		var c *canvas.Canvas
		switch panel := panel.(type) {
		case *scene.Grid:
			c = headed(panel.Title, page.grid(panel))
		case *scene.Timeline:
			c = headed(panel.Title, page.timeline(panel))
		case *scene.Chart:
			c = page.chart(panel)
		case *scene.Table:
			c = table(panel)
		case *scene.Text:
			c = text(panel)
		case *scene.Diagram:
			c = diagram(panel)
		case *scene.Bitmap:
			c = page.bitmap(panel, 800/coarse)
		}
		page.panels = append(page.panels, c)
	}
	page.picture.Note = page.notes.After(page.picture.Note)
	return page
}

func (p *Page) margin() float64 {
	if p.narrow {
		return 8
	}
	return 24
}

// Widen rearranges the page for a projector's screen: two panels go side by
// side if they then fill it better, and a tall one gets its words beside it.
func (p *Page) Widen() {
	const aspect = 2.6 // of what a screen has left for the panels
	switch len(p.panels) {
	case 1:
		if panel := p.panels[0]; panel.Height > 700 && panel.Width < 1.5*panel.Height && p.hasWords() {
			const column = 260
			title, below := p.words(column)
			p.panels[0], p.picture = beside(panel, stack(gap, title, below).Scaled(panel.Height/500)), scene.Picture{}
		}
	case 2:
		a, b := p.panels[0], p.panels[1]
		if row := beside(a, b); max(row.Width, row.Height*aspect) < max(a.Width, b.Width, (a.Height+b.Height)*aspect) {
			// A low second panel grows into the width that the screen has to spare.
			zoom := min(1.4, a.Height/b.Height, ((a.Height+150)*aspect-a.Width)/b.Width)
			if zoom > 1 {
				row = beside(a, b.Scaled(zoom))
			}
			p.panels = []*canvas.Canvas{row}
		}
	}
}

// Outline returns a page of the same size whose panels are blank.
func (p *Page) Outline() *Page {
	outline := &Page{picture: p.picture, narrow: p.narrow}
	outline.picture.Panels = nil
	for _, panel := range p.panels {
		outline.panels = append(outline.panels, &canvas.Canvas{Width: panel.Width, Height: panel.Height})
	}
	return outline
}

func (p *Page) hasWords() bool {
	pic := p.picture
	return pic.Title != "" || pic.Caption != "" || pic.Note != "" || len(pic.Legend) > 0
}

// words lays out what goes above the panels and what goes below them.
func (p *Page) words(width float64) (above, below *canvas.Canvas) {
	pic := p.picture
	return prose(pic.Title, width, canvas.Style{Size: 22, Font: canvas.Bold, Color: scene.Black}),
		stack(gap, legend(pic.Legend, width), prose(pic.Caption, width, canvas.Style{Size: 17, Color: scene.Black}), prose(pic.Note, width, small(canvas.Center)))
}

// Width returns the width that the page would like to have.
func (p *Page) Width() float64 {
	width := 0.0
	if p.narrow {
		width = phone
	} else if p.hasWords() {
		width = minProse
	}
	for _, panel := range p.panels {
		width = max(width, panel.Width)
	}
	return math.Ceil(width) + 2*p.margin()
}

// Canvas returns the finished page at a width no less than its own.
func (p *Page) Canvas(width float64) *canvas.Canvas {
	margin := p.margin()
	if p.narrow {
		return p.narrowCanvas(width)
	}
	// A large picture is shrunk to fit a slide, so its words start out larger.
	inner := width - 2*margin
	zoom := min(max(math.Floor(inner/70)/10, 1), 1.5)
	above, below := p.words(inner / zoom)
	column := stack(gap, above.Scaled(zoom), stack(gap, p.panels...), below.Scaled(zoom))
	page := &canvas.Canvas{Width: width, Height: math.Ceil(column.Height) + 2*margin}
	page.Place(math.Round((width-column.Width)/2), margin, column)
	return page
}

// narrowCanvas keeps to the left what fits a phone, so that only a panel that
// is wider has to be scrolled to.
func (p *Page) narrowCanvas(width float64) *canvas.Canvas {
	above, below := p.words(phone)
	page := &canvas.Canvas{Width: width, Height: p.margin()}
	for _, part := range slices.Concat([]*canvas.Canvas{above}, p.panels, []*canvas.Canvas{below}) {
		if part.Height > 0 {
			page.Place(p.margin()+math.Floor(max(phone-part.Width, 0)/2), page.Height, part)
			page.Height += math.Ceil(part.Height) + p.margin()
		}
	}
	return page
}

func beside(a, b *canvas.Canvas) *canvas.Canvas {
	row := &canvas.Canvas{Width: math.Ceil(a.Width) + gap + b.Width, Height: max(a.Height, b.Height)}
	row.Place(0, math.Round((row.Height-a.Height)/2), a)
	row.Place(math.Ceil(a.Width)+gap, math.Round((row.Height-b.Height)/2), b)
	return row
}

// stack centres the parts one under another, on whole pixels to keep edges sharp.
func stack(gap float64, parts ...*canvas.Canvas) *canvas.Canvas {
	c := new(canvas.Canvas)
	for _, part := range parts {
		c.Width = max(c.Width, math.Ceil(part.Width))
	}
	for _, part := range parts {
		if part.Height == 0 {
			continue
		}
		if c.Height > 0 {
			c.Height += gap
		}
		c.Place(math.Floor((c.Width-part.Width)/2), c.Height, part)
		c.Height += math.Ceil(part.Height)
	}
	return c
}

func headed(title string, panel *canvas.Canvas) *canvas.Canvas {
	if title == "" {
		return panel
	}
	return stack(4, prose(title, max(panel.Width, 200), canvas.Style{Size: 14, Font: canvas.Bold, Color: muted()}), panel)
}

// prose wraps and centres text.
func prose(text string, width float64, style canvas.Style) *canvas.Canvas {
	c := &canvas.Canvas{Width: width}
	style.Align = canvas.Center
	leading := math.Round(style.Size * 1.35)
	for _, line := range fit.Wrap(text, width, style.Width) {
		c.Text(width/2, c.Height+leading/2, line, style)
		c.Height += leading
	}
	return c
}

// legend flows the keys into centred rows.
func legend(keys []scene.Key, width float64) *canvas.Canvas {
	const between = 16
	var rows []*canvas.Canvas
	for _, k := range keys {
		entry := key(k, width)
		if n := len(rows); n > 0 && rows[n-1].Width+between+entry.Width <= width {
			rows[n-1].Place(rows[n-1].Width+between, 0, entry)
			rows[n-1].Width += between + entry.Width
		} else {
			rows = append(rows, entry)
		}
	}
	return stack(4, rows...)
}

// key draws a mark and its meaning.
func key(k scene.Key, width float64) *canvas.Canvas {
	const size = 22.0
	c := &canvas.Canvas{Height: size}
	if k.Mark != (scene.Cell{}) {
		centre := canvas.Point{X: size / 2, Y: size / 2}
		if k.Mark.Fill != 0 || k.Mark.Marked {
			ground(c, k.Mark, centre, size, 0)
		}
		mark(c, k.Mark, centre, size, 0)
		c.Width = size + 5
	}
	style := canvas.Style{Size: 14, Color: muted()}
	meaning := fit.Shorten(k.Meaning, width-c.Width, style.Width)
	c.Text(c.Width, size/2, meaning, style)
	c.Width += math.Ceil(style.Width(meaning))
	return c
}

// widest returns the width of the widest of some lines.
func widest(lines []string, style canvas.Style) float64 {
	width := 0.0
	for _, line := range lines {
		width = max(width, style.Width(line))
	}
	return math.Ceil(width)
}
