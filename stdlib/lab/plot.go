package lab

import (
	"fmt"
	"math/big"
	"reflect"
	"slices"
	"time"

	"puzzlelab/puzzles/scene"
	"puzzlelab/stdlib/display"
	"puzzlelab/stdlib/internal/peek"
)

// Plot returns a chart of slices of numbers, or of a map from x to y.
//
//	lab.Plot(ys)                         // at x = 1, 2, 3...
//	lab.Plot(xs, ys)
//	lab.Plot(xs, slow, fast).Names("slow", "fast")
//	lab.Plot(map[string]int{"won": 7, "lost": 3})
//
// If the x values are not numbers, or have a String method, they name bars. A
// time.Duration counts as its seconds. Plot panics if a y value is not a number
// or the lengths differ.
func Plot(data any, more ...any) Figure {
	var xs []reflect.Value
	var series [][]reflect.Value
	switch v := concrete(reflect.ValueOf(data)); {
	case len(more) > 0:
		xs = elements(data)
		for _, ys := range more {
			series = append(series, elements(ys))
		}
	case v.Kind() == reflect.Map:
		series = make([][]reflect.Value, 1)
		for _, entry := range peek.Entries(v, v.Len()) {
			xs, series[0] = append(xs, entry.Key), append(series[0], entry.Value)
		}
	default:
		series = append(series, elements(data))
	}

	chart := new(scene.Chart)
	x, bad := numbers(xs)
	if bad >= 0 || slices.ContainsFunc(xs, hasName) {
		x, chart.Bars = nil, true
		for _, name := range xs {
			chart.Categories = append(chart.Categories, label(name))
		}
	}
	for _, ys := range series {
		y, bad := numbers(ys)
		if bad >= 0 {
			panic(fmt.Errorf("lab.Plot: y value %d is %s, not a number", bad+1, display.Brief(ys[bad].Interface(), 40)))
		}
		if len(more) > 0 && len(y) != len(xs) {
			panic(fmt.Errorf("lab.Plot: %d x values but %d y values", len(xs), len(y)))
		}
		chart.Series = append(chart.Series, scene.Series{X: x, Y: y})
	}
	return Figure{picture: chart.Draw()}
}

// hasName reports whether a value prints as something other than its number.
func hasName(v reflect.Value) bool {
	switch v.Interface().(type) {
	case time.Duration, *big.Int:
		return false
	case fmt.Stringer, error:
		return true
	}
	return false
}

func elements(list any) []reflect.Value {
	v := concrete(reflect.ValueOf(list))
	if !isList(v) {
		panic(fmt.Errorf("lab.Plot: want a slice of numbers, not %T; add a title with Plot(...).Title", list))
	}
	values := make([]reflect.Value, v.Len())
	for i := range values {
		values[i] = v.Index(i)
	}
	return values
}

// numbers returns the values as floats and -1, or nil and the index of the
// first that is not a number.
func numbers(values []reflect.Value) (floats []float64, bad int) {
	for i, v := range values {
		huge, _ := v.Interface().(*big.Int)
		v = concrete(v)
		switch {
		case huge != nil:
			x, _ := huge.Float64()
			floats = append(floats, x)
		case v.CanInt() && v.Type() == reflect.TypeFor[time.Duration]():
			floats = append(floats, time.Duration(v.Int()).Seconds())
		case v.CanInt():
			floats = append(floats, float64(v.Int()))
		case v.CanUint():
			floats = append(floats, float64(v.Uint()))
		case v.CanFloat():
			floats = append(floats, v.Float())
		default:
			return nil, i
		}
	}
	return floats, -1
}
