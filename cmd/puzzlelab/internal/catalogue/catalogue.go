// Package catalogue finds the puzzle that a command line names: a built-in one,
// or a task of the user's own. It also writes new tasks.
package catalogue

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/catalogue/kattis"
	"puzzlelab/puzzles"
	"puzzlelab/puzzles/task"
)

// A Puzzle is a built-in task, or a package of which Task holds only the name
// and the scale of sizes.
type Puzzle struct {
	task.Task
	Package *kattis.Package // nil for a built-in puzzle
}

// BuiltIn returns the built-in puzzles, sorted by name.
func BuiltIn() []task.Task { return puzzles.All() }

// Names returns the names of the built-in puzzles, sorted.
func Names() []string { return puzzles.Names() }

// FindBuiltIn returns the built-in puzzle of that name.
func FindBuiltIn(name string) (task.Task, error) { return puzzles.Find(name) }

// IsFolder reports whether a command's PUZZLE argument names a task's folder.
func IsFolder(name string) bool {
	return strings.Contains(filepath.ToSlash(name), "/") || name == "." || name == ".."
}

// OwnSizes is the scale on which a task's own generator is asked for inputs.
func OwnSizes() task.Sizes {
	return task.Sizes{Unit: "for a task of your own", Small: 5, Medium: 20, Large: 50, Max: 100, Most: 100}
}

// Find returns the built-in puzzle of that name, or the task in that folder.
func Find(name string) (Puzzle, error) {
	if !IsFolder(name) {
		t, err := FindBuiltIn(name)
		if _, statErr := os.Stat(filepath.Join(name, "problem.yaml")); err != nil && statErr == nil {
			err = fmt.Errorf("%w; for the task in that folder, write ./%s", err, name)
		}
		return Puzzle{Task: t}, err
	}
	p, err := kattis.Read(name)
	if err != nil {
		return Puzzle{}, err
	}
	return Puzzle{task.Task{Name: p.Name, Jury: task.Jury{Sizes: OwnSizes()}}, p}, nil
}
