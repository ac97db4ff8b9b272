package render

import (
	"bytes"
	"cmp"
	"context"
	"image"
	"image/color"
	"image/gif"
	"maps"
	"slices"

	"puzzlelab/puzzles/scene/internal/canvas"
	"puzzlelab/puzzles/scene/internal/layout"
)

// maxGIFFrames keeps an animation to a length that people will sit through.
const maxGIFFrames = 100

// GIF returns the film as an animation that loops, with zoom pixels to each
// unit of an SVG.
func (f Film) GIF(ctx context.Context, zoom float64) ([]byte, error) {
	return f.affordable(maxGIFFrames).within(MaxBytes, func(f Film) ([]byte, error) {
		var file []byte
		var before *image.RGBA
		pages := func(i int) []*layout.Page { return []*layout.Page{layout.New(f.Frame(i))} }
		err := eachCanvas(ctx, f.Len(), pages, func(i int, canvases []*canvas.Canvas) (err error) {
			c := canvases[0]
			// Delays are in hundredths of a second. A short film leaves time to read.
			delay := min(max(2000/f.Len(), 20), 130)
			if i == f.Len()-1 {
				delay = 350
			}
			now := c.Paint(zoomWithin(c, max(zoom, 0.1), 1.5e6))
			file, err = appendFrame(file, changes(before, now), now.Rect, delay)
			before = now
			return err
		})
		return append(file, gifTrailer), err
	})
}

// The parts of a GIF file round its frames.
const (
	gifHeaderSize = 13 // with no global palette
	gifLoop       = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	gifTrailer    = 0x3b
)

// appendFrame adds a frame to a file that lacks its trailer. Package gif wants
// all frames at once, which for a large board is hundreds of megabytes, so each
// is encoded as a file of its own and cut out of that.
func appendFrame(file []byte, frame *image.Paletted, screen image.Rectangle, delay int) ([]byte, error) {
	var single bytes.Buffer
	err := gif.EncodeAll(&single, &gif.GIF{
		Image: []*image.Paletted{frame}, Delay: []int{delay}, Disposal: []byte{gif.DisposalNone},
		Config: image.Config{Width: screen.Dx(), Height: screen.Dy()},
	})
	if err != nil {
		return nil, err
	}
	header := single.Next(gifHeaderSize)
	if file == nil {
		file = append(bytes.Clone(header), gifLoop...)
	}
	return append(file, single.Next(single.Len()-1)...), nil
}

// An rgb is a colour as 0xRRGGBB.
type rgb uint32

func pixel(img *image.RGBA, offset int) rgb {
	p := img.Pix[offset : offset+3]
	return rgb(p[0])<<16 | rgb(p[1])<<8 | rgb(p[2])
}

// eachChange visits the runs of one colour in which now differs from before.
func eachChange(before, now *image.RGBA, visit func(run image.Rectangle, c rgb)) {
	width := now.Rect.Dx()
	for y := range now.Rect.Dy() {
		row := y * now.Stride
		if before != nil && bytes.Equal(before.Pix[row:row+now.Stride], now.Pix[row:row+now.Stride]) {
			continue
		}
		for x := 0; x < width; x++ {
			from, c := x, pixel(now, row+4*x)
			if before != nil && pixel(before, row+4*x) == c {
				continue
			}
			for x+1 < width && pixel(now, row+4*(x+1)) == c {
				x++
			}
			visit(image.Rect(from, y, x+1, y+1), c)
		}
	}
}

// changes returns a frame that is transparent wherever nothing has changed,
// with a palette of its own.
func changes(before, now *image.RGBA) *image.Paletted {
	counts := make(map[rgb]int)
	var area image.Rectangle
	eachChange(before, now, func(run image.Rectangle, c rgb) {
		counts[c] += run.Dx()
		area = area.Union(run)
	})
	if area.Empty() {
		area = image.Rect(0, 0, 1, 1)
	}
	palette, index := quantize(counts)
	frame := image.NewPaletted(area, palette)
	eachChange(before, now, func(run image.Rectangle, c rgb) {
		offset, entry := frame.PixOffset(run.Min.X, run.Min.Y), index(c)
		for i := range run.Dx() {
			frame.Pix[offset+i] = entry
		}
	})
	return frame
}

// quantize picks the commonest colours, which keeps flat areas exact. Most of
// the palette is kept for colours unlike those taken, so that a small mark or
// a photograph is not drawn in the shades of the text's edges. Entry 0 is transparent.
func quantize(counts map[rgb]int) (color.Palette, func(rgb) uint8) {
	colors := slices.SortedFunc(maps.Keys(counts), func(a, b rgb) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b))
	})
	palette, entries := color.Palette{color.RGBA{}}, make(map[rgb]uint8)
	covered := make(map[rgb]bool)
	for _, pass := range []struct {
		region rgb // colours that agree in these bits are alike
		until  int
	}{{0xFFFFFF, 48}, {0xC0C0C0, 256}, {0xE0E0E0, 256}, {0xF0F0F0, 256}, {0xFFFFFF, 256}} {
		clear(covered)
		for c := range entries {
			covered[c&pass.region] = true
		}
		for _, c := range colors {
			if len(palette) == pass.until {
				break
			}
			if !covered[c&pass.region] {
				covered[c&pass.region], entries[c] = true, uint8(len(palette))
				palette = append(palette, c.color())
			}
		}
	}
	nearest := make(map[rgb]uint8)
	return palette, func(c rgb) uint8 {
		if entry, ok := entries[c]; ok {
			return entry
		}
		c &= 0xFCFCFC
		if nearest[c] == 0 {
			nearest[c] = uint8(1 + palette[1:].Index((c | 0x020202).color()))
		}
		return nearest[c]
	}
}

func (c rgb) color() color.RGBA { return color.RGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), 255} }
