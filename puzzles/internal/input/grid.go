package input

import (
	"fmt"
	"strings"
)

// A Cell is one digit of a grid.
type Cell struct {
	Value int
	Pos   Pos
}

// Grid reads an input that is nothing but rows of digits from 0 to most, and
// returns its cells row by row. Cells may be separated or not. A line may hold
// several whole rows or a part of one, but a line that runs over from one row
// into the next makes the grid ragged.
func (r *Reader) Grid(rows, cols, most int) ([]Cell, error) {
	cells, err := r.cells(rows*cols+cols, most)
	if err != nil {
		return nil, err
	}
	var lines [][]Cell
	for rest := cells; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].Pos.Line == rest[0].Pos.Line {
			n++
		}
		lines, rest = append(lines, rest[:n]), rest[n:]
	}
	if err := r.checkRows(lines, rows, cols); err != nil {
		return nil, err
	}
	if r.err != nil {
		return nil, r.err
	}
	return cells, nil
}

// cells reads digits up to the end of the text, or limit of them.
func (r *Reader) cells(limit, most int) ([]Cell, error) {
	cells := make([]Cell, 0, limit)
	for len(cells) < limit && r.next() {
		c, size := r.peek()
		if !isDigit(c) || int(c-'0') > most {
			found := describe(string(r.buf[r.at : r.at+size]))
			return nil, r.Errorf("expected %s, found %s", choices(most), found)
		}
		cells = append(cells, Cell{int(c - '0'), r.Pos()})
		r.advance(1)
	}
	return cells, nil
}

// choices returns "0, 1 or 2" for 2.
func choices(most int) string {
	return fmt.Sprint(strings.Join(strings.Split("012345678"[:most], ""), ", "), " or ", most)
}

// checkRows checks that the lines make up exactly the rows.
func (r *Reader) checkRows(lines [][]Cell, rows, cols int) error {
	row := 0
	for len(lines) > 0 {
		first, n := lines[0], 0
		if row == rows {
			return r.ErrorAt(first[0].Pos, "too many rows: the board has %d", rows)
		}
		for len(lines) > 0 && n < cols {
			n, lines = n+len(lines[0]), lines[1:]
		}
		switch {
		case len(first) < cols && n != cols:
			last := first[len(first)-1].Pos
			return r.tooShort(Pos{last.Line, last.Col + 1}, "row %d has only %d of %d cells", row+1, len(first), cols)
		case row*cols+n > rows*cols && n >= 2*cols:
			return r.ErrorAt(first[(rows-row)*cols].Pos, "too many cells: the board has %d rows of %d", rows, cols)
		case n%cols != 0 && n > 2*cols:
			return r.tooShort(first[n-n%cols].Pos, "row %d has only %d of %d cells", row+n/cols+1, n%cols, cols)
		case n%cols != 0:
			return r.ErrorAt(first[cols].Pos, "row %d has more than %d cells", row+1, cols)
		}
		row += n / cols
	}
	if row < rows {
		what := fmt.Sprintf("row %d of %d", row+1, rows)
		if r.titled {
			// The title may have been meant as a row, such as one of dots.
			what += " (the first line has no digit, so it counts as a title)"
		}
		return r.missing(what)
	}
	return nil
}
