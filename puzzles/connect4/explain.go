package connect4

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"puzzlelab/puzzles/internal/words"
	"puzzlelab/puzzles/scene"
	"puzzlelab/puzzles/task"
)

// An Explanation says whether a proposed sequence of moves is the answer, and
// if not, why not.
type Explanation struct {
	Sentence string   // such as "121 fails: player 2 wins on move 2"
	Wins     bool     // the moves are legal and end with the win that was asked for
	Correct  bool     // the proposal is the answer
	Played   []Move   // the proposed moves, as far as they could be made
	Answer   Solution // what Solve gives
}

// String returns the sentence.
func (e Explanation) String() string { return e.Sentence }

// Trace plays the proposed moves and ends with the sentence.
func (e Explanation) Trace() scene.Trace {
	return func(yield func(scene.Step) bool) {
		state := State{Board: e.Answer.Start}
		if !yield(scene.Step{Sentence: toMove(state.Board), State: state}) {
			return
		}
		for i, m := range e.Played {
			state = state.after(e.Played[: i+1 : i+1])
			if !yield(scene.Step{Number: i + 1, Sentence: played(m) + ".", State: state}) {
				return
			}
		}
		yield(scene.Step{Number: len(e.Played) + 1, Sentence: e.Sentence + ".", State: state})
	}
}

// Explain judges a proposed answer under the standard rules. See [Rules.Explain].
func Explain(b Board, moves string) (Explanation, error) { return Standard().Explain(b, moves) }

// ExplainContext is like [Explain], but stops with an error when ctx is cancelled.
func ExplainContext(ctx context.Context, b Board, moves string) (Explanation, error) {
	return Standard().ExplainContext(ctx, b, moves)
}

// Explain judges a proposed answer, written as for [Board.Play] or as "none":
//
//	121 fails: player 2 wins on move 2
//	7 wins too, but 4 is smaller
//
// A wrong proposal is not an error, but text that is no sequence of moves is.
func (r Rules) Explain(b Board, moves string) (Explanation, error) {
	return r.ExplainContext(context.Background(), b, moves)
}

// ExplainContext is like [Rules.Explain], but stops with an error when ctx is cancelled.
func (r Rules) ExplainContext(ctx context.Context, b Board, moves string) (Explanation, error) {
	var cols []int
	var err error
	if !strings.EqualFold(strings.TrimSpace(moves), task.None) {
		cols, err = parseMoves(moves, r.Cols)
		if err != nil {
			return Explanation{}, err
		}
		if len(cols) == 0 {
			return Explanation{}, errors.New(`no moves to explain: give columns such as "677", or "none"`)
		}
	}
	answer, err := r.SolveContext(ctx, b)
	if err != nil && !errors.Is(err, ErrNoWin) {
		return Explanation{}, err
	}
	e := Explanation{Answer: answer, Correct: slices.Equal(cols, answer.Columns())}
	var failure string
	e.Played, failure = r.attempt(answer.Start, cols)
	e.Wins = failure == ""

	text := formatMoves(cols, r.Cols)
	switch {
	case cols == nil && e.Correct:
		e.Sentence = "none is right: " + r.impossible()
	case cols == nil:
		e.Sentence = fmt.Sprintf("none is wrong: %v wins", answer)
	case !e.Wins:
		e.Sentence = text + " fails: " + failure
	case e.Correct:
		e.Sentence = text + " is right: no win is shorter, and none as short is smaller"
	case len(cols) > len(answer.Moves):
		e.Sentence = fmt.Sprintf("%s wins too, but %v is shorter", text, answer)
	default:
		e.Sentence = fmt.Sprintf("%s wins too, but %v is smaller", text, answer)
	}
	return e, nil
}

// attempt plays the columns as far as it can, and says why they are no win, or "".
func (r Rules) attempt(b Board, cols []int) (moves []Move, failure string) {
	for i, col := range cols {
		after, m, err := r.drop(b, col)
		if err != nil {
			return moves, fmt.Sprintf("on move %d, %v", i+1, err)
		}
		b, moves = after, append(moves, m)
		switch {
		case r.over(&b) == nil:
		case m.Player != r.Winner:
			return moves, fmt.Sprintf("player %d wins on move %d", m.Player, i+1)
		case len(moves) < len(cols):
			return moves, fmt.Sprintf("player %d wins on move %d, and no move may follow", m.Player, i+1)
		case r.MaxMoves > 0 && len(moves) > r.MaxMoves:
			return moves, fmt.Sprintf("it takes %d moves, and the limit is %d", len(moves), r.MaxMoves)
		default:
			return moves, ""
		}
	}
	return moves, "nobody has won after " + words.Count(len(moves), "move")
}

// impossible puts ErrNoWin into words.
func (r Rules) impossible() string {
	if r.MaxMoves > 0 {
		return fmt.Sprintf("player %d cannot win within %s, even with help", r.Winner, words.Count(r.MaxMoves, "move"))
	}
	return fmt.Sprintf("player %d cannot win, even with help", r.Winner)
}
