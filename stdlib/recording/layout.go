package recording

import (
	"reflect"
	"slices"
	"strings"

	"puzzlelab/puzzles/scene"
	"puzzlelab/stdlib/internal/peek"
	"puzzlelab/stdlib/internal/policy"
	"puzzlelab/stdlib/structure"
)

// A layout says how the values of a type are tracked.
type layout struct {
	typ    reflect.Type
	kind   reflect.Kind
	size   uintptr
	elem   *layout // of an array, a slice, a pointer or a map
	fields []field

	plain   bool // it holds no pointer
	library bool // it is declared by a library, whose code changes it unseen
	opaque  bool // a library's own business, such as a bufio.Reader: it is not tracked
	whole   bool // shown as one value by the library's own methods, such as a big.Int
	drawn   bool // a puzzle's value that can draw itself
}

type field struct {
	*layout
	name   string
	offset uintptr
}

// isLeaf reports whether values of the type are shown as one, not part by part.
func (l *layout) isLeaf() bool {
	return l.opaque || l.whole || l.size == 0 || l.kind != reflect.Struct && l.kind != reflect.Array
}

type layouts map[reflect.Type]*layout

func (all layouts) of(t reflect.Type) *layout {
	if l := all[t]; l != nil {
		return l
	}
	l := &layout{typ: t, kind: t.Kind(), size: t.Size(), plain: isPlain(t), library: peek.InLibrary(t.PkgPath())}
	all[t] = l
	l.drawn = peek.InPuzzles(t.PkgPath()) && reflect.PointerTo(t).Implements(reflect.TypeFor[scene.Drawer]())
	l.whole = l.drawn || structure.DescribesItself(t)
	l.opaque = !l.whole && (l.library || strings.HasPrefix(t.PkgPath(), policy.Module)) && keepsToItself(t)
	switch l.kind {
	case reflect.Array, reflect.Slice, reflect.Pointer, reflect.Map:
		l.elem = all.of(t.Elem())
	case reflect.Struct:
		for i := 0; i < t.NumField() && !l.opaque; i++ {
			l.fields = append(l.fields, field{all.of(t.Field(i).Type), t.Field(i).Name, t.Field(i).Offset})
		}
	}
	return l
}

// placeOf returns the place of an addressable value.
func (all layouts) placeOf(v reflect.Value) place {
	return place{v.Addr().UnsafePointer(), all.of(v.Type()), 1}
}

func isPlain(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return isPlain(t.Elem())
	case reflect.Struct:
		for f := range t.Fields() {
			if !isPlain(f.Type) {
				return false
			}
		}
		return true
	}
	return t.Kind() <= reflect.Complex128
}

// keepsToItself reports whether a library's type is a struct whose insides would
// tell a student nothing, or may be changed by goroutines of the library's own.
func keepsToItself(t reflect.Type) bool {
	path := t.PkgPath()
	switch {
	case t.Kind() != reflect.Struct:
		return false
	case strings.HasPrefix(path, "container/") || path == "errors" || path == "fmt":
		return false
	case path == "sync/atomic":
		return !isPlain(t)
	case peek.InPuzzles(path):
		return t.Name() == "Solver" // its table is larger than a whole recording may be
	}
	return slices.ContainsFunc(slices.Collect(t.Fields()), func(f reflect.StructField) bool { return !f.IsExported() })
}
