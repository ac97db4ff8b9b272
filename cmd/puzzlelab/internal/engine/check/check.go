package check

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"runtime"
	"slices"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/engine/load"
	"puzzlelab/stdlib"
)

// MainPath is the import path of a program and of every cell. Sharing it lets
// cells use each other's unexported names.
const MainPath = "main"

// A Checker holds what all code of one process shares.
type Checker struct {
	Fset     *token.FileSet
	importer *stdlib.Importer
	generics map[string]*Unit
	texts    map[string][]byte // of the files that have been parsed, by name
}

// New returns a checker that has loaded nothing yet.
func New() *Checker {
	fset := token.NewFileSet()
	return &Checker{Fset: fset, importer: stdlib.NewImporter(fset), generics: map[string]*Unit{}, texts: map[string][]byte{}}
}

// A Unit is a type-checked package. Those that leave package check have no errors.
type Unit struct {
	Pkg      *types.Package
	Files    []*ast.File
	Info     *types.Info
	Generics []*Unit // the source of the library's generic functions that it uses

	Source  *load.Package // nil for a cell
	Imports []*Unit       // the user's packages that its files import
	Embeds  []*Embed

	Cell bool // it belongs to a session, so later units may redefine what it uses

	// Generations numbers the package-level types of a session. Two types of one
	// name and generation are the same type, checked twice.
	Generations map[*types.TypeName]int
}

// A problem is an Error whose position is not yet a file, line and column.
type problem struct {
	pos token.Pos
	msg string
}

func (c *Checker) errorAt(pos token.Pos, format string, args ...any) Error {
	return Error{c.Fset.Position(pos), fmt.Sprintf(format, args...)}
}

func (c *Checker) errors(problems []problem) Errors {
	var list Errors
	for _, p := range problems {
		list = append(list, c.errorAt(p.pos, "%s", p.msg))
	}
	return list
}

func isUnused(p problem) bool { return isUnusedVariable(p) || isUnusedValue(p) }

func sizes() types.Sizes { return types.SizesFor("gc", runtime.GOARCH) }

// typeCheck checks files into pkg. It goes on past errors, and always returns a unit.
func (c *Checker) typeCheck(pkg *types.Package, files ...*ast.File) (*Unit, []problem) {
	unit := &Unit{Pkg: pkg, Files: files}
	return unit, c.checkUnit(unit)
}

// unitImporter gives go/types the imports of a unit.
type unitImporter struct {
	unit    *Unit
	library types.Importer
}

func (im unitImporter) Import(path string) (*types.Package, error) {
	if imported := im.unit.imported(path); imported != nil {
		return imported.Pkg, nil
	}
	return im.library.Import(path)
}

// checkUnit fills in the unit's Pkg and Info from its files.
func (c *Checker) checkUnit(unit *Unit) []problem {
	names, expressions := mapSizes(unit.Files)
	unit.Info = &types.Info{
		Types:        make(map[ast.Expr]types.TypeAndValue, expressions),
		Defs:         map[*ast.Ident]types.Object{},
		Uses:         make(map[*ast.Ident]types.Object, names),
		Implicits:    map[ast.Node]types.Object{},
		Instances:    map[*ast.Ident]types.Instance{},
		Selections:   map[*ast.SelectorExpr]*types.Selection{},
		Scopes:       map[ast.Node]*types.Scope{},
		FileVersions: map[*ast.File]string{},
	}
	var problems []problem
	config := types.Config{
		Importer:  unitImporter{unit, c.importer},
		GoVersion: stdlib.GoVersion,
		Sizes:     sizes(),
		Error: func(err error) {
			e, _ := errors.AsType[types.Error](err)
			switch p := (problem{e.Pos, e.Msg}); {
			case isFurtherPlace(p) && len(problems) > 0:
				problems[len(problems)-1].msg += fmt.Sprintf("\n\t%s: %s", c.Fset.Position(e.Pos), e.Msg[1:])
			case !isFailedImport(p): // refused below, in our own words
				problems = append(problems, p)
			}
		},
	}
	if unit.Source != nil {
		config.GoVersion = unit.Source.GoVersion
	}
	_ = types.NewChecker(&config, c.Fset, unit.Pkg, unit.Info).Files(unit.Files) // config.Error has had every error
	if IsUsers(unit.Pkg) {
		explainNewer(unit, problems)
		problems = append(problems, refusals(unit)...)
		if !slices.ContainsFunc(problems, func(p problem) bool { return !isUnused(p) }) {
			problems = append(problems, compilerErrors(unit)...)
		}
	}
	return problems
}

// IsLibrary reports whether pkg is compiled into puzzlelab.
func IsLibrary(pkg *types.Package) bool {
	return pkg != nil && !IsUsers(pkg) && !strings.HasPrefix(pkg.Path(), genericPrefix)
}

// mapSizes estimates the sizes of the checker's two largest maps, which are slow
// to grow once they no longer fit the processor's cache. It leaves out a quarter,
// since a name that is being declared gets no entry in either.
func mapSizes(files []*ast.File) (names, expressions int) {
	for _, file := range files {
		for n := range ast.Preorder(file) {
			if _, ok := n.(ast.Expr); ok {
				expressions++
			}
			if _, ok := n.(*ast.Ident); ok {
				names++
			}
		}
	}
	return names * 3 / 4, expressions * 3 / 4
}
