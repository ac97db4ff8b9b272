package connect4

import (
	"fmt"
	"slices"
	"strconv"

	"puzzlelab/puzzles/internal/words"
	"puzzlelab/puzzles/scene"
)

// Draw returns a picture of the board, with the winning line marked if there is one.
func (b Board) Draw() scene.Picture {
	p := State{Board: b}.Draw()
	p.Title = ""
	return p
}

// Draw returns a picture of the board with the moves so far numbered.
func (s State) Draw() scene.Picture {
	b := s.Board
	if b.Rows() == 0 {
		return scene.Picture{Caption: "The board has no cells."}
	}
	g := scene.NewGrid(b.Rows(), b.Cols())
	g.Rack, g.RowLabels = scene.RGB(0x1B, 0x4B, 0x8F), nil
	point := func(p Place) scene.Point { return scene.Point{Row: b.Rows() + 1 - p.Row, Col: p.Col} }
	cell := func(p Place) *scene.Cell { return &g.Cells[point(p).Row-1][p.Col-1] }
	for row := 1; row <= b.Rows(); row++ {
		for col := 1; col <= b.Cols(); col++ {
			*cell(Place{row, col}) = b.Cell(row, col).disc()
		}
	}
	for i, m := range s.Moves {
		if b.contains(m.Row, m.Col) {
			c := cell(Place{m.Row, m.Col})
			c.Label = strconv.Itoa(i + 1)
			c.Text += c.Label
		}
	}
	p := scene.Picture{
		Title:   "Start",
		Panels:  []scene.Panel{g},
		Caption: b.status(),
	}
	for _, player := range []Player{Player1, Player2} {
		if slices.ContainsFunc(slices.Concat(g.Cells...), func(c scene.Cell) bool { return c.Color == player.disc().Color }) {
			p.Legend = append(p.Legend, scene.Key{Mark: player.disc(), Meaning: fmt.Sprintf("player %d", player)})
		}
	}
	if len(s.Moves) > 0 {
		p.Title = "Moves: " + Solution{Start: b, Moves: s.Moves}.String()
	}
	line := s.line()
	for i, place := range line {
		cell(place).Marked = true
		// On a cylinder, the line goes on at the other side.
		if i > 0 && max(place.Col-line[i-1].Col, line[i-1].Col-place.Col) <= 1 {
			g.Link(scene.Line, scene.White, point(line[i-1]), point(place))
		}
	}
	if b.cylinder {
		p.Note = "The left and right edges are joined."
	}
	return p
}

// line prefers the line that the last move made to any other of the winner's.
func (s State) line() []Place {
	b := s.Board
	if n := len(s.Moves); n > 0 {
		if last := s.Moves[n-1]; last.Player.plays() && last.Player == b.Winner() && b.contains(last.Row, last.Col) {
			return b.lineThrough(&b.discs[last.Player-1], Place{last.Row, last.Col})
		}
	}
	return b.Line()
}

// disc differs between the players in lightness and in shape, not just in hue.
func (p Player) disc() scene.Cell {
	switch p {
	case Player1:
		return scene.Cell{Shape: scene.Disc, Color: scene.RGB(0xFF, 0xD2, 0x3F), Text: "X"}
	case Player2:
		return scene.Cell{Shape: scene.Ring, Color: scene.RGB(0xE5, 0x50, 0x2E), Text: "O"}
	}
	return scene.Cell{}
}

func (b Board) status() string {
	switch {
	case b.Winner() != Nobody:
		return fmt.Sprintf("Player %d has won.", b.Winner())
	case b.emptyCells() == 0:
		return "The board is full: a draw."
	}
	return toMove(b)
}

// Draw returns a picture of the last board, with the moves numbered and the
// winning line marked.
func (s Solution) Draw() scene.Picture {
	p := State{Board: s.End(), Moves: s.Moves}.Draw()
	switch {
	case s.none:
		p.Title, p.Caption = s.String(), "There is no solution: "+s.rules.impossible()+"."
	case len(s.Moves) > 0:
		p.Title = s.String()
		p.Caption = fmt.Sprintf("Player %d wins in %s.", s.Moves[len(s.Moves)-1].Player, words.Count(len(s.Moves), "move"))
	}
	return p
}

// Draw returns a picture of the proposed moves, with the sentence below it.
func (e Explanation) Draw() scene.Picture {
	p := State{Board: Solution{Start: e.Answer.Start, Moves: e.Played}.End(), Moves: e.Played}.Draw()
	p.Caption = e.Sentence
	return p
}

// Draw returns a picture of the last board, with the moves numbered.
func (g PerfectGame) Draw() scene.Picture {
	return State{Board: g.End(), Moves: g.Moves}.Draw()
}
