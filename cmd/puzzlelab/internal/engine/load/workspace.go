package load

// Workspaces. The modules that a go.work uses can import each other, and share
// their requirements and replacements.

import (
	"cmp"
	"fmt"
	"go/token"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"

	"puzzlelab/puzzles/textfile"
)

// findAbove returns the nearest folder, at or above dir, that has a file of that name.
func findAbove(dir, name string) (string, bool) {
	for !isFile(filepath.Join(dir, name)) {
		if dir == filepath.Dir(dir) {
			return "", false
		}
		dir = filepath.Dir(dir)
	}
	return dir, true
}

// joinWorkspace adds to m's go.mod what the go.work that uses m says, if there is one.
func (m *mainModule) joinWorkspace() error {
	root, found := findAbove(m.dir, "go.work")
	if !found || os.Getenv("GOWORK") == "off" {
		return nil
	}
	path := filepath.Join(root, "go.work")
	text, err := textfile.ReadFile(path)
	if err != nil {
		return err
	}
	work, err := modfile.ParseWork(path, text, nil)
	if err != nil {
		return placed(path, err)
	}
	if !slices.ContainsFunc(work.Use, func(use *modfile.Use) bool { return folderFrom(root, use.Path) == m.dir }) {
		return nil
	}
	m.vendorDir = filepath.Join(root, "vendor")
	for _, use := range work.Use {
		dir := folderFrom(root, use.Path)
		if dir == m.dir {
			continue
		}
		file, err := parseGoMod(filepath.Join(dir, "go.mod"), modfile.Parse)
		if err != nil || file.Module == nil {
			place := token.Position{Filename: ShortPath(path), Line: use.Syntax.Start.Line}
			return &Error{place, fmt.Sprintf("cannot use %s: %v", use.Path, cmp.Or(err, errNoModuleLine))}
		}
		m.siblings = append(m.siblings, &module{path: file.Module.Mod.Path, dir: dir, goVersion: languageOf(file)})
		m.file.Require = append(m.file.Require, file.Require...)
		m.addReplacements(filepath.Join(dir, "go.mod"), file.Replace)
	}
	m.addReplacements(path, work.Replace)
	return nil
}

// addReplacements adds the directives of a file, in place of those for the same modules.
func (m *mainModule) addReplacements(path string, directives []*modfile.Replace) {
	for _, r := range directives {
		m.replacements[r.Old] = replacement{r.New, path, r.Syntax.Start.Line}
	}
}

// folderFrom returns the folder that a path in a go.mod or go.work in dir names.
func folderFrom(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}
