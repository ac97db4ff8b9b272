package lower

import (
	"fmt"
	"go/types"
	"reflect"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
)

// FuncValue returns what makes a func value, of a given type, of a package-level
// function that is not generic.
func (p *Program) FuncValue(fn *types.Func) func(reflect.Type) reflect.Value {
	return func(t reflect.Type) reflect.Value {
		p.mu.Lock()
		defer p.mu.Unlock()
		return p.funcOf(p.ssa.FuncValue(fn)).Value(t)
	}
}

// declaredAt returns a function's name as the Go runtime gives it, and its first line.
func (p *Program) declaredAt(d *definition) rt.Site {
	p.mu.Lock()
	defer p.mu.Unlock()
	fn := d.source
	position := p.fset.Position(fn.Pos())
	site := rt.Site{Func: traceName(fn), File: position.Filename, Line: position.Line}
	method, _ := fn.Object().(*types.Func)
	switch {
	case fn.Signature.Recv() != nil || method == nil || method.Signature().Recv() == nil:
	case len(fn.FreeVars) > 0: // a method value, x.M
		site.Func = methodName(method.Signature().Recv().Type(), method) + "-fm"
	default: // a method expression, T.M
		site.Func = methodName(fn.Signature.Params().At(0).Type(), method)
	}
	return site
}

func methodName(receiver types.Type, method *types.Func) string {
	format := "%s.%s.%s"
	if pointer, ok := types.Unalias(receiver).(*types.Pointer); ok {
		format, receiver = "%s.(*%s).%s", pointer.Elem()
	}
	named, ok := types.Unalias(receiver).(*types.Named)
	if !ok || named.Obj().Pkg() == nil {
		return receiver.String() + "." + method.Name()
	}
	return fmt.Sprintf(format, named.Obj().Pkg().Path(), named.Obj().Name(), method.Name())
}
