package ansi

import (
	"image"
	"image/color"
	"strconv"
	"strings"

	"puzzlelab/puzzles/scene"
	"puzzlelab/puzzles/scene/internal/fit"
)

func (s Screen) table(t *scene.Table) []string {
	rows := t.Rows
	if t.Header != nil {
		rows = append([][]string{t.Header}, rows...)
	}
	if len(rows) == 0 || len(rows[0]) == 0 {
		return nil
	}
	widths, right := make([]int, len(rows[0])), make([]bool, len(rows[0]))
	for col := range widths {
		for _, row := range rows {
			widths[col] = max(widths[col], width(row[col]))
		}
		right[col] = fit.Numeric(t, col)
	}
	join := func(row []string) string {
		cells := make([]string, len(row))
		for col, text := range row {
			cells[col] = padRight(text, widths[col])
			if right[col] {
				cells[col] = padLeft(text, widths[col])
			}
		}
		return strings.TrimRight(strings.Join(cells, "  "), " ")
	}
	var lines []string
	if t.Header != nil {
		var rules []string
		for _, w := range widths {
			rules = append(rules, strings.Repeat(s.pick("─", "-"), w))
		}
		lines = []string{s.write(pen{bold: true}, join(t.Header)), s.write(faint(), join(rules))}
	}
	for _, row := range t.Rows {
		lines = append(lines, join(row))
	}
	return lines
}

func (s Screen) timeline(t *scene.Timeline) []string {
	const outcomes = 32
	side := width(t.Unit)
	for _, lane := range t.Lanes {
		side = max(side, width(lane.Label))
	}
	length := min(max(min(s.Width, 100)-side-3-outcomes, 8), 4*t.End)
	if length > t.End {
		length -= length % t.End
	}
	column := func(moment int) int { return (moment - 1) * length / t.End }

	var ticks ruler
	for _, tick := range fit.Moments(t.End, length/(len(strconv.Itoa(t.End))+2)) {
		ticks.put(column(int(tick.At)), tick.Label)
	}
	lines := []string{s.write(faint(), padLeft(t.Unit, side)+" "+ticks.text)}
	for _, lane := range t.Lanes {
		var line strings.Builder
		used := 0
		for _, span := range lane.Spans {
			from := max(column(span.From), used)
			to := min(max(column(span.To+1), column(span.From)+1), length)
			if from >= to {
				continue
			}
			label := span.Label
			if width(label) >= to-from && (width(label) > to-from || to < length) {
				label = ""
			}
			line.WriteString(spaces(from-used) + s.write(on(span.Color), label+strings.Repeat(s.pick(" ", "-"), to-from-width(label))))
			used = to
		}
		lane.Outcome.Meaning = shorten(lane.Outcome.Meaning, max(s.Width-side-length-5, 6))
		outcome, _ := s.key(lane.Outcome)
		lines = append(lines, s.write(faint(), padLeft(lane.Label, side))+" "+line.String()+spaces(length-used+2)+outcome)
	}
	if t.Now > 0 {
		lines = append(lines, spaces(side+1+column(t.Now))+s.write(pen{bold: true}, "^ "+strings.TrimSpace(t.Unit+" "+strconv.Itoa(t.Now))))
	}
	return lines
}

// bitmap packs two pixels into a character: in colour as its upper and lower
// half, and in plain text as one shade of grey.
func (s Screen) bitmap(img image.Image) []string {
	height := 48
	if s.Height > 0 {
		height = min(height, 2*max(s.Height-4, 2))
	}
	w, h := fit.Within(img.Bounds(), min(s.Width, proseWidth), height)
	small := fit.Resize(img, w, h)
	onWhite := func(c color.RGBA) scene.Color { return scene.RGB(c.R+(255-c.A), c.G+(255-c.A), c.B+(255-c.A)) }
	const shades = "@%#*+=-:. "
	var lines []string
	for y := 0; y < h; y += 2 {
		var line strings.Builder
		for x := range w {
			upper, lower := onWhite(small.RGBAAt(x, y)), onWhite(small.RGBAAt(x, min(y+1, h-1)))
			shade := (fit.Brightness(upper) + fit.Brightness(lower)) * len(shades) / 512
			line.WriteString(s.write(pen{color: upper, ground: lower}, s.pick("▀", shades[shade:shade+1])))
		}
		lines = append(lines, line.String())
	}
	return lines
}
