package layout

import (
	"math"
	"strconv"

	"puzzlelab/puzzles/scene"
	"puzzlelab/puzzles/scene/internal/canvas"
	"puzzlelab/puzzles/scene/internal/fit"
)

func (p *Page) timeline(t *scene.Timeline) *canvas.Canvas {
	labels := []string{t.Unit}
	for _, l := range t.Lanes {
		labels = append(labels, l.Label)
	}
	// The outcomes get a fixed width so that the lanes stay still in an animation.
	const top, outcomes = 24.0, 190.0
	names := canvas.Style{Size: 16, Color: muted(), Align: canvas.Right}
	if p.narrow {
		names.Size = narrowNames
	}
	left := widest(labels, names) + 10
	lane, bar, length := 34.0, 26.0, 460.0
	c := &canvas.Canvas{Width: left + length + 10 + outcomes}
	if p.narrow { // each outcome goes under its lane
		lane, bar, length = 44, 20, max(phone-left-8, 120)
		c.Width = left + length + 8
	}
	c.Height = top + lane*float64(len(t.Lanes)) + 2
	unit := length / float64(t.End)
	x := func(moment float64) float64 { return left + (moment-1)*unit }

	c.Text(left-10, 10, t.Unit, names)
	now := canvas.Style{Size: 13, Font: canvas.Bold, Color: scene.White, Align: canvas.Center}
	nowX, nowWidth := x(float64(t.Now)+0.5), max(now.Width(strconv.Itoa(t.Now))+12, 22)
	labelX := min(nowX, c.Width-nowWidth/2)
	for _, tick := range fit.Moments(t.End, int(length/(now.Width(strconv.Itoa(t.End))+22))) {
		at := x(tick.At + 0.5)
		if t.Now == 0 || math.Abs(at-labelX) > (nowWidth+now.Width(tick.Label))/2+2 {
			c.Text(at, 10, tick.Label, small(canvas.Center))
		}
	}
	if t.Now > 0 {
		c.Line(2, scene.Black, canvas.Point{X: nowX, Y: 18}, canvas.Point{X: nowX, Y: c.Height - 1})
		c.Box(labelX-nowWidth/2, 0, nowWidth, 20, 10, scene.Black)
		c.Text(labelX, 10, strconv.Itoa(t.Now), now)
	}
	for i, l := range t.Lanes {
		y := top + lane*float64(i) + bar/2 + 4
		c.Text(left-10, y, l.Label, names)
		c.Box(left, y-bar/2, length, bar, 4, tile())
		for _, s := range l.Spans {
			width := float64(s.To-s.From+1) * unit
			if width > 5 {
				width -= 1.5
			}
			c.Box(min(x(float64(s.From)), left+length-3), y-bar/2, max(width, 3), bar, min(4, width/4), s.Color)
			style := canvas.Style{Size: 14, Color: fit.Ink(s.Color), Align: canvas.Center}
			if style.Width(s.Label)+3 < width {
				c.Text(x(float64(s.From))+width/2, y, s.Label, style)
			}
		}
		if p.narrow {
			outcome := key(l.Outcome, length)
			c.Box(left, y+bar/2+1, outcome.Width+4, outcome.Height, 0, scene.White) // over the line at Now
			c.Place(left, y+bar/2+1, outcome)
		} else {
			outcome := key(l.Outcome, outcomes)
			c.Place(left+length+10, y-outcome.Height/2, outcome)
		}
	}
	return c
}

func table(t *scene.Table) *canvas.Canvas {
	const line, pad = 30.0, 14.0
	rows, c := t.Rows, new(canvas.Canvas)
	if t.Header != nil {
		rows = append([][]string{t.Header}, rows...)
	}
	if len(rows) == 0 {
		return c
	}
	style := func(row int) canvas.Style {
		if row == 0 && t.Header != nil {
			return canvas.Style{Size: 15, Font: canvas.Bold, Color: scene.Black}
		}
		return body(canvas.Left)
	}
	words := new(canvas.Canvas)
	for col := range rows[0] {
		width := 0.0
		for i, row := range rows {
			width = max(width, math.Ceil(style(i).Width(row[col])))
		}
		x, align := c.Width+pad, canvas.Left
		if fit.Numeric(t, col) {
			x, align = x+width, canvas.Right
		} else {
			width = min(width, max(2400/float64(len(rows[0])), 120))
		}
		for i, row := range rows {
			s := style(i)
			s.Align = align
			words.Text(x, line*(float64(i)+0.5), fit.Shorten(row[col], width, s.Width), s)
		}
		c.Width += width + 2*pad
	}
	c.Height = line * float64(len(rows))
	for i := 2; i < len(rows); i += 2 {
		c.Box(0, line*float64(i), c.Width, line, 4, tile())
	}
	if t.Header != nil {
		c.Box(0, line-1, c.Width, 2, 0, scene.Black)
	}
	c.Place(0, 0, words)
	return c
}

func text(t *scene.Text) *canvas.Canvas {
	const line = 20.0
	style := canvas.Style{Size: 16, Font: canvas.Mono, Color: scene.Black}
	c := &canvas.Canvas{Width: widest(t.Lines, style), Height: line * float64(len(t.Lines))}
	for i, s := range t.Lines {
		c.Text(0, line*(float64(i)+0.5), s, style)
	}
	return c
}

// bitmap shrinks a large image, and enlarges a tiny one by a whole factor.
func (p *Page) bitmap(b *scene.Bitmap, most int) *canvas.Canvas {
	if p.narrow {
		most = min(most, phone)
	}
	w, h := fit.Within(b.Image.Bounds(), most, most)
	zoom := max(256/max(w, h), 1)
	c := &canvas.Canvas{Width: float64(w * zoom), Height: float64(h * zoom)}
	c.Image(0, 0, c.Width, c.Height, fit.Resize(b.Image, w, h))
	return c
}
