package lab

import (
	"fmt"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"puzzlelab/puzzles/scene"
)

// Grid returns a picture of a board given as rows, top first: a string of
// lines, a []string, or a slice of slices. Any other slice is one row.
//
//	lab.Grid([]string{"S.#", "..#", "#.E"})
//	lab.Grid([][]int{{1, 1, 1}, {1, 2, 3}, {1, 3, 6}})
//	lab.Grid([]int{2, 3, 5, 7}).FromZero().Mark(2)
//
// Characters are coloured, but a dot or a space is empty and
// # is a wall. Numbers are shaded by size, true is filled and false is empty,
// and a scene.Cell is drawn as it is. For lines and arrows, use scene.NewGrid.
// Grid panics if rows is none of these.
func Grid(rows any) Figure {
	values, oneRow := gridValues(rows)
	height, width := 0, 0
	low, high := math.Inf(1), math.Inf(-1)
	for _, row := range values {
		height, width = height+1, max(width, len(row))
		for _, v := range row {
			if x, ok := magnitude(v); ok {
				low, high = min(low, x), max(high, x)
			}
		}
	}
	g := scene.NewGrid(height, width)
	for r, row := range values {
		for c, v := range row {
			if x, ok := magnitude(v); ok {
				share := (x/2 - low/2) / (high/2 - low/2)
				g.Cells[r][c] = scene.Cell{Label: label(v), Fill: scene.White.Mix(scene.Sky, 0.15).Mix(scene.Blue, share)}
			} else {
				g.Cells[r][c] = symbol(v)
			}
		}
	}
	return Figure{grid: &gridOptions{cells: g.Cells, oneRow: oneRow, first: 1}}
}

// gridOptions are what a grid is drawn from.
type gridOptions struct {
	cells  [][]scene.Cell
	oneRow bool    // it was given as a row, not as a list of rows
	first  int     // the number of the first row and column
	marks  [][]int // as given to Mark
}

// FromZero returns a grid whose rows and columns are numbered from 0, as the
// indexes of a slice are.
func (f Figure) FromZero() Figure {
	return f.withGrid("FromZero", func(g *gridOptions) { g.first = 0 })
}

// Mark returns a grid with one more cell outlined. It takes a row and a column,
// or only a column if the grid has one row, numbered as the picture numbers them.
// A cell that the grid does not have is named in a note.
//
//	lab.Grid(table).FromZero().Mark(i, j).Mark(i-1, j)
func (f Figure) Mark(cell ...int) Figure {
	return f.withGrid("Mark", func(g *gridOptions) {
		if len(cell) != 2 && (len(cell) != 1 || len(g.cells) != 1) {
			panic(fmt.Errorf("lab.Figure.Mark: got %v, want a row and a column; call Mark once for each cell", cell))
		}
		g.marks = append(slices.Clip(g.marks), slices.Clone(cell))
	})
}

func (f Figure) withGrid(method string, change func(*gridOptions)) Figure {
	if f.grid == nil {
		panic(fmt.Errorf("lab.Figure.%s: the figure is not a grid", method))
	}
	changed := *f.grid
	change(&changed)
	f.grid = &changed
	return f
}

func (o *gridOptions) draw() scene.Picture {
	g := scene.NewGrid((&scene.Grid{Cells: o.cells}).Size())
	for r, row := range o.cells {
		copy(g.Cells[r], row)
	}
	for _, labels := range [][]string{g.RowLabels, g.ColLabels} {
		for i := range labels {
			labels[i] = strconv.Itoa(o.first + i)
		}
	}
	if o.oneRow {
		g.RowLabels = nil
	}
	var missing []string
	for _, cell := range o.marks {
		r, c := 0, cell[len(cell)-1]-o.first
		if len(cell) == 2 {
			r = cell[0] - o.first
		}
		if 0 <= r && r < len(g.Cells) && 0 <= c && c < len(g.Cells[r]) {
			g.Cells[r][c].Marked = true
		} else {
			missing = append(missing, fmt.Sprint(cell))
		}
	}
	p := g.Draw()
	if missing != nil {
		p.Note = "Marked, but outside the grid: " + strings.Join(missing, " ") + "."
	}
	return p
}

func gridValues(rows any) (values [][]reflect.Value, oneRow bool) {
	if text, ok := rows.(string); ok {
		rows = strings.Split(strings.Trim(strings.ReplaceAll(text, "\r\n", "\n"), "\n"), "\n")
	}
	v := concrete(reflect.ValueOf(rows))
	wrong := fmt.Errorf("lab.Grid: the rows must be strings or slices, not %T", rows)
	if !isList(v) {
		panic(wrong)
	}
	isRow := func(e reflect.Value) bool { return isList(concrete(e)) }
	isSingle := func(e reflect.Value) bool { return !isRow(e) && concrete(e).Kind() != reflect.String }
	oneRow = slices.ContainsFunc(elements(rows), isSingle) && !slices.ContainsFunc(elements(rows), isRow)
	if oneRow {
		v = reflect.ValueOf([]any{rows})
	}
	values, allCharacters := make([][]reflect.Value, v.Len()), true
	for r := range values {
		row := concrete(v.Index(r))
		if row.Kind() == reflect.String {
			row = reflect.ValueOf(strings.Split(norm.NFC.String(row.String()), ""))
		}
		if !isList(row) {
			panic(wrong)
		}
		for c := range row.Len() {
			values[r] = append(values[r], row.Index(c))
			allCharacters = allCharacters && character(row.Index(c)) != ""
		}
	}
	// Bytes and runes may be numbers, unless every one is a character.
	for r := 0; r < len(values) && allCharacters; r++ {
		for c, v := range values[r] {
			values[r][c] = reflect.ValueOf(character(v))
		}
	}
	return values, oneRow
}

// character returns a rune that is printable or a byte that is printable ASCII, or "".
func character(v reflect.Value) string {
	r, _ := v.Interface().(rune)
	if b, ok := v.Interface().(byte); ok && b <= '~' {
		r = rune(b)
	}
	if unicode.IsPrint(r) {
		return string(r)
	}
	return ""
}

// magnitude returns v if it is a finite number with no name of its own.
func magnitude(v reflect.Value) (float64, bool) {
	switch v.Interface().(type) {
	case *big.Int:
	case fmt.Stringer, scene.Color, scene.Shape:
		return 0, false
	}
	x, bad := numbers([]reflect.Value{v})
	if bad >= 0 || math.IsNaN(x[0]) || math.IsInf(x[0], 0) {
		return 0, false
	}
	return x[0], true
}

// symbol picks a colour from the text alone, so that it is the same in every
// frame of an animation.
func symbol(v reflect.Value) scene.Cell {
	switch x := v.Interface().(type) {
	case scene.Cell:
		return x
	case scene.Color:
		return scene.Cell{Fill: x}
	case scene.Shape:
		return scene.Cell{Shape: x}
	case bool:
		if x {
			return scene.Cell{Shape: scene.Square, Color: scene.Blue}
		}
		return scene.Cell{}
	}
	switch text := label(v); text {
	case "", " ", ".":
		return scene.Cell{}
	case "#":
		return scene.Cell{Shape: scene.Square, Color: scene.Black.Mix(scene.Gray, 0.3)}
	default:
		sum := 0
		for _, r := range text {
			sum += int(r)
		}
		// Folding the high bits in keeps the usual pairs apart: S and E, X and O.
		return scene.Cell{Shape: scene.Square, Color: scene.Palette(sum + sum/7), Label: text}
	}
}
