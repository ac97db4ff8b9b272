package scene

// A Color is one of the named colours or a value of RGB. The zero Color
// leaves the choice to the picture.
type Color uint32

// chosen tells RGB(0, 0, 0) from the zero Color.
const chosen = 1 << 24

// The first seven colours are Okabe and Ito's, which stay distinct under the
// common kinds of colour blindness.
const (
	Blue   Color = chosen | 0x0072B2
	Orange Color = chosen | 0xE69F00
	Green  Color = chosen | 0x009E73
	Red    Color = chosen | 0xD55E00
	Sky    Color = chosen | 0x56B4E9
	Purple Color = chosen | 0xCC79A7
	Yellow Color = chosen | 0xF0E442
	Gray   Color = chosen | 0x8B95A3
	Black  Color = chosen | 0x1F2937
	White  Color = chosen | 0xFFFFFF
)

// RGB returns the colour with these amounts of red, green and blue.
func RGB(r, g, b uint8) Color {
	return chosen | Color(r)<<16 | Color(g)<<8 | Color(b)
}

// Palette returns the nth of seven colours that are easy to tell apart,
// counting from 1 and starting again after the last.
func Palette(n int) Color {
	colors := [...]Color{Yellow, Blue, Orange, Green, Red, Sky, Purple}
	return colors[(n%len(colors)+len(colors))%len(colors)]
}

// RGB returns the amounts of red, green and blue in c.
func (c Color) RGB() (r, g, b uint8) { return uint8(c >> 16), uint8(c >> 8), uint8(c) }

// Mix returns the colour that lies a share of the way from c to d: c for 0,
// d for 1. Mixing with White gives a pale shade for a background.
func (c Color) Mix(d Color, share float64) Color {
	if !(share > 0) {
		share = 0
	}
	share = min(share, 1)
	mix := func(from, to uint8) uint8 {
		return uint8(float64(float64(from)*(1-share)) + float64(float64(to)*share) + 0.5)
	}
	r, g, b := c.RGB()
	r2, g2, b2 := d.RGB()
	return RGB(mix(r, r2), mix(g, g2), mix(b, b2))
}
