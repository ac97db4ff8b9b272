package fit

import (
	"math"
	"slices"
	"strconv"

	"puzzlelab/puzzles/scene"
)

// A Scale is an axis of a chart.
type Scale struct {
	Min, Max float64
	Log      bool
	Ticks    []Tick
}

// A Tick is a labelled place on a Scale.
type Tick struct {
	At    float64
	Label string
}

// Share returns how far along the scale v lies, from 0 to 1.
func (s Scale) Share(v float64) float64 {
	v = min(max(v, s.Min), s.Max)
	if s.Log {
		return (math.Log(v) - math.Log(s.Min)) / (math.Log(s.Max) - math.Log(s.Min))
	}
	return (v - s.Min) / (s.Max - s.Min)
}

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
		return NewScale(0, 1, xTicks, true, false), NewScale(0, 1, yTicks, true, true)
	}
	low, high := slices.Min(ys), slices.Max(ys)
	switch {
	case c.LogY && c.Bars: // the shortest bar needs some length
		y = logScale(low/2, high, yTicks)
	case c.LogY:
		y = logScale(low, high, yTicks)
	case c.Bars || low > 0 && low < high/3:
		y = NewScale(min(low, 0), max(high, 0), yTicks, whole(ys), true)
	default:
		y = NewScale(low, high, yTicks, whole(ys), true)
	}

	low, high = xs[0], xs[len(xs)-1]
	if c.LogX {
		return logScale(low, high, xTicks), y
	}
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

// logScale returns a scale from a power of ten to a power of ten that holds low
// and high, with about n ticks at such powers, evenly spaced.
func logScale(low, high float64, n int) Scale {
	const slack = 1e-9 // forgives rounding in the logarithm
	from, to := int(math.Floor(math.Log10(low)+slack)), int(math.Ceil(math.Log10(high)-slack))
	to = max(to, from+1)
	step := 1 + (to-from-1)/max(n+2, 1)
	s := Scale{Min: math.Pow10(from), Log: true}
	for power := from; power < to+step; power += step {
		const highest = 308 // that a float64 holds
		s.Max = math.Pow10(min(power, highest))
		label := "1e" + strconv.Itoa(min(power, highest))
		if -4 <= from && to+step <= 8 || 0 <= power && power <= 3 {
			label = strconv.FormatFloat(s.Max, 'f', -1, 64)
		}
		s.Ticks = append(s.Ticks, Tick{s.Max, label})
	}
	return s
}

// Number writes a whole number in full, as far as a float64 holds every digit,
// and any other to four significant digits.
func Number(v float64) string {
	if math.Abs(v) >= 1000 && math.Abs(v) <= 1<<53 {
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

// Moments returns at most about n ticks for a timeline that ends at end.
func Moments(end, n int) []Tick {
	if end == 1 {
		return []Tick{{1, "1"}}
	}
	return NewScale(1, float64(end), n, true, false).Ticks
}
