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

	"puzzlelab/cmd/puzzlelab/internal/check"
	"puzzlelab/stdlib/rt"
)

type definition struct {
	*rt.Func
	source *ssa.Function
	broken error // why its source no longer compiles
}

// key returns what the versions of a function share, or "" if it cannot be
// redefined. A literal is known by its place, which checking it again keeps.
func (p *Program) key(fn *ssa.Function) string {
	if fn.Syntax() == nil || fn.TypeParams().Len() > 0 {
		return ""
	}
	if fn.Parent() == nil {
		return p.funcKey(fn.Object().(*types.Func))
	}
	key := literalKey(fn.Pos()) + p.types.key(fn.Signature)
	for _, v := range fn.FreeVars {
		key += " " + p.types.key(v.Type())
	}
	return key
}

func literalKey(pos token.Pos) string { return fmt.Sprint(int(pos), " ") }

func (p *Program) funcKey(fn *types.Func) string {
	sig := fn.Signature()
	switch {
	case sig.Recv() != nil:
		return p.types.key(sig.Recv().Type()) + "." + fn.Name() + " " + p.types.key(sig)
	case fn.Name() == "init" || fn.Name() == "_" || check.PlainName(fn.Name()) == "":
		return ""
	}
	return fn.Name() + " " + p.types.key(sig)
}

// define records a package's functions, and reports whether older code may
// depend on what they replace.
func (p *Program) define(pkg *ssa.Package, unit *check.Unit) (replaced bool) {
	var record func(fn *ssa.Function)
	record = func(fn *ssa.Function) {
		if key := p.key(fn); key != "" {
			replaced = replaced || p.named[key] != nil
			d := p.definitionOf(fn)
			d.source, d.broken = fn, nil
		}
		for _, literal := range fn.AnonFuncs {
			record(literal)
		}
	}
	for _, file := range unit.Files {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.FuncDecl); ok {
				fn := pkg.Prog.FuncValue(unit.Info.Defs[decl.Name].(*types.Func))
				replaced = replaced || decl.Recv != nil // method sets call the newest, generic or not
				record(fn)
			}
		}
	}
	return replaced
}

func (p *Program) definitionOf(fn *ssa.Function) *definition {
	key := p.key(fn)
	d := p.named[key]
	if key == "" {
		d = p.unnamed[fn]
	}
	if d != nil {
		return d
	}
	d = &definition{source: fn}
	d.Func = p.machine.NewFunc(func() *rt.Code { return p.build(d) })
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
		var source Source
		code, source = p.lower(d.source)
		start, err := p.compile(source)
		if err != nil {
			panic(fmt.Errorf("in %s: %w", traceName(d.source), err))
		}
		code.Start = start
		if !check.IsCellBody(d.source.Name()) { // which runs once
			p.built = append(p.built, d.Func)
		} else {
			delete(p.unnamed, d.source)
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
		if b.Func != nil && d.source.Object() == b.Func || b.Func == nil && strings.HasPrefix(key, literalKey(b.Literal)) {
			d.broken = b.Err
			p.forgetCode()
		}
	}
}

// remake replaces the types whose methods have changed, in the values that
// the variables hold too.
func (p *Program) remake(changed []string) {
	if p.types.forget(changed) {
		rt.Migrate(slices.Collect(maps.Values(p.globals)), p.types.successor)
	}
}
