package lab

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"puzzlelab/puzzles/scene"
	"puzzlelab/puzzles/scene/render"
	"puzzlelab/stdlib/display"
	"puzzlelab/stdlib/structure"
)

// A Figure is a table, plot, grid or tree of a script's own. Give it to Show or
// Save, or leave it as the last expression of a cell. Its methods return a
// changed copy, so they can be chained:
//
//	lab.Show(lab.Plot(sizes, times).Title("Sorting").Axes("n", "seconds"))
type Figure struct {
	picture scene.Picture
	grid    *gridOptions        // nil unless it is a grid
	tree    *structure.Snapshot // nil unless it is a tree
	values  int                 // how many the tree was given
}

// Draw returns the figure as a picture.
func (f Figure) Draw() scene.Picture {
	var p scene.Picture
	switch {
	case f.grid != nil:
		p = f.grid.draw()
	case f.tree != nil:
		p = f.tree.Draw()
	default:
		return f.picture
	}
	p.Title, p.Caption = f.picture.Title, f.picture.Caption
	return p
}

// String returns the figure as plain text.
func (f Figure) String() string { return render.Text(f.Draw(), render.Screen{}) }

// Title returns the figure with a title above it.
func (f Figure) Title(title string) Figure {
	f.picture.Title = title
	return f
}

// Caption returns the figure with a sentence below it.
func (f Figure) Caption(caption string) Figure {
	f.picture.Caption = caption
	return f
}

// Axes returns a plot with names on its axes.
func (f Figure) Axes(x, y string) Figure {
	return f.withChart("Axes", func(c *scene.Chart) { c.XLabel, c.YLabel = x, y })
}

// Names returns a plot with a legend that names its series, in order, or a tree
// with names for the values that it was given.
func (f Figure) Names(names ...string) Figure {
	if f.tree != nil {
		return f.nameValues(names)
	}
	return f.withChart("Names", func(c *scene.Chart) {
		if len(names) > len(c.Series) {
			panic(fmt.Errorf("lab.Figure.Names: %d names for %d series", len(names), len(c.Series)))
		}
		c.Series = slices.Clone(c.Series)
		for i, name := range names {
			c.Series[i].Name = name
		}
	})
}

// Bars returns a plot with bars instead of lines.
func (f Figure) Bars() Figure {
	return f.withChart("Bars", func(c *scene.Chart) { c.Bars, c.Points = true, false })
}

// Points returns a plot with a mark for each point and no line between them.
func (f Figure) Points() Figure {
	return f.withChart("Points", func(c *scene.Chart) { c.Bars, c.Points = false, true })
}

// LogX returns a plot whose x axis is logarithmic. With LogY as well, a time that
// grows as a power of n is a straight line.
func (f Figure) LogX() Figure {
	return f.withChart("LogX", func(c *scene.Chart) {
		if len(c.Categories) > 0 {
			panic(errors.New("lab.Figure.LogX: the x values are names, not numbers"))
		}
		c.LogX = true
	})
}

// LogY returns a plot whose y axis is logarithmic, on which exponential growth is
// a straight line. Points that are not above zero are left out, with a note.
func (f Figure) LogY() Figure {
	return f.withChart("LogY", func(c *scene.Chart) { c.LogY = true })
}

func (f Figure) withChart(method string, change func(*scene.Chart)) Figure {
	for _, panel := range f.picture.Panels {
		if chart, ok := panel.(*scene.Chart); ok {
			changed := *chart
			change(&changed)
			f.picture.Panels = []scene.Panel{&changed}
			return f
		}
	}
	panic(fmt.Errorf("lab.Figure.%s: the figure is not a plot", method))
}

// concrete looks through interfaces and pointers, as long as they do not go round in a circle.
func concrete(v reflect.Value) reflect.Value {
	for range 8 {
		if v.Kind() == reflect.Interface || v.Kind() == reflect.Pointer {
			v = v.Elem()
		}
	}
	return v
}

func isList(v reflect.Value) bool { return v.Kind() == reflect.Slice || v.Kind() == reflect.Array }

// label returns a value as a few words: a string bare, and a float to six digits.
func label(v reflect.Value) string {
	if !v.IsValid() {
		return ""
	}
	switch x := v.Interface().(type) {
	case nil:
		return ""
	case error, fmt.Stringer:
	case float32, float64:
		if f := concrete(v).Float(); -1e15 < f && f <= -1e5 || 1e5 <= f && f < 1e15 {
			return fmt.Sprintf("%.0f", x)
		}
		return fmt.Sprintf("%.6g", x)
	default:
		if s := concrete(v); s.Kind() == reflect.String {
			return s.String()
		}
	}
	return display.Brief(v.Interface(), 80)
}
