package inputs

import (
	"math"
	"reflect"
	"time"

	"puzzlelab/stdlib/internal/peek"
)

// A reference identifies a pointer, a map or a slice.
type reference struct {
	typ     reflect.Type
	address uintptr
	length  int
}

func referenceOf(v reflect.Value) reference {
	ref := reference{typ: v.Type(), address: v.Pointer()}
	if v.Kind() == reflect.Slice {
		ref.length = v.Len()
	}
	return ref
}

// Copy returns an input that shares no memory with in. Cycles, and pointers to
// one value, are the same in the copy.
func (in Input) Copy() Input {
	c := copier{}
	out := make(Input, len(in))
	for i, v := range in {
		out[i] = reflect.New(v.Type()).Elem()
		c.set(out[i], v)
	}
	return out
}

// A copier holds the copy of each reference that it has met.
type copier map[reference]reflect.Value

func (c copier) set(dst, src reflect.Value) {
	dst.Set(src)
	switch src.Kind() {
	case reflect.Struct:
		for i := range dst.NumField() {
			c.set(peek.Field(dst, i), peek.Field(dst, i))
		}
	case reflect.Array:
		c.setElements(dst)
	case reflect.Interface:
		if !src.IsNil() {
			inner := reflect.New(src.Elem().Type()).Elem()
			c.set(inner, src.Elem())
			dst.Set(inner)
		}
	case reflect.Pointer, reflect.Map, reflect.Slice:
		// Package time knows its own zones by their addresses.
		if !src.IsNil() && src.Type() != reflect.TypeFor[*time.Location]() {
			dst.Set(c.target(src))
		}
	}
}

func (c copier) setElements(list reflect.Value) {
	if kind := list.Type().Elem().Kind(); kind <= reflect.Complex128 || kind == reflect.String {
		return
	}
	for i := range list.Len() {
		c.set(list.Index(i), list.Index(i))
	}
}

// target returns a pointer, map or slice that refers to a copy of what src does.
func (c copier) target(src reflect.Value) reflect.Value {
	ref, t := referenceOf(src), src.Type()
	if made, ok := c[ref]; ok {
		return made
	}
	switch src.Kind() {
	case reflect.Pointer:
		c[ref] = reflect.New(t.Elem())
		c.set(c[ref].Elem(), src.Elem())
	case reflect.Slice:
		c[ref] = reflect.MakeSlice(t, src.Len(), src.Len())
		reflect.Copy(c[ref], src)
		c.setElements(c[ref])
	default:
		c[ref] = reflect.MakeMap(t)
		for key, value := range src.Seq2() {
			k, v := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
			c.set(k, key)
			c.set(v, value)
			c[ref].SetMapIndex(k, v)
		}
	}
	return c[ref]
}

// Same reports whether two lists of results say the same. It follows pointers
// as reflect.DeepEqual does, but a nil slice or map equals an empty one, any
// two errors are equal, and floats may differ by rounding.
func Same(a, b []reflect.Value) bool {
	c := comparer{}
	for i := range a {
		if !c.same(a[i], b[i]) {
			return false
		}
	}
	return true
}

// A comparer holds the pairs of references that it has met.
type comparer map[[2]reference]bool

func (c comparer) same(a, b reflect.Value) bool {
	if a.Type() != b.Type() {
		return false
	}
	switch a.Kind() {
	case reflect.Float32, reflect.Float64:
		return near(a.Float(), b.Float(), a.Type().Bits())
	case reflect.Complex64, reflect.Complex128:
		x, y, bits := a.Complex(), b.Complex(), a.Type().Bits()/2
		return near(real(x), real(y), bits) && near(imag(x), imag(y), bits)
	case reflect.Func, reflect.Chan:
		return a.IsNil() == b.IsNil()
	case reflect.Interface:
		if a.IsNil() || b.IsNil() || a.Type() == reflect.TypeFor[error]() {
			return a.IsNil() == b.IsNil()
		}
		return c.same(a.Elem(), b.Elem())
	case reflect.Struct:
		for i := range a.NumField() {
			if !c.same(a.Field(i), b.Field(i)) {
				return false
			}
		}
		return true
	case reflect.Array:
		return c.sameTarget(a, b)
	case reflect.Pointer, reflect.Map, reflect.Slice:
		pair := [2]reference{referenceOf(a), referenceOf(b)}
		if c[pair] {
			return true
		}
		c[pair] = true
		return c.sameTarget(a, b)
	}
	return a.Equal(b)
}

func (c comparer) sameTarget(a, b reflect.Value) bool {
	switch {
	case a.Kind() == reflect.Pointer && (a.IsNil() || b.IsNil()):
		return a.IsNil() == b.IsNil()
	case a.Kind() == reflect.Pointer:
		return c.same(a.Elem(), b.Elem())
	case a.Len() != b.Len():
		return false
	case a.Kind() == reflect.Map:
		for it := a.MapRange(); it.Next(); {
			if other := b.MapIndex(it.Key()); !other.IsValid() || !c.same(it.Value(), other) {
				return false
			}
		}
		return true
	}
	for i := range a.Len() {
		if !c.same(a.Index(i), b.Index(i)) {
			return false
		}
	}
	return true
}

// near reports whether two floats of a size in bits differ by no more than
// rounding would explain.
func near(x, y float64, bits int) bool {
	tolerance := 1e-9
	if bits == 32 {
		tolerance = 1e-5
	}
	if math.IsNaN(x) || math.IsNaN(y) || math.IsInf(x, 0) || math.IsInf(y, 0) {
		return x == y || math.IsNaN(x) && math.IsNaN(y)
	}
	return math.Abs(x-y) <= tolerance*max(1, math.Abs(x), math.Abs(y))
}
