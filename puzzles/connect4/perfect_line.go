package connect4

import (
	"context"
	"fmt"

	"puzzlelab/puzzles/scene"
)

// A PerfectGame is the rest of a game in which both players make the best moves.
type PerfectGame struct {
	Start Board  // the board before the first move
	Moves []Move // both players' moves in order, until one wins or the board is full
}

// Columns returns the column of each move.
func (g PerfectGame) Columns() []int { return Solution{Moves: g.Moves}.Columns() }

// End returns the board after the last move. Its [Board.Winner] is Nobody after a draw.
func (g PerfectGame) End() Board {
	b := g.Start
	for _, m := range g.Moves {
		b.add(m)
	}
	return b
}

// String returns the columns, as [Board.Play] reads them.
func (g PerfectGame) String() string { return formatMoves(g.Columns(), g.Start.Cols()) }

// Trace tells the game move by move: step 0 is the start and step n is move n.
// Each step's state is a [State].
func (g PerfectGame) Trace() scene.Trace {
	return func(yield func(scene.Step) bool) {
		state := State{Board: g.Start}
		if !yield(scene.Step{Sentence: toMove(g.Start) + " Both players play perfectly.", State: state}) {
			return
		}
		for i := range g.Moves {
			before := state.Board
			state = state.after(g.Moves[: i+1 : i+1])
			if !yield(scene.Step{Number: i + 1, Sentence: fightSentence(before, g.Moves[i]), State: state}) {
				return
			}
		}
	}
}

// fightSentence says what a move does on the board before it.
func fightSentence(b Board, m Move) string {
	theirs := b
	switch other := m.Player.Other(); {
	case b.add(m):
		return played(m) + " and wins."
	case b.emptyCells() == 0:
		return played(m) + ", and the board is full: a draw."
	case theirs.add(Move{Player: other, Row: m.Row, Col: m.Col}):
		return fmt.Sprintf("%s, where player %d would have won.", played(m), other)
	}
	return played(m) + "."
}

// BestLine plays the game to its end, with [BestMove] for both players.
func BestLine(b Board) (PerfectGame, error) { return new(Analyzer).BestLine(b) }

// BestLineContext is like [BestLine], but stops with an error when ctx is cancelled.
func BestLineContext(ctx context.Context, b Board) (PerfectGame, error) {
	return new(Analyzer).BestLineContext(ctx, b)
}

// BestLine is like the function [BestLine], with a's settings and memory.
func (a *Analyzer) BestLine(b Board) (PerfectGame, error) {
	return a.BestLineContext(context.Background(), b)
}

// BestLineContext is like [Analyzer.BestLine], but stops with an error when ctx is cancelled.
func (a *Analyzer) BestLineContext(ctx context.Context, b Board) (PerfectGame, error) {
	return ask(a, b, func(q *inquiry) (PerfectGame, error) {
		score, err := q.score(ctx)
		if err != nil {
			return PerfectGame{}, err
		}
		return q.line(ctx, score)
	})
}

// line plays out a position whose score is known.
func (q *inquiry) line(ctx context.Context, score int) (PerfectGame, error) {
	q.settle(score)
	game, b := PerfectGame{Start: q.board}, q.board
	for g, p := q.Grid(), q.position; g.Empty(p) > 0 && !g.Lost(p); score = -score {
		col, err := q.Best(ctx, p, score)
		if err != nil {
			return PerfectGame{}, err
		}
		p, _ = g.Play(p, col)
		m := Move{Player: b.Turn(), Row: b.height(col) + 1, Col: col + 1}
		b.add(m)
		game.Moves = append(game.Moves, m)
	}
	return game, nil
}
