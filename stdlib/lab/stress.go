package lab

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"puzzlelab/examples"
	"puzzlelab/puzzles"
	"puzzlelab/puzzles/stress"
	"puzzlelab/puzzles/task"
)

// Stress tries a function of yours on 500 valid inputs of a puzzle, and reports
// whether it always agrees with a reference. If not, it shrinks the input on
// which they differ, draws it, and says what is wrong:
//
//	lab.Stress(mySolve, connect4.Solve)
//
// Both functions take the input of one puzzle, such as a connect4.Board. Their
// results are compared as they print, word by word, so the string "677" equals
// a solution with those moves. A last result of type error is not printed: the
// puzzle's own ErrNoWin or ErrNoWinner stands for "none", and any other error
// is a failure, as is a panic.
//
// The inputs are the same every time. If your function never returns, press
// Ctrl-C to see the input that it is stuck on.
func Stress(solution, reference any) bool {
	s := newStresser(solution, reference)
	defer s.showStuck()
	ctx := context.Background()
	passed, f, err := stress.Search(ctx, s.task.Jury, 1, stress.Trials, s.try)
	if err != nil {
		panic(fmt.Errorf("lab.Stress: %w", err))
	}
	if f == nil {
		Show(fmt.Sprintf("passed %d trials", passed))
		return true
	}
	s.show(passed+1, stress.Shrink(ctx, s.task.Jury, *f, s.try))
	return false
}

// A stresser compares two functions.
type stresser struct {
	task                task.Task
	solution, reference reflect.Value
	presets             []task.Preset // those that have agreed with the reference so far
	running             string        // the input that the solution is working on
}

func newStresser(solution, reference any) *stresser {
	s := &stresser{solution: reflect.ValueOf(solution), reference: reflect.ValueOf(reference)}
	takes := func(f reflect.Value, input reflect.Type) bool {
		return f.Kind() == reflect.Func && !f.IsNil() && f.Type().NumIn() == 1 && f.Type().In(0) == input && f.Type().NumOut() > 0
	}
	var types []string
	for _, t := range puzzles.All() {
		input := reflect.TypeOf(Must(t.Jury.Parse(t.Jury.Input(1, 1))))
		if takes(s.solution, input) && takes(s.reference, input) {
			s.task, s.presets = t, t.Presets
			return s
		}
		types = append(types, input.String())
	}
	panic(fmt.Errorf("lab.Stress: got %T and %T, want two functions that return something and take the same one of %s",
		solution, reference, strings.Join(types, ", ")))
}

func (s *stresser) try(ctx context.Context, text string) (*stress.Failure, error) {
	input, err := s.task.Jury.Parse(text)
	if err != nil {
		return nil, err
	}
	want, err := s.call(s.reference, input)
	if err != nil {
		return nil, fmt.Errorf("the reference failed: %w\nits input was:\n%s", err, brief(text))
	}
	s.presets = slices.DeleteFunc(s.presets, func(p task.Preset) bool {
		answer, err := p.Solve(ctx, "input", strings.NewReader(text))
		return err != nil || !examples.SameAnswer(answer.Text, want)
	})
	f := s.attempt(text, input)
	if f.Kind == wrongAnswer && examples.SameAnswer(f.Got, want) {
		return nil, nil
	}
	f.Want = want
	return &f, nil
}

const wrongAnswer = "wrong answer"

// attempt calls the solution. The kind of what it returns is wrongAnswer for
// any answer, right or not.
func (s *stresser) attempt(text string, input any) (f stress.Failure) {
	f.Input, s.running = text, text
	defer func() {
		// An interrupt ends the goroutine without a panic, and leaves running set.
		if p := recover(); p != nil {
			f.Kind, f.Detail, s.running = "panic", fmt.Sprint("your function panicked: ", p), ""
		}
	}()
	got, err := s.call(s.solution, input)
	f.Kind, f.Got, s.running = wrongAnswer, got, ""
	if err != nil {
		f.Kind, f.Detail = "error", "your function returned an error: "+err.Error()
	}
	return f
}

// call returns the results of f as text.
func (s *stresser) call(f reflect.Value, input any) (string, error) {
	results := f.Call([]reflect.Value{reflect.ValueOf(input)})
	if last := results[len(results)-1]; last.Type() == reflect.TypeFor[error]() {
		results = results[:len(results)-1]
		if err, failed := reflect.TypeAssert[error](last); failed && errors.Is(err, s.task.Jury.None) {
			return task.None, nil
		} else if failed {
			return "", err
		}
	}
	texts := make([]string, len(results))
	for i, result := range results {
		texts[i] = fmt.Sprint(result.Interface())
	}
	return strings.Join(texts, " "), nil
}

func (s *stresser) show(trial int, f stress.Failure) {
	// The puzzle can say why only if the reference answers the puzzle's own question.
	preset := ""
	if len(s.presets) > 0 {
		preset = s.presets[0].Name
	}
	d := s.task.Jury.Diagnose(preset, f.Input, f.Want, f.Got)
	report := fmt.Sprintf("input:\n%s\nexpected: %s", brief(f.Input), oneLine(f.Want))
	why := f.Detail
	if f.Kind == wrongAnswer {
		report += "\nyours:    " + oneLine(f.Got)
		if why = wrongAnswer; preset != "" {
			why = d.Why
		}
	}
	picture := d.Picture.Draw()
	picture.Title, picture.Caption = "", "" // The report says as much.
	Show(fmt.Sprintf("failed trial %d, shrunk: %s", trial, why), picture, report)
}

func (s *stresser) showStuck() {
	if s.running != "" {
		Show("your function had not finished with this input:\n"+brief(s.running), s.task.Jury.Diagnose("", s.running, "", "").Picture)
	}
}

// brief cuts an input down to what fits a screen.
func brief(input string) string {
	const height = 12
	lines := strings.Split(input, "\n")
	if len(lines) > height {
		lines = append(lines[:height-1], fmt.Sprintf("... %d more lines", len(lines)-height+1))
	}
	for i, line := range lines {
		lines[i] = oneLine(line)
	}
	return strings.Join(lines, "\n")
}
