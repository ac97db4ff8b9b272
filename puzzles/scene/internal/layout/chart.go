package layout

import (
	"math"

	"puzzlelab/puzzles/scene"
	"puzzlelab/puzzles/scene/internal/canvas"
	"puzzlelab/puzzles/scene/internal/fit"
)

const plotWidth, plotHeight = 600.0, 320.0

// A plot is a chart being drawn.
type plot struct {
	*canvas.Canvas
	chart  *scene.Chart
	x, y   fit.Scale
	origin canvas.Point // where the axes meet
}

func chart(c *scene.Chart) *canvas.Canvas {
	p := &plot{Canvas: new(canvas.Canvas), chart: c}
	p.x, p.y = fit.Scales(c, 10, 6)
	p.axes()
	for i, s := range c.Series {
		if c.Bars {
			p.bars(i, s)
		} else {
			p.line(i, s)
		}
	}
	return stack(10, p.Canvas, legend(fit.SeriesKeys(c), p.Width))
}

func (p *plot) at(x, y float64) canvas.Point {
	return canvas.Point{X: p.origin.X + p.x.Share(x)*plotWidth, Y: p.origin.Y - p.y.Share(y)*plotHeight}
}

func (p *plot) axes() {
	var labels []string
	for _, tick := range p.y.Ticks {
		labels = append(labels, tick.Label)
	}
	p.origin = canvas.Point{X: max(widest(labels, small(canvas.Right))+10, 24), Y: plotHeight + 20}
	if style := body(canvas.Left); p.chart.YLabel != "" {
		p.Text(0, 8, fit.Shorten(p.chart.YLabel, plotWidth, style.Width), style)
		p.origin.Y += 18
	}
	p.Width, p.Height = p.origin.X+plotWidth+24, p.origin.Y+26
	for _, tick := range p.y.Ticks {
		y := math.Round(p.at(0, tick.At).Y)
		color := rule()
		if tick.At == 0 {
			color = scene.Gray
		}
		p.Box(p.origin.X, y, plotWidth, 1, 0, color)
		p.Text(p.origin.X-8, y, tick.Label, small(canvas.Right))
	}
	style, free := small(canvas.Center), math.Inf(-1)
	for _, tick := range p.x.Ticks {
		x := p.at(tick.At, 0).X
		label := fit.Shorten(tick.Label, max(plotWidth/float64(len(p.x.Ticks)+1)-6, 110), style.Width)
		if half := style.Width(label)/2 + 3; x-half >= free {
			p.Box(math.Round(x)-0.5, p.origin.Y, 1, 5, 0, scene.Gray)
			p.Text(x, p.origin.Y+16, label, style)
			free = x + half
		}
	}
	if style := body(canvas.Center); p.chart.XLabel != "" {
		p.Text(p.origin.X+plotWidth/2, p.Height+12, fit.Shorten(p.chart.XLabel, plotWidth, style.Width), style)
		p.Height += 22
	}
}

// line draws a series with its shape on some of the points, so that it can be
// matched to the legend without colour.
func (p *plot) line(n int, s scene.Series) {
	marker := fit.SeriesMark(n)
	var points []canvas.Point
	for i := range s.X {
		points = append(points, p.at(s.X[i], s.Y[i]))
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

func (p *plot) bars(n int, s scene.Series) {
	marker, count := fit.SeriesMark(n), float64(len(p.chart.Series))
	group := min(0.8*plotWidth*fit.Spacing(fit.Places(p.chart))/(p.x.Max-p.x.Min), 90*count)
	width, style := max(group/count, 1), small(canvas.Center)
	var values []string
	for _, y := range s.Y {
		values = append(values, fit.Number(y))
	}
	labelled := widest(values, style) <= width+4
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
}
