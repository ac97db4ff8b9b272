// Package task describes a puzzle as the commands see it: text in, and text or
// a trace out. Each puzzle package has a function Task that fills this in.
package task

import (
	"context"
	"fmt"
	"io"
	"strings"

	"puzzlelab/puzzles/scene"
)

// A Task is a puzzle's entry in the catalogue.
type Task struct {
	Name    string   // as typed in commands; also its folder in examples and scripts
	Title   string   // one line for help
	Presets []Preset // the first is the default
	Jury    Jury     // for gen, judge and stress
}

// A Preset is a named setting of a puzzle's rules. Its functions read a contest
// input from r, which errors call name.
type Preset struct {
	Name    string
	Summary string // one line for help

	// Solve returns the answer. An input that has no winner is not an error:
	// its answer is "none".
	Solve func(ctx context.Context, name string, r io.Reader) (Answer, error)

	// Explain returns the same answer, and the steps that lead to it.
	Explain func(ctx context.Context, name string, r io.Reader) (Answer, scene.Trace, error)
}

// An Answer is the outcome of a valid input.
type Answer struct {
	Text  string   // the contest's output, with no final newline
	Notes []string // remarks for the user that are no part of the output
}

// None is the answer to a valid input that has no winner.
const None = "none"

// Preset returns the preset of that name, or the default one for "".
func (t Task) Preset(name string) (Preset, error) {
	for _, preset := range t.Presets {
		if name == "" || strings.EqualFold(name, preset.Name) {
			return preset, nil
		}
	}
	return Preset{}, fmt.Errorf("%s has no rules named %q: it has %s", t.Name, name, strings.Join(t.PresetNames(), ", "))
}

// PresetNames returns the names of the presets, the default first.
func (t Task) PresetNames() []string {
	var names []string
	for _, preset := range t.Presets {
		names = append(names, preset.Name)
	}
	return names
}
