package main

import (
	"fmt"
	"io"

	"puzzlelab/examples/projects/rama/worm"
)

type game struct {
	board worm.Board
	start worm.Cell
	moves []move
}

type move struct {
	direction worm.Direction
	distance  int
}

func readGame(in io.Reader) (game, error) {
	g := game{board: worm.Board{Obstacles: map[worm.Cell]bool{}}}
	var obstacles, moves int
	if _, err := fmt.Fscan(in, &g.board.Rows, &g.board.Cols, &g.start.Row, &g.start.Col, &obstacles); err != nil {
		return g, fmt.Errorf("the board: %w", err)
	}
	for i := range obstacles {
		var c worm.Cell
		if _, err := fmt.Fscan(in, &c.Row, &c.Col); err != nil {
			return g, fmt.Errorf("obstacle %d: %w", i+1, err)
		}
		g.board.Obstacles[c] = true
	}
	if _, err := fmt.Fscan(in, &moves); err != nil {
		return g, fmt.Errorf("the number of moves: %w", err)
	}
	for i := range moves {
		var m move
		if _, err := fmt.Fscan(in, &m.direction, &m.distance); err != nil {
			return g, fmt.Errorf("move %d: %w", i+1, err)
		}
		if m.direction < worm.North || m.direction > worm.East {
			return g, fmt.Errorf("move %d: there is no direction %d", i+1, m.direction)
		}
		g.moves = append(g.moves, m)
	}
	return g, nil
}
