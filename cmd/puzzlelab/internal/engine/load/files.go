package load

// Choosing and reading the files of a folder.

import (
	"bytes"
	"errors"
	"fmt"
	"go/build"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/version"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"puzzlelab/puzzles/textfile"
	"puzzlelab/stdlib"
)

// MaxSource is the size in bytes of the largest source file.
const MaxSource = 2 << 20

// SizeError returns the error for a source of more than MaxSource bytes.
func SizeError(name string, size int64) *Error {
	return &Error{token.Position{Filename: name, Line: 1, Column: 1},
		fmt.Sprintf("not supported: %d bytes of source, past the limit of %d; read the data from a file", size, MaxSource)}
}

// isSelected reports whether a file's name and its build constraint select it on
// this system. With cgo off and the tag purego set, a package that also has a
// portable form gives us that.
func isSelected(name string, text []byte) (bool, error) {
	context := build.Context{
		GOOS: runtime.GOOS, GOARCH: runtime.GOARCH, Compiler: "gc", BuildTags: []string{"purego"},
		ReleaseTags: slices.DeleteFunc(slices.Clone(build.Default.ReleaseTags), func(tag string) bool {
			return version.Compare(tag, stdlib.GoVersion) > 0
		}),
		OpenFile: func(string) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(text)), nil },
	}
	return context.MatchFile("", name)
}

// sourceNames lists the Go and assembly files in dir that their names do not rule out.
func sourceNames(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, textfile.PathError(ShortPath(dir), err)
	}
	var names []string
	for _, entry := range entries {
		name := entry.Name()
		if extension := filepath.Ext(name); extension != ".go" && extension != ".s" {
			continue
		}
		// Only a constraint can be malformed, and no text has none.
		if selected, _ := isSelected(name, nil); selected && isFile(filepath.Join(dir, name)) {
			names = append(names, name)
		}
	}
	return names, nil
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func isGoFile(name string) bool { return strings.HasSuffix(name, ".go") }

func isTestFile(name string) bool { return strings.HasSuffix(name, "_test.go") }

func hasGoFiles(dir string) bool {
	names, _ := sourceNames(dir) // a folder that cannot be read provides nothing
	return slices.ContainsFunc(names, isGoFile)
}

// hasSelectedFiles reports whether dir has a Go file that is selected, or that
// has a mistake to report.
func hasSelectedFiles(dir string) bool {
	names, _ := sourceNames(dir)
	return slices.ContainsFunc(names, func(name string) bool {
		if !isGoFile(name) {
			return false
		}
		file, err := readIfSelected(filepath.Join(dir, name))
		return file != nil || err != nil
	})
}

// readIfSelected returns nil if the file's build constraint leaves it out.
func readIfSelected(path string) (*File, error) {
	name := ShortPath(path)
	// UTF-16 takes up to twice the bytes. Package check applies the exact limit.
	if info, err := os.Stat(path); err == nil && info.Size() > 2*MaxSource+2 {
		return nil, SizeError(name, info.Size())
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, textfile.PathError(name, err)
	}
	text := textfile.Decode(data)
	selected, err := isSelected(filepath.Base(path), WithoutShebang(text))
	if err != nil {
		place := token.Position{Filename: name, Line: 1}
		if at := max(bytes.IndexByte(text, 0), bytes.Index(text, []byte("//go:build"))); at > 0 {
			place.Line += bytes.Count(text[:at], []byte("\n"))
		}
		_, cause, _ := strings.Cut(err.Error(), filepath.Base(path)+": ")
		return nil, &Error{place, cause}
	}
	if !selected {
		return nil, nil
	}
	return &File{name, text}, nil
}

// WithoutShebang turns a first line of #! into a comment.
func WithoutShebang(text []byte) []byte {
	if rest, ok := bytes.CutPrefix(text, []byte("#!")); ok {
		return append([]byte("//"), rest...)
	}
	return text
}

// read fills in the package's name and files.
func (pkg *Package) read(withTests bool) error {
	names, err := sourceNames(pkg.Dir)
	if err != nil {
		return err
	}
	if !withTests {
		names = slices.DeleteFunc(names, isTestFile)
	}
	firstFile := ""
	for _, name := range names {
		file, err := readIfSelected(filepath.Join(pkg.Dir, name))
		if err != nil {
			return err
		}
		if file == nil {
			continue
		}
		if !isGoFile(name) {
			pkg.Assembly = append(pkg.Assembly, name)
			continue
		}
		declared, place, err := file.packageClause()
		if err != nil {
			return err
		}
		switch {
		case !isTestFile(name):
			pkg.Files = append(pkg.Files, *file)
		case declared != pkg.Name && strings.HasSuffix(declared, "_test"):
			pkg.XTestFiles = append(pkg.XTestFiles, *file)
			declared = strings.TrimSuffix(declared, "_test")
		default:
			pkg.TestFiles = append(pkg.TestFiles, *file)
		}
		if firstFile == "" {
			pkg.Name, firstFile = declared, name
		} else if declared != pkg.Name {
			return &Error{place, fmt.Sprintf("found packages %s (%s) and %s (%s) in %s", pkg.Name, firstFile, declared, name, ShortPath(pkg.Dir))}
		}
	}
	if firstFile == "" {
		return noFilesError(pkg.Dir, withTests)
	}
	return nil
}

// noFilesError explains why a folder gives no package.
func noFilesError(dir string, withTests bool) error {
	entries, _ := os.ReadDir(dir) // a missing folder has no files either
	for _, entry := range entries {
		if name := entry.Name(); isGoFile(name) && (withTests || !isTestFile(name)) && !isHidden(name) && !entry.IsDir() {
			return fmt.Errorf("%w in %s: build constraints exclude them all", ErrNoFiles, ShortPath(dir))
		}
	}
	return fmt.Errorf("%w in %s", ErrNoFiles, ShortPath(dir))
}

// packageClause returns the name of the file's package, and where that stands.
func (f *File) packageClause() (string, token.Position, error) {
	fset := token.NewFileSet()
	syntax, err := parser.ParseFile(fset, f.Name, WithoutShebang(f.Text), parser.PackageClauseOnly|parser.SkipObjectResolution)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		return "", token.Position{}, &Error{list[0].Pos, "syntax error: " + list[0].Msg}
	}
	return syntax.Name.Name, fset.Position(syntax.Name.Pos()), nil
}

// GoFiles returns those of a folder's selected Go files that can be read, without tests.
func GoFiles(dir string) (files []File) {
	names, _ := sourceNames(dir)
	for _, name := range names {
		if !isGoFile(name) || isTestFile(name) {
			continue
		}
		if file, _ := readIfSelected(filepath.Join(dir, name)); file != nil {
			files = append(files, *file)
		}
	}
	return files
}
