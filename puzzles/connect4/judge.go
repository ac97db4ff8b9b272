package connect4

import (
	"fmt"
	"slices"
	"strings"

	"puzzlelab/puzzles/internal/answer"
	"puzzlelab/puzzles/task"
)

func jury() task.Jury {
	return task.Jury{
		Sizes:    task.Sizes{Unit: "moves in the answer", Small: 3, Medium: 5, Large: promisedMoves, Max: promisedMoves, Most: 15},
		Generate: generate,
		Edges:    edgeCases,
		Validate: validate,
		Shrink:   shrinkBoard,
		Diagnose: diagnose,
		Parse:    func(input string) (any, error) { return Parse(input) },
		None:     ErrNoWin,
	}
}

func diagnose(preset, input, want, got string) task.Diagnosis {
	d := task.Diagnosis{Why: answer.Plain(want, got)}
	b, err := Parse(input)
	if err != nil {
		return d
	}
	d.Picture = b
	if got == "" {
		return d
	}
	moves, err := parseMoves(got, b.Cols())
	switch {
	case err == nil && formatMoves(moves, b.Cols()) == want:
		d.Why = "the moves are right, but must be written with nothing between them"
	case err != nil && slices.Contains(strings.Fields(got), want):
		d.Why = "the right moves are there, but so is other text"
	case err == nil && shifted(moves) == want:
		d.Why = fmt.Sprintf("your %s counts the columns from 0; they count from 1", got)
	case preset != "" && len(got) <= 2*b.Rows()*b.Cols():
		if e, err := Explain(b, got); err == nil && !e.Correct {
			d.Why, d.Picture = e.fault(), e
		}
	}
	return d
}

// shifted returns the answer that has each column one further right.
func shifted(cols []int) string {
	var text strings.Builder
	for _, col := range cols {
		fmt.Fprint(&text, col+1)
	}
	return text.String()
}

// fault tells the author of a wrong answer what is wrong with it.
func (e Explanation) fault() string {
	moves, reason, failed := strings.Cut(e.Sentence, " fails: ")
	yours := Solution{Start: e.Answer.Start, Moves: e.Played}
	switch {
	case e.Wins && len(e.Played) > len(e.Answer.Moves):
		return fmt.Sprintf("your %v wins, but is not the shortest: %v is", yours, e.Answer)
	case e.Wins:
		return fmt.Sprintf("your %v is right, but not the smallest: %v is", yours, e.Answer)
	case !failed:
		return fmt.Sprintf("you found no win, but %v is one", e.Answer)
	case e.lost():
		return fmt.Sprintf("your %s lets player 2 win on move %d", moves, len(e.Played))
	}
	return fmt.Sprintf("your %s fails: %s", moves, reason)
}

// lost reports whether the proposed moves end with a win for player 2.
func (e Explanation) lost() bool {
	b := e.Answer.Start
	for _, m := range e.Played {
		b.add(m)
	}
	return b.Winner() == Player2
}
