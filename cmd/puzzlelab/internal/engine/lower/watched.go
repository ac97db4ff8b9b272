package lower

// The program that a watcher sees.
//
// Ordinary SSA keeps most variables in registers, where a debugger could neither
// find nor change them. So for a watcher the user's packages are built a second
// time, in SSA's naive form and with markers. Each function is then lowered from
// its counterpart there. Definitions are found by name, so both forms can call
// each other, and a closure that was stored earlier is watched too.

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"puzzlelab/cmd/puzzlelab/internal/engine/check"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
)

type watched struct {
	watcher rt.Watcher // nil while there is none
	marker  types.Object

	units     []*check.Unit // those with functions that may yet be called
	naive     *ssa.Program
	instances map[string]*ssa.Function // of generic functions in naive, by key
}

func newWatched() watched {
	pkg := types.NewPackage("statement markers", "markers")
	marker := types.NewFunc(0, pkg, "marker", types.NewSignatureType(nil, nil, nil, nil, nil, false))
	pkg.Scope().Insert(marker)
	return watched{marker: marker, instances: map[string]*ssa.Function{}}
}

// Watch makes w, which may be nil, the watcher of all calls that begin from now on.
func (p *Program) Watch(w rt.Watcher) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.watcher = w
	p.forgetCode()
	if w == nil {
		return
	}
	if p.naive == nil {
		p.naive = ssa.NewProgram(p.fset, ssaMode|ssa.NaiveForm)
		p.naive.CreatePackage(p.marker.Pkg(), nil, nil, false)
	}
	for _, unit := range p.units {
		p.buildNaive(unit)
	}
}

// keep remembers a unit for a watcher that may come.
func (p *Program) keep(unit *check.Unit) {
	p.units = append(p.units, unit)
	if p.watcher != nil {
		p.buildNaive(unit)
	}
}

// release forgets the unit of a cell whose statements have been lowered, unless
// a func literal of theirs may still be called.
func (p *Program) release(body *ssa.Function) {
	if len(body.AnonFuncs) == 0 {
		p.units = slices.DeleteFunc(p.units, func(unit *check.Unit) bool { return unit.Pkg == body.Pkg.Pkg })
	}
}

func (p *Program) buildNaive(unit *check.Unit) {
	if p.naive.Package(unit.Pkg) == nil {
		p.withMarkers(unit, p.create(p.naive, unit).Build)
	}
}

// withMarkers does work while there are markers in a unit, which may be nil, and
// in all generic functions, since the work may build instances of them.
func (p *Program) withMarkers(marked *check.Unit, work func()) {
	m := &marking{marker: p.marker, idents: map[ast.Decl][]*ast.Ident{}}
	defer m.remove()
	for _, unit := range p.units {
		for _, file := range unit.Files {
			for _, decl := range file.Decls {
				if unit == marked || isGeneric(decl, unit.Info) {
					m.mark(decl, unit.Info)
				}
			}
		}
	}
	work()
}

func isGeneric(decl ast.Decl, info *types.Info) bool {
	fn, ok := decl.(*ast.FuncDecl)
	if !ok {
		return false
	}
	sig := info.Defs[fn.Name].Type().(*types.Signature)
	return sig.TypeParams().Len() > 0 || sig.RecvTypeParams().Len() > 0
}

// methodValue returns a method in the form that is to be lowered.
func (p *Program) methodValue(selection *types.Selection) (fn *ssa.Function) {
	if method := selection.Obj().(*types.Func); p.watcher == nil || method.Origin() == method {
		return p.ssa.MethodValue(selection)
	}
	p.withMarkers(nil, func() { fn = p.naive.MethodValue(selection) })
	return fn
}

// counterpart returns the form of a function that is to be lowered.
func (p *Program) counterpart(fn *ssa.Function) *ssa.Function {
	if p.watcher == nil || fn.Prog == p.naive || !isUsers(fn) {
		return fn
	}
	var naive *ssa.Function
	switch obj, _ := fn.Object().(*types.Func); {
	case fn.Parent() != nil:
		naive = p.counterpart(fn.Parent()).AnonFuncs[slices.Index(fn.Parent().AnonFuncs, fn)]
	case len(fn.TypeArgs()) > 0:
		naive = p.instances[p.key(fn)]
	case obj != nil:
		naive = p.naive.FuncValue(obj)
	case p.naive.Package(fn.Pkg.Pkg) != nil:
		naive = p.naive.Package(fn.Pkg.Pkg).Func(fn.Name())
	}
	if naive == nil || naive.Pos() != fn.Pos() {
		return fn
	}
	return naive
}
