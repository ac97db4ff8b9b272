package lower

// Redefinition.
//
//	[1] func cost() int { return 1 }
//	[2] hook := func() int { return cost() }      calls the definition "cost func() int"
//	[3] func cost() int { return 5 }              is now that definition's source
//
// Code never calls a particular version of a function. It calls a definition,
// found by name and signature, whose source a later cell may replace. All code
// is then forgotten, and lowered again when it is next called.

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"puzzlelab/cmd/puzzlelab/internal/engine/check"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

type definition struct {
	*rt.Func
	source *ssa.Function
	broken error // why its source no longer compiles
}

// key returns what the versions of a function share, or "" if it cannot be
// redefined. A literal is known by its place, which checking it again keeps.
func (p *Program) key(fn *ssa.Function) string {
	var key string
	switch recv := fn.Signature.Recv(); {
	case fn.Syntax() == nil || !isUsers(fn) || fn.TypeParams().Len() > len(fn.TypeArgs()):
		return ""
	case fn.Parent() != nil:
		key = literalKey(fn.Pos())
	case recv != nil:
		key = p.types.key(recv.Type()) + "." + fn.Object().Name()
	default:
		if name := check.PlainName(fn.Object().Name()); name == "" || name == "init" || name == "_" {
			return ""
		}
		key = check.PlainName(check.Qualified(fn.Object()))
	}
	key += " " + p.types.key(fn.Signature)
	for _, arg := range fn.TypeArgs() {
		key += "," + p.types.key(arg)
	}
	for _, v := range fn.FreeVars {
		key += ";" + p.types.key(v.Type())
	}
	return key
}

func literalKey(pos token.Pos) string { return fmt.Sprint(int(pos), " ") }

// define records a cell's functions, with the instances of generic ones that they
// use. It reports whether older code may depend on what they replace.
func (p *Program) define(pkg *ssa.Package, unit *check.Unit) (replaced bool) {
	seen := map[*ssa.Function]bool{}
	var record func(fn *ssa.Function)
	record = func(fn *ssa.Function) {
		seen[fn] = true
		if key := p.key(fn); key != "" {
			old := p.named[key]
			replaced = replaced || old != nil && old.source != fn
			d := p.definitionOf(fn)
			d.source, d.broken = fn, nil
		}
		for _, used := range functionsIn(fn) {
			if !seen[used] && (used.Parent() != nil || len(used.TypeArgs()) > 0 && isUsers(used)) {
				record(used)
			}
		}
	}
	record(pkg.Func("init"))
	for _, file := range unit.Files {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.FuncDecl); ok {
				replaced = replaced || decl.Recv != nil // method sets call the newest, generic or not
				if fn := pkg.Prog.FuncValue(unit.Info.Defs[decl.Name].(*types.Func)); fn.TypeParams().Len() == 0 {
					record(fn)
				}
			}
		}
	}
	return replaced
}

// functionsIn returns the literals of fn and the functions that it names.
func functionsIn(fn *ssa.Function) []*ssa.Function {
	list := slices.Clone(fn.AnonFuncs)
	for _, b := range fn.Blocks {
		for _, in := range b.Instrs {
			for _, operand := range in.Operands(nil) {
				if used, ok := (*operand).(*ssa.Function); ok {
					list = append(list, used)
				}
			}
		}
	}
	return list
}

// newest returns the source to lower. No cell names the new instance of a method
// of a generic type, so that is looked up.
func (p *Program) newest(d *definition) *ssa.Function {
	if recv := d.source.Signature.Recv(); recv != nil && len(d.source.TypeArgs()) > 0 && isUsers(d.source) {
		if fn := p.newestMethod(recv.Type(), d.source.Object().Id(), d.source.Signature); fn != nil {
			return fn
		}
	}
	return d.source
}

func (p *Program) definitionOf(fn *ssa.Function) *definition {
	key := p.key(fn)
	d := p.named[key]
	if key != "" && fn.Prog == p.naive && len(fn.TypeArgs()) > 0 {
		p.instances[key] = fn
	}
	if key == "" {
		d = p.unnamed[fn]
	}
	if d != nil {
		// When a package is read again, define cannot see the instances that only
		// methods of generic types use. The later reading has the later positions.
		if len(fn.TypeArgs()) > 0 && fn.Pos() > d.source.Pos() && check.IsImported(packageOf(fn)) {
			d.source = fn
			d.Forget()
		}
		return d
	}
	d = &definition{source: fn}
	d.Func = p.machine.NewFunc(func() *rt.Code { return p.build(d) })
	d.Declared = func() rt.Site { return p.declaredAt(d) }
	if key == "" {
		p.unnamed[fn] = d
	} else {
		p.named[key] = d
	}
	return d
}

func (p *Program) funcOf(fn *ssa.Function) *rt.Func { return p.definitionOf(fn).Func }

// locked runs f, on a script's goroutine. A panic in f is a fault of ours.
func (p *Program) locked(f func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	defer func() {
		if cause := recover(); cause != nil {
			rt.Abort(rt.Faulted(cause))
		}
	}()
	f()
}

func (p *Program) build(d *definition) (code *rt.Code) {
	p.locked(func() {
		if d.broken != nil {
			rt.Refuse(d.broken.Error())
		}
		list := p.lower(p.counterpart(p.newest(d)))
		p.compile(list)
		code = list.Code
		if d.source.Name() != check.CellBody { // which runs once
			p.built = append(p.built, d.Func)
		} else {
			delete(p.unnamed, d.source)
			delete(p.names, d.source)
			p.release(d.source)
			d.source.Blocks = nil // the SSA program keeps the function for ever
		}
	})
	return code
}

func (p *Program) forgetCode() {
	for _, fn := range p.built {
		fn.Forget()
	}
	p.built = nil
}

// Break makes it an error to call what no longer compiles, through a func value
// that was stored before.
func (p *Program) Break(b check.Breakage) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for key, d := range p.named {
		if b.Func != nil && declares(b.Func, d.source) || b.Func == nil && strings.HasPrefix(key, literalKey(b.Literal)) {
			d.broken = b.Err
			p.forgetCode()
		}
	}
}

// declares reports whether fn is the function obj, or an instance of it.
func declares(obj *types.Func, fn *ssa.Function) bool {
	own, _ := fn.Object().(*types.Func)
	return own != nil && own.Origin() == obj
}

// sameType reports whether two run-time types stand for one type of a script.
func (p *Program) sameType(a, b *abi.Type) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	x, y := p.types.sources[a], p.types.sources[b]
	return x != nil && y != nil && p.types.key(x) == p.types.key(y)
}

// remake replaces the types whose methods have changed, in the values that
// the variables hold too.
func (p *Program) remake(changed []string) {
	remade := p.types.forget(changed)
	if len(remade) == 0 {
		return
	}
	for _, g := range p.globals {
		g.Type = p.types.successor(g.Type)
	}
	if p.mayBeBoxed(remade) {
		rt.Migrate(slices.Collect(maps.Values(p.globals)), p.types.successor)
	}
}
