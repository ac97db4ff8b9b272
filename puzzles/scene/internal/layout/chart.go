package layout

import (
	"math"

	"puzzlelab/puzzles/scene"
	"puzzlelab/puzzles/scene/internal/canvas"
	"puzzlelab/puzzles/scene/internal/fit"
)

// A plot is a chart being drawn.
type plot struct {
	*canvas.Canvas
	chart         *scene.Chart
	x, y          fit.Scale
	width, height float64      // of the area between the axes
	origin        canvas.Point // where they meet
}

// mostSideways is the most bars that are laid on their side.
const mostSideways = 120

func (page *Page) chart(c *scene.Chart) *canvas.Canvas {
	p := &plot{Canvas: new(canvas.Canvas), chart: c, width: 600, height: 320}
	if page.narrow {
		p.width, p.height = 270, 240
	}
	p.x, p.y = fit.Scales(c, int(p.width/60), 6)
	roomy := p.axes()
	named := len(c.Categories) > 0
	for i, s := range c.Series {
		if c.Bars {
			roomy = p.bars(i, s) && roomy
		} else {
			p.line(i, s)
		}
	}
	switch {
	case roomy || !named:
	case (c.Bars || c.Points) && len(p.x.Ticks)*len(c.Series) <= mostSideways:
		p.Canvas = new(canvas.Canvas)
		p.sideways()
	default:
		page.notes.Add("Not all of the %d names have room.", len(p.x.Ticks))
	}
	return stack(10, p.Canvas, legend(fit.SeriesKeys(c), p.Width))
}

func (p *plot) at(x, y float64) canvas.Point {
	return canvas.Point{X: p.origin.X + p.x.Share(x)*p.width, Y: p.origin.Y - p.y.Share(y)*p.height}
}

// axes draws the axes, and reports whether every label on the x axis had room.
func (p *plot) axes() (roomy bool) {
	var labels []string
	for _, tick := range p.y.Ticks {
		labels = append(labels, tick.Label)
	}
	p.origin = canvas.Point{X: max(widest(labels, small(canvas.Right))+10, 24), Y: p.height + 20}
	if style := body(canvas.Left); p.chart.YLabel != "" {
		p.Text(0, 8, fit.Shorten(p.chart.YLabel, p.width, style.Width), style)
		p.origin.Y += 18
	}
	p.Width, p.Height = p.origin.X+p.width+24, p.origin.Y+26
	for _, tick := range p.y.Ticks {
		y := math.Round(p.at(0, tick.At).Y)
		color := rule()
		if tick.At == 0 {
			color = scene.Gray
		}
		p.Box(p.origin.X, y, p.width, 1, 0, color)
		p.Text(p.origin.X-8, y, tick.Label, small(canvas.Right))
	}
	style, free := small(canvas.Center), math.Inf(-1)
	roomy = true
	for _, tick := range p.x.Ticks {
		x := p.at(tick.At, 0).X
		half := style.Width(tick.Label)/2 + 3
		if x-half < max(free, -3) {
			roomy = false
			continue
		}
		p.Box(math.Round(x)-0.5, p.origin.Y, 1, 5, 0, scene.Gray)
		p.Text(x, p.origin.Y+16, tick.Label, style)
		free = x + half
		p.Width = max(p.Width, free)
	}
	if style := body(canvas.Center); p.chart.XLabel != "" {
		p.Text(p.origin.X+p.width/2, p.Height+12, fit.Shorten(p.chart.XLabel, p.width, style.Width), style)
		p.Height += 22
	}
	return roomy
}

// line draws a series with its shape on some of the points, so that it can be
// matched to the legend without colour.
func (p *plot) line(n int, s scene.Series) {
	marker := fit.SeriesMark(n)
	var points []canvas.Point
	for i := range s.X {
		points = append(points, p.at(s.X[i], s.Y[i]))
	}
	if p.chart.Points {
		size := 13.0
		if len(points) > 200 {
			size = 8
		}
		for _, point := range points {
			shape(p.Canvas, marker, point, size)
		}
		return
	}
	width, every := 2.5, 1
	if len(points) > 40 {
		width, every = 1.8, len(points)/10
	}
	p.Line(width, marker.Color, points...)
	for i := 0; i < len(points) && (every == 1 || len(p.chart.Series) > 1); i += every {
		shape(p.Canvas, marker, points[i], 13)
	}
}

// bars draws a series as upright bars, and reports whether their values had room.
func (p *plot) bars(n int, s scene.Series) (labelled bool) {
	marker, count := fit.SeriesMark(n), float64(len(p.chart.Series))
	group := min(0.8*p.width*fit.Spacing(fit.Places(p.chart))/(p.x.Max-p.x.Min), 90*count)
	width, style := max(group/count, 1), small(canvas.Center)
	var values []string
	for _, y := range s.Y {
		values = append(values, fit.Number(y))
	}
	labelled = widest(values, style) <= width+4
	for i, y := range s.Y {
		end, base := p.at(s.X[i], y), p.at(s.X[i], 0)
		x, height := end.X-group/2+width*float64(n), math.Abs(end.Y-base.Y)
		p.Box(x, min(end.Y, base.Y), width, height, 2, marker.Color)
		if count > 1 && width >= 12 && height >= 20 {
			shape(p.Canvas, scene.Cell{Shape: marker.Shape, Color: scene.White}, canvas.Point{X: x + width/2, Y: base.Y - math.Copysign(10, y)}, 11)
		}
		if labelled {
			p.Text(x+width/2, min(end.Y, base.Y)-10, values[i], style)
		}
	}
	return labelled
}

// sideways lays the bars on their side, where each has room for its name and value.
func (p *plot) sideways() {
	const row, thickness = 22.0, 16.0
	c, names, values := p.chart, canvas.Style{Size: 14, Color: scene.Black, Align: canvas.Right}, small(canvas.Left)
	labels, figures := []string{c.XLabel}, []string(nil)
	for _, tick := range p.x.Ticks {
		labels = append(labels, tick.Label)
	}
	for _, s := range c.Series {
		for _, y := range s.Y {
			figures = append(figures, fit.Number(y))
		}
	}
	left := widest(labels, names) + 8
	length := max(p.width+80-left-widest(figures, values), p.width/2)
	x := func(y float64) float64 { return left + p.y.Share(y)*length }
	if heading := fit.ValueHeading(c); c.XLabel+heading != "" {
		p.Text(left-8, row/2, c.XLabel, small(canvas.Right))
		p.Text(left, row/2, heading, values)
		p.Width, p.Height = left+values.Width(heading), row
	}
	top := p.Height
	for _, tick := range p.x.Ticks {
		p.Text(left-8, p.Height+row/2, tick.Label, names)
		for n, s := range c.Series {
			marker := fit.SeriesMark(n)
			for i, y := range s.Y {
				if s.X[i] != tick.At {
					continue
				}
				middle, from, to := p.Height+row/2, min(x(0), x(y)), max(x(0), x(y))
				if c.Points {
					shape(p.Canvas, marker, canvas.Point{X: x(y), Y: middle}, 13)
					to = x(y) + 4
				} else {
					p.Box(from, middle-thickness/2, max(to-from, 1), thickness, 2, marker.Color)
				}
				if c.Bars && len(c.Series) > 1 && to-from >= 16 {
					shape(p.Canvas, scene.Cell{Shape: marker.Shape, Color: scene.White}, canvas.Point{X: from + 9, Y: middle}, 11)
				}
				p.Text(to+6, middle, fit.Number(y), values)
				p.Width, p.Height = max(p.Width, to+8+values.Width(fit.Number(y))), p.Height+row
			}
		}
		p.Height += 4
	}
	p.Box(x(0)-1, top, 1, p.Height-top, 0, scene.Gray)
}
