package layout

import (
	"math"

	"puzzlelab/puzzles/scene"
	"puzzlelab/puzzles/scene/internal/canvas"
	"puzzlelab/puzzles/scene/internal/fit"
)

// minText is the smallest size at which a label is still worth writing.
const minText = 6.0

// ground draws the square of a cell, as a tile with a gap round it. The
// cell is size high, and wider than that by extra.
func ground(c *canvas.Canvas, cell scene.Cell, at canvas.Point, size, extra float64) {
	fill, side := cell.Fill, size
	if fill == 0 {
		fill = tile()
	}
	if size >= 8 {
		side -= max(math.Round(size/18), 1)
	}
	square := func(side float64, color scene.Color) {
		radius := 0.0
		if size >= 20 {
			radius = side * 0.13
		}
		c.Box(at.X-(side+extra)/2, at.Y-side/2, side+extra, side, radius, color)
	}
	if cell.Marked {
		square(size, scene.Black)
		side = size - 2*max(size/18, 1.5)
		if fit.Brightness(fill) < 150 && size >= 16 { // a white line sets a dark square off from its outline
			square(side, scene.White)
			side -= 2 * max(size/24, 1)
		}
	}
	if !cell.Absent || cell.Marked || cell.Fill != 0 {
		square(side, fill)
	}
}

// labelStyle returns how a cell's label is written if it is short, and how wide it may be.
func labelStyle(cell scene.Cell, size float64) (style canvas.Style, room float64) {
	style = canvas.Style{Size: size * 0.42, Font: canvas.Bold, Color: fit.Ink(cell.Color), Align: canvas.Center}
	room = size * 0.62
	switch cell.Shape {
	case scene.NoShape, scene.Dot:
		style.Font, style.Size, style.Color, room = canvas.Regular, size*0.36, cell.Color, size*0.82
		if cell.Color == 0 || cell.Shape == scene.Dot {
			style.Color = inkOn(cell.Fill)
		}
	case scene.Ring:
		style.Size, room = size*0.38, size*0.46
	case scene.Star:
		style.Size, room = size*0.28, size*0.4
	}
	if size < 28 { // small cells give the label all the room they have
		style.Size, room = min(style.Size*1.4, 11.5), max(room, size*0.74)
	}
	return style, room
}

// stretches reports whether a cell's label can use the room in a cell that is
// wider than it is high.
func stretches(cell scene.Cell) bool {
	return cell.Shape == scene.NoShape || cell.Shape == scene.Square
}

// mark draws what stands on a cell and what is written on it, and reports
// whether the whole label had room.
func mark(c *canvas.Canvas, cell scene.Cell, at canvas.Point, size, extra float64) (whole bool) {
	shape(c, cell, at, size)
	style, room := labelStyle(cell, size)
	if extra > 0 && stretches(cell) {
		room, style.Size = room+extra, min(style.Size, stretchedText(size))
		if cell.Shape == scene.Square {
			c.Box(at.X-size*0.38-extra/2, at.Y-size*0.38, size*0.76+extra, size*0.76, size*0.1, cell.Color)
		}
	}
	if width := style.Width(cell.Label); width > room {
		style.Size = max(style.Size*room/width, min(style.Size, max(minText, size/7)))
	}
	label := fit.Shorten(cell.Label, room+0.01, style.Width)
	if style.Size < minText || label != cell.Label && (size < 28 || fit.IsNumber(cell.Label)) {
		label = ""
	}
	c.Text(at.X, at.Y, label, style)
	if corner := size * 0.2; corner >= minText {
		c.Text(at.X-size*0.4-extra/2, at.Y-size*0.32, cell.Corner, canvas.Style{Size: corner, Color: inkOn(cell.Fill).Mix(scene.Gray, 0.4)})
	}
	return label == cell.Label
}

// stretchedText returns the size of the labels in cells that were widened for them.
func stretchedText(size float64) float64 { return min(max(size*0.36, 10), 15) }

func inkOn(fill scene.Color) scene.Color {
	if fill == 0 {
		return scene.Black
	}
	return fit.Ink(fill)
}

func shape(c *canvas.Canvas, cell scene.Cell, at canvas.Point, size float64) {
	// The darker edge keeps a pale shape visible on a pale square.
	color, edge := cell.Color, cell.Color.Mix(scene.Black, 0.3)
	rim := max(size/36, 0.7)
	disc := func(radius float64) {
		if size >= 10 {
			c.Circle(at, radius, edge)
			radius -= rim
		}
		c.Circle(at, radius, color)
	}
	spiky := func(spikes int, outer, inner float64) {
		var corners []canvas.Point
		for i := range 2 * spikes {
			corners = append(corners, toward(at, math.Pi*(float64(i)/float64(spikes)-0.5), [2]float64{outer, inner}[i%2]*size))
		}
		c.Polygon(color, corners...)
		if size >= 10 {
			c.Line(rim, edge, append(corners, corners[0])...)
		}
	}
	switch cell.Shape {
	case scene.Disc:
		disc(size * 0.4)
	case scene.Ring:
		disc(size * 0.4)
		c.Circle(at, size*0.3, edge)
		c.Circle(at, size*0.3-max(size/22, 1.2), color)
	case scene.Square:
		c.Box(at.X-size*0.38, at.Y-size*0.38, size*0.76, size*0.76, size*0.1, color)
	case scene.Diamond:
		spiky(2, 0.46, 0.46)
	case scene.Star:
		at.Y += size * 0.03
		spiky(5, 0.42, 0.2)
	case scene.Cross:
		// The white edge sets the cross off from whatever it strikes out.
		for _, pen := range []struct {
			width float64
			color scene.Color
		}{{size * 0.24, scene.White}, {size * 0.14, color}} {
			for _, angle := range []float64{math.Pi / 4, -math.Pi / 4} {
				c.Line(pen.width, pen.color, toward(at, angle, size*0.3), toward(at, angle, -size*0.3))
			}
		}
	case scene.Dot:
		c.Circle(at, max(size*0.09, 1.8), color)
	case scene.North, scene.South, scene.West, scene.East:
		disc(size * 0.44)
		if cell.Label == "" {
			eyes(c, at, size, [...]float64{-0.5, 0.5, 1, 0}[cell.Shape-scene.North]*math.Pi)
		}
	}
}

func eyes(c *canvas.Canvas, at canvas.Point, size, facing float64) {
	for _, side := range []float64{-0.85, 0.85} {
		eye := toward(at, facing+side, size*0.22)
		c.Circle(eye, size*0.125, scene.White)
		c.Circle(toward(eye, facing, size*0.04), size*0.065, scene.Black)
	}
}

// toward returns the point at a distance from p, at an angle clockwise from east.
func toward(p canvas.Point, angle, distance float64) canvas.Point {
	sin, cos := math.Sincos(angle)
	return canvas.Point{X: p.X + distance*cos, Y: p.Y + distance*sin}
}
