package load

// The files of a //go:embed line.

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	gomodule "golang.org/x/mod/module"

	"puzzlelab/puzzles/textfile"
)

// MaxEmbedded is how many bytes one pattern may embed.
const MaxEmbedded = 256 << 20

// Embed returns the contents of the files that a pattern matches, by their paths
// from the package's folder, with slashes.
func (pkg *Package) Embed(pattern string) (map[string]string, error) {
	glob, all := strings.CutPrefix(pattern, "all:")
	if _, err := path.Match(glob, ""); err != nil || glob == "." || !fs.ValidPath(glob) {
		return nil, errors.New("invalid pattern syntax")
	}
	e := embedding{pkg: pkg, tree: os.DirFS(pkg.Dir), hiddenToo: all, files: map[string]string{}}
	matches, _ := fs.Glob(e.tree, glob) // the pattern is valid
	for _, match := range matches {
		if err := e.addMatch(match); err != nil {
			return nil, err
		}
	}
	if len(e.files) == 0 {
		return nil, errors.New("no matching files found")
	}
	return e.files, nil
}

type embedding struct {
	pkg       *Package
	tree      fs.FS
	hiddenToo bool
	files     map[string]string
	size      int64
}

func (e *embedding) addMatch(match string) error {
	for part := match; part != "."; part = path.Dir(part) {
		info, err := fs.Lstat(e.tree, part)
		switch {
		case err != nil:
			return textfile.PathError(part, err)
		case hasGoMod(e.onDisk(part)):
			return fmt.Errorf("cannot embed %s: in different module", match)
		case isBadEmbedName(info.Name()):
			return fmt.Errorf("cannot embed %s: invalid name %s", match, info.Name())
		case !info.IsDir() && !info.Mode().IsRegular():
			return fmt.Errorf("cannot embed irregular file %s", match)
		}
	}
	e.watch(path.Dir(match))
	found := false
	err := fs.WalkDir(e.tree, match, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return textfile.PathError(name, err)
		}
		leftOut := name != match && (isBadEmbedName(entry.Name()) || isHidden(entry.Name()) && !e.hiddenToo || hasGoMod(e.onDisk(name)))
		switch {
		case leftOut && entry.IsDir():
			return fs.SkipDir
		case entry.IsDir():
			e.watch(name)
		case !leftOut && entry.Type().IsRegular():
			found = true
			return e.addFile(name, entry)
		}
		return nil
	})
	if err == nil && !found {
		return fmt.Errorf("cannot embed directory %s: contains no embeddable files", match)
	}
	return err
}

func (e *embedding) addFile(name string, entry fs.DirEntry) error {
	e.watch(name)
	if info, err := entry.Info(); err == nil {
		e.size += info.Size()
	}
	if e.size > MaxEmbedded {
		return fmt.Errorf("not supported: embedding more than %d MiB; read the files with os.Open", MaxEmbedded>>20)
	}
	data, err := fs.ReadFile(e.tree, name)
	if err != nil {
		return textfile.PathError(name, err)
	}
	e.files[name] = string(data)
	return nil
}

func (e *embedding) onDisk(name string) string {
	return filepath.Join(e.pkg.Dir, filepath.FromSlash(name))
}

// watch makes a change to a file or folder count as a change to the package.
func (e *embedding) watch(name string) {
	if e.pkg.snapshot != nil {
		e.pkg.snapshot.add(e.onDisk(name))
	}
}

// isBadEmbedName reports whether a module could not hold a file of this name.
func isBadEmbedName(name string) bool {
	return gomodule.CheckFilePath(name) != nil || slices.Contains([]string{".bzr", ".git", ".hg", ".svn"}, name)
}
