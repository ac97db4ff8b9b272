package check

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"puzzlelab/stdlib"
)

// A Cell is one input of a session.
type Cell struct {
	Name   string // what errors call it: "[3]", or a file's name
	Line   int    // the number of its first line; 0 means 1
	Source string
	KeepIt bool // its final expression is shown, but does not become it
}

// A Scope holds what the cells of a session have declared.
// Checking a cell costs the same however many there are.
type Scope struct {
	checker *Checker
	path    string // of the package, if the scope is not that of cells: see ScopeOf
	decls   map[string]*decl
	users   map[string]map[string]bool // the declarations that have ever used a name
	imports map[string]string          // path by name
	dotted  []string                   // the paths of dot imports
	history map[string]typeVersion     // the last version of each Qualified name that has been a defined type

	userPackages

	generations map[*types.TypeName]int
	reassigned  map[string][]string // by the left side of a :=, the names that it last assigned to
	serial      int                 // counts the declarations made
}

// NewScope returns the scope of a new session.
func (c *Checker) NewScope() *Scope {
	return &Scope{
		checker: c, decls: map[string]*decl{}, users: map[string]map[string]bool{}, imports: map[string]string{},
		history: map[string]typeVersion{}, generations: map[*types.TypeName]int{}, reassigned: map[string][]string{},
		userPackages: newUserPackages(),
	}
}

// A decl is a declaration of one name. Once in a Scope it is not modified.
type decl struct {
	name   string // "T.M" for a method; a made-up one for a literal
	pos    token.Pos
	source string
	serial int

	// One of these is set.
	constant *constant
	typeSpec *ast.TypeSpec
	function *ast.FuncDecl
	variable types.Type
	literal  *literal

	signature string       // of a plain function, as written
	uses      []string     // the package-level names in it
	object    types.Object // from its last check without errors
	broken    error        // why it no longer compiles, or nil
	isResult  bool         // a variable that holds a final expression, such as it
	literals  []*decl      // those in a function, which join the scope when it is replaced
}

// receiver returns the name of a method's type, or "".
func (d *decl) receiver() string {
	if receiver, _, ok := strings.Cut(d.name, "."); ok {
		return receiver
	}
	return ""
}

// A Decl describes the newest declaration of a name.
type Decl struct {
	Name   string       // "Type.Method" for a method
	Object types.Object // nil while it is broken
	Source string       // the text that declared it, with its doc comment
	Pos    token.Position
	Broken error // why it no longer compiles
}

// Decls returns the declarations in the order in which they were made.
func (s *Scope) Decls() []Decl {
	var list []Decl
	for _, d := range inOrder(s.decls) {
		if d.literal == nil {
			list = append(list, Decl{d.name, d.meaning(), d.source, s.checker.Fset.Position(d.pos), d.broken})
		}
	}
	return list
}

func inOrder(decls map[string]*decl) []*decl {
	list := slices.DeleteFunc(slices.Collect(maps.Values(decls)), func(d *decl) bool { return d == nil })
	slices.SortFunc(list, func(a, b *decl) int { return cmp.Compare(a.serial, b.serial) })
	return list
}

func (d *decl) meaning() types.Object {
	if d.broken != nil {
		return nil
	}
	return d.object
}

// FileText returns the text of a file of an imported package, as it was checked.
func (s *Scope) FileText(name string) string { return s.checker.Text(name) }

// Lookup returns what a name means in the next cell: a declaration, a
// *types.PkgName (imported or automatic), a predeclared object, or nil.
func (s *Scope) Lookup(name string) types.Object {
	if obj := s.newEdit().resolve(types.NewPackage(MainPath, "main"), name, true); obj != nil {
		return obj
	}
	return types.Universe.Lookup(name)
}

// resolve returns the object that a name stands for in pkg, or nil. Only a name
// before a dot can be a package that was never imported.
func (e *edit) resolve(pkg *types.Package, name string, beforeDot bool) types.Object {
	if d := e.lookup(name); d != nil {
		return d.meaning()
	}
	path, ok := e.imports[name]
	if pinned, found := pinnedPath(name); found {
		path, ok = pinned, true
	}
	if !ok && token.IsExported(name) {
		for _, path := range slices.Backward(e.dotted) {
			if lib := e.packageOf(path); lib != nil && lib.Scope().Lookup(name) != nil {
				return lib.Scope().Lookup(name)
			}
		}
	}
	if !ok && beforeDot {
		path, _ = stdlib.PathOf(name)
	}
	if lib := e.packageOf(path); lib != nil {
		return types.NewPkgName(token.NoPos, pkg, name, lib)
	}
	return nil
}

// A Probe is a cell that was checked in spite of its errors, to answer questions
// about it. It changes nothing in the scope.
type Probe struct {
	Fset   *token.FileSet
	Pkg    *types.Package // its scope holds only the names that the cell mentions
	Info   *types.Info    // Types, Defs, Uses, Selections, Instances and Scopes
	Nodes  []ast.Node     // the cell's declarations and statements
	Errors Errors
	file   *token.File
}

// Pos returns the position of a byte offset in the probed source.
func (p *Probe) Pos(offset int) token.Pos { return p.file.Pos(offset) }

// Probe checks source as a cell, going on past syntax and type errors.
func (s *Scope) Probe(source string) *Probe {
	cell := s.checker.parseCell(Cell{Source: source[:min(len(source), MaxSource)]})
	e := s.newEdit()
	statements := e.addDeclarations(cell)
	// One package, so that one Info has everything. Of the older declarations
	// it needs only the types that get new methods.
	pkg := e.newAssembly()
	for _, d := range inOrder(e.changed) {
		if receiver := e.lookup(d.receiver()); receiver != nil && receiver.typeSpec != nil {
			e.recheck(receiver.name)
			for user := range s.users[receiver.name] {
				if method := e.lookup(user); method != nil && method.receiver() == receiver.name && method.broken == nil {
					e.recheck(user)
				}
			}
		}
	}
	pkg.addAll(inOrder(e.changed), true)
	unit, problems := e.checkStatements(pkg, cell, statements)

	probe := &Probe{Fset: s.checker.Fset, Pkg: unit.Pkg, Info: unit.Info, file: cell.file}
	problems = append(e.problems, problems...)
	probe.Errors = append(cell.errors, e.errors(problems)...)
	for _, spec := range cell.imports {
		probe.Nodes = append(probe.Nodes, spec)
	}
	for _, fn := range cell.funcs {
		probe.Nodes = append(probe.Nodes, fn)
	}
	for _, stmt := range cell.statements {
		probe.Nodes = append(probe.Nodes, stmt)
	}
	return probe
}
