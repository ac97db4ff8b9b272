package scene

// A Diagram is boxes and text joined by arrows. Its parts are placed by rows and
// columns of characters, counted from 1, so that it has the same shape in a
// terminal and in a picture. lab.Tree makes one from any value.
type Diagram struct {
	Boxes  []Box
	Labels []Label
	Bars   []Bar
	Wires  []Wire
	Note   string // on how to read it; it is added to the picture's own note
	// Narrow, if set, shows the same things in fewer columns. It is drawn instead
	// on a screen that is too narrow for this one.
	Narrow *Diagram
}

// A Box is a rectangle in a Diagram. Boxes may share a border.
type Box struct {
	From, To Point // the corners of its border, top left and bottom right
	Fill     Color // not shown in a terminal
}

// A Label is a line of text in a Diagram. It may stand on a border.
type Label struct {
	At    Point // of its first character
	Text  string
	Plain string // what plain text shows instead, if set; as long as Text
	Faint bool
	Fill  Color // behind the text
}

// A Bar is a thick line along a row of a Diagram, which may go on as dots.
type Bar struct {
	At            Point // its left end
	Solid, Dotted int   // the columns that each part takes
	Color         Color
}

// A Wire is an arrow in a Diagram. It starts with a dot, runs along rows and
// columns, and stops where it touches its last point.
type Wire struct {
	Path     []Point // its ends and its corners
	Color    Color
	Straight bool // a picture may join its ends with one slanted line
}

// Size returns how many rows and columns the boxes, bars and wires take, and
// the labels if each of their characters takes one column.
func (d *Diagram) Size() (rows, cols int) {
	reach := func(p Point, more int) { rows, cols = max(rows, p.Row), max(cols, p.Col+more) }
	for _, b := range d.Boxes {
		reach(b.To, 0)
	}
	for _, l := range d.Labels {
		reach(l.At, len([]rune(l.Text))-1)
	}
	for _, b := range d.Bars {
		reach(b.At, b.Solid+b.Dotted-1)
	}
	for _, w := range d.Wires {
		for _, p := range w.Path {
			reach(p, 0)
		}
	}
	return rows, cols
}

// Draw returns a picture of the diagram alone.
func (d *Diagram) Draw() Picture { return Picture{Panels: []Panel{d}} }

func (*Diagram) panel() {}
