package connect4

import (
	"context"
	"io"
	"strings"

	"puzzlelab/puzzles/internal/input"
)

// name is the puzzle's name in commands.
const name = "connect4"

// Load reads a standard board, 6 rows by 7 columns, from a file. Its errors give
// the place of a mistake, as in "board.in:3:5: disc floats above an empty cell".
func Load(path string) (Board, error) { return Standard().Load(path) }

// Parse reads a standard board from text: rows of the digits 0, 1 and 2, top row
// first. Spaces can stand in for line breaks. It is the inverse of [Board.String].
func Parse(text string) (Board, error) { return Standard().Parse(text) }

// Read reads a standard board from src, to its end.
func Read(src io.Reader) (Board, error) { return Standard().Read(src) }

// Load is like the function [Load], for a board of these rules.
func (r Rules) Load(path string) (Board, error) {
	if err := r.Validate(); err != nil {
		return Board{}, err
	}
	return input.Load(context.Background(), path, r.parse)
}

// Parse is like the function [Parse], for a board of these rules.
func (r Rules) Parse(text string) (Board, error) { return r.Read(strings.NewReader(text)) }

// Read is like the function [Read], for a board of these rules.
func (r Rules) Read(src io.Reader) (Board, error) {
	if err := r.Validate(); err != nil {
		return Board{}, err
	}
	return r.parse(input.NewReader(context.Background(), input.NameOf(src), src))
}

func (r Rules) parse(in *input.Reader) (Board, error) {
	cells, err := in.Grid(r.Rows, r.Cols, int(Player2))
	if err != nil {
		return Board{}, err
	}
	b := Board{shape: r.shape(), second: r.First == Player2}
	for i, cell := range cells {
		if cell.Value == 0 {
			continue
		}
		if below := i + r.Cols; below < len(cells) && cells[below].Value == 0 {
			return Board{}, in.ErrorAt(cell.Pos, "disc floats above an empty cell")
		}
		b.discs[cell.Value-1][i%r.Cols] |= 1 << (r.Rows - 1 - i/r.Cols)
	}
	b.findLines()
	if line := b.Line(); line != nil && r.Win == nil {
		earliest := len(cells)
		for _, p := range line {
			earliest = min(earliest, (r.Rows-p.Row)*r.Cols+p.Col-1)
		}
		return Board{}, in.ErrorAt(cells[earliest].Pos, "player %d has already won, with %d in a %s", b.Winner(), len(line), lineKind(line))
	}
	return b, nil
}
