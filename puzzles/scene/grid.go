package scene

import "fmt"

// A Grid is a board of cells, with lines and arrows between them.
type Grid struct {
	Title string
	// Cells holds the rows, top first. Short rows end in blank cells.
	Cells [][]Cell
	// RowLabels and ColLabels name the rows and columns; nil means no names.
	// Where there is no room for all of them, some are left out.
	RowLabels, ColLabels []string
	// Rack, if set, draws the grid as a frame of that colour with a round hole
	// for each cell, as in Connect Four.
	Rack Color
	// Apart leaves room between the rows, as links in the style Arc need.
	Apart bool
	// Focus, if set, is the cell to keep in view: a grid too large to show is
	// cut down to the part round it. Without it, the whole grid is shrunk.
	Focus Point
	Links []Link
}

// A Cell is one square of a Grid. The zero Cell is empty.
type Cell struct {
	Shape  Shape  // what stands on the square
	Color  Color  // of the shape, or of the label if there is no shape
	Fill   Color  // of the square itself
	Label  string // a few characters written on the shape
	Corner string // a few small characters in the corner; not shown in a terminal
	Text   string // what plain text shows instead; in a crowded grid, its first character
	Marked bool   // outlined, to draw the eye
	Absent bool   // not part of the board: no square is drawn under the shape
	OnWall bool   // the shape stands on a wall, whose colour is Fill; a terminal writes the wall before it
}

// A Shape is a mark in a Cell. Give things that differ in meaning different
// shapes, so that they can be told apart without colour.
type Shape int

// The shapes, with the character that stands for each in plain text.
const (
	NoShape Shape = iota // .
	Disc                 // o
	Ring                 // O: a disc with a ring on it
	Square               // #
	Diamond              // *
	Star                 // $
	Cross                // x
	Dot                  // +
	North                // ^: a head that looks up
	South                // v
	West                 // <
	East                 // >
)

// A Point names a cell. Rows count from 1 at the top, columns from 1 at the left.
type Point struct{ Row, Col int }

// A Link is a line through the centres of some cells. A terminal marks the
// empty cells that a line passes and shows no arrows, so let the labels or the
// caption say the same.
type Link struct {
	Style LinkStyle
	Color Color
	Path  []Point
}

// A LinkStyle is a way to draw a Link.
type LinkStyle int

// The styles of a Link.
const (
	Line   LinkStyle = iota // a thin line under the shapes
	Band                    // nearly as wide as a cell, like the body of a worm
	Dotted                  // a row of dots
	Arrow                   // a straight arrow from each cell to the next
	Arc                     // a bowed arrow from each cell to the next, clear of the cells between
)

// NewGrid returns an empty grid whose rows and columns are numbered from 1.
func NewGrid(rows, cols int) *Grid {
	if rows < 0 || cols < 0 {
		panic(fmt.Sprintf("scene.NewGrid: a grid cannot have %d rows and %d columns", rows, cols))
	}
	g := &Grid{Cells: make([][]Cell, rows), RowLabels: numbers(rows), ColLabels: numbers(cols)}
	for i := range g.Cells {
		g.Cells[i] = make([]Cell, cols)
	}
	return g
}

func numbers(n int) []string {
	labels := make([]string, n)
	for i := range labels {
		labels[i] = fmt.Sprint(i + 1)
	}
	return labels
}

// Size returns the number of rows and the length of the longest.
func (g *Grid) Size() (rows, cols int) {
	for _, row := range g.Cells {
		cols = max(cols, len(row))
	}
	return len(g.Cells), cols
}

// At returns the cell in a row and column, counted from 1. Outside the grid it
// returns an empty cell.
func (g *Grid) At(row, col int) Cell {
	if !g.has(row, col) {
		return Cell{}
	}
	return g.Cells[row-1][col-1]
}

// Set replaces the cell in a row and column, counted from 1. It panics if the
// grid has no such cell.
func (g *Grid) Set(row, col int, c Cell) {
	if !g.has(row, col) {
		rows, cols := g.Size()
		panic(fmt.Sprintf("scene: no cell at row %d, column %d: rows go from 1 to %d and columns from 1 to %d", row, col, rows, cols))
	}
	g.Cells[row-1][col-1] = c
}

func (g *Grid) has(row, col int) bool {
	return 1 <= row && row <= len(g.Cells) && 1 <= col && col <= len(g.Cells[row-1])
}

// Link adds a line through the cells of a path.
func (g *Grid) Link(style LinkStyle, color Color, path ...Point) {
	g.Links = append(g.Links, Link{Style: style, Color: color, Path: path})
}

// Draw returns a picture of the grid alone.
func (g *Grid) Draw() Picture { return Picture{Panels: []Panel{g}} }

func (*Grid) panel() {}
