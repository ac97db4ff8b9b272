package connect4

import (
	"context"
	"errors"
	"io"

	"puzzlelab/puzzles/internal/input"
	"puzzlelab/puzzles/scene"
	"puzzlelab/puzzles/task"
)

// Task returns the puzzle's entry in the catalogue that the commands read.
func Task() task.Task {
	return task.Task{
		Name:    name,
		Title:   "Connect Four: the shortest win when both players help",
		Jury:    jury(),
		Presets: []task.Preset{Standard().preset("statement", "6 rows, 7 columns, four in a row, any number of moves")},
	}
}

func (r Rules) preset(presetName, summary string) task.Preset {
	explain := func(ctx context.Context, file string, src io.Reader) (task.Answer, scene.Trace, error) {
		b, err := r.parse(input.NewReader(ctx, file, src))
		if err != nil {
			return task.Answer{}, nil, err
		}
		s, err := r.SolveContext(ctx, b)
		if err != nil && !errors.Is(err, ErrNoWin) {
			return task.Answer{}, nil, err
		}
		return task.Answer{Text: s.String()}, s.Trace(), nil
	}
	return task.Preset{
		Name:    presetName,
		Summary: summary,
		Explain: explain,
		Solve: func(ctx context.Context, file string, src io.Reader) (task.Answer, error) {
			answer, _, err := explain(ctx, file, src)
			return answer, err
		},
	}
}
