package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"puzzlelab/puzzles"
	"puzzlelab/puzzles/task"
)

const (
	// sampleSize is how much of an input is kept to tell whose it is. Only what
	// has been read is used: waiting for more of a stream would hold up the error.
	sampleSize = 4 << 10
	// convincingSize is enough text in one puzzle's format, whatever follows it.
	convincingSize = 1 << 10
)

// hintingAtOthers returns solve with errors that say so when the input seems to
// belong to another puzzle than t.
func hintingAtOthers(t task.Task, solve solveFunc) solveFunc {
	return func(ctx context.Context, name string, r io.Reader) (task.Answer, error) {
		var start sample
		answer, err := solve(ctx, name, io.TeeReader(r, &start))
		if err == nil {
			return answer, nil
		}
		for _, other := range puzzles.All() {
			if start.fits(ctx, other) && !start.fits(ctx, t) {
				return answer, fmt.Errorf("%w (this looks like a %s input)", err, other.Name)
			}
		}
		return answer, err
	}
}

// A sample keeps the start of what is written to it.
type sample []byte

func (s *sample) Write(p []byte) (int, error) {
	*s = append(*s, p[:min(len(p), sampleSize-len(*s))]...)
	return len(p), nil
}

// fits reports whether the sample has the format of a puzzle's inputs: the
// puzzle's reader gets to its end and, unless it is long, wants no more.
func (s sample) fits(ctx context.Context, t task.Task) bool {
	solve := t.Presets[0].Solve
	_, err := solve(ctx, "", io.MultiReader(bytes.NewReader(s), endOfSample{}))
	if !errors.Is(err, errEndOfSample) {
		return false
	}
	if len(s) >= convincingSize {
		return true
	}
	_, err = solve(ctx, "", bytes.NewReader(s))
	return !errors.Is(err, io.ErrUnexpectedEOF)
}

var errEndOfSample = errors.New("end of the sample")

// An endOfSample is a reader that fails with errEndOfSample.
type endOfSample struct{}

func (endOfSample) Read([]byte) (int, error) { return 0, errEndOfSample }
