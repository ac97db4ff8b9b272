package rt

import (
	"context"
	"reflect"
	"slices"
	"strings"
	"testing"

	"puzzlelab/stdlib"
)

// A guard with a slip in its key would silently guard nothing.
func TestGuardsMatchTheLibrary(t *testing.T) {
	m := NewMachine(Options{})
	for key, guard := range m.guards() {
		dot := strings.LastIndexByte(key, '.')
		owner, name := key[:dot], key[dot+1:]
		var bound *Library
		var original reflect.Value
		if receiver, isMethod := strings.CutPrefix(strings.TrimSuffix(owner, ")"), "("); isMethod {
			path, typeName, _ := strings.Cut(strings.TrimPrefix(receiver, "*"), ".")
			typ := stdlib.Lookup(path).Types[typeName]
			if receiver[0] == '*' {
				typ = reflect.PointerTo(typ)
			}
			method, _ := typ.MethodByName(name)
			bound, original = m.LibraryMethod(typ, name), method.Func
		} else {
			funcs := stdlib.Lookup(owner).Funcs
			bound, original = m.LibraryFunc(owner, name, funcs), funcs[name]
		}
		if bound == nil || !bound.replaced {
			t.Errorf("%s guards nothing", key)
			continue
		}
		got, want := reflect.TypeOf(guard), original.Type()
		in := slices.Collect(got.Ins())
		if len(in) > want.NumIn() && in[0] == reflect.TypeFor[context.Context]() {
			in = in[1:]
		}
		if reflect.FuncOf(in, slices.Collect(got.Outs()), got.IsVariadic()) != want {
			t.Errorf("%s is guarded by %v, want %v", key, got, want)
		}
	}
}
