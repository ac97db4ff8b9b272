package rama

import (
	"cmp"
	"slices"
)

// An index is a set of cells that can tell which of them a move meets first.
type index struct {
	byRow []Cell
	byCol []Cell // with row and column swapped
}

func compareCells(a, b Cell) int {
	if a.Row != b.Row {
		return cmp.Compare(a.Row, b.Row)
	}
	return cmp.Compare(a.Col, b.Col)
}

func newIndex(cells []Cell) index {
	x := index{byRow: slices.Clone(cells)}
	slices.SortFunc(x.byRow, compareCells)
	x.byRow = slices.Compact(x.byRow)
	for _, c := range x.byRow {
		x.byCol = append(x.byCol, Cell{c.Col, c.Row})
	}
	slices.SortFunc(x.byCol, compareCells)
	return x
}

func (x index) has(c Cell) bool {
	_, found := slices.BinarySearchFunc(x.byRow, c, compareCells)
	return found
}

// gap returns how many steps can be made from c without entering a cell of the
// set, or limit if that is less.
func (x index) gap(c Cell, d Direction, limit int) int {
	cells := x.byRow
	if d.vertical() {
		cells, c = x.byCol, Cell{c.Col, c.Row}
	}
	i, found := slices.BinarySearchFunc(cells, c, compareCells)
	if d == North || d == West {
		i--
	} else if found {
		i++
	}
	if i < 0 || i == len(cells) || cells[i].Row != c.Row {
		return limit
	}
	return min(limit, max(cells[i].Col-c.Col, c.Col-cells[i].Col)-1)
}
