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
	"puzzlelab/stdlib/apart"
	"puzzlelab/stdlib/internal/inputs"
)

// A puzzleStresser compares two functions that take the input of a puzzle.
type puzzleStresser struct {
	checker
	jury                task.Jury
	solution, reference reflect.Value
	presets             []task.Preset             // those that have agreed with the reference so far
	failures            map[string]*apart.Failure // of the solution, by input
}

// newPuzzleStresser returns nil unless both functions take the input of the
// same puzzle and return something.
func newPuzzleStresser(ctx context.Context, solution, reference any) *puzzleStresser {
	s := &puzzleStresser{checker: newChecker(ctx, "lab.Stress", puzzleTime), solution: reflect.ValueOf(solution), reference: reflect.ValueOf(reference)}
	takes := func(f reflect.Value, input reflect.Type) bool {
		return f.Kind() == reflect.Func && !f.IsNil() && f.Type().NumIn() == 1 && f.Type().In(0) == input && f.Type().NumOut() > 0
	}
	for _, t := range puzzles.All() {
		if input := inputs.PuzzleType(t.Jury); takes(s.solution, input) && takes(s.reference, input) {
			s.jury, s.presets, s.failures = t.Jury, slices.Clone(t.Presets), map[string]*apart.Failure{}
			return s
		}
	}
	return nil
}

func (s *puzzleStresser) run() bool {
	passed, first, err := stress.Search(s.ctx, s.jury, 1, stress.Trials, s.try)
	switch {
	case s.ctx.Err() != nil:
		return false
	case err != nil:
		panic(fmt.Errorf("lab.Stress: %w", err))
	case first == nil:
		return s.pass(fmt.Sprintf("passed %d trials", passed))
	}
	s.report(passed+1, s.shrink(*first))
	return false
}

func (s *puzzleStresser) shrink(first stress.Failure) stress.Failure {
	best := first
	if first.Kind != endless {
		return stress.Shrink(s.ctx, s.jury, first, s.try)
	}
	s.whileShrinking(func(more func() bool) {
		best = stress.Shrink(s.ctx, s.jury, first, func(ctx context.Context, text string) (*stress.Failure, error) {
			if !more() {
				return nil, nil
			}
			return s.try(ctx, text)
		})
	})
	if best.Input == first.Input {
		return first
	}
	// Shrinking allowed less time, so more must be allowed again.
	s.allowed = plainTime
	if again, _ := s.try(s.ctx, best.Input); again != nil && again.Kind == endless {
		return *again
	}
	return first
}

func (s *puzzleStresser) try(ctx context.Context, text string) (*stress.Failure, error) {
	input, err := s.jury.Parse(text)
	if err != nil {
		return nil, err
	}
	var want, got reply
	if failure := s.callReference(func() { want = s.ask(s.reference, input) }); failure != nil {
		return nil, fmt.Errorf("%s\nits input was:\n%s", s.explain("the reference", failure), brief(text))
	}
	if want.err != nil {
		return nil, fmt.Errorf("the reference failed: %w\nits input was:\n%s", want.err, brief(text))
	}
	s.presets = slices.DeleteFunc(s.presets, func(p task.Preset) bool {
		answer, err := p.Solve(ctx, "input", strings.NewReader(text))
		return err != nil || !examples.SameAnswer(answer.Text, want.text)
	})
	f := &stress.Failure{Input: text, Want: want.text}
	switch failure := s.callSolution(func() { got = s.ask(s.solution, input) }); {
	case failure != nil && failure.Kind == apart.Interrupted:
		s.stuck(s.given(text), failure, brief(text), s.jury.Diagnose("", text, "", "").Picture)
		return nil, context.Cause(ctx)
	case failure != nil:
		f.Kind, f.Detail = failureKind(failure), s.explain("your function", failure)
		s.failures[text] = failure
	case got.err != nil:
		f.Kind, f.Detail = "error", "your function returned an error: "+got.err.Error()
	case !examples.SameAnswer(got.text, want.text):
		f.Kind, f.Got = wrongAnswer, got.text
	default:
		return nil, nil
	}
	return f, nil
}

// A reply is the results of a function as text, or the error that it returned.
type reply struct {
	text string
	err  error
}

func (s *puzzleStresser) ask(f reflect.Value, input any) reply {
	results := f.Call([]reflect.Value{reflect.ValueOf(input)})
	if last := results[len(results)-1]; last.Type() == reflect.TypeFor[error]() {
		results = results[:len(results)-1]
		if err, failed := reflect.TypeAssert[error](last); failed && errors.Is(err, s.jury.None) {
			return reply{text: task.None}
		} else if failed {
			return reply{err: err}
		}
	}
	texts := make([]string, len(results))
	for i, result := range results {
		texts[i] = fmt.Sprint(result.Interface())
	}
	return reply{text: strings.Join(texts, " ")}
}

// given returns an input as Failed gives it.
func (s *puzzleStresser) given(text string) func() any {
	return func() any { return Must(s.jury.Parse(text)) }
}

func (s *puzzleStresser) report(trial int, f stress.Failure) {
	// The puzzle can say why only if the reference answers the puzzle's own question.
	preset := ""
	if len(s.presets) > 0 {
		preset = s.presets[0].Name
	}
	d := s.jury.Diagnose(preset, f.Input, f.Want, f.Got)
	lines := fmt.Sprintf("input:\n%s\nexpected: %s", brief(f.Input), oneLine(f.Want))
	why := f.Detail + details(s.failures[f.Input])
	if f.Kind == wrongAnswer {
		lines += "\nyours:    " + oneLine(f.Got)
		why = wrongAnswer
		if preset != "" {
			why = d.Why
		}
	}
	picture := d.Picture.Draw()
	picture.Title, picture.Caption = "", "" // the lines say as much
	s.fail(trial, why, s.given(f.Input), picture, lines)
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
