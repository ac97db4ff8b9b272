package abi

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"runtime"
	"runtime/pprof"
	"strings"
	"testing"
)

// A compiled type's method table is found only if every part has its true size.
func TestPartSizes(t *testing.T) {
	type (
		namedInt    int
		namedPtr    *int
		namedSlice  []int
		namedArray  [3]int
		namedChan   chan int
		namedFunc   func(int) string
		namedMap    map[int]int
		namedStruct struct{ A int }
		namedIface  interface{ M() }
	)
	for _, p := range []any{new(namedInt), new(namedPtr), new(namedSlice), new(namedArray), new(namedChan),
		new(namedFunc), new(namedMap), new(namedStruct), new(namedIface)} {
		want := reflect.TypeOf(p).Elem()
		if got := Of(want).table().pkgPath; got != Of(reflect.TypeFor[Slice]()).table().pkgPath {
			t.Errorf("%v: no method table where layout.go expects one", want)
		}
		made := Declare(Decl{String: "main.T", PkgPath: "main", Shape: want})
		if made.Name() != "T" || made.PkgPath() != "main" || made.Size() != want.Size() || !want.ConvertibleTo(made) {
			t.Errorf("a type shaped like %v is %v, of size %d", want, made, made.Size())
		}
	}
}

func TestRecursiveTypeSurvivesCollection(t *testing.T) {
	type shape struct {
		N    int
		Next *byte
	}
	node := Declare(Decl{String: "main.Node", PkgPath: "main", Shape: reflect.TypeFor[shape]()})
	Define(node, reflect.StructOf([]reflect.StructField{
		{Name: "N", Type: reflect.TypeFor[int]()}, {Name: "Next", Type: reflect.PointerTo(node)},
	}))
	const text = `{"N":1,"Next":{"N":2,"Next":null}}`
	list := reflect.New(node).Interface()
	if err := json.Unmarshal([]byte(text), list); err != nil {
		t.Fatal(err)
	}
	runtime.GC()
	if got, err := json.Marshal(list); string(got) != text || fmt.Sprintf("%T", list) != "*main.Node" {
		t.Errorf("got %T %s, %v", list, got, err)
	}
}

type answer struct{ text string }

func (a *answer) handle(args []reflect.Value) []reflect.Value {
	return []reflect.Value{reflect.ValueOf(fmt.Sprint(a.text, reflect.Indirect(args[0]).Int()))}
}

func TestMethods(t *testing.T) {
	maker := NewMaker(func(a *answer) Handler { return a.handle })
	disc := Declare(Decl{String: "main.Disc", PkgPath: "main", Shape: reflect.TypeFor[int](), Methods: 1})
	entry := func(e Entry, receiver reflect.Type) Entry {
		a := &answer{"disc "}
		fn := maker.Make(reflect.FuncOf([]reflect.Type{receiver}, []reflect.Type{reflect.TypeFor[string]()}, false), a)
		if maker.Receiver(fn) != a {
			t.Error("a maker does not know its own function")
		}
		e.Point(fn)
		return e
	}
	// The two ends of the row show that entries have the size assumed.
	SetMethods(disc, []Method{{Name: "String", Type: reflect.TypeFor[func() string](),
		Direct: entry(1, disc), Indirect: entry(MaxEntries-1, reflect.PointerTo(disc))}})
	v := reflect.ValueOf(7).Convert(disc)
	if got := fmt.Sprint(v.Interface(), disc.Method(0).Func.Call([]reflect.Value{v})[0]); got != "disc 7 disc 7" {
		t.Errorf("got %q", got)
	}
	other := strings.ToUpper
	if maker.Receiver(*At[Ptr](Addr(&other))) != nil {
		t.Error("a maker claims a compiled function")
	}
}

func TestInterfaces(t *testing.T) {
	var w io.Writer = new(bytes.Buffer)
	writer, buffer := Of(reflect.TypeFor[io.Writer]()), Of(reflect.TypeOf(w))
	v := At[Iface](Addr(&w))
	if writer.Dynamic(*v) != buffer || *At[*bytes.Buffer](buffer.Unbox(v)) != w {
		t.Error("an interface is not laid out as expected")
	}
	if _, ok := Of(reflect.TypeFor[io.Closer]()).Holding(buffer, *v); ok {
		t.Error("a buffer has a Close method")
	}
	defer func() {
		const want = "interface conversion: io.Writer is *bytes.Buffer, not int"
		err, _ := recover().(error)
		if got, ok := errors.AsType[*runtime.TypeAssertionError](err); !ok || got.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}()
	writer.FailAssertion(buffer, Of(reflect.TypeFor[int]()))
}

func TestMaps(t *testing.T) {
	m, key := map[string]int{}, "k"
	typ, word := Of(reflect.TypeOf(m)), *At[Ptr](Addr(&m))
	*At[int](typ.Assign(word, Addr(&key))) = 5
	if elem, ok := typ.Lookup(word, Addr(&key)); !ok || *At[int](elem) != 5 || m[key] != 5 {
		t.Errorf("got %v", m)
	}
}

func TestLocalsAreInheritedAndDoNotUpsetTheProfiler(t *testing.T) {
	SetLocal(&Local[uintptr]{Value: Goroutine()})
	defer SetLocal[uintptr](nil)
	apart := make(chan bool)
	go func() { apart <- CurrentLocal[uintptr]().Value != Goroutine() }()
	if !<-apart {
		t.Error("two goroutines have one number")
	}
	var profile strings.Builder
	if err := pprof.Lookup("goroutine").WriteTo(&profile, 1); err != nil || strings.Contains(profile.String(), `labels: {"`) {
		t.Errorf("the profiler sees labels: %v\n%s", err, &profile)
	}
}

func TestBuffer(t *testing.T) {
	ch := make(chan int, 3)
	ch <- 7
	if buffer := Buffer(*At[Ptr](Addr(&ch))); buffer.Len != 3 || *At[int](buffer.Data) != 7 {
		t.Errorf("got %+v", buffer)
	}
}
