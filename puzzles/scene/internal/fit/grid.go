package fit

import (
	"iter"
	"slices"
	"strconv"

	"puzzlelab/puzzles/scene"
)

// An axis maps the rows or the columns of a grid to those that are shown.
type axis struct {
	total int // in the grid
	first int // the first one shown, from 1
	block int // how many make one
	count int // shown
}

func newAxis(total, limit, focus int) axis {
	if total <= limit {
		return axis{total, 1, 1, total}
	}
	if focus == 0 {
		block := (total + limit - 1) / limit
		return axis{total, 1, block, (total + block - 1) / block}
	}
	// The window moves in jumps, so that the board stays still in most frames.
	jump := max(limit/3, 1)
	centre := (min(max(focus, 1), total)-1)/jump*jump + 1 + jump/2
	return axis{total, min(max(centre-limit/2, 1), total-limit+1), 1, limit}
}

// place returns where row or column i is shown, or the nearest place that is.
func (a axis) place(i int) int {
	return min((max(i, a.first)-a.first)/a.block+1, a.count)
}

func (a axis) last() int { return min(a.first+a.count*a.block-1, a.total) }

// span names the first and the last that are shown, as their labels do if those are numbers.
func (a axis) span(names []string) string {
	name := func(i int) string {
		if 1 <= i && i <= len(names) && IsNumber(names[i-1]) {
			return Line(names[i-1], 24)
		}
		return strconv.Itoa(i)
	}
	return name(a.first) + "-" + name(a.last())
}

func (a axis) labels(names []string) []string {
	if len(names) == 0 {
		return nil
	}
	shown := make([]string, a.count)
	for i := range shown {
		if j := a.first - 1 + i*a.block; j < len(names) {
			shown[i] = Line(names[j], 24)
		}
	}
	return shown
}

// grid returns a rectangular grid whose links stay inside it.
func (f *fitter) grid(g *scene.Grid) *scene.Grid {
	height, width := g.Size()
	mostRows, mostCols := f.Rows, f.Cols
	if f.Window > 0 && g.Focus != (scene.Point{}) {
		mostRows, mostCols = min(mostRows, f.Window), min(mostCols, f.Window)
	}
	rows, cols := newAxis(height, mostRows, g.Focus.Row), newAxis(width, mostCols, g.Focus.Col)
	switch {
	case rows.block > 1 || cols.block > 1:
		f.notes.Add("Each square stands for %d x %d cells of the %d x %d grid.", rows.block, cols.block, height, width)
	case cols.count < width:
		f.notes.Add("Showing rows %s and columns %s of %d x %d.", rows.span(g.RowLabels), cols.span(g.ColLabels), height, width)
	case rows.count < height:
		f.notes.Add("Showing rows %s of %d.", rows.span(g.RowLabels), height)
	}
	out := scene.NewGrid(rows.count, cols.count)
	out.Title, out.Rack, out.Apart = Line(g.Title, maxName), g.Rack, g.Apart
	if g.Focus != (scene.Point{}) {
		out.Focus = scene.Point{Row: rows.place(g.Focus.Row), Col: cols.place(g.Focus.Col)}
	}
	out.RowLabels, out.ColLabels = rows.labels(g.RowLabels), cols.labels(g.ColLabels)
	for r := rows.first; r <= rows.last(); r++ {
		row := out.Cells[rows.place(r)-1]
		for c := cols.first; c <= min(cols.last(), len(g.Cells[r-1])); c++ {
			if cell, shown := &g.Cells[r-1][c-1], &row[cols.place(c)-1]; weight(cell) > weight(shown) {
				*shown = cleanCell(*cell)
			}
		}
	}
	room := f.Points
	for _, link := range g.Links {
		if len(link.Path) > room {
			f.notes.Add("Only the first %d points of the lines are drawn.", f.Points)
			link.Path = link.Path[:room]
		}
		room -= len(link.Path)
		out.Links = append(out.Links, clip(link, rows, cols)...)
	}
	return out
}

// weight ranks the cells of a block: the one that says most stands for it.
func weight(c *scene.Cell) int {
	switch {
	case c.Marked:
		return 4
	case c.Shape != scene.NoShape:
		return 3
	case c.Fill != 0:
		return 2
	case *c != scene.Cell{}:
		return 1
	}
	return 0
}

func cleanCell(c scene.Cell) scene.Cell {
	c.Label, c.Corner, c.Text = Line(c.Label, maxName), Line(c.Corner, 8), Line(c.Text, 24)
	if c.Shape < scene.NoShape || c.Shape > scene.East {
		c.Shape = scene.Disc
	}
	if c.Shape != scene.NoShape && c.Color == 0 {
		c.Color = scene.Blue
	}
	if c.OnWall && c.Fill == 0 {
		c.Fill = scene.Black
	}
	return c
}

// clip returns the parts of a link that are in view. A stretch along a row or
// a column is cut at the edge; any other that leaves the view is dropped.
func clip(link scene.Link, rows, cols axis) []scene.Link {
	if link.Color == 0 {
		link.Color = scene.Black
	}
	meets := func(a axis, i, j int) bool { return max(i, j) >= a.first && min(i, j) <= a.last() && a.count > 0 }
	inside := func(p scene.Point) bool { return meets(rows, p.Row, p.Row) && meets(cols, p.Col, p.Col) }
	place := func(p scene.Point) scene.Point { return scene.Point{Row: rows.place(p.Row), Col: cols.place(p.Col)} }
	path := link.Path
	if len(path) == 1 && link.Style == scene.Band {
		path = slices.Repeat(path, 2)
	}
	var parts []scene.Link
	joined := false
	for i := 1; i < len(path); i++ {
		a, b := path[i-1], path[i]
		straight := (a.Row == b.Row || a.Col == b.Col) && link.Style != scene.Arrow && link.Style != scene.Arc
		visible := inside(a) && inside(b) || straight && meets(rows, a.Row, b.Row) && meets(cols, a.Col, b.Col)
		if !visible {
			joined = false
			continue
		}
		if !joined {
			parts = append(parts, scene.Link{Style: link.Style, Color: link.Color, Path: []scene.Point{place(a)}})
		}
		part := &parts[len(parts)-1]
		part.Path, joined = append(part.Path, place(b)), inside(b)
	}
	return parts
}

// Spaced yields the indexes of the labels to show, when each needs some room
// and has only pitch: all, or the first and every second, fifth, tenth and so on.
func Spaced(labels []string, needs, pitch float64) iter.Seq[int] {
	every := 1
	for i := 0; float64(every)*pitch < needs; i++ {
		every = every * [...]int{4, 5, 4}[i%3] / 2
	}
	// Labels that count from another number than 1 are still shown at round numbers.
	offset := 1
	if len(labels) > 1 {
		if n, err := strconv.Atoi(labels[1]); err == nil && labels[0] == strconv.Itoa(n-1) {
			offset = n - 1
		}
	}
	return func(yield func(int) bool) {
		for i := range labels {
			roomForFirst := i == 0 && offset == 1 && float64(every-1)*pitch >= needs
			if ((i+offset)%every == 0 || roomForFirst) && !yield(i) {
				return
			}
		}
	}
}
