package peek

import (
	"reflect"
	"slices"
	"strings"

	"puzzlelab/stdlib/internal/policy"
)

// TypeName returns a type as it is written at the prompt.
func TypeName(t reflect.Type) string {
	return strings.NewReplacer("main.", "", "interface {}", "any").Replace(t.String())
}

// InLibrary reports whether an import path is that of a puzzle or of a standard
// package that scripts can import, as opposed to one of the user's own.
func InLibrary(path string) bool {
	return InPuzzles(path) || slices.Contains(policy.Standard(), path)
}

// InPuzzles reports whether an import path is that of a puzzle, or of a package that the puzzles share.
func InPuzzles(path string) bool { return strings.HasPrefix(path, policy.Module+"puzzles/") }
