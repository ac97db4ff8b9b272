package rt

import (
	"context"
	"iter"
	"reflect"
	"slices"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// A Library is a compiled function or method, as scripts call it.
type Library struct {
	name string // as in LibraryCall
	fn   reflect.Value
	*signature
	needsContext bool // the running job's context goes in at contextAt
	contextAt    int
	replaced     bool
}

// A signature says how a compiled function takes its arguments.
type signature struct {
	params   []*abi.Type
	variadic bool

	inRegisters bool // all of its arguments and results; else reflect makes the call
	in, out     abi.Registers
}

func signatureOf(t reflect.Type) *signature {
	sig := &signature{params: typesOf(t.Ins()), variadic: t.IsVariadic()}
	var in, out bool
	sig.in, in = abi.InRegisters(sig.params)
	sig.out, out = abi.InRegisters(typesOf(t.Outs()))
	sig.inRegisters = in && out
	return sig
}

func typesOf(types iter.Seq[reflect.Type]) (list []*abi.Type) {
	for t := range types {
		list = append(list, abi.Of(t))
	}
	return list
}

// contextSuffix ends the name of the version of a long call, in one of our own
// packages, that takes a context. Scripts call that version with their job's
// context, which is how Ctrl-C stops a solver.
const contextSuffix = "Context"

func isOurs(path string) bool { return strings.HasPrefix(path, "puzzlelab/") }

// LibraryFunc binds the function of that name among the funcs of a package.
// It returns nil if there is none.
func (m *Machine) LibraryFunc(path, name string, funcs map[string]reflect.Value) *Library {
	return m.bind(path, path+"."+name, name, 0, func(name string) reflect.Value { return funcs[name] })
}

// LibraryMethod binds an exported method of a compiled type, with the receiver
// as the first parameter. It returns nil if there is none.
func (m *Machine) LibraryMethod(receiver reflect.Type, name string) *Library {
	named, star := receiver, ""
	if receiver.Kind() == reflect.Pointer && receiver.Name() == "" {
		named, star = receiver.Elem(), "*"
	}
	key := "(" + star + named.PkgPath() + "." + named.Name() + ")." + name
	return m.bind(named.PkgPath(), key, name, 1, func(name string) reflect.Value {
		method, _ := receiver.MethodByName(name)
		return method.Func
	})
}

// bind chooses among a function, its override and its version with a context.
func (m *Machine) bind(path, key, name string, receivers int, find func(string) reflect.Value) *Library {
	fn := find(name)
	if !fn.IsValid() {
		return nil
	}
	lib := &Library{name: strings.Replace(key, path, path[strings.LastIndex(path, "/")+1:], 1), fn: fn}
	if override, ok := m.overrides[key]; ok {
		lib.fn, lib.replaced = reflect.ValueOf(override), true
	} else if version := find(name + contextSuffix); isOurs(path) && addsContext(version, fn, receivers) {
		lib.fn, lib.replaced, lib.contextAt = version, true, receivers
	}
	lib.signature = signatureOf(lib.fn.Type())
	lib.needsContext = len(lib.params) > fn.Type().NumIn()
	return lib
}

func addsContext(version, fn reflect.Value, contextAt int) bool {
	if !version.IsValid() {
		return false
	}
	want := slices.Insert(slices.Collect(fn.Type().Ins()), contextAt, reflect.TypeFor[context.Context]())
	return slices.Equal(slices.Collect(version.Type().Ins()), want) &&
		slices.Equal(slices.Collect(version.Type().Outs()), slices.Collect(fn.Type().Outs()))
}

// Value returns the function as a func value of the given type.
func (lib *Library) Value(t reflect.Type) reflect.Value {
	if !lib.replaced {
		return lib.fn
	}
	return reflect.MakeFunc(t, func(args []reflect.Value) []reflect.Value {
		if lib.needsContext {
			args = slices.Insert(args, lib.contextAt, reflect.ValueOf(currentContext()))
		}
		return lib.callByReflect(args)
	})
}

func (lib *Library) callByReflect(args []reflect.Value) []reflect.Value {
	if lib.variadic {
		return lib.fn.CallSlice(args)
	}
	return lib.fn.Call(args)
}
