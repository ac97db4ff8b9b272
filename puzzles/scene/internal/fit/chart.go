package fit

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"puzzlelab/puzzles/scene"
)

const (
	maxSeries       = 14
	maxSeriesPoints = 2000
	maxValue        = 1e300 // so that differences stay finite
)

// chart gives every series as many x as y values, all of which its axes can show.
func (f *fitter) chart(c *scene.Chart) *scene.Chart {
	out := &scene.Chart{
		XLabel: Line(c.XLabel, maxName), YLabel: Line(c.YLabel, maxName), Categories: lines(c.Categories, maxName),
		Bars: c.Bars, Points: c.Points && !c.Bars, LogX: c.LogX && len(c.Categories) == 0, LogY: c.LogY,
	}
	for _, s := range first(f, c.Series, maxSeries, "series") {
		clean := scene.Series{Name: Line(s.Name, maxName)}
		for i, y := range s.Y {
			x := float64(i + 1)
			if i < len(s.X) {
				x = s.X[i]
			}
			switch {
			case !(math.Abs(x) <= maxValue && math.Abs(y) <= maxValue):
				f.notes.Add("Points that are not finite numbers are left out.")
			case out.LogX && x < 1/maxValue || out.LogY && y < 1/maxValue:
				f.notes.Add("Points that are not above zero are left out, since a log axis has no place for them.")
			default:
				clean.X, clean.Y = append(clean.X, x), append(clean.Y, y)
			}
		}
		switch n := len(clean.Y); {
		case n > maxSeriesPoints && out.Points:
			f.notes.Add("Of %d points, an even sample of %d is drawn.", n, maxSeriesPoints)
			clean = sample(clean)
		case n > maxSeriesPoints:
			f.notes.Add("Of %d points, only the highest and lowest of each stretch are drawn.", n)
			clean = extremes(clean)
		}
		out.Series = append(out.Series, clean)
	}
	if out.Bars && out.LogX {
		nameBars(out)
	}
	return out
}

// nameBars stands the bars side by side, each named by its x. On a log axis
// they would have no one width.
func nameBars(c *scene.Chart) {
	places := Places(c)
	for _, x := range places {
		c.Categories = append(c.Categories, Number(x))
	}
	for _, s := range c.Series {
		for i, x := range s.X {
			at, _ := slices.BinarySearch(places, x)
			s.X[i] = float64(at + 1)
		}
	}
	c.LogX = false
}

// sample thins a cloud of points, keeping those that lie furthest out.
func sample(s scene.Series) scene.Series {
	var keep []int
	for _, axis := range [][]float64{s.X, s.Y} {
		keep = append(keep, slices.Index(axis, slices.Min(axis)), slices.Index(axis, slices.Max(axis)))
	}
	for i, rest := 0, maxSeriesPoints-len(keep); i < rest; i++ {
		keep = append(keep, i*len(s.Y)/rest)
	}
	return only(s, keep)
}

// only returns the points of a series that have the given indexes, in order.
func only(s scene.Series, keep []int) scene.Series {
	slices.Sort(keep)
	thin := scene.Series{Name: s.Name}
	for _, i := range slices.Compact(keep) {
		thin.X, thin.Y = append(thin.X, s.X[i]), append(thin.Y, s.Y[i])
	}
	return thin
}

// extremes thins a series without losing its spikes or its ends.
func extremes(s scene.Series) scene.Series {
	n := len(s.Y)
	keep := []int{0, n - 1}
	for size, from := 2*n/maxSeriesPoints+1, 0; from < n; from += size {
		part := s.Y[from:min(from+size, n)]
		keep = append(keep, from+slices.Index(part, slices.Min(part)), from+slices.Index(part, slices.Max(part)))
	}
	return only(s, keep)
}

// ValueHeading returns what to write above bars that lie on their side, which
// have no ticks to show that their scale is logarithmic.
func ValueHeading(c *scene.Chart) string {
	if c.LogY {
		return strings.TrimSpace(c.YLabel + " (log scale)")
	}
	return c.YLabel
}

// SeriesMark returns the colour and the shape of the ith series, from 0.
func SeriesMark(i int) scene.Cell {
	shapes := [...]scene.Shape{scene.Disc, scene.Square, scene.Diamond, scene.Cross, scene.Star, scene.Ring}
	return scene.Cell{Shape: shapes[i%len(shapes)], Color: scene.Palette(i + 1)}
}

// SeriesKeys returns the legend of a chart, which one nameless series does not need.
func SeriesKeys(c *scene.Chart) []scene.Key {
	var keys []scene.Key
	for i, s := range c.Series {
		if s.Name == "" && len(c.Series) > 1 {
			s.Name = "series " + strconv.Itoa(i+1)
		}
		if s.Name != "" && len(s.Y) == 0 {
			keys = append(keys, scene.Key{Meaning: s.Name + " has no points"})
		} else if s.Name != "" {
			keys = append(keys, scene.Key{Mark: SeriesMark(i), Meaning: s.Name})
		}
	}
	return keys
}
