package ansi

import (
	"cmp"
	"slices"

	"puzzlelab/puzzles/scene"
)

// sides says which sides of a character a line leaves by.
type sides uint8

const (
	up sides = 1 << iota
	down
	left
	right
)

// A spot is one column of one line of a diagram.
type spot struct {
	piece
	sides   sides // of the lines through it, which show if it has no text
	covered bool  // by the wide character before it
}

// A sheet is a diagram being drawn.
type sheet struct {
	Screen
	spots [][]spot
}

func (s Screen) diagram(d *scene.Diagram) []string {
	rows, _ := d.Size()
	sh := &sheet{Screen: s, spots: make([][]spot, rows)}
	for _, b := range d.Boxes {
		sh.line([]scene.Point{b.From, {Row: b.From.Row, Col: b.To.Col}, b.To, {Row: b.To.Row, Col: b.From.Col}, b.From}, faint())
	}
	for _, b := range d.Bars {
		for i := range b.Solid + b.Dotted {
			text := s.pick("━", "=")
			if i >= b.Solid {
				text = s.pick("·", ".")
			}
			sh.at(scene.Point{Row: b.At.Row, Col: b.At.Col + i}).piece = piece{text, pen{color: b.Color}}
		}
	}
	for _, l := range d.Labels {
		sh.label(l)
	}
	for _, w := range d.Wires {
		sh.wire(w)
	}
	lines := sh.lines()
	if s.mostRows == 0 || len(lines) <= s.mostRows {
		return lines
	}
	// What has a colour behind it is what the picture is about.
	end := s.mostRows
	for _, l := range d.Labels {
		if l.Fill != 0 {
			end = max(end, min(l.At.Row+1, len(lines)))
		}
	}
	if end == s.mostRows {
		s.notes.Add("Showing the first %d of %d lines.", end, len(lines))
		return lines[:end]
	}
	s.notes.Add("Showing lines %d to %d of %d.", end-s.mostRows+1, end, len(lines))
	return lines[end-s.mostRows : end]
}

func (sh *sheet) at(p scene.Point) *spot {
	row := &sh.spots[p.Row-1]
	if missing := p.Col - len(*row); missing > 0 {
		*row = append(*row, make([]spot, missing)...)
	}
	return &(*row)[p.Col-1]
}

// step returns the neighbour of p on the way to q, and the sides by which a
// line leaves p and enters that neighbour.
func step(p, q scene.Point) (next scene.Point, leaves, enters sides) {
	switch {
	case q.Row < p.Row:
		return scene.Point{Row: p.Row - 1, Col: p.Col}, up, down
	case q.Row > p.Row:
		return scene.Point{Row: p.Row + 1, Col: p.Col}, down, up
	case q.Col < p.Col:
		return scene.Point{Row: p.Row, Col: p.Col - 1}, left, right
	}
	return scene.Point{Row: p.Row, Col: p.Col + 1}, right, left
}

func (sh *sheet) line(path []scene.Point, p pen) {
	join := func(at scene.Point, side sides) {
		s := sh.at(at)
		s.sides |= side
		if s.text == "" {
			s.pen = p
		}
	}
	for i, to := range path[1:] {
		for at := path[i]; at != to; {
			next, leaves, enters := step(at, to)
			join(at, leaves)
			join(next, enters)
			at = next
		}
	}
}

func (sh *sheet) wire(w scene.Wire) {
	last := len(w.Path) - 1
	head, _, facing := step(w.Path[last], w.Path[last-1])
	p := pen{color: w.Color}
	sh.line(append(slices.Clone(w.Path[:last]), head), p)
	shape := map[sides]scene.Shape{up: scene.North, down: scene.South, left: scene.West, right: scene.East}[facing]
	sh.at(head).piece = piece{sh.glyph(shape), p}
	sh.at(w.Path[0]).piece = piece{sh.pick("●", "*"), p}
}

func (sh *sheet) label(l scene.Label) {
	p, text := pen{faint: l.Faint}, l.Text
	if l.Fill != 0 {
		p = on(l.Fill)
	}
	if !sh.Color {
		text = cmp.Or(l.Plain, text)
	}
	at, last := l.At, l.At
	for _, r := range text {
		w := width(string(r))
		if w == 0 { // an accent belongs to the character before it
			sh.at(last).text += string(r)
			continue
		}
		*sh.at(at), last = spot{piece: piece{string(r), p}}, at
		if w == 2 {
			*sh.at(scene.Point{Row: at.Row, Col: at.Col + 1}) = spot{covered: true}
		}
		at.Col += w
	}
}

// lines writes the sheet, in strips one under another if it is too wide.
func (sh *sheet) lines() []string {
	cols := 0
	for _, row := range sh.spots {
		cols = max(cols, len(row))
	}
	if cols > sh.Width {
		sh.notes.Add("The diagram is cut into strips, since it is %d columns wide; each continues the one above at its right.", cols)
	}
	strokes := []rune(sh.pick(" │││─┘┐┤─└┌├─┴┬┼", " |||-+++-+++-+++"))
	var lines []string
	for from := 0; from < cols; from += sh.Width {
		if from > 0 {
			lines = append(lines, "")
		}
		for _, row := range sh.spots {
			if len(row) <= from && cols > sh.Width {
				continue
			}
			var pieces []piece
			for _, s := range row[min(from, len(row)):min(from+sh.Width, len(row))] {
				if !s.covered {
					pieces = append(pieces, piece{cmp.Or(s.text, string(strokes[s.sides])), s.pen})
				}
			}
			lines = append(lines, sh.join(pieces))
		}
	}
	return lines
}
