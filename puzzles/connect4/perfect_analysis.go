package connect4

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"puzzlelab/puzzles/connect4/internal/perfect"
)

// An Analysis is all that perfect play has to say about a position.
type Analysis struct {
	Score   int           // as from [Score]
	Columns []ColumnScore // those with room, from left to right
	Best    int           // as from [BestMove], or 0 if the board is full
	Line    PerfectGame   // as from [BestLine]
}

// A ColumnScore is what playing a column is worth to the player who plays it.
type ColumnScore struct {
	Col, Score int
}

// Outcome says how the game ends for the player whose turn it is.
func (a Analysis) Outcome() Outcome { return Outcome(min(max(a.Score, -1), 1)) }

// String returns the result in words, the score of each column and the best line.
func (a Analysis) String() string {
	if len(a.Line.Moves) == 0 {
		return "a draw: the board is full"
	}
	var text strings.Builder
	turn := a.Line.Start.Turn()
	if moves := len(a.Line.Moves); a.Score == 0 {
		fmt.Fprintf(&text, "player %d to move: a draw (score 0)", turn)
	} else {
		fmt.Fprintf(&text, "player %d to move: player %d wins on move %d (score %d)", turn, a.Line.Moves[moves-1].Player, moves, a.Score)
	}
	scores := slices.Repeat([]string{"-"}, a.Line.Start.Cols())
	for _, c := range a.Columns {
		scores[c.Col-1] = strconv.Itoa(c.Score)
	}
	text.WriteString("\ncolumn")
	for c := range scores {
		fmt.Fprintf(&text, "%4d", c+1)
	}
	text.WriteString("\nscore ")
	for _, score := range scores {
		fmt.Fprintf(&text, "%4s", score)
	}
	fmt.Fprintf(&text, "\nbest line: %v", a.Line)
	return text.String()
}

// Analyze returns the [Score] of the position and of each column, the best move
// and the best line. It takes a few times as long as the score alone.
func Analyze(b Board) (Analysis, error) { return new(Analyzer).Analyze(b) }

// AnalyzeContext is like [Analyze], but stops with an error when ctx is cancelled.
func AnalyzeContext(ctx context.Context, b Board) (Analysis, error) {
	return new(Analyzer).AnalyzeContext(ctx, b)
}

// Analyze is like the function [Analyze], with a's settings and memory.
func (a *Analyzer) Analyze(b Board) (Analysis, error) {
	return a.AnalyzeContext(context.Background(), b)
}

// AnalyzeContext is like [Analyzer.Analyze], but stops with an error when ctx is cancelled.
func (a *Analyzer) AnalyzeContext(ctx context.Context, b Board) (Analysis, error) {
	return ask(a, b, func(q *inquiry) (Analysis, error) {
		var result Analysis
		for c := range b.Cols() {
			after, ok := q.Grid().Play(q.position, c)
			if !ok {
				continue
			}
			q.col, q.reply = c+1, true
			reply, err := q.Score(ctx, after, -perfect.MaxScore, perfect.MaxScore)
			if err != nil {
				return Analysis{}, err
			}
			if len(result.Columns) == 0 || -reply > result.Score {
				result.Score = -reply
			}
			result.Columns = append(result.Columns, ColumnScore{Col: c + 1, Score: -reply})
		}
		line, err := q.line(ctx, result.Score)
		if err != nil {
			return Analysis{}, err
		}
		result.Line = line
		if len(line.Moves) > 0 {
			result.Best = line.Moves[0].Col
		}
		return result, nil
	})
}
