package canvas

import (
	"image"
	"image/draw"
	"math"
	"slices"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/vector"

	"puzzlelab/puzzles/scene"
	"puzzlelab/puzzles/scene/internal/fit"
)

// Paint returns the canvas as pixels, scale of them to a unit.
func (c *Canvas) Paint(scale float64) *image.RGBA {
	dst := image.NewRGBA(image.Rect(0, 0, int(math.Ceil(c.Width*scale)), int(math.Ceil(c.Height*scale))))
	draw.Draw(dst, dst.Rect, image.White, image.Point{}, draw.Src)
	p := &painter{dst: dst, scale: scale}
	for _, it := range c.items {
		p.paint(it)
	}
	return dst
}

// A painter fills one outline at a time, touching only the pixels near it.
type painter struct {
	dst    *image.RGBA
	scale  float64
	area   image.Rectangle // the pixels that the outline may cover
	raster vector.Rasterizer
	mask   []uint8
}

func (p *painter) paint(it item) {
	x, y, r := it.at.X, it.at.Y, it.radius
	switch it.kind {
	case box:
		far := Point{x + it.size.X, y + it.size.Y}
		p.begin(0, it.at, far)
		p.rounded(Point{x + r, y + r}, Point{far.X - r, far.Y - r}, r)
	case circle:
		p.begin(r, it.at)
		p.rounded(it.at, it.at, r)
	case polygon:
		corners := it.placed()
		p.begin(0, corners...)
		p.outline(corners...)
	case stroke:
		// Piece by piece, a long line costs its length and not its bounding box.
		for points := it.placed(); len(points) > 1; points = points[1:] {
			p.begin(r, points[0], points[1])
			p.capsule(points[0], points[1], r)
			p.fill(it.color)
		}
		return
	case dots:
		p.dots(it)
		return
	case text:
		p.letters(it)
	case bitmap:
		area := p.pixels(it.at, Point{x + it.size.X, y + it.size.Y})
		draw.Draw(p.dst, area, fit.Resize(it.image, area.Dx(), area.Dy()), image.Point{}, draw.Over)
		return
	}
	p.fill(it.color)
}

func (p *painter) dots(it item) {
	along := 0.0
	for points := it.placed(); len(points) > 1; points = points[1:] {
		a, b := points[0], points[1]
		length := math.Hypot(b.X-a.X, b.Y-a.Y)
		for ; length > 0 && along <= length+0.01; along += it.pitch {
			centre := Point{a.X + (b.X-a.X)*along/length, a.Y + (b.Y-a.Y)*along/length}
			p.paint(item{kind: circle, color: it.color, at: centre, radius: it.radius})
		}
		along -= length
	}
}

func (it item) placed() []Point {
	points := make([]Point, len(it.points))
	for i, q := range it.points {
		points[i] = Point{it.at.X + q.X, it.at.Y + q.Y}
	}
	return points
}

func (p *painter) pixels(low, high Point) image.Rectangle {
	return image.Rect(int(math.Floor(low.X*p.scale)), int(math.Floor(low.Y*p.scale)), int(math.Ceil(high.X*p.scale)), int(math.Ceil(high.Y*p.scale)))
}

// begin starts an outline that keeps within a margin of the points.
func (p *painter) begin(margin float64, points ...Point) {
	low, high := points[0], points[0]
	for _, q := range points {
		low, high = Point{min(low.X, q.X), min(low.Y, q.Y)}, Point{max(high.X, q.X), max(high.Y, q.Y)}
	}
	p.area = p.pixels(Point{low.X - margin, low.Y - margin}, Point{high.X + margin, high.Y + margin}).Inset(-1).Intersect(p.dst.Rect)
	p.raster.Reset(p.area.Dx(), p.area.Dy())
}

func (p *painter) local(q Point) (x, y float32) {
	return float32(q.X*p.scale - float64(p.area.Min.X)), float32(q.Y*p.scale - float64(p.area.Min.Y))
}

func (p *painter) outline(corners ...Point) {
	p.raster.MoveTo(p.local(corners[0]))
	for _, q := range corners[1:] {
		p.raster.LineTo(p.local(q))
	}
	p.raster.ClosePath()
}

// quarter appends a quarter of a circle, clockwise from an angle.
func (p *painter) quarter(points []Point, centre Point, radius, from float64) []Point {
	n := 1 + int(2*math.Sqrt(radius*p.scale))
	for i := range n + 1 {
		sin, cos := math.Sincos(from + math.Pi/2*float64(i)/float64(n))
		points = append(points, Point{centre.X + radius*cos, centre.Y + radius*sin})
	}
	return points
}

// rounded outlines all that is within a radius of a rectangle.
func (p *painter) rounded(low, high Point, radius float64) {
	var points []Point
	for i, centre := range [...]Point{high, {low.X, high.Y}, low, {high.X, low.Y}} {
		points = p.quarter(points, centre, radius, float64(i)*math.Pi/2)
	}
	p.outline(points...)
}

// capsule outlines all that is within a radius of the line from a to b.
func (p *painter) capsule(a, b Point, radius float64) {
	angle := math.Atan2(b.Y-a.Y, b.X-a.X)
	var points []Point
	for i, centre := range [...]Point{b, b, a, a} {
		points = p.quarter(points, centre, radius, angle+float64(i-1)*math.Pi/2)
	}
	p.outline(points...)
}

func (p *painter) letters(it item) {
	size, width := it.style.Size, it.style.Width(it.text)
	x, y := it.at.X-width*float64(it.style.Align)/2, it.at.Y
	p.begin(size/3, Point{x, y - size}, Point{x + width, y})
	for _, r := range it.text {
		g := it.style.Font.glyph(r)
		for _, segment := range g.outline {
			arg := func(i int) (float32, float32) {
				q := segment.Args[i]
				return p.local(Point{x + float64(q.X)*size/float64(em), y + float64(q.Y)*size/float64(em)})
			}
			switch segment.Op {
			case sfnt.SegmentOpMoveTo:
				p.raster.MoveTo(arg(0))
			case sfnt.SegmentOpLineTo:
				p.raster.LineTo(arg(0))
			default: // TrueType has only quadratic curves
				bx, by := arg(0)
				cx, cy := arg(1)
				p.raster.QuadTo(bx, by, cx, cy)
			}
		}
		x += g.advance * size
	}
}

// fill paints the inside of the outline. Going through a mask is several times
// faster than letting the rasteriser blend, since most pixels are all or nothing.
func (p *painter) fill(color scene.Color) {
	w, h := p.area.Dx(), p.area.Dy()
	if w == 0 || h == 0 {
		return
	}
	p.mask = slices.Grow(p.mask[:0], w*h)[:w*h]
	mask := &image.Alpha{Pix: p.mask, Stride: w, Rect: image.Rect(0, 0, w, h)}
	p.raster.DrawOp = draw.Src
	p.raster.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	r, g, b := color.RGB()
	for y := range h {
		row := p.dst.Pix[p.dst.PixOffset(p.area.Min.X, p.area.Min.Y+y):]
		for x, cover := range p.mask[y*w : (y+1)*w] {
			switch pixel := row[4*x : 4*x+3]; {
			case cover >= 253: // rounding leaves large areas a little short of full
				pixel[0], pixel[1], pixel[2] = r, g, b
			case cover > 2:
				pixel[0], pixel[1], pixel[2] = blend(pixel[0], r, cover), blend(pixel[1], g, cover), blend(pixel[2], b, cover)
			}
		}
	}
}

func blend(under, over, cover uint8) uint8 {
	return uint8((int(under)*(255-int(cover)) + int(over)*int(cover) + 127) / 255)
}
