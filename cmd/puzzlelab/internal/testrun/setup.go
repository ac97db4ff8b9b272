package testrun

import (
	"errors"
	"go/parser"
	"go/token"
	"slices"
	"strconv"

	"puzzlelab/cmd/puzzlelab/internal/engine/load"
)

// canBeLoaded reports whether go test would get as far as compiling a package:
// its test files parse, and its imports are found and form no cycle. The report
// says "setup failed" if not, and otherwise "build failed".
func canBeLoaded(pkg *load.Package) bool {
	for _, file := range slices.Concat(pkg.TestFiles, pkg.XTestFiles) {
		if _, err := parser.ParseFile(token.NewFileSet(), "", file.Text, parser.SkipObjectResolution); err != nil {
			return false
		}
	}
	done := map[string]bool{} // false for a package whose imports are being followed
	var follow func(from *load.Package, path string, files []load.File) bool
	follow = func(from *load.Package, path string, files []load.File) bool {
		done[path] = false
		for _, next := range importsOf(files) {
			imported, err := from.Import(next)
			finished, seen := done[next]
			switch {
			case errors.Is(err, load.ErrLibrary) || finished:
			case err != nil || seen || !follow(imported, next, imported.Files):
				return false
			}
		}
		done[path] = true
		return true
	}
	return follow(pkg, pkg.Path, slices.Concat(pkg.Files, pkg.TestFiles)) && follow(pkg, pkg.Path+"_test", pkg.XTestFiles)
}

func importsOf(files []load.File) (paths []string) {
	for _, file := range files {
		syntax, _ := parser.ParseFile(token.NewFileSet(), "", file.Text, parser.ImportsOnly) // it keeps what comes before an error
		for _, spec := range syntax.Imports {
			path, _ := strconv.Unquote(spec.Path.Value)
			paths = append(paths, path)
		}
	}
	return paths
}
