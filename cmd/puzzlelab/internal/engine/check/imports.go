package check

// The user's packages in a session.
//
//	[1] import "course/geom"
//	[2] p := geom.Point{X: 1}
//	    (geom/point.go is saved)
//	[3] p.Norm()
//
// Before cell 3, [Scope.Reload] checks geom again, and the packages that import
// it. That is a redefinition of every name in them: the declarations of cells that
// use them are checked again too, and Point keeps its generation if its definition
// is the same, so that p has the new methods.

import (
	"encoding/hex"
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/engine/load"
	"puzzlelab/stdlib"
)

// userPackages is what a [Scope] knows of the user's packages. Its maps are by import path.
type userPackages struct {
	packages     map[string]*Unit
	roots        map[string]string // those that cells import, each with the folder that it is imported from
	reloadErrors []string          // the notes on those whose newest files do not compile

	// See saved.go.
	unsaved      map[string]*load.Package
	saved        map[string]*load.Saved // nil except in a replay
	savedChanged bool
}

func newUserPackages() userPackages {
	return userPackages{packages: map[string]*Unit{}, roots: map[string]string{}, unsaved: map[string]*load.Package{}}
}

// importUse is how a declaration's use of anything in a package is recorded.
func importUse(path string) string { return mark + "import " + path }

// pinnedName returns an identifier that means the package in every later check.
// The path is in hexadecimal, so that a message can be cleared of it.
func pinnedName(name, path string) string {
	return PlainName(name) + mark + hex.EncodeToString([]byte(path))
}

// pinnedPath returns the path in a name that pinnedName has made.
func pinnedPath(name string) (string, bool) {
	plain, suffix, found := strings.Cut(name, mark)
	path, err := hex.DecodeString(suffix)
	return string(path), found && plain != "" && err == nil
}

// Imported returns the user's package of that path, if a cell has imported it or
// one that imports it, and otherwise nil.
func (s *Scope) Imported(path string) *Unit { return s.packages[path] }

// packageOf returns a library's package, one of the user's that has been imported, or nil.
func (s *Scope) packageOf(path string) *types.Package {
	if unit := s.packages[path]; unit != nil {
		return unit.Pkg
	}
	pkg, _ := s.checker.importer.Import(path)
	return pkg
}

// importPackage returns the package that a cell's import names. If there is none,
// it adds a problem and returns nil.
func (e *edit) importPackage(spec *ast.ImportSpec) *types.Package {
	path := importPath(spec)
	if stdlib.Importable(path) {
		return e.packageOf(path)
	}
	dir := "."
	err := e.importUsers(dir, path)
	if besideFile := filepath.Dir(e.checker.Fset.Position(spec.Pos()).Filename); err != nil && besideFile != dir && e.importUsers(besideFile, path) == nil {
		dir, err = besideFile, nil
	}
	switch {
	case errors.Is(err, load.ErrLibrary):
		e.problems = append(e.problems, refuseImport(spec)...)
		return nil
	case err != nil:
		e.problems = append(e.problems, problem{spec.Path.Pos(), err.Error()})
		return nil
	}
	e.roots[path] = load.Place(dir).Dir
	return e.packages[path].Pkg
}

// importUsers checks a package as a program in dir would import it. Packages that
// pass join the scope at once, even if the cell then fails: nothing runs until a
// plan lists them.
func (s *Scope) importUsers(dir, path string) error {
	set := s.checker.newPackageSet()
	set.saved = s.saved
	maps.Copy(set.units, s.packages)
	unit, err := set.importFrom(load.Place(dir), path)
	if errors.Is(err, errReported) {
		return fmt.Errorf("package %s does not compile:\n%s", path, indented(set.errors))
	}
	if err == nil {
		s.adopt(InitOrder(unit))
	}
	return err
}

func indented(errs Errors) string {
	return "\t" + strings.ReplaceAll(errs.err().Error(), "\n", "\n\t")
}

// adopt makes packages the scope's newest, and returns those that were not
// already. Each must come after those that it imports.
func (s *Scope) adopt(units []*Unit) (added []*Unit) {
	for _, unit := range units {
		if s.packages[unit.Source.Path] == unit {
			continue
		}
		e := s.newEdit()
		e.assignGenerations(unit, unit.Pkg.Scope().Names())
		maps.Copy(s.generations, e.generations)
		maps.Copy(s.history, e.versions)
		if old := s.packages[unit.Source.Path]; old == nil || !old.Source.SameSource(unit.Source) {
			s.unsaved[unit.Source.Path] = unit.Source
		}
		unit.Cell = true
		s.packages[unit.Source.Path], added = unit, append(added, unit)
	}
	return added
}

// packagesUsed returns the user's packages that the edit imports or that units mention.
func (e *edit) packagesUsed(units []*Unit) []*Unit {
	used := map[*Unit]bool{}
	for path := range e.roots {
		used[e.packages[path]] = true
	}
	if len(e.packages) > 0 {
		for _, unit := range units {
			for _, obj := range unit.Info.Uses {
				if IsImported(obj.Pkg()) {
					used[e.packages[obj.Pkg().Path()]] = true
				}
			}
		}
	}
	delete(used, nil) // an old value may be from a package that nothing imports now
	return InitOrder(slices.Collect(maps.Keys(used))...)
}

// Reload checks again the packages whose files have changed, and all that
// depends on them. A package that no longer compiles stays as it was, and the
// plan has a note on it the first time.
// It is worth calling only if [Scope.MayNeedReload] says so.
func (s *Scope) Reload() (*Plan, error) {
	s.savedChanged = false
	plan := new(Plan)
	roots, notes := s.checkPackagesAgain()
	for _, note := range notes {
		if !slices.Contains(s.reloadErrors, note) {
			plan.Notes = append(plan.Notes, note)
		}
	}
	s.reloadErrors = notes

	e, all := s.newEdit(), InitOrder(roots...)
	maps.DeleteFunc(s.packages, func(_ string, unit *Unit) bool { return !slices.Contains(all, unit) })
	reloaded := s.adopt(all)
	var paths []string
	for _, unit := range reloaded {
		paths = append(paths, unit.Source.Path)
		e.addWithUsers(importUse(unit.Source.Path))
	}
	if paths != nil {
		plan.Notes = append(plan.Notes, "reloaded "+strings.Join(paths, ", "))
	}
	unit, err := e.checkDeclarations(true)
	if err != nil {
		return nil, err
	}
	if unit != nil {
		plan.Units = []*Unit{unit}
	}
	err = e.commit(plan)
	plan.Packages = InitOrder(reloaded...)
	return plan, err
}

// checkPackagesAgain returns the newest versions that compile of the packages that
// cells have imported, and a note on each edit that does not.
func (s *Scope) checkPackagesAgain() (roots []*Unit, notes []string) {
	r := &reload{old: s.packages, kept: map[string]bool{}}
	for {
		set := s.checker.newPackageSet()
		set.reload, set.saved = r, s.saved
		r.failed, roots = "", nil
		for _, path := range slices.Sorted(maps.Keys(s.roots)) {
			unit, err := set.importFrom(load.Place(s.roots[path]), path)
			if err != nil && !errors.Is(err, errReported) {
				set.errors = append(set.errors, Error{Msg: err.Error()})
			}
			if err != nil {
				r.noteFailure(path)
				break
			}
			roots = append(roots, unit)
		}
		if r.failed == "" {
			return roots, notes
		}
		notes = append(notes, fmt.Sprintf("%s no longer compiles, so the session keeps the code from before the edit:\n%s", r.failed, indented(set.errors)))
		if !r.keepOld() {
			return s.importedRoots(), notes
		}
	}
}

func (s *Scope) importedRoots() (roots []*Unit) {
	for path := range s.roots {
		roots = append(roots, s.packages[path])
	}
	return roots
}

// A reload is the state of checking a session's packages again. It is nil while
// packages are checked for the first time.
type reload struct {
	old    map[string]*Unit
	kept   map[string]bool // packages whose old source is to be used
	failed string          // the first package of the session that has failed in this round
}

// read returns the source that an import in from is to get.
func (s *packageSet) read(from *load.Package, path string) (*load.Package, error) {
	if s.reload != nil && s.reload.kept[path] {
		return s.reload.old[path].Source, nil
	}
	if saved := s.saved[path]; saved != nil {
		return from.ImportSaved(saved), nil
	}
	source, err := from.Import(path)
	if err != nil {
		s.reload.noteFailure(path)
	}
	return source, err
}

func (r *reload) noteFailure(path string) {
	if r != nil && r.failed == "" && r.old[path] != nil {
		r.failed = path
	}
}

// keepOld goes back to the old source of the package that has failed or, if that
// has been tried, of those that it imports. It reports whether that was anything new.
func (r *reload) keepOld() bool {
	before := len(r.kept)
	if r.kept[r.failed] {
		for _, unit := range InitOrder(r.old[r.failed]) {
			r.kept[unit.Source.Path] = true
		}
	}
	r.kept[r.failed] = true
	return len(r.kept) > before
}

// unchanged returns the session's check of a package, if neither its files nor
// anything that it imports has changed since. Otherwise it returns nil.
func (s *packageSet) unchanged(source *load.Package) *Unit {
	if s.reload == nil {
		return nil
	}
	old := s.reload.old[source.Path]
	if old == nil {
		return nil
	}
	same := source == old.Source || source.SameSource(old.Source) && sameEmbeds(old, source)
	if !same {
		return nil
	}
	s.waiting = append(s.waiting, source.Path)
	defer func() { s.waiting = s.waiting[:len(s.waiting)-1] }()
	for _, imported := range old.Imports {
		if now, _ := s.importFrom(source, imported.Source.Path); now != imported { // checking source will meet any error again
			return nil
		}
	}
	old.Source = source // which knows the files' new times
	return old
}

func sameEmbeds(old *Unit, source *load.Package) bool {
	for _, embed := range old.Embeds {
		now := map[string]string{}
		for _, pattern := range embed.patterns {
			files, _ := source.Embed(pattern) // then files are missing
			maps.Copy(now, files)
		}
		if !maps.Equal(now, embed.Files) {
			return false
		}
	}
	return true
}
