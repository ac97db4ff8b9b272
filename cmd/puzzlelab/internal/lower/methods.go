package lower

// Method sets.
//
//	type Disc int
//	func (d Disc) String() string { ... }
//
// becomes a real type with a real method, which fmt finds for itself. The
// method is an rt.Func that looks up its source when it is first called, so a
// type costs nothing for the methods that a program never uses.

import (
	"fmt"
	"go/types"
	"reflect"

	"golang.org/x/tools/go/ssa"

	"puzzlelab/stdlib/rt"
)

// declareMethods fills in the method sets of real, which stands for t.
func (p *Program) declareMethods(real reflect.Type, t types.Type) {
	var specs []rt.MethodSpec
	ofValue := types.NewMethodSet(t)
	for selection := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		method := selection.Obj().(*types.Func)
		pointer := ofValue.Lookup(method.Pkg(), method.Name()) == nil
		specs = append(specs, rt.MethodSpec{
			Name: method.Name(), PkgPath: privatePath(method), Type: p.types.build(method.Type()),
			Func: p.methodFunc(t, pointer, method), Pointer: pointer,
		})
	}
	p.machine.SetMethods(real, p.types.key(t), specs)
}

// methodFunc returns a function that runs the newest version of a method.
func (p *Program) methodFunc(t types.Type, pointer bool, method *types.Func) *rt.Func {
	var fn *rt.Func
	fn = p.machine.NewFunc(func() *rt.Code {
		var newest *rt.Func
		p.locked(func() {
			newest = p.funcOf(p.newestMethod(t, pointer, method))
			p.built = append(p.built, fn)
		})
		return newest.Code()
	})
	return fn
}

func (p *Program) newestMethod(t types.Type, pointer bool, method *types.Func) *ssa.Function {
	receiver := p.types.newest(t)
	if pointer {
		receiver = types.NewPointer(receiver)
	}
	selection := types.NewMethodSet(receiver).Lookup(method.Pkg(), method.Name())
	if selection == nil || p.types.key(selection.Obj().Type()) != p.types.key(method.Type()) {
		rt.Refuse(fmt.Sprintf("this value is from before the method %s of %v changed; make it again", method.Name(), t))
	}
	return p.ssa.MethodValue(selection)
}

// privatePath returns the package that an unexported name belongs to.
func privatePath(obj types.Object) string {
	if obj.Exported() || obj.Pkg() == nil {
		return ""
	}
	return obj.Pkg().Path()
}
