package lab

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"unicode"

	"puzzlelab/puzzles/scene"
)

// Grid returns a picture of a board given as rows, top first: a string of
// lines, a []string, or a slice of slices.
//
//	lab.Grid([]string{"S.#", "..#", "#.E"})
//	lab.Grid([][]int{{1, 1, 1}, {1, 2, 3}, {1, 3, 6}})
//
// Characters are coloured, but a dot or a space is empty and
// # is a wall. Numbers are shaded by size, true is filled and false is empty,
// and a scene.Cell is drawn as it is. For lines and arrows, use scene.NewGrid.
// Grid panics if rows is none of these.
func Grid(rows any) Figure {
	values, height, width := gridValues(rows), 0, 0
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
	return Figure{g.Draw()}
}

func gridValues(rows any) [][]reflect.Value {
	if text, ok := rows.(string); ok {
		rows = strings.Split(strings.Trim(strings.ReplaceAll(text, "\r\n", "\n"), "\n"), "\n")
	}
	v := concrete(reflect.ValueOf(rows))
	wrong := fmt.Errorf("lab.Grid: the rows must be strings or slices, not %T", rows)
	if !isList(v) {
		panic(wrong)
	}
	values, spelled := make([][]reflect.Value, v.Len()), true
	for r := range values {
		row := concrete(v.Index(r))
		if row.Kind() == reflect.String {
			row = reflect.ValueOf(strings.Split(row.String(), ""))
		}
		if !isList(row) {
			panic(wrong)
		}
		for c := range row.Len() {
			values[r] = append(values[r], row.Index(c))
			spelled = spelled && character(row.Index(c)) != ""
		}
	}
	// Bytes and runes may be numbers, unless every one is a character.
	for r := 0; r < len(values) && spelled; r++ {
		for c, v := range values[r] {
			values[r][c] = reflect.ValueOf(character(v))
		}
	}
	return values
}

// character returns a byte or rune that is printable ASCII or a symbol, or "".
func character(v reflect.Value) string {
	r, _ := v.Interface().(rune)
	if b, ok := v.Interface().(byte); ok && b <= '~' {
		r = rune(b)
	}
	if ' ' <= r && r <= '~' || unicode.Is(unicode.So, r) {
		return string(r)
	}
	return ""
}

// magnitude returns v if it is a finite number with no name of its own.
func magnitude(v reflect.Value) (float64, bool) {
	switch v.Interface().(type) {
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
