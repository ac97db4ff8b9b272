package check

import (
	"fmt"
	"go/types"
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

type typeWriter struct {
	strings.Builder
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
			w.WriteString(t.Method(i).Id())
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

func (w *typeWriter) named(t *types.Named) {
	w.WriteString(w.namer(t.Origin().Obj(), w.inArguments))
	if t.TypeArgs().Len() == 0 {
		return
	}
	outer, separator := w.inArguments, "["
	w.inArguments = true
	for arg := range t.TypeArgs().Types() {
		w.prefixed(separator, arg)
		separator = ","
	}
	w.inArguments = outer
	w.WriteString("]")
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
	case w.inArguments:
		w.WriteString(field.Id() + " ")
	default:
		w.WriteString(field.Name() + " ")
	}
	w.typ(field.Type())
	if tag != "" {
		w.WriteString(" " + strconv.Quote(tag))
	}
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
