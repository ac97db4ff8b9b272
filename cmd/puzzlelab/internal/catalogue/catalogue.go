// Package catalogue finds the puzzle that a command line names.
package catalogue

import (
	"puzzlelab/puzzles"
	"puzzlelab/puzzles/task"
)

// BuiltIn returns the built-in puzzles, sorted by name.
func BuiltIn() []task.Task { return puzzles.All() }

// Names returns the names of the built-in puzzles, sorted.
func Names() []string { return puzzles.Names() }

// FindBuiltIn returns the built-in puzzle of that name.
func FindBuiltIn(name string) (task.Task, error) { return puzzles.Find(name) }
