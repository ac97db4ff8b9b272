package joc10

import (
	"context"
	"errors"
	"fmt"
	"io"

	"puzzlelab/puzzles/internal/input"
	"puzzlelab/puzzles/scene"
	"puzzlelab/puzzles/task"
)

// Task returns the puzzle's entry in the catalogue, which the commands use. Its
// Solve plays each row as it is read, and keeps none.
func Task() task.Task {
	return task.Task{
		Name:  name,
		Title: "Joc10: the race for the treasure",
		Jury:  jury(),
		Presets: []task.Preset{
			{Name: "statement", Summary: "the statement's rules", Solve: solveText, Explain: explainText},
		},
	}
}

func solveText(ctx context.Context, file string, r io.Reader) (task.Answer, error) {
	t, err := stream(input.NewReader(ctx, file, r))
	if err != nil {
		return task.Answer{}, err
	}
	return t.answer(), nil
}

func explainText(ctx context.Context, file string, r io.Reader) (task.Answer, scene.Trace, error) {
	g, err := Standard().parse(input.NewReader(ctx, file, r))
	if err != nil {
		return task.Answer{}, nil, err
	}
	res, err := SimulateContext(ctx, g)
	if err != nil && !errors.Is(err, ErrNoWinner) {
		return task.Answer{}, nil, err
	}
	return tally{res, len(res.Winners)}.answer(), res.Trace(), nil
}

func (t tally) answer() task.Answer {
	answer := task.Answer{Text: t.String()}
	if t.tied > 1 {
		answer.Notes = []string{fmt.Sprintf("%s tie in stage %d; the lowest number wins", listPlayers(t.Winners, t.tied), t.Stage)}
	}
	return answer
}
