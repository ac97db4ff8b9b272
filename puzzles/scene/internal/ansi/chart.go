package ansi

import (
	"math"
	"slices"
	"strings"

	"puzzlelab/puzzles/scene"
	"puzzlelab/puzzles/scene/internal/fit"
)

func (s Screen) chart(c *scene.Chart) []string {
	named, most := len(c.Categories) > 0, 60
	if named && s.mostRows == 0 {
		most = 500
	}
	if places := fit.Places(c); (c.Bars || c.Points && named) && len(places) > 0 && len(places)*len(c.Series) <= most {
		return s.bars(c, places)
	}
	return s.plot(c)
}

// bars lays the bars on their side, where each has room for its name and value.
func (s Screen) bars(c *scene.Chart, places []float64) []string {
	side, figures, low, high := width(c.XLabel), 0, 0.0, 0.0
	for _, x := range places {
		side = max(side, width(fit.PlaceName(c, x)))
	}
	for _, series := range c.Series {
		for _, y := range series.Y {
			figures, low, high = max(figures, len(fit.Number(y))), min(low, y), max(high, y)
		}
	}
	if low == high {
		high = 1
	}
	scale := fit.Scale{Min: low, Max: high}
	if c.LogY {
		_, scale = fit.Scales(c, 1, 10)
	}
	length := float64(max(min(s.Width, proseWidth)-side-max(figures+4, 16), 5))
	column := func(y float64) int { return int(math.Round(scale.Share(y) * length)) }
	var lines []string
	if heading := fit.ValueHeading(c); c.XLabel+heading != "" {
		lines = append(lines, s.write(faint(), padLeft(c.XLabel, side)+"   "+heading))
	}
	for _, x := range places {
		name := fit.PlaceName(c, x)
		for n, series := range c.Series {
			mark, brick := fit.SeriesMark(n), s.pick("▇", "#")
			if len(c.Series) > 1 {
				brick = s.glyph(mark.Shape)
			}
			for i, y := range series.Y {
				if series.X[i] != x {
					continue
				}
				from, to := column(min(y, 0)), column(max(y, 0))
				bar := s.write(pen{color: mark.Color}, strings.Repeat(brick, to-from))
				if c.Points {
					from, bar = column(y), s.write(pen{color: mark.Color}, s.glyph(mark.Shape))
				}
				lines = append(lines, padLeft(name, side)+s.write(faint(), s.pick(" │", " |"))+spaces(from)+bar+" "+fit.Number(y))
				name = ""
			}
		}
	}
	return lines
}

func (s Screen) plot(c *scene.Chart) []string {
	cols := max(min(s.Width, proseWidth)-16, 10)
	x, y := fit.Scales(c, cols/10, 5)
	// Every tick falls on a line of text.
	gaps := max(len(y.Ticks)-1, 1)
	rows := gaps*max(12/gaps, 1) + 1
	col := func(v float64) int { return int(math.Round(x.Share(v) * float64(cols-1))) }
	row := func(v float64) int { return int(math.Round((1 - y.Share(v)) * float64(rows-1))) }

	field := make([][]string, rows)
	for r := range field {
		field[r] = slices.Repeat([]string{" "}, cols)
	}
	for n, series := range c.Series {
		dot := s.write(pen{color: fit.SeriesMark(n).Color}, s.glyph(scene.NoShape))
		for i := range series.X {
			c1, r1 := col(series.X[i]), row(series.Y[i])
			c0, r0 := col(series.X[max(i-1, 0)]), row(series.Y[max(i-1, 0)])
			if c.Bars {
				c0, r0, dot = c1, row(0), s.write(pen{color: fit.SeriesMark(n).Color}, s.pick("█", "#"))
			}
			steps := float64(max(c1-c0, c0-c1, r1-r0, r0-r1))
			for k := 0.0; k < steps && !c.Points; k++ {
				field[r0+int(math.Round(float64(r1-r0)*k/steps))][c0+int(math.Round(float64(c1-c0)*k/steps))] = dot
			}
		}
	}
	for n, series := range c.Series {
		text, p := s.token(fit.SeriesMark(n))
		for i := range series.X {
			field[row(series.Y[i])][col(series.X[i])] = s.write(p, text)
		}
	}

	for n, series := range c.Series {
		text, p := s.token(fit.SeriesMark(n))
		seen := slices.ContainsFunc(field, func(row []string) bool { return slices.Contains(row, s.write(p, text)) })
		if !seen && len(series.X) > 0 {
			s.notes.Add("The points of %s lie under those of a later series.", fit.SeriesKeys(c)[n].Meaning)
		}
	}

	labels := make([]string, rows)
	for _, tick := range y.Ticks {
		labels[row(tick.At)] = tick.Label
	}
	side := widest(labels)
	lines := s.prose(c.YLabel, faint())
	for r, marks := range field {
		lines = append(lines, s.write(faint(), padLeft(labels[r], side)+s.pick(" │", " |"))+strings.Join(marks, ""))
	}
	var ticks ruler
	for _, tick := range x.Ticks {
		ticks.put(side+2+col(tick.At)-width(tick.Label)/2, tick.Label)
	}
	if ticks.dropped && len(c.Categories) > 0 {
		s.notes.Add("Not all of the %d names have room.", len(x.Ticks))
	}
	lines = append(lines, s.write(faint(), spaces(side+1)+s.pick("└", "+")+strings.Repeat(s.pick("─", "-"), cols)), s.write(faint(), ticks.text))
	if c.XLabel != "" {
		lines = append(lines, spaces(side+2+(cols-width(c.XLabel))/2)+s.write(faint(), c.XLabel))
	}
	return lines
}
