package fit

import (
	"image"
	"image/color"

	"puzzlelab/puzzles/scene"
)

// Resize returns a copy of src with the given size. Enlarging keeps pixels
// square. Shrinking averages a few samples for each pixel, so the time does
// not depend on the size of src, which may be endless.
func Resize(src image.Image, width, height int) *image.RGBA {
	b := src.Bounds()
	dx, dy := float64(b.Dx())/float64(width), float64(b.Dy())/float64(height)
	n := 1
	if dx > 1 || dy > 1 {
		n = 2
	}
	dst := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			var sum [4]uint32
			for i := range n * n {
				u, v := (float64(i%n)+0.5)/float64(n), (float64(i/n)+0.5)/float64(n)
				r, g, bl, a := src.At(b.Min.X+int((float64(x)+u)*dx), b.Min.Y+int((float64(y)+v)*dy)).RGBA()
				sum = [4]uint32{sum[0] + r, sum[1] + g, sum[2] + bl, sum[3] + a}
			}
			mean := func(i int) uint8 { return uint8(sum[i] / uint32(n*n) >> 8) }
			dst.SetRGBA(x, y, color.RGBA{mean(0), mean(1), mean(2), mean(3)})
		}
	}
	return dst
}

// Within returns the size of an image, shrunk in proportion if it is over the limits.
func Within(b image.Rectangle, maxWidth, maxHeight int) (width, height int) {
	w, h := float64(b.Dx()), float64(b.Dy())
	scale := min(1, float64(maxWidth)/w, float64(maxHeight)/h)
	return max(int(w*scale+0.5), 1), max(int(h*scale+0.5), 1)
}

// Brightness returns how light a colour looks, from 0 to 255.
func Brightness(c scene.Color) int {
	r, g, b := c.RGB()
	return (299*int(r) + 587*int(g) + 114*int(b)) / 1000
}

// Ink returns the colour in which to write on a background.
func Ink(background scene.Color) scene.Color {
	if Brightness(background) > 135 {
		return scene.Black
	}
	return scene.White
}
