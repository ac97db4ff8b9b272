// Package lower turns checked Go into the small subset that yaegi runs
// correctly.
//
// Each function goes through go/ssa, with generics instantiated, and comes out
// as a flat list of labels, gotos and one-operator assignments on scalars:
//
//	func sum(xs []int) (total int) {     L1:
//		for _, x := range xs {               v3 = v3 + K1
//			total += x                       if v3 >= v1 { goto L3 }
//		}                                    Do(S1) // v4 = xs[v3]
//		return total                         v2 = v2 + v4
//	}                                        goto L1
//
// Whatever is not a scalar lives in the frame that package rt keeps for the
// call, and is worked on by the compiled steps that Do takes. So yaegi never
// meets a declared type, a method, an interface, a closure or a defer, which is
// where its faults are.
//
// A function is lowered when it is first called. Each file here covers one
// topic of the language.
package lower

import (
	"cmp"
	"go/token"
	"go/types"
	"reflect"
	"sync"

	"golang.org/x/tools/go/ssa"

	"puzzlelab/cmd/puzzlelab/internal/engine/check"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// A Source is a lowered function as yaegi gets it: a main package whose one
// function, Start, declares the variables and returns the body as a closure.
type Source struct {
	Text    string
	Symbols map[string]reflect.Value // the package "rt" that Text imports
	Vars    []reflect.Type           // of the variables that Start declares
}

// A Compiler hands a Source to yaegi. It returns the value of [rt.Code.Start].
type Compiler func(Source) (func() (abi.Handler, []reflect.Value), error)

// A Program is the functions, types and variables of a program or a session.
// It is safe for concurrent use.
type Program struct {
	machine *rt.Machine
	compile Compiler
	fset    *token.FileSet

	mu        sync.Mutex
	ssa       *ssa.Program
	initOrder map[*ssa.Package][]*types.Initializer
	types     *realTypes
	namesakes namesakes
	named     map[string]*definition        // by key
	unnamed   map[*ssa.Function]*definition // instances and wrappers
	globals   map[string]*rt.Global
	built     []*rt.Func // those with code that a redefinition may outdate

	boxed       map[string]bool // the names of the types that code may put into interfaces
	boxedLocals map[*types.TypeName]bool

	liveCode bool // a function may be redefined while a goroutine runs
}

// New returns an empty program.
func New(fset *token.FileSet, machine *rt.Machine, compile Compiler) *Program {
	p := &Program{
		machine: machine, compile: compile, fset: fset,
		ssa:     ssa.NewProgram(fset, ssa.InstantiateGenerics|ssa.BareInits),
		named:   map[string]*definition{},
		unnamed: map[*ssa.Function]*definition{},
		globals: map[string]*rt.Global{},

		initOrder: map[*ssa.Package][]*types.Initializer{},
		namesakes: namesakes{},
		boxed:     map[string]bool{}, boxedLocals: map[*types.TypeName]bool{},
	}
	p.types = newRealTypes(p.declareMethods)
	return p
}

// Add adds a package, after those that it imports. Its functions replace those of
// the same package, name and signature, in old code too.
func (p *Program) Add(unit *check.Unit) {
	p.mu.Lock()
	defer p.mu.Unlock()
	pkg := p.create(unit)
	pkg.Build()
	if len(unit.Info.InitOrder) > 0 {
		p.initOrder[pkg] = unit.Info.InitOrder
	}
	changed := p.types.update(unit)
	p.noteBoxed(pkg, unit)
	wasLive := p.liveCode
	p.liveCode = wasLive || unit.Cell && startsGoroutines(unit)
	if unit.Cell && p.define(pkg, unit) || len(changed) > 0 || p.liveCode != wasLive {
		p.forgetCode()
	}
	if len(changed) > 0 {
		p.remake(changed)
	}
}

// create gives the SSA builder a unit and the packages that it uses.
func (p *Program) create(unit *check.Unit) *ssa.Package {
	if pkg := p.ssa.Package(unit.Pkg); pkg != nil {
		return pkg
	}
	p.types.numberLocals(unit)
	p.namesakes.find(unit)
	for _, generic := range unit.Generics {
		p.create(generic)
	}
	for _, obj := range unit.Info.Uses {
		if lib := obj.Pkg(); check.IsLibrary(lib) && obj.Parent() == lib.Scope() && p.ssa.Package(lib) == nil {
			p.ssa.CreatePackage(lib, nil, nil, false)
		}
	}
	return p.ssa.CreatePackage(unit.Pkg, unit.Files, unit.Info, false)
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
		*abi.At[abi.Ptr](g.Pointer()) = abi.Ptr{} // idle frames still point here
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
