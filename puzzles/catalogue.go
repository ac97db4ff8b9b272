// Package puzzles is the catalogue that every command reads. The puzzles
// themselves are in the packages below it.
package puzzles

import (
	"fmt"
	"strings"

	"puzzlelab/puzzles/connect4"
	"puzzlelab/puzzles/joc10"
	"puzzlelab/puzzles/rama"
	"puzzlelab/puzzles/task"
)

// All returns every puzzle, sorted by name.
func All() []task.Task {
	return []task.Task{
		connect4.Task(),
		joc10.Task(),
		rama.Task(),
	}
}

// Names returns the names of the puzzles, sorted.
func Names() []string {
	var names []string
	for _, t := range All() {
		names = append(names, t.Name)
	}
	return names
}

// Find returns the puzzle of that name.
func Find(name string) (task.Task, error) {
	for _, t := range All() {
		if strings.EqualFold(name, t.Name) {
			return t, nil
		}
	}
	return task.Task{}, fmt.Errorf("no puzzle is named %q: choose from %s", name, strings.Join(Names(), ", "))
}
