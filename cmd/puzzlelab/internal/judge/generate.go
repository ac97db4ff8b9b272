package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"

	"puzzlelab/puzzles/stress/textshrink"
	"puzzlelab/puzzles/task"
	"puzzlelab/puzzles/textfile"
)

// Input returns the package's input for a seed and a size, or for a modest size
// if that is 0. It ends with a newline.
func (j *Judge) Input(ctx context.Context, seed int64, size int) (string, error) {
	path := j.Package.Generator
	if path == "" {
		return "", fmt.Errorf(`%s: no program here is named generate; "puzzlelab help tasks" says how to write one`, filepath.Join(j.Package.Dir, "generators"))
	}
	args := []string{fmt.Sprint(seed), fmt.Sprint(cmp.Or(size, 10))}
	call := path + " " + strings.Join(args, " ")
	res, err := j.runTool(ctx, path, "", "", args...)
	if fault, ok := errors.AsType[*TaskError](err); ok {
		return "", &TaskError{strings.Replace(fault.What, path+": ", call+": ", 1)}
	}
	switch {
	case err != nil:
		return "", err
	case res.Crash != "":
		return "", &TaskError{withCause(call+": "+res.Crash, string(res.Stderr))}
	case len(res.Stdout) == 0:
		return "", taskErrorf("%s: printed nothing", call)
	}
	input := withNewline(string(textfile.Decode(res.Stdout)))
	why, err := j.CheckInput(ctx, input)
	if why != "" {
		err = taskErrorf("%s made an input, and %s\n%s", call, why, strings.Join(excerpt(input, 10), "\n"))
	}
	return input, err
}

// Graded returns the puzzle's graded set of inputs for a seed. The names of a
// package's end with the seed, so that several sets can share a folder.
func (j *Judge) Graded(ctx context.Context, seed int64) ([]task.Test, error) {
	jury, fault := j.jury(ctx)
	tests := jury.Graded(seed)
	if j.Package != nil {
		for i := range tests {
			tests[i].Name += fmt.Sprint("-seed", seed)
		}
	}
	return tests, *fault
}

// jury returns the puzzle's jury. That of a package runs the package's programs,
// which can fail: the generator then gives "", and leaves the error in fault.
func (j *Judge) jury(ctx context.Context) (jury task.Jury, fault *error) {
	jury, fault = j.Task.Jury, new(error)
	if j.Package == nil {
		return jury, fault
	}
	jury.Generate = func(random *rand.Rand, size int) (input string) {
		if *fault == nil {
			input, *fault = j.Input(ctx, int64(random.Int32()), size) // a seed that any language can read
		}
		return input
	}
	jury.Validate = func(input string) (string, error) {
		why, err := j.CheckInput(ctx, input)
		if fault, ok := errors.AsType[*TaskError](err); ok {
			j.Notef("while shrinking, %v", fault)
		}
		if why != "" {
			err = errors.New(why)
		}
		return input, err
	}
	jury.Shrink = func(input string) []func() string {
		if validators, _ := j.inputValidators(ctx); validators == nil {
			j.Notef("the input is not shrunk, since no validator can tell whether a smaller one is valid")
			return nil
		}
		return textshrink.Edits(input)
	}
	return jury, fault
}
