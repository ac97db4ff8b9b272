package load

// From an import path to a package.

import (
	"errors"
	"fmt"
	"go/build"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	gomodule "golang.org/x/mod/module"
)

// ErrLibrary is the error for a path that no module of the user's provides, and
// that looks like one of Go's standard library or of puzzlelab.
var ErrLibrary = errors.New("not a package of the user's")

// libraryRoots are the first elements of such paths.
var libraryRoots = strings.Fields(`C archive bufio builtin bytes cmp compress container context crypto
	database debug embed encoding errors expvar flag fmt go hash html image index internal io iter log maps
	math mime net os path plugin puzzlelab reflect regexp runtime slices sort strconv strings structs sync
	syscall testing text time unicode unique unsafe uuid weak`)

// Import reads the package that an import in pkg names, without its tests.
func (pkg *Package) Import(importPath string) (*Package, error) {
	if tested := pkg.project.underTest[importPath]; tested != nil {
		return tested, nil
	}
	m, dir, err := pkg.project.find(importPath)
	if err != nil {
		return nil, err
	}
	imported := &Package{Path: importPath, Dir: dir, GoVersion: m.goVersion, project: pkg.project}
	if !m.readOnly {
		imported.snapshot = takeSnapshot(dir)
		imported.snapshot.add(filepath.Join(m.dir, "go.mod"))
	}
	if err := imported.read(false); err != nil {
		return nil, err
	}
	return imported, nil
}

// MayImport returns an error if pkg is not allowed to import a package that it
// has found: one that is a program, or that is internal to another tree.
func (pkg *Package) MayImport(imported *Package) error {
	if pkg.project.underTest[imported.Path] != nil && pkg.Dir == imported.Dir {
		return nil
	}
	if imported.Name == "main" {
		return fmt.Errorf("import %q is a program, not an importable package", imported.Path)
	}
	at := strings.LastIndex(imported.Path+"/", "/internal/")
	if at < 0 {
		return nil
	}
	own := pkg.Path
	if pkg.project.underTest[own] != nil || own == outsideModule {
		if main, _ := pkg.project.mainModule(); main != nil {
			own = main.importPath(pkg.Dir)
		}
	}
	if !isBelow(own, imported.Path[:at]) {
		return fmt.Errorf("use of internal package %s not allowed", imported.Path)
	}
	return nil
}

// find returns the module and the folder of a package.
func (p *project) find(importPath string) (*module, string, error) {
	first, _, _ := strings.Cut(importPath, "/")
	isLibrary := slices.Contains(libraryRoots, first)
	main, err := p.mainModule()
	switch {
	case isOurs(importPath), isLibrary && (main == nil || !main.mayProvide(importPath)):
		return nil, "", ErrLibrary
	case err != nil:
		return nil, "", err
	case build.IsLocalImport(importPath):
		return nil, "", fmt.Errorf("%q is relative, but an import path starts with the name of the module in go.mod", importPath)
	}
	if err := gomodule.CheckImportPath(importPath); err != nil {
		return nil, "", err
	}
	if main == nil && !strings.Contains(importPath, "/") {
		return nil, "", ErrLibrary // most likely a misspelling
	}
	if main == nil {
		return nil, "", fmt.Errorf("package %s is not in std, and there is no go.mod in this folder or above it; "+
			"`puzzlelab help packages` says what to put in one", importPath)
	}
	for _, own := range append([]*module{&main.module}, main.siblings...) {
		if dir, ok := own.folderOf(importPath); ok && hasGoFiles(dir) {
			return own, dir, nil
		}
	}
	m, dir, err := main.findAmong(main.requirements(), importPath)
	if m == nil && err == nil {
		m, dir, err = main.findAmong(main.all(), importPath)
	}
	switch {
	case m != nil || err != nil:
		return m, dir, err
	case isLibrary:
		return nil, "", ErrLibrary
	}
	return nil, "", main.notFound(importPath)
}

// isOurs reports whether a path is of puzzlelab's own source. Even in a clone, such
// a package is the compiled one or none: a second copy would have its own types.
func isOurs(importPath string) bool {
	return isBelow(importPath, "puzzlelab/cmd") || isBelow(importPath, "puzzlelab/puzzles") || isBelow(importPath, "puzzlelab/stdlib")
}

func (m *mainModule) mayProvide(importPath string) bool {
	return isBelow(importPath, m.path) || len(modulesAbove(m.requirements(), importPath)) > 0
}

// modulesAbove returns the modules whose paths start importPath, longest first.
func modulesAbove(versions map[string]string, importPath string) (found []gomodule.Version) {
	for _, path := range slices.Backward(slices.Sorted(maps.Keys(versions))) {
		if isBelow(importPath, path) {
			found = append(found, gomodule.Version{Path: path, Version: versions[path]})
		}
	}
	return found
}

// findAmong looks for a package in the given modules. It returns no module and no
// error if none of their paths fits.
func (m *mainModule) findAmong(versions map[string]string, importPath string) (*module, string, error) {
	var errs []error
	for _, required := range modulesAbove(versions, importPath) {
		other, err := m.open(required)
		if err != nil {
			errs = slices.Insert(errs, 0, err)
			continue
		}
		if dir, ok := other.folderOf(importPath); ok && hasGoFiles(dir) {
			return other, dir, nil
		}
		if m.vendored != nil {
			errs = append(errs, fmt.Errorf("package %s is not in the vendor folder; to copy it there: go mod vendor", importPath))
		} else {
			errs = append(errs, fmt.Errorf("module %s does not contain package %s", required, importPath))
		}
	}
	if errs == nil {
		return nil, "", nil
	}
	return nil, "", errs[0]
}

// notFound explains why no module has a package.
func (m *mainModule) notFound(importPath string) error {
	first, rest, hasRest := strings.Cut(importPath, "/")
	if isBelow(importPath, m.path) {
		if dir, ok := m.folderOf(importPath); ok {
			return fmt.Errorf("package %s is not in module %s: %w", importPath, m.path, noFilesError(dir, false))
		}
		return fmt.Errorf("package %s is not in module %s: its folder is under another go.mod", importPath, m.path)
	}
	for _, r := range m.file.Replace {
		if isBelow(importPath, r.Old.Path) {
			return fmt.Errorf("module %s is replaced but not required; add to go.mod: require %s", r.Old.Path, r.Old.Path+" "+lowestVersion(r.Old))
		}
	}
	if strings.Contains(first, ".") {
		return fmt.Errorf("no required module provides package %s; to add it: go get %s", importPath, importPath)
	}
	for _, folder := range []string{importPath, rest} {
		if folder != "" && hasGoFiles(filepath.Join(m.dir, folder)) {
			return fmt.Errorf("package %s is not in std; go.mod names the module %s, so import %q", importPath, m.path, path.Join(m.path, folder))
		}
	}
	if !hasRest {
		return ErrLibrary // most likely a misspelling
	}
	return fmt.Errorf("package %s is not in std, nor in module %s", importPath, m.path)
}

// lowestVersion returns a version with which a replaced module can be required.
func lowestVersion(replaced gomodule.Version) string {
	_, major, _ := gomodule.SplitPathVersion(replaced.Path)
	switch {
	case replaced.Version != "":
		return replaced.Version
	case major != "":
		return gomodule.PathMajorPrefix(major) + ".0.0"
	}
	return "v0.0.0"
}
