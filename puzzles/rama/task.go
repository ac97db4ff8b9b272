package rama

import (
	"context"
	"io"

	"puzzlelab/puzzles/internal/input"
	"puzzlelab/puzzles/scene"
	"puzzlelab/puzzles/task"
)

// Task returns the puzzle's entry in the catalogue, which the commands use.
func Task() task.Task {
	return task.Task{
		Name:  name,
		Title: "Rama: where the worm ends up",
		Jury:  jury(),
		Presets: []task.Preset{
			preset("statement", "the statement's prose: every step counts", Standard()),
			preset("pascal", "the Pascal solution printed with it: only the ends of moves count", Pascal()),
		},
	}
}

func preset(presetName, summary string, rules Rules) task.Preset {
	explain := func(ctx context.Context, file string, r io.Reader) (task.Answer, scene.Trace, error) {
		w, err := parse(input.NewReader(ctx, file, r))
		if err != nil {
			return task.Answer{}, nil, err
		}
		res, err := rules.SimulateContext(ctx, w)
		if err != nil {
			return task.Answer{}, nil, err
		}
		return task.Answer{Text: res.String()}, res.Trace(), nil
	}
	solve := func(ctx context.Context, file string, r io.Reader) (task.Answer, error) {
		answer, _, err := explain(ctx, file, r)
		return answer, err
	}
	return task.Preset{Name: presetName, Summary: summary, Solve: solve, Explain: explain}
}
