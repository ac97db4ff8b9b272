package rt

import (
	"context"
	"math/rand/v2"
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

type signature struct {
	params   []*abi.Type
	variadic bool
}

func signatureOf(t reflect.Type) *signature {
	sig := &signature{variadic: t.IsVariadic()}
	for param := range t.Ins() {
		sig.params = append(sig.params, abi.Of(param))
	}
	return sig
}

// twinSuffix names the twin of a long call in one of our own packages. Scripts
// call the twin with their job's context, which is how Ctrl-C stops a solver.
const twinSuffix = "Context"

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

// bind chooses among a function, its override and its twin.
func (m *Machine) bind(path, key, name string, receivers int, find func(string) reflect.Value) *Library {
	fn := find(name)
	if !fn.IsValid() {
		return nil
	}
	lib := &Library{name: strings.Replace(key, path, path[strings.LastIndex(path, "/")+1:], 1), fn: fn, signature: signatureOf(fn.Type())}
	if override, ok := m.overrides[key]; ok {
		lib.fn, lib.replaced = reflect.ValueOf(override), true
	} else if twin := find(name + twinSuffix); isOurs(path) && isTwin(twin, fn, receivers) {
		lib.fn, lib.replaced, lib.contextAt = twin, true, receivers
	}
	lib.needsContext = lib.fn.Type().NumIn() > len(lib.params)
	return lib
}

func isTwin(twin, fn reflect.Value, contextAt int) bool {
	if !twin.IsValid() {
		return false
	}
	want := slices.Insert(slices.Collect(fn.Type().Ins()), contextAt, reflect.TypeFor[context.Context]())
	return slices.Equal(slices.Collect(twin.Type().Ins()), want) &&
		slices.Equal(slices.Collect(twin.Type().Outs()), slices.Collect(fn.Type().Outs()))
}

// Value returns the function as a func value of the given type.
func (lib *Library) Value(t reflect.Type) reflect.Value {
	if !lib.replaced {
		return lib.fn
	}
	return reflect.MakeFunc(t, lib.call)
}

func (lib *Library) call(args []reflect.Value) []reflect.Value {
	if lib.needsContext {
		args = slices.Insert(args, lib.contextAt, reflect.ValueOf(currentContext()))
	}
	if lib.variadic {
		return lib.fn.CallSlice(args)
	}
	return lib.fn.Call(args)
}

// CallLibrary calls a compiled function.
func CallLibrary(lib *Library, c Call) Op {
	if op := quickCall(lib.fn.Interface(), c); op != nil && !lib.replaced {
		return op
	}
	return func(f *Frame) { f.callLibrary(lib, abi.Ptr{}, &c) }
}

// callLibrary calls lib with the receiver, unless that is nil, and c's arguments.
func (f *Frame) callLibrary(lib *Library, receiver abi.Ptr, c *Call) {
	var room [6]reflect.Value
	args := room[:0]
	if !receiver.IsNil() {
		args = append(args, lib.params[0].Value(receiver))
	}
	for _, arg := range c.Args {
		args = append(args, lib.params[len(args)].Value(f.addr(arg)))
	}
	t := f.thread
	t.lastCall.Store(&LibraryCall{lib.name, t.where()})
	t.setInLibrary(true)
	results := lib.call(args)
	t.setInLibrary(false)
	if !t.tidying {
		t.poll()
	}
	for i, result := range c.Results {
		abi.Store(f.addr(result), results[i])
	}
}

func (t *thread) setInLibrary(in bool) {
	if f := t.top; f != nil {
		f.inLibrary, f.escaped = in, nil
	}
}

// quickCall spares reflect.Call for the signatures of the small functions that
// inner loops use. None of them waits, or calls a script back for long.
// It returns nil for other signatures.
func quickCall(fn any, c Call) Op {
	switch fn := fn.(type) {
	case func(float64) float64:
		return quick1(fn, c)
	case func(float64, float64) float64:
		return quick2(fn, c)
	case func(uint64) int:
		return quick1(fn, c)
	case func(uint32) int:
		return quick1(fn, c)
	case func(uint) int:
		return quick1(fn, c)
	case func(int) int:
		return quick1(fn, c)
	case func(int) string:
		return quick1(fn, c)
	case func(rune) bool:
		return quick1(fn, c)
	case func(rune) rune:
		return quick1(fn, c)
	case func(string, string) bool:
		return quick2(fn, c)
	case func(string, string) int:
		return quick2(fn, c)
	case func(*rand.Rand, int) int:
		return quick2(fn, c)
	case func(*strings.Builder, byte) error:
		return quick2(fn, c)
	}
	return nil
}

func quick1[A, R any](fn func(A) R, c Call) Op {
	if c.Results == nil {
		return nil
	}
	a, r := c.Args[0], c.Results[0]
	return func(f *Frame) {
		f.inLibrary = true
		*as[R](f, r) = fn(*as[A](f, a))
		f.inLibrary = false
	}
}

func quick2[A, B, R any](fn func(A, B) R, c Call) Op {
	if c.Results == nil {
		return nil
	}
	a, b, r := c.Args[0], c.Args[1], c.Results[0]
	return func(f *Frame) {
		f.inLibrary = true
		*as[R](f, r) = fn(*as[A](f, a), *as[B](f, b))
		f.inLibrary = false
	}
}
