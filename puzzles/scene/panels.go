package scene

import "image"

// A Timeline shows what several actors do as time passes, one lane for each.
type Timeline struct {
	Title string
	Unit  string // what time is counted in, such as "stage"
	End   int    // the last moment on the axis; the first is 1
	Now   int    // the moment to point at; 0 for none
	Lanes []Lane
}

// A Lane is one row of a Timeline.
type Lane struct {
	Label   string
	Spans   []Span
	Outcome Key // written after the lane
}

// A Span is a stretch of a Lane.
type Span struct {
	From, To int // its first and last moment
	Color    Color
	Label    string // shown where there is room
}

// A Chart plots series of numbers against a common x axis.
type Chart struct {
	XLabel, YLabel string
	// Categories, if set, name the places 1, 2, 3... on the x axis.
	Categories []string
	Bars       bool // bars instead of lines
	Series     []Series
	Points     bool // a mark for each point, with no line between them
	// LogX and LogY make an axis logarithmic. Points that are not above zero on
	// such an axis are left out.
	LogX, LogY bool
}

// A Series is one line of a Chart, or one set of bars. Points that are not
// finite numbers are left out.
type Series struct {
	Name string
	X, Y []float64
}

// A Table is rows of text under a header. Columns of numbers are aligned on
// the right.
type Table struct {
	Header []string
	Rows   [][]string
}

// A Text is lines of characters that all have the same width.
type Text struct {
	Lines []string
}

// A Bitmap is an image. A terminal shows a coarse copy of it.
type Bitmap struct {
	Image image.Image
}

// Draw returns a picture of the timeline alone.
func (t *Timeline) Draw() Picture { return Picture{Panels: []Panel{t}} }

// Draw returns a picture of the chart alone.
func (c *Chart) Draw() Picture { return Picture{Panels: []Panel{c}} }

// Draw returns a picture of the table alone.
func (t *Table) Draw() Picture { return Picture{Panels: []Panel{t}} }

// Draw returns a picture of the text alone.
func (t *Text) Draw() Picture { return Picture{Panels: []Panel{t}} }

// Draw returns a picture of the image alone.
func (b *Bitmap) Draw() Picture { return Picture{Panels: []Panel{b}} }

func (*Timeline) panel() {}
func (*Chart) panel()    {}
func (*Table) panel()    {}
func (*Text) panel()     {}
func (*Bitmap) panel()   {}
