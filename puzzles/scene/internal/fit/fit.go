// Package fit makes any picture safe to draw. It makes the text inert, and
// cuts down whatever is too large, saying so in the picture's note. Every
// renderer starts here, so none of them has to distrust its input.
package fit

import (
	"slices"
	"strings"

	"puzzlelab/puzzles/scene"
)

// Limits say how much a format has room for.
type Limits struct {
	Rows, Cols  int  // of a grid
	Lines       int  // of a table or a text
	Points      int  // of all the links of a grid together
	Lanes       int  // of a timeline
	DiagramCols int  // past which a diagram's narrow form is drawn, if that fits; 0 means never
	Cramped     bool // a narrow form is drawn even if it does not fit, since nothing scrolls sideways
	Window      int  // rows and columns of a grid that has a focus; 0 means as many as of any grid
}

// Bounds on what no format could show legibly.
const (
	maxPanels  = 12
	maxKeys    = 24
	maxColumns = 30
	maxName    = 80   // characters in a label
	maxProse   = 2000 // characters in a caption
)

type fitter struct {
	Limits
	notes Notes
}

// Picture returns a copy of p that keeps within the limits.
func Picture(p scene.Picture, limits Limits) scene.Picture {
	f := &fitter{Limits: limits}
	out := scene.Picture{Title: paragraphs(p.Title, 300), Caption: paragraphs(p.Caption, maxProse)}
	for _, panel := range first(f, p.Panels, maxPanels, "panels") {
		if panel := f.panel(panel); panel != nil {
			out.Panels = append(out.Panels, panel)
		}
	}
	for _, key := range first(f, p.Legend, maxKeys, "entries of the legend") {
		// A grid that was cut down may have lost every cell that a key explains.
		if !hasMark(p, key.Mark) || hasMark(out, key.Mark) {
			out.Legend = append(out.Legend, cleanKey(key))
		}
	}
	out.Note = f.notes.After(Line(p.Note, maxProse))
	return out
}

// first returns at most n items, and notes it if there were more.
func first[T any](f *fitter, items []T, n int, what string) []T {
	if len(items) <= n {
		return items
	}
	f.notes.Add("Showing the first %d of %d %s.", n, len(items), what)
	return items[:n]
}

// panel returns the fitted panel, or nil if there is nothing to draw.
func (f *fitter) panel(p scene.Panel) scene.Panel {
	switch p := p.(type) {
	case *scene.Grid:
		if p != nil {
			return f.grid(p)
		}
	case *scene.Timeline:
		if p != nil {
			return f.timeline(p)
		}
	case *scene.Chart:
		if p != nil {
			return f.chart(p)
		}
	case *scene.Table:
		if p != nil {
			return f.table(p)
		}
	case *scene.Text:
		if p != nil {
			return f.text(p)
		}
	case *scene.Diagram:
		if p != nil {
			return f.diagram(p)
		}
	case *scene.Bitmap:
		if p != nil && p.Image != nil && !p.Image.Bounds().Empty() {
			return p
		}
	}
	return nil
}

// hasMark reports whether a grid of a picture has a shape in a colour.
func hasMark(p scene.Picture, mark scene.Cell) bool {
	if mark.Shape == scene.NoShape || mark.Color == 0 {
		return false
	}
	same := func(c scene.Cell) bool { return c.Shape == mark.Shape && c.Color == mark.Color }
	return slices.ContainsFunc(p.Panels, func(panel scene.Panel) bool {
		g, _ := panel.(*scene.Grid)
		return g != nil && slices.ContainsFunc(g.Cells, func(row []scene.Cell) bool { return slices.ContainsFunc(row, same) })
	})
}

func cleanKey(k scene.Key) scene.Key {
	return scene.Key{Mark: cleanCell(k.Mark), Meaning: Line(k.Meaning, maxName)}
}

func (f *fitter) text(t *scene.Text) *scene.Text {
	out := new(scene.Text)
	for _, line := range first(f, t.Lines, f.Lines, "lines") {
		out.Lines = append(out.Lines, Line(untab(Cut(line, 200)), 200))
	}
	return out
}

// table also makes every row as long as the longest.
func (f *fitter) table(t *scene.Table) *scene.Table {
	rows, gap := t.Rows, -1
	if len(rows) > f.Lines {
		tail := f.Lines / 5
		gap = f.Lines - tail
		f.notes.Add("Showing the first %d and the last %d of %d rows.", gap, tail, len(rows))
		rows = slices.Concat(rows[:gap], [][]string{nil}, rows[len(rows)-tail:])
	}
	cols := len(t.Header)
	for _, row := range rows {
		cols = max(cols, len(row))
	}
	cols = len(first(f, make([]struct{}, cols), maxColumns, "columns"))
	clean := func(row []string) []string {
		cells := make([]string, cols)
		copy(cells, row)
		return lines(cells, maxName)
	}
	out := new(scene.Table)
	if len(t.Header) > 0 {
		out.Header = clean(t.Header)
	}
	for i, row := range rows {
		if i == gap {
			row = slices.Repeat([]string{"..."}, cols)
		}
		out.Rows = append(out.Rows, clean(row))
	}
	return out
}

// Numeric reports whether a column of a fitted table holds only figures, with
// or without units, so that it should be aligned on the right.
func Numeric(t *scene.Table, col int) bool {
	found := false
	for _, row := range t.Rows {
		switch s := strings.TrimLeft(row[col], "+-. "); {
		case s == "" || s == "NaN" || s == "Inf":
		case '0' <= s[0] && s[0] <= '9':
			found = true
		default:
			return false
		}
	}
	return found
}

// timeline clips the spans to the axis, and joins those too short to be seen.
func (f *fitter) timeline(t *scene.Timeline) *scene.Timeline {
	const maxEnd, maxSpans = 1 << 48, 150
	out := &scene.Timeline{Title: Line(t.Title, maxName), Unit: Line(t.Unit, 20), End: min(max(t.End, 1), maxEnd)}
	out.Now = min(max(t.Now, 0), out.End)
	for _, lane := range first(f, t.Lanes, f.Lanes, "lanes") {
		var spans []scene.Span
		for _, s := range lane.Spans {
			s.From, s.To = max(s.From, 1), min(s.To, out.End)
			if s.From > s.To {
				continue
			}
			if s.Color == 0 {
				s.Color = scene.Sky
			}
			if n := len(spans); n > 0 && out.End > maxSpans && joins(spans[n-1], s, out.End/maxSpans) {
				spans[n-1].To, spans[n-1].Label = s.To, ""
				continue
			}
			s.Label = Line(s.Label, 20)
			spans = append(spans, s)
		}
		out.Lanes = append(out.Lanes, scene.Lane{
			Label:   Line(lane.Label, 24),
			Spans:   first(f, spans, 10*maxSpans, "spans of a lane"),
			Outcome: cleanKey(lane.Outcome),
		})
	}
	return out
}

func joins(a, b scene.Span, short int) bool {
	return a.Color == b.Color && a.To+1 == b.From && b.To-b.From <= short && (a.Label == "" || a.To-a.From <= short)
}
