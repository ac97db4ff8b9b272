package check

// Programs and the user's packages. Each package is checked once, after those
// that it imports.

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/engine/load"
	"puzzlelab/stdlib"
)

// usersMark is the name of an object in each of the user's packages, by which
// [IsUsers] knows it. The path cannot tell: a module may have any name.
const usersMark = mark + "user"

// IsUsers reports whether pkg is a cell, a program, or a package read from the
// user's files, which may be those of another module.
func IsUsers(pkg *types.Package) bool {
	return pkg != nil && (pkg.Path() == MainPath || pkg.Scope().Lookup(usersMark) != nil)
}

// IsImported reports whether pkg is the user's, but neither a cell nor the main package.
func IsImported(pkg *types.Package) bool { return IsUsers(pkg) && pkg.Path() != MainPath }

// Qualified returns a name that sets a package-level object apart from those of
// other packages: "course/geom.Area", or plain "area" in the main package.
func Qualified(obj types.Object) string {
	if obj.Pkg().Path() == MainPath {
		return obj.Name()
	}
	return obj.Pkg().Path() + "." + obj.Name()
}

// Program checks a main package, and those that it imports, by the compiler's
// rules. Its error is an [Errors].
func (c *Checker) Program(main *load.Package) (*Unit, error) {
	set := c.newPackageSet()
	unit := set.check(main, MainPath)
	return unit, set.errors.err()
}

// Folders checks the packages in folders, whatever their names, and their tests.
// Its error is an [Errors].
func (c *Checker) Folders(dirs []string) error {
	var errs Errors
	sets := map[string]*packageSet{} // by main module, within which a path has one meaning
	for _, dir := range dirs {
		pkg, err := load.Folder(dir)
		if err != nil {
			errs = append(errs, asError(err))
			continue
		}
		if sets[pkg.Root()] == nil {
			sets[pkg.Root()] = c.newPackageSet()
		}
		errs = append(errs, sets[pkg.Root()].checkWithTests(pkg)...)
	}
	return errs.err()
}

func asError(err error) Error {
	if placed, ok := errors.AsType[*load.Error](err); ok {
		return Error(*placed)
	}
	return Error{Msg: err.Error()}
}

// checkWithTests returns the errors that s has not returned before.
func (s *packageSet) checkWithTests(pkg *load.Package) Errors {
	s.errors = nil
	unit, known := s.units[pkg.Path]
	switch {
	case known:
	case pkg.Name == "main" && len(pkg.Files) > 0:
		unit = s.check(pkg, MainPath)
	default:
		unit = s.check(pkg, importedAs(pkg.Path))
		s.units[pkg.Path] = unit
	}
	if unit == nil || len(pkg.TestFiles)+len(pkg.XTestFiles) == 0 {
		return s.errors
	}
	// The test files change the package, and so all that import it.
	tests, changed := s.newPackageSet(), map[*Unit]bool{unit: true}
	for _, other := range InitOrder(slices.DeleteFunc(slices.Collect(maps.Values(s.units)), func(u *Unit) bool { return u == nil })...) {
		changed[other] = changed[other] || slices.ContainsFunc(other.Imports, func(imported *Unit) bool { return changed[imported] })
		if !changed[other] {
			tests.units[other.Source.Path] = other
		}
	}
	tests.check(pkg.TestMain(fmt.Appendf(nil, "package main; import (_ %q; _ %q); func main() {}", pkg.Path, pkg.Path+"_test")), MainPath)
	return tests.errors
}

// Text returns the text of a file that has been checked, by the name in its errors.
func (c *Checker) Text(name string) string { return string(c.texts[name]) }

// A packageSet holds one checked package for each import path.
type packageSet struct {
	*Checker
	units   map[string]*Unit // nil for a package with errors
	waiting []string         // the chain of imports that is being followed
	errors  Errors
	reload  *reload                // set while a session's packages are checked again
	saved   map[string]*load.Saved // by path, in place of the files
}

func (c *Checker) newPackageSet() *packageSet {
	return &packageSet{Checker: c, units: map[string]*Unit{}}
}

// errReported stands for errors that are already in packageSet.errors.
var errReported = errors.New("the package has errors")

// importFrom returns the package that an import in from names.
func (s *packageSet) importFrom(from *load.Package, path string) (*Unit, error) {
	if at := slices.Index(s.waiting, path); at >= 0 {
		return nil, fmt.Errorf("import cycle not allowed: %s imports %s", strings.Join(s.waiting[at:], " imports "), path)
	}
	unit, known := s.units[path]
	if !known {
		source, err := s.read(from, path)
		if err == nil {
			err = from.MayImport(source)
		}
		if placed, ok := errors.AsType[*load.Error](err); ok {
			s.errors, err = append(s.errors, Error(*placed)), errReported
		}
		if err != nil {
			return nil, err
		}
		unit = s.unchanged(source)
		if unit == nil {
			unit = s.check(source, importedAs(path))
		}
		s.units[path] = unit
	}
	if unit == nil {
		return nil, errReported
	}
	return unit, from.MayImport(unit.Source)
}

// importedAs returns the path that go/types gets. In a module named main, the
// package under test must not be taken for the program that tests it.
func importedAs(path string) string {
	if path == MainPath {
		return path + "_tested"
	}
	return path
}

// check checks a package under the given path. If it or one that it imports has
// errors, check adds them to s.errors and returns nil.
func (s *packageSet) check(source *load.Package, path string) *Unit {
	s.waiting = append(s.waiting, source.Path)
	defer func() { s.waiting = s.waiting[:len(s.waiting)-1] }()

	unit := &Unit{Pkg: types.NewPackage(path, source.Name), Source: source}
	unit.Pkg.Scope().Insert(types.NewLabel(token.NoPos, unit.Pkg, usersMark))
	errs := s.parse(unit)
	if errs == nil && path == MainPath {
		errs = s.requireMainPackage(unit)
	}
	if errs == nil && !s.addImports(unit) {
		s.reload.noteFailure(source.Path)
		return nil
	}
	if errs == nil {
		errs = s.checkFiles(unit)
	}
	if errs != nil {
		s.errors = append(s.errors, errs...)
		s.reload.noteFailure(source.Path)
		return nil
	}
	return unit
}

func (c *Checker) parse(unit *Unit) (errs Errors) {
	for _, file := range unit.Source.Files {
		if len(file.Text) > MaxSource {
			errs = append(errs, Error(*load.SizeError(file.Name, int64(len(file.Text)))))
			continue
		}
		c.texts[file.Name] = file.Text
		syntax, err := parser.ParseFile(c.Fset, file.Name, load.WithoutShebang(file.Text), parser.SkipObjectResolution|parser.ParseComments)
		if err != nil {
			errs = append(errs, syntaxErrors(err, func(pos token.Position) token.Position { return pos })...)
			continue
		}
		errs = append(errs, c.checkShape(syntax)...)
		unit.Files = append(unit.Files, syntax)
	}
	return errs
}

func (c *Checker) requireMainPackage(unit *Unit) Errors {
	if len(unit.Files) == 0 {
		first := slices.Concat(unit.Source.TestFiles, unit.Source.XTestFiles)[0]
		return Errors{{token.Position{Filename: first.Name, Line: 1}, "the folder holds only tests; puzzlelab test runs them"}}
	}
	if name := unit.Files[0].Name; name.Name != "main" {
		return Errors{c.errorAt(name.Pos(), "package %s is not a program: call it main, and give it a func main", name.Name)}
	}
	return nil
}

// addImports fills in unit.Imports, and reports whether all could be imported.
func (s *packageSet) addImports(unit *Unit) (ok bool) {
	ok = true
	for _, file := range unit.Files {
		for _, spec := range file.Imports {
			path := importPath(spec)
			if stdlib.Importable(path) || unit.imported(path) != nil {
				continue
			}
			switch imported, err := s.importFrom(unit.Source, path); {
			case err == nil:
				unit.Imports = append(unit.Imports, imported)
			case path == "C":
				s.errors, ok = append(s.errors, s.errorAt(spec.Path.Pos(), "%s", refusedCgo)), false
			case errors.Is(err, load.ErrLibrary): // refused with the package's other errors
			case errors.Is(err, errReported):
				ok = false
			default:
				s.errors, ok = append(s.errors, s.errorAt(spec.Path.Pos(), "%v", err)), false
			}
		}
	}
	return ok
}

const refusedCgo = `not supported: cgo (import "C"); it needs a C compiler, so use go run`

// imported returns the user's package that the unit imports by this path, or nil.
func (unit *Unit) imported(path string) *Unit {
	for _, imported := range unit.Imports {
		if imported.Source.Path == path {
			return imported
		}
	}
	return nil
}

func (c *Checker) checkFiles(unit *Unit) Errors {
	problems := c.checkUnit(unit)
	if unit.Pkg.Path() == MainPath && unit.Pkg.Scope().Lookup("main") == nil {
		problems = append(problems, problem{unit.Files[0].Name.Pos(), "function main is undeclared in the main package"})
	}
	if problems == nil {
		problems = append(globalsTooLarge(unit.Pkg), readEmbeds(unit)...)
	}
	if problems != nil {
		return c.errors(problems)
	}
	err := c.redirectGenerics(unit)
	if errs, ok := errors.AsType[Errors](err); ok || err == nil {
		return errs
	}
	return Errors{c.errorAt(unit.Files[0].Pos(), "%v", err)}
}

// withoutBody returns the error for a function that is declared without a body.
func withoutBody(unit *Unit, fn *ast.FuncDecl) string {
	if unit.Source == nil || unit.Source.Assembly == nil {
		return "missing function body"
	}
	return fmt.Sprintf("not supported: assembly (%s is written in %s); write it in Go, or use go run",
		fn.Name.Name, strings.Join(unit.Source.Assembly, " or "))
}

// InitOrder returns the given packages and all that they import, in the order in
// which Go initialises them: at each step, the first by import path whose imports
// are done.
func InitOrder(roots ...*Unit) (order []*Unit) {
	unmet, importers := map[*Unit]int{}, map[*Unit][]*Unit{}
	var ready []*Unit
	for queue := slices.Clone(roots); len(queue) > 0; queue = queue[1:] {
		unit := queue[0]
		if _, seen := unmet[unit]; seen {
			continue
		}
		unmet[unit], queue = len(unit.Imports), append(queue, unit.Imports...)
		for _, imported := range unit.Imports {
			importers[imported] = append(importers[imported], unit)
		}
		if len(unit.Imports) == 0 {
			ready = append(ready, unit)
		}
	}
	for len(ready) > 0 {
		next := slices.MinFunc(ready, func(a, b *Unit) int { return cmp.Compare(a.Pkg.Path(), b.Pkg.Path()) })
		order, ready = append(order, next), slices.DeleteFunc(ready, func(unit *Unit) bool { return unit == next })
		for _, importer := range importers[next] {
			unmet[importer]--
			if unmet[importer] == 0 {
				ready = append(ready, importer)
			}
		}
	}
	return order
}
