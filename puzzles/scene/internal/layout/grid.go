package layout

import (
	"math"
	"slices"

	"puzzlelab/puzzles/scene"
	"puzzlelab/puzzles/scene/internal/canvas"
	"puzzlelab/puzzles/scene/internal/fit"
)

// A board is a grid being drawn.
type board struct {
	*canvas.Canvas
	grid       *scene.Grid
	rows, cols int
	size       float64      // the height of a cell
	extra      float64      // by which a cell is wider than that, for long labels
	rowGap     float64      // between rows, for arcs to pass through
	origin     canvas.Point // the top left corner of the first cell
}

func (p *Page) grid(g *scene.Grid) *canvas.Canvas {
	b := &board{Canvas: new(canvas.Canvas), grid: g}
	b.rows, b.cols = g.Size()
	if b.rows == 0 || b.cols == 0 {
		return b.Canvas
	}
	b.chooseSize(p.narrow)
	if g.Apart {
		b.rowGap = 2 * math.Round(b.size*0.42)
	}
	frame := 0.0
	if g.Rack != 0 {
		frame = math.Round(b.size / 7)
	}
	names := canvas.Style{Size: min(max(b.size*0.3, 14), 16), Color: muted()}
	if p.narrow {
		names.Size = narrowNames
	}
	side := frame
	if g.RowLabels != nil {
		side += widest(g.RowLabels, names) + 8
	}
	b.origin = canvas.Point{X: side, Y: frame + b.rowGap/2}
	if g.ColLabels != nil {
		b.origin.Y += math.Round(names.Size * 1.6)
	}
	// Short row labels are mirrored by a margin, so that the board is centred.
	mirrored := min(side, 32)
	if p.narrow {
		mirrored = frame
	}
	b.Width = side + float64(b.cols)*b.pitch() + mirrored
	b.Height = b.centre(b.rows, 1).Y + b.size/2 + b.rowGap/2 + frame

	b.names(names, frame)
	if g.Rack != 0 {
		b.rack(frame)
	} else {
		b.tiles()
	}
	b.links(scene.Dotted, scene.Line, scene.Band)
	b.each(func(cell scene.Cell, at canvas.Point) {
		whole := mark(b.Canvas, cell, at, b.size, b.extra)
		if !whole {
			p.notes.Add("Not every label has room.")
		}
	})
	b.links(scene.Arrow, scene.Arc)
	b.circleMarks()
	return b.Canvas
}

// narrowNames is the size of the names of rows and columns on a phone.
const narrowNames = 12

// chooseSize sets the size of the cells. A middling grid gets a middling
// picture, and only a large one fills a screen, unless its labels need more.
func (b *board) chooseSize(narrow bool) {
	g, longest := b.grid, float64(max(b.rows, b.cols))
	b.size = min(64, max(720/longest, min(1000/longest, 28)))
	if g.Apart {
		b.size = min(b.size, 54)
	}
	labelled := slices.ContainsFunc(g.Cells, func(row []scene.Cell) bool {
		return slices.ContainsFunc(row, func(c scene.Cell) bool { return c.Label != "" })
	})
	// A board that is played on keeps its shape from one step to the next.
	const mostCells, mostWidth = 4000, 3000
	isTable := labelled && g.Focus == (scene.Point{}) && g.Rack == 0 && b.rows*b.cols <= mostCells
	least := 4.0
	if isTable || narrow && g.Focus != (scene.Point{}) {
		least = 22
	}
	if narrow {
		room := phone - widest(g.RowLabels, canvas.Style{Size: narrowNames}) - 16
		b.size = min(b.size, room/float64(b.cols))
	}
	plain := 2 * math.Floor(max(b.size, 2)/2)
	b.size = max(plain, least)
	if !isTable {
		return
	}
	b.extra = b.extraForLabels()
	if b.pitch()*float64(b.cols) > mostWidth {
		b.size, b.extra = plain, 0
	}
}

// extraForLabels returns by how much the cells must be widened for every label
// to be whole and easy to read.
func (b *board) extraForLabels() float64 {
	extra, needed := 0.0, false
	for _, row := range b.grid.Cells {
		for _, cell := range row {
			if !stretches(cell) || cell.Label == "" {
				continue
			}
			style, room := labelStyle(cell, b.size)
			style.Size = min(max(b.size/4, 9), 12)
			needed = needed || style.Width(cell.Label) > room
			style.Size = stretchedText(b.size)
			extra = max(extra, style.Width(cell.Label)-room)
		}
	}
	if !needed {
		return 0
	}
	return 2 * math.Ceil(extra/2)
}

// pitch returns the width of a cell.
func (b *board) pitch() float64 { return b.size + b.extra }

func (b *board) centre(row, col int) canvas.Point {
	return canvas.Point{
		X: b.origin.X + (float64(col)-0.5)*b.pitch(),
		Y: b.origin.Y + float64(row-1)*(b.size+b.rowGap) + b.size/2,
	}
}

func (b *board) each(draw func(scene.Cell, canvas.Point)) {
	for r, row := range b.grid.Cells {
		for c, cell := range row {
			draw(cell, b.centre(r+1, c+1))
		}
	}
}

func (b *board) names(style canvas.Style, frame float64) {
	style.Align = canvas.Right
	for i := range fit.Spaced(b.grid.RowLabels, style.Size*1.6, b.size) {
		b.Text(b.origin.X-frame-8, b.centre(i+1, 1).Y, b.grid.RowLabels[i], style)
	}
	style.Align = canvas.Center
	for i := range fit.Spaced(b.grid.ColLabels, widest(b.grid.ColLabels, style)+8, b.pitch()) {
		b.Text(b.centre(1, i+1).X, style.Size*0.6, b.grid.ColLabels[i], style)
	}
}

func (b *board) rack(frame float64) {
	top := b.origin.Y - b.rowGap/2 - frame
	b.Box(b.origin.X-frame, top, float64(b.cols)*b.size+2*frame, b.Height-top, b.size/3.5, b.grid.Rack)
	b.each(func(cell scene.Cell, at canvas.Point) {
		if cell.Marked {
			b.Circle(at, b.size*0.49, scene.White)
		}
		switch {
		case cell.Fill != 0:
			b.Circle(at, b.size*0.39, cell.Fill)
		case !cell.Absent:
			b.Circle(at, b.size*0.39, tile())
		}
	})
}

// tiles draws the squares. A large board is ruled instead of tiled, so that
// its empty cells cost nothing.
func (b *board) tiles() {
	ruled := b.rows*b.cols > 400 && b.rowGap == 0 && b.extra == 0
	if ruled {
		b.rule()
	}
	b.each(func(cell scene.Cell, at canvas.Point) {
		if !ruled || cell.Fill != 0 || cell.Marked {
			ground(b.Canvas, cell, at, b.size, b.extra)
		}
	})
}

// rule draws the smallest rectangle that holds every present cell, and blanks
// the absent cells inside it.
func (b *board) rule() {
	low, high := canvas.Point{X: b.Width, Y: b.Height}, canvas.Point{}
	half := b.size / 2
	b.each(func(cell scene.Cell, at canvas.Point) {
		if !cell.Absent {
			low = canvas.Point{X: min(low.X, at.X-half), Y: min(low.Y, at.Y-half)}
			high = canvas.Point{X: max(high.X, at.X+half), Y: max(high.Y, at.Y+half)}
		}
	})
	if low.X >= high.X {
		return
	}
	width, height := high.X-low.X, high.Y-low.Y
	b.Box(low.X, low.Y, width, height, 0, tile())
	for x := low.X + b.size; x < high.X && b.size >= 8; x += b.size {
		b.Box(x-0.5, low.Y, 1, height, 0, scene.White)
	}
	for y := low.Y + b.size; y < high.Y && b.size >= 8; y += b.size {
		b.Box(low.X, y-0.5, width, 1, 0, scene.White)
	}
	b.each(func(cell scene.Cell, at canvas.Point) {
		if cell.Absent && low.X < at.X && at.X < high.X && low.Y < at.Y && at.Y < high.Y {
			b.Box(at.X-half, at.Y-half, b.size, b.size, 0, scene.White)
		}
	})
}

// circleMarks circles the marked cells of a large board, if they are few, since an
// outline that small would be overlooked.
func (b *board) circleMarks() {
	var marked []canvas.Point
	b.each(func(cell scene.Cell, at canvas.Point) {
		if cell.Marked {
			marked = append(marked, at)
		}
	})
	// A ring would strike out the labels round it.
	if b.size >= 32 || len(marked) > 3 || b.size >= 22 && b.grid.Focus == (scene.Point{}) {
		return
	}
	for _, at := range marked {
		var ring []canvas.Point
		for i := range 33 {
			ring = append(ring, toward(at, float64(i)*math.Pi/16, max(b.size*1.1, 12)))
		}
		b.Line(3, scene.Red, ring...)
	}
}

func (b *board) links(styles ...scene.LinkStyle) {
	for _, style := range styles {
		for _, link := range b.grid.Links {
			if link.Style == style {
				b.link(link)
			}
		}
	}
}

func (b *board) link(link scene.Link) {
	var path []canvas.Point
	for _, p := range link.Path {
		path = append(path, b.centre(p.Row, p.Col))
	}
	switch link.Style {
	case scene.Line:
		b.Line(max(b.size*0.14, 1.5), link.Color, path...)
	case scene.Band:
		b.Line(b.size*0.6, link.Color.Mix(scene.Black, 0.3), path...)
		b.Line(b.size*0.6-max(b.size/18, 1.4), link.Color, path...)
	case scene.Dotted:
		b.Dots(max(b.size*0.11, 2.6), b.size/max(math.Round(b.size/16), 2), link.Color, path...)
	default:
		for i, to := range path[1:] {
			b.arrow(b.arrowPath(link.Style, path[i], to), link.Color)
		}
	}
}

// arrowPath returns the course of an arrow between the centres of two cells.
func (b *board) arrowPath(style scene.LinkStyle, from, to canvas.Point) []canvas.Point {
	angle := math.Atan2(to.Y-from.Y, to.X-from.X)
	if style == scene.Arrow && from != to {
		return []canvas.Point{toward(from, angle, b.size*0.3), toward(to, angle, -b.size*0.3)}
	}
	// An arc bows to its left, so one that goes forth and one that comes back
	// never meet. It leaves and lands off centre, and rises with its length.
	left, length := angle-math.Pi/2, math.Hypot(to.X-from.X, to.Y-from.Y)/b.size
	rise, lean := b.size*0.55*(1-0.55/math.Sqrt(max(length, 1))), b.size*min(0.1*length, 0.45)
	if from == to {
		rise, lean = b.size*0.45, b.size*0.15
	}
	start := toward(toward(from, left, b.size*0.47), angle, b.size*0.14)
	end := toward(toward(to, left, b.size*0.47), angle, -b.size*0.14)
	c1, c2 := toward(toward(start, left, rise), angle, lean), toward(toward(end, left, rise), angle, -lean)
	const pieces = 24
	curve := make([]canvas.Point, 0, pieces+1)
	for i := range pieces + 1 {
		// Pieces are shorter near the ends, where the curve bends most.
		t := (1 - math.Cos(math.Pi*float64(i)/pieces)) / 2
		w0, w1, w2, w3 := (1-t)*(1-t)*(1-t), 3*(1-t)*(1-t)*t, 3*(1-t)*t*t, t*t*t
		curve = append(curve, canvas.Point{X: w0*start.X + w1*c1.X + w2*c2.X + w3*end.X, Y: w0*start.Y + w1*c1.Y + w2*c2.Y + w3*end.Y})
	}
	return curve
}

func (b *board) arrow(course []canvas.Point, color scene.Color) {
	head, tip := max(b.size*0.17, 4), course[len(course)-1]
	for len(course) > 1 && math.Hypot(tip.X-course[len(course)-1].X, tip.Y-course[len(course)-1].Y) < head {
		course = course[:len(course)-1]
	}
	last := course[len(course)-1]
	back := math.Atan2(last.Y-tip.Y, last.X-tip.X)
	b.Line(max(b.size/28, 1), color, append(course, toward(tip, back, head*0.8))...)
	b.Polygon(color, tip, toward(tip, back+0.45, head), toward(tip, back-0.45, head))
}
