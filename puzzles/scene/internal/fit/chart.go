package fit

import (
	"math"
	"slices"
	"strconv"

	"puzzlelab/puzzles/scene"
)

const (
	maxSeries       = 14
	maxSeriesPoints = 2000
	maxValue        = 1e300 // so that differences stay finite
)

// chart gives every series as many x as y values, all finite.
func (f *fitter) chart(c *scene.Chart) *scene.Chart {
	out := &scene.Chart{XLabel: Line(c.XLabel, maxName), YLabel: Line(c.YLabel, maxName), Bars: c.Bars, Categories: lines(c.Categories, 24)}
	for _, s := range first(f, c.Series, maxSeries, "series") {
		clean := scene.Series{Name: Line(s.Name, maxName)}
		for i, y := range s.Y {
			x := float64(i + 1)
			if i < len(s.X) {
				x = s.X[i]
			}
			if math.Abs(x) <= maxValue && math.Abs(y) <= maxValue {
				clean.X, clean.Y = append(clean.X, x), append(clean.Y, y)
			}
		}
		if len(clean.Y) < len(s.Y) {
			f.note("Points that are not finite numbers are left out.")
		}
		if len(clean.Y) > maxSeriesPoints {
			f.note("Of %d points, only the highest and lowest of each stretch are drawn.", len(clean.Y))
			clean = extremes(clean)
		}
		out.Series = append(out.Series, clean)
	}
	return out
}

// extremes thins a series without losing its spikes or its ends.
func extremes(s scene.Series) scene.Series {
	n := len(s.Y)
	keep := []int{0, n - 1}
	for size, from := 2*n/maxSeriesPoints+1, 0; from < n; from += size {
		part := s.Y[from:min(from+size, n)]
		keep = append(keep, from+slices.Index(part, slices.Min(part)), from+slices.Index(part, slices.Max(part)))
	}
	slices.Sort(keep)
	thin := scene.Series{Name: s.Name}
	for _, i := range slices.Compact(keep) {
		thin.X, thin.Y = append(thin.X, s.X[i]), append(thin.Y, s.Y[i])
	}
	return thin
}

// A Scale is an axis of a chart.
type Scale struct {
	Min, Max float64
	Ticks    []Tick
}

// A Tick is a labelled place on a Scale.
type Tick struct {
	At    float64
	Label string
}

// Share returns how far along the scale v lies, from 0 to 1.
func (s Scale) Share(v float64) float64 { return min(max((v-s.Min)/(s.Max-s.Min), 0), 1) }

// Places returns the distinct x values of a fitted chart, in order.
func Places(c *scene.Chart) []float64 {
	var xs []float64
	for _, s := range c.Series {
		xs = append(xs, s.X...)
	}
	slices.Sort(xs)
	return slices.Compact(xs)
}

// Spacing returns the least distance between places, which is the room for a bar.
func Spacing(places []float64) float64 {
	if len(places) < 2 {
		return 1
	}
	least := math.Inf(1)
	for i := 1; i < len(places); i++ {
		least = min(least, places[i]-places[i-1])
	}
	return least
}

// PlaceName returns the category at x, or else the number itself.
func PlaceName(c *scene.Chart, x float64) string {
	if x >= 1 && x <= float64(len(c.Categories)) && x == math.Trunc(x) {
		return c.Categories[int(x)-1]
	}
	return Number(x)
}

// Scales returns the axes of a fitted chart, with about the given numbers of ticks.
func Scales(c *scene.Chart, xTicks, yTicks int) (x, y Scale) {
	xs, ys := Places(c), []float64(nil)
	for _, s := range c.Series {
		ys = append(ys, s.Y...)
	}
	if len(xs) == 0 {
		xs, ys = []float64{0, 1}, []float64{0, 1}
	}
	low, high := slices.Min(ys), slices.Max(ys)
	if c.Bars || low > 0 && low < high/3 {
		low, high = min(low, 0), max(high, 0)
	}
	y = NewScale(low, high, yTicks, whole(ys), true)

	low, high = xs[0], xs[len(xs)-1]
	if c.Bars || len(c.Categories) > 0 {
		margin := 0.6 * Spacing(xs)
		low, high = low-margin, high+margin
	}
	x = NewScale(low, high, xTicks, whole(xs), false)
	if len(c.Categories) > 0 || c.Bars && len(xs) <= 30 {
		x.Ticks = nil
		for _, at := range xs {
			x.Ticks = append(x.Ticks, Tick{at, PlaceName(c, at)})
		}
	}
	return x, y
}

func whole(values []float64) bool {
	return !slices.ContainsFunc(values, func(v float64) bool { return v != math.Trunc(v) })
}

// NewScale returns a scale from low to high with about n ticks at round
// numbers, whole ones if asked. With widen, it starts and ends on a tick.
func NewScale(low, high float64, n int, whole, widen bool) Scale {
	if size := max(math.Abs(low), math.Abs(high)); high-low <= max(size*1e-12, 1/maxValue) {
		low, high = low-max(size/10, 1), high+max(size/10, 1)
	}
	rough := (high - low) / float64(max(n, 1))
	power := math.Pow10(int(math.Floor(math.Log10(rough))))
	step := 10 * power
	for _, m := range []float64{5, 2, 1} {
		if m*power >= rough*0.85 {
			step = m * power
		}
	}
	if whole {
		step = max(step, 1)
	}
	const slack = 1e-9 // forgives rounding in the division
	if widen {
		low, high = math.Floor(low/step+slack)*step, math.Ceil(high/step-slack)*step
	}
	s := Scale{Min: low, Max: high}
	for i := math.Ceil(low/step - slack); i <= high/step+slack; i++ {
		s.Ticks = append(s.Ticks, Tick{i * step, digits(i*step, 14)})
	}
	return s
}

// Number writes a whole number in full and any other to four significant digits.
func Number(v float64) string {
	if math.Abs(v) >= 1000 && math.Abs(v) < 1e12 {
		return strconv.FormatFloat(v, 'f', 0, 64)
	}
	return digits(v, 4)
}

func digits(v float64, n int) string {
	if v == 0 {
		return "0" // never -0
	}
	return strconv.FormatFloat(v, 'g', n, 64)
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
		if s.Name != "" {
			keys = append(keys, scene.Key{Mark: SeriesMark(i), Meaning: s.Name})
		}
	}
	return keys
}

// Moments returns at most about n ticks for a timeline that ends at end.
func Moments(end, n int) []Tick {
	if end == 1 {
		return []Tick{{1, "1"}}
	}
	return NewScale(1, float64(end), n, true, false).Ticks
}
