package check

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"runtime"
	"slices"
	"strings"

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
}

// New returns a checker that has loaded nothing yet.
func New() *Checker {
	fset := token.NewFileSet()
	return &Checker{Fset: fset, importer: stdlib.NewImporter(fset), generics: map[string]*Unit{}}
}

// A Unit is a type-checked package. Those that leave package check have no errors.
type Unit struct {
	Pkg      *types.Package
	Files    []*ast.File
	Info     *types.Info
	Generics []*Unit // the source of the library's generic functions that it uses

	Cell bool // it comes from a cell, so later units may redefine what it uses

	// Generations numbers the package-level types of a cell. Two types of one
	// name and generation are the same type, checked twice.
	Generations map[*types.TypeName]int
}

// Program checks a whole program by the compiler's rules. Its error is an [Errors].
func (c *Checker) Program(name string, src []byte) (*Unit, error) {
	if err := checkSize(name, len(src)); err != nil {
		return nil, err
	}
	file, err := parser.ParseFile(c.Fset, name, withoutShebang(string(src)), parser.SkipObjectResolution)
	if err != nil {
		return nil, syntaxErrors(err, func(pos token.Position) token.Position { return pos }).err()
	}
	if err := c.checkShape(file).err(); err != nil {
		return nil, err
	}
	if file.Name.Name != "main" {
		return nil, Errors{c.errorAt(file.Name.Pos(), "package %s is not a program: call it main, and give it a func main", file.Name.Name)}
	}
	unit, problems := c.typeCheck(types.NewPackage(MainPath, "main"), file)
	if unit.Pkg.Scope().Lookup("main") == nil {
		problems = append(problems, problem{file.Name.Pos(), "function main is undeclared in the main package"})
	}
	if problems == nil {
		problems = globalsTooLarge(unit.Pkg)
	}
	if err := c.errors(problems).err(); err != nil {
		return nil, err
	}
	return unit, c.redirectGenerics(unit)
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

// withoutShebang turns a first line of #! into a comment.
func withoutShebang(source string) string {
	if rest, ok := strings.CutPrefix(source, "#!"); ok {
		return "//" + rest
	}
	return source
}

// typeCheck checks files into pkg. It goes on past errors, and always returns a unit.
func (c *Checker) typeCheck(pkg *types.Package, files ...*ast.File) (*Unit, []problem) {
	unit := &Unit{Pkg: pkg, Files: files, Info: &types.Info{
		Types:        map[ast.Expr]types.TypeAndValue{},
		Defs:         map[*ast.Ident]types.Object{},
		Uses:         map[*ast.Ident]types.Object{},
		Implicits:    map[ast.Node]types.Object{},
		Instances:    map[*ast.Ident]types.Instance{},
		Selections:   map[*ast.SelectorExpr]*types.Selection{},
		Scopes:       map[ast.Node]*types.Scope{},
		FileVersions: map[*ast.File]string{},
	}}
	var problems []problem
	config := types.Config{
		Importer:  c.importer,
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
	_ = types.NewChecker(&config, c.Fset, pkg, unit.Info).Files(files) // config.Error has had every error
	if pkg.Path() == MainPath {
		explainNewer(unit, problems)
		problems = append(problems, refusals(unit)...)
		if !slices.ContainsFunc(problems, func(p problem) bool { return !isUnused(p) }) {
			problems = append(problems, compilerErrors(unit)...)
		}
	}
	return unit, problems
}

// IsLibrary reports whether pkg is compiled into puzzlelab.
func IsLibrary(pkg *types.Package) bool {
	return pkg != nil && pkg.Path() != MainPath && !strings.HasPrefix(pkg.Path(), genericPrefix)
}
