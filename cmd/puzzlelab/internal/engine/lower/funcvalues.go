package lower

import (
	"go/types"
	"reflect"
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
