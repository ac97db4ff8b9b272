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

// wall returns what to write before a cell's token. In plain text, brackets
// leave no room for it.
func (s Screen) wall(c scene.Cell) string {
	if !c.OnWall || c.Marked && !s.Color {
		return ""
	}
	return s.glyph(scene.Square)
}

// token returns what to write for a cell when there is room.
func (s Screen) token(c scene.Cell) (string, pen) {
	if c.OnWall && !s.Color && s.wall(c) != "" { // the wall takes the place of the character for the shape
		c.Text = cmp.Or(c.Label, c.Text)
	}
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

// A cellWidth is how wide the cells of a grid are written.
type cellWidth struct {
	text  int // columns for the token
	pitch int // columns in all; two spare ones can hold brackets
	need  int // columns for the longest token
}

// chooseWidth gives the cells as much room as the screen allows.
func (s Screen) chooseWidth(g *scene.Grid, room int) cellWidth {
	_, cols := g.Size()
	need := 1
	if g.Rack != 0 && !s.Color {
		need = 2 // as for numbered discs, so that a board keeps its shape in play
	}
	for _, row := range g.Cells {
		for _, c := range row {
			text, _ := s.token(c)
			need = max(need, width(s.wall(c)+text))
		}
	}
	named := max(need, widest(g.ColLabels)-1)
	for _, try := range []cellWidth{{named, named + 2, need}, {need, need + 2, need}, {need, need + 1, need}} {
		// A wide board is easier to take in when it is packed.
		if try.pitch*cols <= room && (cols <= 20 || try.pitch == need+1) {
			return try
		}
	}
	pitch := max(room/cols, 1)
	return cellWidth{max(pitch-1, 1), pitch, need}
}

func (s Screen) grid(g *scene.Grid) []string {
	rows, cols := g.Size()
	if rows == 0 || cols == 0 {
		return nil
	}
	markLinks(g)
	side := min(widest(g.RowLabels), max(s.Width-cols-1, 0))
	size := s.chooseWidth(g, s.Width-side-min(side, 1))

	// A table of labels that is too wide is written in parts, one under another.
	// A board is not, since its shape is what matters.
	const mostParts, mostLines = 12, 500
	fullSide := widest(g.RowLabels)
	perPart := max((s.Width-fullSide-1)/(size.need+2), 1)
	parts := (cols + perPart - 1) / perPart
	isTable := g.Focus == (scene.Point{}) && g.Rack == 0
	if size.need <= size.text || !isTable || s.mostRows > 0 || parts > mostParts || parts*rows > mostLines {
		return s.columns(g, 0, cols, side, size)
	}
	var lines []string
	for from := 0; from < cols; from += perPart {
		if from > 0 {
			lines = append(lines, "")
		}
		lines = append(lines, s.columns(g, from, min(from+perPart, cols), fullSide, cellWidth{size.need, size.need + 2, size.need})...)
	}
	return lines
}

// columns writes a range of a grid's columns, counted from 0, with row labels that are side wide.
func (s Screen) columns(g *scene.Grid, from, to, side int, size cellWidth) []string {
	var lines []string
	if g.ColLabels != nil {
		var names ruler
		labels := g.ColLabels[from:to]
		for i := range fit.Spaced(labels, float64(widest(labels)+1), float64(size.pitch)) {
			end := side + min(side, 1) + i*size.pitch + (size.pitch-size.text+1)/2 + size.text
			if g.Rack != 0 {
				end -= size.text / 2
			}
			names.put(end-width(labels[i]), labels[i])
		}
		lines = append(lines, s.write(faint(), names.text))
	}
	for r, row := range g.Cells {
		var line []piece
		if side > 0 {
			line = []piece{{padLeft(shorten(g.RowLabels[r], side), side), faint()}, {text: " "}}
		}
		for _, c := range row[from:to] {
			line = append(line, s.cell(c, size, g.Rack)...)
		}
		lines = append(lines, s.join(line))
	}
	return lines
}

// A piece is some text with the pen that writes it.
type piece struct {
	text string
	pen  pen
}

// join writes pieces. Neighbours that share a pen share one escape sequence.
func (s Screen) join(pieces []piece) string {
	var line, run strings.Builder
	for i, p := range pieces {
		run.WriteString(p.text)
		if i+1 == len(pieces) || pieces[i+1].pen != p.pen {
			line.WriteString(s.write(p.pen, run.String()))
			run.Reset()
		}
	}
	return line.String()
}

// cell returns exactly size.pitch columns.
func (s Screen) cell(c scene.Cell, size cellWidth, rack scene.Color) []piece {
	ground := c.Fill
	switch {
	case !s.Color:
	case c.Marked && c.Shape != scene.NoShape:
		c.Fill = c.Color
	case c.Fill == 0 && rack != 0:
		c.Fill = rack.Mix(scene.RGB(0, 0, 0), 0.45) // small characters need more contrast than discs
	}
	wall, text, p := s.fitted(c, size.text)
	if rack != 0 && text == " " {
		text = s.glyph(scene.NoShape)
	}
	spare := size.pitch - size.text
	p.bold, p.faint = c.Marked, p.faint && !c.Marked
	before, after := "", ""
	switch {
	case c.Marked && spare >= 2:
		before, after = "[", "]"
	case spare >= 2:
		before, after = " ", " "
	case c.Marked && spare == 1 && !s.Color:
		before = "!"
	default:
		p.reverse = c.Marked
	}
	gap := size.pitch - width(before+wall+text+after)
	if rack != 0 && spare >= 2 {
		before, after = spaces(gap/2)+before, after+spaces(gap-gap/2)
	} else {
		before = spaces(gap) + before
	}
	// A label takes its shape's colour as its ground, so the square shows round it.
	around := p
	if ground != 0 && ground != p.ground && rack == 0 {
		around = on(ground)
		around.bold = p.bold
	}
	return []piece{{before + wall, around}, {text, p}, {after, around}}
}

// fitted returns a cell's wall and token in at most room columns.
func (s Screen) fitted(c scene.Cell, room int) (wall, text string, p pen) {
	text, p = s.token(c)
	if width(s.wall(c)+text) <= room {
		return s.wall(c), text, p
	}
	if c.Label != "" {
		s.notes.Add("Not every label has room.")
	}
	switch {
	case s.wall(c) != "" && c.Label != "":
		c.Label = ""
		_, p = s.token(c)
		text = s.wall(c)
	case c.Text != "" && (!s.Color || c.Shape == scene.NoShape || c.Color == scene.White):
		text = runewidth.Truncate(c.Text, 1, "")
	case c.Shape != scene.NoShape:
		c.Label, c.Text = "", ""
		text, p = s.token(c)
	case room > 4 && !fit.IsNumber(text):
		text = shorten(text, room)
	default:
		text = "~" // half a number would be a wrong number
	}
	return "", text, p
}

// markLinks puts the lines of a fitted grid into the cells that they pass, since
// characters cannot be drawn over one another.
func markLinks(g *scene.Grid) {
	for _, style := range []scene.LinkStyle{scene.Band, scene.Line, scene.Dotted} {
		for _, link := range g.Links {
			for i := 1; i < len(link.Path) && link.Style == style; i++ {
				from, to := link.Path[i-1], link.Path[i]
				dr, dc := to.Row-from.Row, to.Col-from.Col
				steps := max(dr, -dr, dc, -dc, 1)
				for k := range steps + 1 {
					markPassed(&g.Cells[from.Row-1+dr*k/steps][from.Col-1+dc*k/steps], link)
				}
			}
		}
	}
}

func markPassed(c *scene.Cell, link scene.Link) {
	shape := scene.Dot
	if link.Style == scene.Band {
		shape = scene.Disc
		if !c.OnWall {
			c.Fill = link.Color
		}
	}
	if c.Shape == scene.NoShape && c.Label == "" && c.Text == "" {
		c.Shape, c.Color = shape, link.Color
	}
}
