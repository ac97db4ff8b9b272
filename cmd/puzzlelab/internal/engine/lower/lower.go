// Package lower turns checked Go into a [listing.Listing] for each function,
// from which both tiers of the interpreter are made.
//
// Each function goes through go/ssa, with generics instantiated, and comes out
// flat: labels, jumps and entries of one operation each. Whatever is more than
// arithmetic, memory or a call is a step, an operation of package rt. So neither
// tier knows of declared types, methods, interfaces or defer.
//
// A function is lowered when it is first called. Each file here covers one
// topic of the language.
package lower

import (
	"cmp"
	"go/token"
	"go/types"
	"sync"

	"golang.org/x/tools/go/ssa"

	"puzzlelab/cmd/puzzlelab/internal/engine/check"
	"puzzlelab/cmd/puzzlelab/internal/engine/listing"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// A Compiler makes a listing runnable: it sets the Body, Run and Recover of its code.
type Compiler func(*listing.Listing)

// A Program is the functions, types and variables of a program or a session.
// It is safe for concurrent use.
type Program struct {
	machine *rt.Machine
	compile Compiler
	fset    *token.FileSet

	mu         sync.Mutex
	ssa        *ssa.Program
	initOrder  map[*types.Package][]*types.Initializer
	types      *realTypes
	lookalikes lookalikes
	names      map[*ssa.Function]*names
	named      map[string]*definition        // by key
	unnamed    map[*ssa.Function]*definition // instances and wrappers
	globals    map[string]*rt.Global
	built      []*rt.Func // those with code that a redefinition may outdate

	watched

	boxed       map[string]bool // the names of the types that code may put into interfaces
	boxedLocals map[*types.TypeName]bool
}

const ssaMode = ssa.InstantiateGenerics | ssa.BareInits

// New returns an empty program.
func New(fset *token.FileSet, machine *rt.Machine, compile Compiler) *Program {
	p := &Program{
		machine: machine, compile: compile, fset: fset,
		ssa:     ssa.NewProgram(fset, ssaMode),
		named:   map[string]*definition{},
		unnamed: map[*ssa.Function]*definition{},
		globals: map[string]*rt.Global{},

		initOrder:  map[*types.Package][]*types.Initializer{},
		lookalikes: lookalikes{}, names: map[*ssa.Function]*names{}, watched: newWatched(),
		boxed: map[string]bool{}, boxedLocals: map[*types.TypeName]bool{},
	}
	p.types = newRealTypes(p.declareMethods)
	return p
}

// Add adds a package, after those that it imports. Its functions replace those of
// the same package, name and signature, in old code too.
func (p *Program) Add(unit *check.Unit) {
	p.mu.Lock()
	defer p.mu.Unlock()
	pkg := p.create(p.ssa, unit)
	pkg.Build()
	p.keep(unit)
	if len(unit.Info.InitOrder) > 0 {
		p.initOrder[unit.Pkg] = unit.Info.InitOrder
	}
	changed := p.types.update(unit)
	p.noteBoxed(pkg, unit)
	if unit.Cell && p.define(pkg, unit) || len(changed) > 0 {
		p.forgetCode()
	}
	if len(changed) > 0 {
		p.remake(changed)
	}
}

// create gives the SSA builder a unit and the packages that it uses.
func (p *Program) create(prog *ssa.Program, unit *check.Unit) *ssa.Package {
	if pkg := prog.Package(unit.Pkg); pkg != nil {
		return pkg
	}
	p.types.numberLocals(unit)
	p.lookalikes.find(unit)
	for _, generic := range unit.Generics {
		// An instance is built when it is named, but any other function with its package.
		pkg := p.create(prog, generic)
		if hasPlainFunctions(pkg) {
			pkg.Build()
		}
	}
	for _, obj := range unit.Info.Uses {
		// The program for a watcher also lacks the cells that have been released.
		used := obj.Pkg()
		if used != nil && used != unit.Pkg && obj.Parent() == used.Scope() && (check.IsLibrary(used) || prog == p.naive) && prog.Package(used) == nil {
			prog.CreatePackage(used, nil, nil, false)
		}
	}
	pkg := prog.CreatePackage(unit.Pkg, unit.Files, unit.Info, false)
	pkg.SetDebugMode(check.IsUsers(unit.Pkg))
	return pkg
}

func hasPlainFunctions(pkg *ssa.Package) bool {
	for _, member := range pkg.Members {
		if fn, ok := member.(*ssa.Function); ok && fn.Syntax() != nil && fn.TypeParams().Len() == 0 {
			return true
		}
	}
	return false
}

// Func returns a function of an added unit. The one named init initialises it.
func (p *Program) Func(unit *check.Unit, name string) *rt.Func {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.funcOf(p.ssa.Package(unit.Pkg).Func(name))
}

// Global returns the storage of a package-level variable.
func (p *Program) Global(v *types.Var) *rt.Global {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.global(check.Qualified(v), v.Type())
}

// Clear sets a package-level variable to its zero value.
func (p *Program) Clear(v *types.Var) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if g := p.globals[p.globalKey(check.Qualified(v), v.Type())]; g != nil {
		g.Value().SetZero()
	}
}

// Definitions counts the times that cells have defined a variable.
func (p *Program) Definitions(v *types.Var) int64 {
	p.mu.Lock()
	defer p.mu.Unlock()
	if g := p.globals[p.globalKey(v.Name(), v.Type())]; g != nil {
		return g.Definitions()
	}
	return 0
}

// Drop frees a variable that no code refers to any longer.
func (p *Program) Drop(v *types.Var) {
	p.mu.Lock()
	defer p.mu.Unlock()
	key := p.globalKey(v.Name(), v.Type())
	if g := p.globals[key]; g != nil {
		*abi.At[abi.Ptr](g.Pointer()) = abi.Ptr{} // old code still points here
		delete(p.globals, key)
	}
}

// Variables of the same name and type are one variable, whichever cell has
// declared them. The name is [check.Qualified].
func (p *Program) globalKey(name string, t types.Type) string {
	// A hidden variable, such as a cell's second result, has no plain name.
	return cmp.Or(check.PlainName(name), name) + " " + p.types.key(t)
}

func (p *Program) global(name string, t types.Type) *rt.Global {
	key := p.globalKey(name, t)
	if p.globals[key] == nil {
		p.globals[key] = rt.NewGlobal(p.types.of(t))
	}
	return p.globals[key]
}
