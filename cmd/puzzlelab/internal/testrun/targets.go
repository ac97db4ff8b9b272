package testrun

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"puzzlelab/cmd/puzzlelab/internal/engine/load"
	"puzzlelab/puzzles/textfile"
)

// A target is a package to test.
type target struct {
	Dir   string
	Files []string // the names of the files that count; nil means all
}

// name is what a package that cannot be read is called.
func (t target) name() string {
	if filepath.IsAbs(t.Dir) || strings.HasPrefix(t.Dir, ".") {
		return t.Dir
	}
	return "./" + filepath.ToSlash(t.Dir)
}

// findTargets returns the packages that the operands name: folders, import paths
// of the module, either with "/...", or the Go files of one folder.
func findTargets(operands []string) ([]target, error) {
	if len(operands) == 0 {
		return []target{{Dir: "."}}, nil
	}
	if slices.ContainsFunc(operands, isGoFile) {
		return filesTarget(operands)
	}
	var targets []target
	seen := map[string]bool{}
	for _, operand := range operands {
		dirs, err := load.Folders(asFolder(operand))
		if err != nil {
			return nil, err
		}
		for _, dir := range dirs {
			if absolute, _ := filepath.Abs(dir); !seen[absolute] {
				seen[absolute], targets = true, append(targets, target{Dir: dir})
			}
		}
	}
	return targets, nil
}

func isGoFile(operand string) bool {
	info, err := os.Stat(operand)
	return strings.HasSuffix(operand, ".go") && (err != nil || !info.IsDir())
}

func filesTarget(paths []string) ([]target, error) {
	t := target{Dir: filepath.Dir(paths[0])}
	for _, path := range paths {
		if _, err := os.Stat(path); err != nil {
			return nil, textfile.PathError(path, err)
		}
		if !isGoFile(path) {
			return nil, fmt.Errorf("%s is not a Go file: name either folders or files", path)
		}
		if filepath.Dir(path) != t.Dir {
			return nil, fmt.Errorf("named files must all be in one folder; have %s and %s", t.Dir, filepath.Dir(path))
		}
		t.Files = append(t.Files, filepath.Base(path))
	}
	return []target{t}, nil
}

// asFolder turns an import path of the working folder's module into a folder.
// Any other operand stays as it is.
func asFolder(operand string) string {
	if _, err := os.Stat(strings.TrimSuffix(operand, "...")); !errors.Is(err, os.ErrNotExist) {
		return operand
	}
	root := load.Place(".").Root()
	goMod, _ := textfile.ReadFile(filepath.Join(root, "go.mod")) // without one, no import path fits
	module := modfile.ModulePath(goMod)
	if rest, ok := strings.CutPrefix(operand+"/", module+"/"); ok && module != "" {
		return path.Join(filepath.ToSlash(load.ShortPath(root)), rest)
	}
	return operand
}
