package ansi

import (
	"cmp"
	"strings"

	"github.com/mattn/go-runewidth"

	"puzzlelab/puzzles/scene"
	"puzzlelab/puzzles/scene/internal/fit"
)

// glyph returns the one character that stands for a shape.
func (s Screen) glyph(shape scene.Shape) string {
	return string([]rune(s.pick("·●◉■◆★✕•▲▼◀▶", ".oO#*$x+^v<>"))[shape])
}

// token returns what to write for a cell when there is room.
func (s Screen) token(c scene.Cell) (string, pen) {
	p := pen{color: c.Color}
	if c.Fill != 0 {
		p = pen{color: cmp.Or(c.Color, fit.Ink(c.Fill)), ground: c.Fill}
		if contrast := fit.Brightness(p.color) - fit.Brightness(c.Fill); max(contrast, -contrast) < 70 {
			p = on(c.Fill)
		}
	}
	switch {
	case c.Text != "" && !s.Color:
		return c.Text, p
	case c.Label != "" && c.Color == scene.White: // as quiet as it is on a white page
		return c.Label, pen{faint: true, ground: c.Fill}
	case c.Label != "" && c.Shape != scene.NoShape:
		return c.Label, on(c.Color)
	case c.Label != "":
		return c.Label, p
	case c.Shape != scene.NoShape:
		return s.glyph(c.Shape), p
	case c.Text != "":
		return c.Text, p
	case c.Fill != 0 && fit.Brightness(c.Fill) < 200:
		return s.pick(" ", "#"), p
	case c.Fill != 0:
		return s.pick(" ", ":"), p
	case c.Absent:
		return " ", p
	}
	return s.glyph(scene.NoShape), faint()
}

// A gauge is how wide the cells of a grid are written.
type gauge struct {
	text  int // columns for the token
	pitch int // columns in all; two spare ones can hold brackets
}

// gauge gives the cells as much room as the screen allows.
func (s Screen) gauge(g *scene.Grid, room int) gauge {
	_, cols := g.Size()
	need := 1
	if g.Rack != 0 && !s.Color {
		need = 2 // as for numbered discs, so that a board keeps its shape in play
	}
	for _, row := range g.Cells {
		for _, c := range row {
			text, _ := s.token(c)
			need = max(need, width(text))
		}
	}
	named := max(need, widest(g.ColLabels)-1)
	for _, try := range []gauge{{named, named + 2}, {need, need + 2}, {need, need + 1}} {
		// A wide board is easier to take in when it is packed.
		if try.pitch*cols <= room && (cols <= 20 || try.pitch == need+1) {
			return try
		}
	}
	pitch := max(room/cols, 1)
	return gauge{max(pitch-1, 1), pitch}
}

func (s Screen) grid(g *scene.Grid) []string {
	rows, cols := g.Size()
	if rows == 0 || cols == 0 {
		return nil
	}
	trace(g)
	side := min(widest(g.RowLabels), max(s.Width-cols-1, 0))
	indent := side + min(side, 1)
	size := s.gauge(g, s.Width-indent)
	var lines []string
	if g.ColLabels != nil {
		var names ruler
		for i := range fit.Spaced(g.ColLabels, float64(widest(g.ColLabels)+1), float64(size.pitch)) {
			end := indent + i*size.pitch + (size.pitch-size.text+1)/2 + size.text
			if g.Rack != 0 {
				end -= size.text / 2
			}
			names.put(end-width(g.ColLabels[i]), g.ColLabels[i])
		}
		lines = append(lines, s.write(faint(), names.text))
	}
	for r, row := range g.Cells {
		var line strings.Builder
		if side > 0 {
			line.WriteString(s.write(faint(), padLeft(shorten(g.RowLabels[r], side), side)) + " ")
		}
		// Neighbours that share a pen share one escape sequence.
		run, last := "", pen{}
		for _, c := range row {
			text, p := s.cell(c, size, g.Rack)
			if p != last {
				line.WriteString(s.write(last, run))
				run, last = "", p
			}
			run += text
		}
		lines = append(lines, line.String()+s.write(last, run))
	}
	return lines
}

// cell returns exactly size.pitch columns.
func (s Screen) cell(c scene.Cell, size gauge, rack scene.Color) (string, pen) {
	switch {
	case !s.Color:
	case c.Marked && c.Shape != scene.NoShape:
		c.Fill = c.Color
	case c.Fill == 0 && rack != 0:
		c.Fill = rack.Mix(scene.RGB(0, 0, 0), 0.45) // small characters need more contrast than discs
	}
	text, p := s.token(c)
	if rack != 0 && text == " " {
		text = s.glyph(scene.NoShape)
	}
	switch {
	case width(text) <= size.text:
	case c.Text != "" && (!s.Color || c.Shape == scene.NoShape || c.Color == scene.White):
		text = runewidth.Truncate(c.Text, 1, "")
	case c.Shape != scene.NoShape:
		c.Label, c.Text = "", ""
		text, p = s.token(c)
	case size.text > 4:
		text = shorten(text, size.text)
	default:
		text = "~" // half a number would be a wrong number
	}
	spare := size.pitch - size.text
	p.bold, p.faint = c.Marked, p.faint && !c.Marked
	switch {
	case c.Marked && spare >= 2:
		text = "[" + text + "]"
	case spare >= 2:
		text = " " + text + " "
	case c.Marked && spare == 1 && !s.Color:
		text = "!" + text
	default:
		p.reverse = c.Marked
	}
	if rack != 0 && spare >= 2 {
		return padRight(spaces((size.pitch-width(text))/2)+text, size.pitch), p
	}
	return padLeft(text, size.pitch), p
}

// trace puts the lines of a fitted grid into the cells that they pass, since
// characters cannot be drawn over one another.
func trace(g *scene.Grid) {
	for _, style := range []scene.LinkStyle{scene.Band, scene.Line, scene.Dotted} {
		for _, link := range g.Links {
			for i := 1; i < len(link.Path) && link.Style == style; i++ {
				from, to := link.Path[i-1], link.Path[i]
				dr, dc := to.Row-from.Row, to.Col-from.Col
				steps := max(dr, -dr, dc, -dc, 1)
				for k := range steps + 1 {
					pass(&g.Cells[from.Row-1+dr*k/steps][from.Col-1+dc*k/steps], link)
				}
			}
		}
	}
}

func pass(c *scene.Cell, link scene.Link) {
	shape := scene.Dot
	if link.Style == scene.Band {
		shape, c.Fill = scene.Disc, link.Color
	}
	if c.Shape == scene.NoShape && c.Label == "" && c.Text == "" {
		c.Shape, c.Color = shape, link.Color
	}
}
