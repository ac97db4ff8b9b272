package abi

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"reflect"
	"runtime"
	"runtime/pprof"
	"strconv"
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
	disc := Declare(Decl{String: "main.Disc", PkgPath: "main", Shape: reflect.TypeFor[int](), Methods: 1})
	entry := func(e Entry, receiver reflect.Type) Entry {
		a := &answer{"disc "}
		typ := reflect.FuncOf([]reflect.Type{receiver}, []reflect.Type{reflect.TypeFor[string]()}, false)
		e.Point(FuncValue(reflect.MakeFunc(typ, a.handle)))
		return e
	}
	// The two ends of the row show that entries have the size assumed.
	SetMethods(disc, []Method{{Name: "String", Type: reflect.TypeFor[func() string](),
		Direct: entry(1, disc), Indirect: entry(MaxEntries-1, reflect.PointerTo(disc))}})
	v := reflect.ValueOf(7).Convert(disc)
	if got := fmt.Sprint(v.Interface(), disc.Method(0).Func.Call([]reflect.Value{v})[0]); got != "disc 7 disc 7" {
		t.Errorf("got %q", got)
	}
}

func TestForwarder(t *testing.T) {
	block := new(ForwardTo(FuncValue(reflect.ValueOf(strings.Repeat))))
	if got := (*At[func(string, int) string](Addr(&block)))("ab", 2); got != "abab" {
		t.Errorf("got %q", got)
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
	type pair struct{ a, b int32 }
	tryMap(t, strconv.Itoa)
	tryMap(t, func(i int) int { return i << 33 })
	tryMap(t, func(i int) rune { return rune(-i) })
	tryMap(t, func(i int) pair { return pair{1, int32(i)} })
	tryMap(t, func(i int) float64 { return float64(i) / 2 })
}

// tryMap checks that compiled code and a MapAccess see each other's entries.
func tryMap[K comparable](t *testing.T, keyOf func(int) K) {
	m := map[K]int{}
	access, word := Of(reflect.TypeOf(m)).Access(), *At[Ptr](Addr(&m))
	for i := 0; i < 200; i += 2 {
		*At[int](access.Assign(word, Addr(new(keyOf(i))))) = i
		m[keyOf(i+1)] = i + 1
	}
	for i := range 200 {
		if elem, ok := access.Lookup(word, Addr(new(keyOf(i)))); !ok || *At[int](elem) != i || m[keyOf(i)] != i {
			t.Fatalf("%T has lost entry %d", m, i)
		}
	}
}

func TestOnlyPlainStructsAreComparedAsBytes(t *testing.T) {
	for second, want := range map[any]bool{0: true, [3]int{}: true, true: false, 0.5: false, "": false} {
		made := MarkIfPlain(reflect.StructOf([]reflect.StructField{
			{Name: "First", Type: reflect.TypeFor[int]()}, {Name: "Second", Type: reflect.TypeOf(second)},
		}))
		a, b := reflect.New(made).Elem(), reflect.New(made).Elem()
		same := a.Interface() == b.Interface()
		b.Field(0).SetInt(1)
		if got := Of(made).flags&plainMemory != 0; got != want || !same || a.Interface() == b.Interface() {
			t.Errorf("%v: plain is %v, or its values compare wrongly", made, got)
		}
	}
}

func TestCallInRegisters(t *testing.T) {
	type mixed struct {
		small int8
		f     float32
		s     string
	}
	fn := reflect.ValueOf(func(m mixed, z complex128, xs []int) (mixed, float64, error) {
		return mixed{-m.small, m.f * 2, m.s + "!"}, imag(z), fmt.Errorf("%v", xs)
	})
	assign := func(types iter.Seq[reflect.Type]) *Registers {
		var list []*Type
		for typ := range types {
			list = append(list, Of(typ))
		}
		r, ok := InRegisters(list)
		if !ok {
			t.Fatal("the values do not fit")
		}
		return &r
	}
	var m mixed
	var f float64
	var err error
	CallInRegisters(FuncValue(fn), assign(fn.Type().Ins()), assign(fn.Type().Outs()),
		[]Ptr{Addr(&mixed{3, 1.5, "a"}), Addr(new(1 + 2i)), Addr(&[]int{4, 5})}, []Ptr{Addr(&m), Addr(&f), Addr(&err)})
	if got := fmt.Sprint(m, f, err); got != "{-3 3 a!} 2 [4 5]" {
		t.Errorf("got %s", got)
	}
	if _, ok := InRegisters([]*Type{Of(reflect.TypeFor[[2]int]())}); ok {
		t.Error("an array of two travels in memory")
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
