package check

import (
	"fmt"
	"go/types"
	"slices"
	"strconv"
	"strings"
)

// A Namer names a defined type, or the origin of an instance. Within type
// arguments, reflect gives the package's whole path.
type Namer func(name *types.TypeName, inArguments bool) string

// TypeString writes a type as reflect does. It leaves out what identity does
// not depend on, so with a Namer that tells all defined types apart, types are
// identical if their strings are equal.
func TypeString(t types.Type, namer Namer) string {
	w := typeWriter{namer: namer}
	w.typ(t)
	return w.String()
}

// A Local is what the compiler adds to the name of a type that is declared in a
// function: the function's type arguments, and a number that sets it apart.
type Local struct {
	Implicit []types.Type
	Number   int
}

// PrintedType writes a type as %T does.
func PrintedType(t types.Type, local func(*types.TypeName) Local) string {
	w := typeWriter{namer: QualifiedName, local: local}
	w.typ(t)
	return w.String()
}

// QualifiedName is the Namer that puts a type's package before its name.
func QualifiedName(name *types.TypeName, inArguments bool) string {
	switch {
	case name.Pkg() == nil:
		return name.Name()
	case inArguments:
		return name.Pkg().Path() + "." + name.Name()
	}
	return name.Pkg().Name() + "." + name.Name()
}

type typeWriter struct {
	strings.Builder
	local       func(*types.TypeName) Local // may be nil
	namer       Namer
	inArguments bool
}

func (w *typeWriter) prefixed(prefix string, t types.Type) {
	w.WriteString(prefix)
	w.typ(t)
}

func (w *typeWriter) typ(t types.Type) {
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		w.WriteString(types.Typ[t.Kind()].String())
	case *types.Pointer:
		w.prefixed("*", t.Elem())
	case *types.Slice:
		w.prefixed("[]", t.Elem())
	case *types.Array:
		w.prefixed(fmt.Sprintf("[%d]", t.Len()), t.Elem())
	case *types.Map:
		w.prefixed("map[", t.Key())
		w.prefixed("]", t.Elem())
	case *types.Chan:
		w.channel(t)
	case *types.Signature:
		w.WriteString("func")
		w.signature(t)
	case *types.Struct:
		w.braced("struct", t.NumFields(), func(i int) { w.field(t.Field(i), t.Tag(i)) })
	case *types.Interface:
		w.braced("interface", t.NumMethods(), func(i int) {
			w.WriteString(w.methodName(t.Method(i)))
			w.signature(t.Method(i).Signature())
		})
		if !t.IsMethodSet() {
			w.WriteString(t.String()) // a constraint, which no value has
		}
	case *types.Named:
		w.named(t)
	case *types.TypeParam:
		fmt.Fprintf(w, "$%d", t.Index())
	default:
		w.WriteString(t.String())
	}
}

// methodName puts its package before an unexported name: the package's name where
// %T does so, and otherwise its path.
func (w *typeWriter) methodName(method *types.Func) string {
	if method.Exported() || w.local == nil || w.inArguments {
		return method.Id()
	}
	return method.Pkg().Name() + "." + method.Name()
}

func (w *typeWriter) named(t *types.Named) {
	w.WriteString(w.namer(t.Origin().Obj(), w.inArguments))
	var local Local
	if w.local != nil {
		local = w.local(t.Origin().Obj())
	}
	outer, separator := w.inArguments, "["
	w.inArguments = true
	for _, args := range [][]types.Type{local.Implicit, slices.Collect(t.TypeArgs().Types())} {
		for i, arg := range args {
			w.prefixed(separator, arg)
			separator = ","
			if i == len(args)-1 {
				separator = ";"
			}
		}
	}
	if separator != "[" {
		w.WriteString("]")
	}
	w.inArguments = outer
	if outer && local.Number != 0 {
		fmt.Fprintf(w, "·%d", local.Number)
	}
}

func (w *typeWriter) channel(t *types.Chan) {
	inner, _ := types.Unalias(t.Elem()).(*types.Chan)
	switch {
	case t.Dir() == types.SendOnly:
		w.prefixed("chan<- ", t.Elem())
	case t.Dir() == types.RecvOnly:
		w.prefixed("<-chan ", t.Elem())
	case inner != nil && inner.Dir() == types.RecvOnly:
		w.prefixed("chan (", inner)
		w.WriteString(")")
	default:
		w.prefixed("chan ", t.Elem())
	}
}

func (w *typeWriter) braced(keyword string, n int, member func(int)) {
	w.WriteString(keyword + " {")
	for i := range n {
		w.WriteString(" ")
		member(i)
		if i < n-1 {
			w.WriteString(";")
		} else {
			w.WriteString(" ")
		}
	}
	w.WriteString("}")
}

func (w *typeWriter) field(field *types.Var, tag string) {
	switch {
	case field.Embedded():
		// %T leaves out an alias that names the field, though identity depends on it.
		if (w.local == nil || w.inArguments) && !isNamedAs(field.Type(), field.Name()) {
			w.WriteString(field.Name() + " = ")
		}
	case w.inArguments || w.local == nil:
		w.WriteString(field.Id() + " ")
	default:
		w.WriteString(field.Name() + " ")
	}
	w.typ(field.Type())
	if tag != "" {
		w.WriteString(" " + strconv.Quote(tag))
	}
}

func isNamedAs(t types.Type, name string) bool {
	switch t := types.Unalias(t).(type) {
	case *types.Pointer:
		return isNamedAs(t.Elem(), name)
	case *types.Named:
		return t.Obj().Name() == name && t.TypeArgs().Len() == 0
	case *types.Basic:
		return types.Typ[t.Kind()].Name() == name
	}
	return false
}

func (w *typeWriter) signature(sig *types.Signature) {
	w.tuple(sig.Params(), sig.Variadic())
	switch results := sig.Results(); results.Len() {
	case 0:
	case 1:
		w.prefixed(" ", results.At(0).Type())
	default:
		w.WriteString(" ")
		w.tuple(results, false)
	}
}

func (w *typeWriter) tuple(vars *types.Tuple, variadic bool) {
	w.WriteString("(")
	for i := range vars.Len() {
		if i > 0 {
			w.WriteString(", ")
		}
		if slice, ok := vars.At(i).Type().(*types.Slice); ok && variadic && i == vars.Len()-1 {
			w.prefixed("...", slice.Elem())
		} else {
			w.typ(vars.At(i).Type())
		}
	}
	w.WriteString(")")
}
