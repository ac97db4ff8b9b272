package abi

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"weak"
)

// layoutFiles returns the layout files that Go 1.minor would compile.
func layoutFiles(t *testing.T, minor int) []string {
	context := build.Default
	context.ReleaseTags = nil
	for i := 1; i <= minor; i++ {
		context.ReleaseTags = append(context.ReleaseTags, fmt.Sprint("go1.", i))
	}
	pkg, err := context.ImportDir(".", 0)
	if err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(pkg.GoFiles, func(name string) bool { return !strings.HasPrefix(name, "layout_") })
}

func TestEachReleaseHasOneLayout(t *testing.T) {
	for minor, want := range map[int]string{26: "layout_go126.go", 27: "layout_go127.go", 28: "layout_later.go", 40: "layout_later.go"} {
		if got := layoutFiles(t, minor); !slices.Equal(got, []string{want}) {
			t.Errorf("Go 1.%d compiles %v, want %s", minor, got, want)
		}
	}
}

func TestLaterReleasesAreToldWhatToDo(t *testing.T) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "layout_later.go", nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	file.GoVersion = "" // this release would refuse the file as too new
	_, err = new(types.Config).Check("abi", fset, []*ast.File{file}, nil)
	if err == nil || !strings.Contains(err.Error(), "GOTOOLCHAIN=go1.27.") {
		t.Errorf("got %v, want an error that names a toolchain", err)
	}
}

func TestDeclaredMapGrows(t *testing.T) {
	counts := Declare(Decl{String: "main.Count", PkgPath: "main", Shape: reflect.TypeFor[map[int]int]()})
	Define(counts, reflect.TypeFor[map[string][20]int]()) // elements this large are stored behind pointers
	m := reflect.MakeMap(counts)
	for i := range 1000 {
		m.SetMapIndex(reflect.ValueOf(fmt.Sprint(i)), reflect.ValueOf([20]int{19: i}))
	}
	runtime.GC()
	plain := m.Convert(reflect.TypeFor[map[string][20]int]()).Interface().(map[string][20]int)
	if len(plain) != 1000 || plain["777"][19] != 777 {
		t.Errorf("got %d entries, and %v for 777", len(plain), plain["777"])
	}
}

// The runtime works out where a large type has pointers only when it is first
// needed, from the descriptor's fields. What counts as large depends on the release.
func TestCollectorSeesIntoLargeDeclaredTypes(t *testing.T) {
	for _, words := range []int{100, 200, 20_000} {
		shape := reflect.StructOf([]reflect.StructField{
			{Name: "Padding", Type: reflect.ArrayOf(words, reflect.TypeFor[int]())}, {Name: "Last", Type: reflect.TypeFor[*[64]int]()},
		})
		holder := reflect.New(Declare(Decl{String: "main.Large", PkgPath: "main", Shape: shape})).Elem()
		held := new([64]int)
		holder.Field(1).Set(reflect.ValueOf(held))
		watch := weak.Make(held)
		runtime.GC()
		if watch.Value() == nil {
			t.Errorf("a pointer after %d words did not keep its value alive", words)
		}
		runtime.KeepAlive(holder)
	}
}
