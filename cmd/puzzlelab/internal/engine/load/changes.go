package load

// Noticing that a package has been saved again.

import (
	"bytes"
	"fmt"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"puzzlelab/puzzles/textfile"
	"puzzlelab/stdlib"
)

// timeResolution is the longest that a file system rounds the times of files to.
const timeResolution = 2 * time.Second

// A snapshot is the sizes and times of the files that a package was read from.
type snapshot struct {
	paths   []string // the package's folder, its files, and what it embeds
	listing []string // what describe said of each
	recent  bool     // a file was so new that saving it again might not change its time
}

func takeSnapshot(dir string) *snapshot {
	s := new(snapshot)
	s.add(dir)
	names, _ := sourceNames(dir) // reading the package reports any error
	for _, name := range slices.DeleteFunc(names, isTestFile) {
		s.add(filepath.Join(dir, name))
	}
	return s
}

func (s *snapshot) add(path string) {
	line, modified := describe(path)
	s.paths, s.listing = append(s.paths, path), append(s.listing, line)
	s.recent = s.recent || time.Since(modified).Abs() < timeResolution
}

func describe(path string) (line string, modified time.Time) {
	info, err := os.Stat(path)
	if err != nil {
		return "missing\n", time.Time{}
	}
	return fmt.Sprintln(info.Size(), info.ModTime().UnixNano()), info.ModTime()
}

// MayHaveChanged reports whether an imported package needs to be read again to
// see if it is still the same. It reads no file.
func (pkg *Package) MayHaveChanged() bool {
	if pkg.snapshot == nil {
		return false
	}
	return pkg.snapshot.recent || !slices.EqualFunc(pkg.snapshot.paths, pkg.snapshot.listing, func(path, before string) bool {
		now, _ := describe(path)
		return now == before
	})
}

// SameSource reports whether two readings of a package found the same code.
func (pkg *Package) SameSource(other *Package) bool {
	return pkg.Dir == other.Dir && pkg.GoVersion == other.GoVersion &&
		slices.EqualFunc(pkg.Files, other.Files, func(a, b File) bool { return bytes.Equal(a.Text, b.Text) })
}

// Watch returns a function that lists the files of the program at path, which is a
// file or a folder: its own, those of the packages that it imports as of now, and
// go.mod. Files with mistakes are listed too, and so are those added later.
func Watch(path string) (list func() []string) {
	var fixed, dirs []string
	start, queue := Place(path), GoFiles(path)
	if isFile(path) {
		text, _ := textfile.ReadFile(path) // the run reports any error
		start, queue, fixed = Place(filepath.Dir(path)), []File{{path, text}}, []string{path}
	} else {
		dirs = []string{start.Dir}
	}
	for seen := map[string]bool{}; len(queue) > 0; queue = queue[1:] {
		for _, imported := range queue[0].imports() {
			if seen[imported] || stdlib.Importable(imported) {
				continue
			}
			seen[imported] = true
			if m, dir, err := start.project.find(imported); err == nil && !m.readOnly {
				dirs, queue = append(dirs, dir), append(queue, GoFiles(dir)...)
			}
		}
	}
	if root, found := findAbove(start.Dir, "go.mod"); found {
		fixed = append(fixed, filepath.Join(root, "go.mod"))
	}
	return func() []string {
		paths := slices.Clone(fixed)
		for _, dir := range dirs {
			names, _ := sourceNames(dir) // the run reports any error
			for _, name := range slices.DeleteFunc(names, isTestFile) {
				paths = append(paths, filepath.Join(dir, name))
			}
		}
		return paths
	}
}

// imports returns the paths that a file imports, as far as it parses.
func (f *File) imports() (paths []string) {
	syntax, _ := parser.ParseFile(token.NewFileSet(), "", WithoutShebang(f.Text), parser.ImportsOnly|parser.SkipObjectResolution)
	for _, spec := range syntax.Imports {
		if path, err := strconv.Unquote(spec.Path.Value); err == nil {
			paths = append(paths, path)
		}
	}
	return paths
}
