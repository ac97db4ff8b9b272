// Package scene describes pictures and traces without saying how they are
// shown. The same Picture becomes text in a terminal, an SVG, a PNG, or a
// frame of a GIF or of a web page.
//
// A value that can be drawn is a Drawer. To draw a grid of your own:
//
//	g := scene.NewGrid(3, 3)
//	g.Set(1, 1, scene.Cell{Shape: scene.Disc, Color: scene.Blue, Label: "A"})
//	g.Set(3, 2, scene.Cell{Shape: scene.Star, Color: scene.Yellow})
//	g.Link(scene.Arrow, scene.Black, scene.Point{Row: 1, Col: 1}, scene.Point{Row: 3, Col: 2})
//	lab.Show(g)
package scene

// A Drawer is a value that can be drawn. The prompt, lab.Show and lab.Save
// draw any value with this method, a script's own types included.
type Drawer interface {
	Draw() Picture
}

// A Picture is a stack of panels with the words around them. All its text is
// shown as it is written, in every format.
type Picture struct {
	Title   string  // above the panels
	Panels  []Panel // from top to bottom
	Legend  []Key   // what the marks mean
	Caption string  // below the panels: what the picture shows
	Note    string  // in small print: what was left out to make it fit
}

// Draw returns p, which makes every Picture a Drawer.
func (p Picture) Draw() Picture { return p }

// A Panel is one part of a Picture: a *Grid, *Timeline, *Chart, *Table,
// *Text, *Bitmap or *Diagram.
type Panel interface {
	Drawer
	panel()
}

// A Key is an entry of a legend.
type Key struct {
	Mark    Cell
	Meaning string
}
