// Package load finds the files of the user's packages, as the go command would:
// by go.mod, build constraints and file suffixes. It needs no Go toolchain, and
// downloads nothing.
//
// It reads one package at a time. Package check parses the files, and asks for
// each import with [Package.Import].
package load

import (
	"errors"
	"fmt"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"puzzlelab/puzzles/textfile"
	"puzzlelab/stdlib"
)

// A Package is the source of one package.
type Package struct {
	Path      string // by which it is imported
	Name      string // in its package clauses
	Dir       string // absolute
	GoVersion string // the version of the language, such as go1.21

	Files      []File   // sorted by name
	TestFiles  []File   // the _test.go files of the same package; only [Folder] reads them
	XTestFiles []File   // likewise, those of the package Name_test
	Assembly   []string // the names of its .s files

	IsScript bool // it is one file, without those beside it

	project  *project
	snapshot *snapshot // nil if the files cannot change
}

// A File is a Go source file.
type File struct {
	Name string // as errors and traces show it
	Text []byte // in UTF-8, with "\n" ending its lines
}

// An Error is a mistake at a place in a Go file or in go.mod.
type Error struct {
	Pos token.Position
	Msg string
}

// Error returns the error as file:line:col: message.
func (e *Error) Error() string { return e.Pos.String() + ": " + e.Msg }

// ErrNoFiles is the cause of the error for a folder that holds no package.
var ErrNoFiles = errors.New("no Go files")

// outsideModule is the import path of a folder that no go.mod covers.
const outsideModule = "command-line-arguments"

// Folder reads the package in a folder, with its tests.
func Folder(dir string) (*Package, error) {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	p := newProject(absolute)
	main, err := p.mainModule()
	if err != nil {
		return nil, err
	}
	pkg := &Package{Path: outsideModule, Dir: absolute, GoVersion: stdlib.GoVersion, project: p}
	if main != nil {
		pkg.Path, pkg.GoVersion = main.importPath(absolute), main.goVersion
	}
	if err := pkg.read(true); err != nil {
		return nil, err
	}
	return pkg, nil
}

// Script returns the package of one file. As under go run, the go line of its
// module does not apply to it, and go.mod is read only if an import needs it.
func Script(name string, text []byte) *Package {
	pkg := Place(filepath.Dir(name))
	pkg.Files, pkg.IsScript = []File{{name, text}}, true
	return pkg
}

// Place returns a main package with no files, from which to import what a
// program in dir could.
func Place(dir string) *Package {
	if absolute, err := filepath.Abs(dir); err == nil {
		dir = absolute
	}
	return &Package{Path: outsideModule, Name: "main", Dir: dir, GoVersion: stdlib.GoVersion, project: newProject(dir)}
}

// Folders returns the folders that a pattern names. "DIR/..." names those at or
// below DIR that have Go files, except for other modules, vendor, testdata and
// names that start with "." or "_". Any other pattern names itself.
func Folders(pattern string) ([]string, error) {
	root, isTree := strings.CutSuffix(filepath.ToSlash(pattern), "...")
	if !isTree || root != "" && !strings.HasSuffix(root, "/") {
		return []string{pattern}, nil
	}
	root = filepath.Clean(root)
	var dirs []string
	// The separator lets the walk start at a link.
	err := filepath.WalkDir(root+string(filepath.Separator), func(dir string, entry fs.DirEntry, err error) error {
		dir = filepath.Clean(dir)
		switch {
		case err != nil:
			return textfile.PathError(dir, err)
		case !entry.IsDir():
			return nil
		case dir != root && (isHidden(entry.Name()) || entry.Name() == "testdata" || entry.Name() == "vendor" || hasGoMod(dir)):
			return fs.SkipDir
		case hasSelectedFiles(dir):
			dirs = append(dirs, dir)
		}
		return nil
	})
	if err == nil && dirs == nil {
		err = fmt.Errorf("%w in %s", ErrNoFiles, pattern)
	}
	return dirs, err
}

func isHidden(name string) bool { return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_") }

// Root returns the folder of the main module or, if there is none, of the package.
func (pkg *Package) Root() string {
	if main, _ := pkg.project.mainModule(); main != nil {
		return main.dir
	}
	return pkg.Dir
}

// ModuleGoVersion returns the go line of the main module, which sets how the library
// behaves for the whole program. A script does not read it.
func (pkg *Package) ModuleGoVersion() string {
	if pkg.IsScript {
		return stdlib.GoVersion
	}
	if main, _ := pkg.project.mainModule(); main != nil {
		return main.goVersion
	}
	return stdlib.GoVersion
}

// ModulePaths returns the import paths of the main module's packages, and those of
// the modules that it requires.
func (pkg *Package) ModulePaths() (paths []string) {
	main, _ := pkg.project.mainModule() // an import reports any error
	if main == nil {
		return nil
	}
	dirs, _ := Folders(filepath.Join(main.dir, "..."))
	for _, dir := range dirs {
		paths = append(paths, main.importPath(dir))
	}
	for _, r := range main.file.Require {
		if !r.Indirect {
			paths = append(paths, r.Mod.Path)
		}
	}
	return slices.DeleteFunc(paths, isOurs)
}

// TestMain returns a main package with the given source, for running the tests
// of pkg. For it and all that it imports, pkg.Path means pkg with its TestFiles,
// and pkg.Path+"_test" means the package of its XTestFiles.
func (pkg *Package) TestMain(source []byte) *Package {
	p := new(*pkg.project)
	inner, external := *pkg, *pkg
	inner.Files = slices.Concat(pkg.Files, pkg.TestFiles)
	external.Path, external.Name, external.Files = pkg.Path+"_test", pkg.Name+"_test", pkg.XTestFiles
	inner.project, external.project = p, p
	p.underTest = map[string]*Package{inner.Path: &inner, external.Path: &external}
	return &Package{
		Path: pkg.Path + ".test", Name: "main", Dir: pkg.Dir, GoVersion: stdlib.GoVersion,
		Files: []File{{"_testmain.go", source}}, project: p,
	}
}

// ShortPath returns an absolute path as messages show it: relative to the
// working folder, if that is shorter.
func ShortPath(path string) string {
	if here, err := os.Getwd(); err == nil {
		if relative, err := filepath.Rel(here, path); err == nil && len(relative) < len(path) {
			return relative
		}
	}
	return path
}
