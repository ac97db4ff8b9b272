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

	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
)

// declareMethods fills in the method sets of real, which stands for t.
func (p *Program) declareMethods(real reflect.Type, t types.Type) {
	var specs []rt.MethodSpec
	ofValue := types.NewMethodSet(t)
	for selection := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		method := selection.Obj().(*types.Func)
		receiver, pointer := t, ofValue.Lookup(method.Pkg(), method.Name()) == nil
		if pointer {
			receiver = types.NewPointer(t)
		}
		specs = append(specs, rt.MethodSpec{
			Name: method.Name(), PkgPath: privatePath(method), Type: p.types.build(method.Type()),
			Func: p.methodFunc(receiver, method), Pointer: pointer,
		})
	}
	p.machine.SetMethods(real, p.types.key(t), specs)
}

// methodFunc returns a function that runs the newest version of a method.
func (p *Program) methodFunc(receiver types.Type, method *types.Func) *rt.Func {
	var fn *rt.Func
	fn = p.machine.NewFunc(func() *rt.Code {
		var newest *rt.Func
		p.locked(func() {
			source := p.newestMethod(receiver, method.Id(), method.Signature())
			if source == nil {
				rt.Refuse(fmt.Sprintf("this value is from before the method %s of %v changed; make it again", method.Name(), receiver))
			}
			newest = p.funcOf(source)
			p.built = append(p.built, fn)
		})
		return newest.Code()
	})
	return fn
}

// newestMethod returns nil if the type no longer has a method of that Id and signature.
func (p *Program) newestMethod(receiver types.Type, id string, sig *types.Signature) *ssa.Function {
	if pointer, ok := receiver.(*types.Pointer); ok {
		receiver = types.NewPointer(p.types.newest(pointer.Elem()))
	} else {
		receiver = p.types.newest(receiver)
	}
	for selection := range types.NewMethodSet(receiver).Methods() {
		if selection.Obj().Id() == id && p.types.key(selection.Obj().Type()) == p.types.key(sig) {
			return p.methodValue(selection)
		}
	}
	return nil
}

// privatePath returns the package that an unexported name belongs to.
func privatePath(obj types.Object) string {
	if obj.Exported() || obj.Pkg() == nil {
		return ""
	}
	return obj.Pkg().Path()
}
