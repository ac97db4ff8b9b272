package fit

import (
	"slices"

	"puzzlelab/puzzles/scene"
)

// Bounds on a diagram.
const (
	maxDiagramSide  = 1500 // rows, and columns
	maxDiagramParts = 8000 // of one kind
	maxCorners      = 100  // of a wire
)

// diagram returns a diagram whose parts all lie inside the bounds, and whose
// wires have at least two points and run along rows and columns.
func (f *fitter) diagram(d *scene.Diagram) *scene.Diagram {
	if _, cols := d.Size(); f.DiagramCols > 0 && cols > f.DiagramCols && d.Narrow != nil {
		if _, narrow := d.Narrow.Size(); f.Cramped || narrow <= f.DiagramCols {
			d = d.Narrow
		}
	}
	if d.Note != "" {
		f.notes.Add("%s", Line(d.Note, maxProse))
	}
	inside := func(points ...scene.Point) bool {
		outside := slices.ContainsFunc(points, func(p scene.Point) bool {
			return min(p.Row, p.Col) < 1 || max(p.Row, p.Col) > maxDiagramSide
		})
		if outside {
			f.notes.Add("Parts of the diagram outside rows and columns 1 to %d are left out.", maxDiagramSide)
		}
		return !outside
	}
	out := new(scene.Diagram)
	for _, b := range first(f, d.Boxes, maxDiagramParts, "boxes") {
		if inside(b.From, b.To) && b.From.Row < b.To.Row && b.From.Col < b.To.Col {
			out.Boxes = append(out.Boxes, b)
		}
	}
	for _, l := range first(f, d.Labels, maxDiagramParts, "labels") {
		if inside(l.At) {
			l.Text, l.Plain = Line(l.Text, 200), Line(l.Plain, 200)
			out.Labels = append(out.Labels, l)
		}
	}
	for _, b := range first(f, d.Bars, maxDiagramParts, "bars") {
		b.Solid, b.Dotted = min(max(b.Solid, 0), maxDiagramSide), min(max(b.Dotted, 0), maxDiagramSide)
		if b.Color == 0 {
			b.Color = scene.Blue
		}
		if inside(b.At) {
			out.Bars = append(out.Bars, b)
		}
	}
	for _, w := range first(f, d.Wires, maxDiagramParts, "arrows") {
		w.Path = first(f, w.Path, maxCorners, "corners of an arrow")
		if !inside(w.Path...) {
			continue
		}
		w.Path = square(w.Path)
		if w.Color == 0 {
			w.Color = scene.Blue
		}
		if len(w.Path) > 1 {
			out.Wires = append(out.Wires, w)
		}
	}
	return out
}

// square puts a corner into each slanted part of a path, and drops repeated points.
func square(path []scene.Point) []scene.Point {
	var out []scene.Point
	for i, p := range path {
		if i > 0 {
			out = append(out, scene.Point{Row: path[i-1].Row, Col: p.Col})
		}
		out = append(out, p)
	}
	return slices.Compact(out)
}
