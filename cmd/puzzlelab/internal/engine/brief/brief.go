// Package brief writes a value on one line, cut short. It calls none of a
// script's methods, so looking at its variable cannot change what it does.
package brief

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// deepestPointer is how many pointers in a row are followed.
const deepestPointer = 2

// Of returns v much as fmt's %+v shows it, with strings in quotes, in about limit
// bytes at most. Its work is bounded by that limit, but for the keys of a map and
// the text of a puzzle's value.
func Of(v reflect.Value, limit int) string {
	w := writer{limit: limit}
	w.value(v, 0)
	return w.String()
}

type writer struct {
	strings.Builder
	limit int
}

func (w *writer) full() bool { return w.Len() >= w.limit }

func (w *writer) printf(format string, args ...any) { fmt.Fprintf(w, format, args...) }

func (w *writer) value(v reflect.Value, pointers int) {
	if !v.IsValid() {
		w.printf("nil")
		return
	}
	if text, ok := libraryText(v, w.limit); ok {
		w.printf("%.*s", w.limit, strings.ReplaceAll(text, "\n", " "))
		if utf8.RuneCountInString(text) > w.limit {
			w.printf("...")
		}
		return
	}
	switch v.Kind() {
	case reflect.String:
		w.text(v.String())
	case reflect.Slice, reflect.Array:
		w.list("[", v.Len(), func(i int) { w.value(v.Index(i), pointers) }, "]")
	case reflect.Struct:
		w.list("{", v.NumField(), func(i int) {
			w.printf("%s:", v.Type().Field(i).Name)
			w.value(v.Field(i), pointers)
		}, "}")
	case reflect.Map:
		w.entries(v, pointers)
	case reflect.Interface:
		w.value(v.Elem(), pointers)
	case reflect.Pointer, reflect.Func, reflect.Chan, reflect.UnsafePointer:
		w.reference(v, pointers)
	default:
		w.printf("%s", number(v))
	}
}

func number(v reflect.Value) string {
	switch {
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10)
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10)
	case v.CanFloat():
		return strconv.FormatFloat(v.Float(), 'g', -1, v.Type().Bits())
	case v.CanComplex():
		return strconv.FormatComplex(v.Complex(), 'g', -1, v.Type().Bits())
	}
	return strconv.FormatBool(v.Bool())
}

func (w *writer) text(s string) {
	end := min(len(s), max(w.limit-w.Len(), 8))
	for end < len(s) && end > 0 && !utf8.RuneStart(s[end]) {
		end--
	}
	w.printf("%q", s[:end])
	if end < len(s) {
		w.printf("... (%d bytes)", len(s))
	}
}

func (w *writer) list(open string, n int, item func(int), closing string) {
	w.printf("%s", open)
	for i := range n {
		if i > 0 {
			w.printf(" ")
		}
		if w.full() {
			w.printf("...")
			if i > 0 {
				w.printf(" %d more", n-i)
			}
			break
		}
		item(i)
	}
	w.printf("%s", closing)
}

// largestSorted is the size past which a map's keys are not looked at.
const largestSorted = 1000

func (w *writer) entries(v reflect.Value, pointers int) {
	if v.Len() > largestSorted {
		w.printf("map[... %d entries]", v.Len())
		return
	}
	var entries [][2]reflect.Value
	for key, elem := range v.Seq2() {
		entries = append(entries, [2]reflect.Value{key, elem})
	}
	slices.SortFunc(entries, func(a, b [2]reflect.Value) int {
		if a[0].CanInt() {
			return cmp.Compare(a[0].Int(), b[0].Int())
		}
		return cmp.Compare(Of(a[0], w.limit), Of(b[0], w.limit))
	})
	w.list("map[", len(entries), func(i int) {
		w.value(entries[i][0], pointers)
		w.printf(":")
		w.value(entries[i][1], pointers)
	}, "]")
}

func (w *writer) reference(v reflect.Value, pointers int) {
	switch {
	case v.IsNil():
		w.printf("nil")
	case v.Kind() == reflect.Chan:
		w.printf("chan with %d of %d", v.Len(), v.Cap())
	case v.Kind() != reflect.Pointer:
		w.printf("%v", v.Type())
	case pointers == deepestPointer:
		w.printf("&...")
	default:
		w.printf("&")
		w.value(v.Elem(), pointers+1)
	}
}
