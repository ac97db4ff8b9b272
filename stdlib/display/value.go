package display

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"puzzlelab/stdlib/internal/peek"
)

// A describer turns a value into a tree of text. It looks at no more of the
// value than will be shown, so its time does not depend on the value's size.
type describer struct {
	budget   int // values still to be shown
	elements int // to show of one slice or map
	text     int // bytes to show of the outermost string; inner ones get a tenth
	inside   map[reference]bool
}

// A reference is a pointer, map or slice that the walk is inside of. The type
// tells a struct from its first field, and the length a slice from its start.
type reference struct {
	typ     reflect.Type
	address uintptr
	length  int
}

const maxDepth = 40

func wholeValue() describer { return describer{budget: 1000, elements: 100, text: 4000} }
func briefValue() describer { return describer{budget: 100, elements: 50, text: 2000} }

func describe(v any, d describer) *node {
	d.inside = make(map[reference]bool)
	return d.value(reflect.ValueOf(v), 0, true)
}

// value describes v. A struct is named only where its place does not imply its type.
func (d *describer) value(v reflect.Value, depth int, named bool) *node {
	d.budget--
	switch v.Kind() {
	case reflect.Invalid:
		return &node{text: "nil", style: keyword}
	case reflect.Interface:
		return d.value(v.Elem(), depth, true)
	case reflect.Pointer, reflect.Func, reflect.Chan:
		if v.IsNil() {
			return &node{text: "nil", style: keyword}
		}
	}
	room := d.text
	if depth > 0 {
		room /= 10
	}
	if text, ok := ownWords(v); ok {
		d.budget -= min(len(text), room) / 20
		return &node{text: cutText(text, 4*room, room/20)}
	}
	switch v.Kind() {
	case reflect.String:
		d.budget -= min(v.Len(), room) / 20
		return &node{text: quote(v.String(), v.Len(), room), style: quoted}
	case reflect.Bool:
		return &node{text: strconv.FormatBool(v.Bool()), style: keyword}
	case reflect.Func:
		return &node{text: peek.TypeName(v.Type())}
	case reflect.Chan:
		return &node{text: fmt.Sprintf("%s (len %d, cap %d)", peek.TypeName(v.Type()), v.Len(), v.Cap())}
	case reflect.Pointer, reflect.Map, reflect.Slice, reflect.Array, reflect.Struct:
		return d.composite(v, depth, named, room)
	}
	return &node{text: fmt.Sprint(v), style: number}
}

// ownWords returns what a value says about itself, if it has a way to.
func ownWords(v reflect.Value) (string, bool) {
	candidates := []reflect.Value{v}
	if v.Kind() == reflect.Struct {
		// A big.Int or a strings.Builder has its method on the pointer.
		candidates = append(candidates, peek.Addressable(v).Addr())
	}
	for _, c := range candidates {
		if c.Type().NumMethod() == 0 {
			continue
		}
		switch x := c.Interface().(type) {
		case error:
			return x.Error(), true
		case fmt.Stringer:
			return x.String(), true
		}
		if img, ok := AsImage(c.Interface()); ok {
			return imageName(img), true
		}
	}
	return "", false
}

func (d *describer) composite(v reflect.Value, depth int, named bool, room int) *node {
	if depth > maxDepth {
		return &node{text: "...", style: remark}
	}
	if kind := v.Kind(); kind != reflect.Struct && kind != reflect.Array {
		ref := reference{typ: v.Type(), address: v.Pointer()}
		if kind == reflect.Slice {
			ref.length = v.Len()
		}
		if d.inside[ref] {
			return &node{text: "<cycle>", style: remark}
		}
		d.inside[ref] = true
		defer delete(d.inside, ref)
	}
	switch v.Kind() {
	case reflect.Pointer:
		n := d.value(v.Elem(), depth+1, named)
		n.prefix = "&" + n.prefix
		return n
	case reflect.Struct:
		return d.fields(v, depth, named)
	case reflect.Map:
		return d.entries(v, depth)
	}
	if v.Kind() == reflect.Slice && v.Type().Elem() == reflect.TypeFor[byte]() {
		if head := start(string(v.Bytes()[:min(v.Len(), room+1)]), room); isText(head) {
			d.budget -= len(head) / 20
			return &node{text: "[]byte(" + quote(head, v.Len(), room) + ")", style: quoted}
		}
	}
	return d.list("[", "]", v.Len(), func(i int) *node { return d.value(v.Index(i), depth+1, false) })
}

// list describes the first few of n parts and counts the rest.
func (d *describer) list(open, end string, n int, part func(int) *node) *node {
	list := &node{text: open, end: end}
	// Inner lists are cut sooner, so that more than the first of them is seen.
	defer func(elements int) { d.elements = elements }(d.elements)
	limit := d.elements
	if n > 10 {
		d.elements = min(d.elements, 30)
	}
	for i := range n {
		if i >= limit || d.budget <= 0 {
			list.parts = append(list.parts, &node{text: fmt.Sprintf("... %d more", n-i), style: remark})
			break
		}
		list.parts = append(list.parts, part(i))
	}
	return list
}

func (d *describer) fields(v reflect.Value, depth int, named bool) *node {
	open := "{"
	if named && v.Type().Name() != "" {
		open = peek.TypeName(v.Type()) + open
	}
	v = peek.Addressable(v)
	d.budget -= 3 // its braces may take two lines
	// Every field gets a look, however much an earlier one has shown.
	reserve := min(4*v.NumField(), max(d.budget/2, 0))
	d.budget -= reserve
	return d.list(open, "}", v.NumField(), func(i int) *node {
		n := d.value(peek.Field(v, i), depth+1, false)
		n.prefix = v.Type().Field(i).Name + ":" + n.prefix
		if share := reserve / (v.NumField() - i); share > 0 {
			d.budget, reserve = max(d.budget, 0)+share, reserve-share
		}
		return n
	})
}

func (d *describer) entries(v reflect.Value, depth int) *node {
	// Sorting a huge map would take seconds, so any few of its keys will do.
	n := v.Len()
	if n > 50_000 {
		n = d.elements
	}
	entries := peek.Entries(v, n)
	return d.list("map[", "]", max(v.Len(), len(entries)), func(i int) *node {
		if i >= len(entries) { // another goroutine has changed the map
			return &node{text: "...", style: remark}
		}
		key := d.value(entries[i].Key, depth+1, false).brief(200)
		n := d.value(entries[i].Value, depth+1, false)
		n.prefix = key + ":" + n.prefix
		return n
	})
}

// quote quotes at most room bytes of a string that has size bytes in all.
func quote(s string, size, room int) string {
	if size <= room {
		return strconv.Quote(s)
	}
	s = start(s, room)
	return fmt.Sprintf("%q... %d more bytes", s, size-len(s))
}

// start returns at most n bytes of s, without splitting a character.
func start(s string, n int) string {
	if len(s) <= n {
		return s
	}
	for back := 0; back < utf8.UTFMax-1 && n > 0 && !utf8.RuneStart(s[n]); back++ {
		n--
	}
	return s[:n]
}

func isText(s string) bool {
	return strings.TrimSpace(s) != "" && !strings.ContainsFunc(s, func(r rune) bool {
		return r == utf8.RuneError || !unicode.IsPrint(r) && r != '\n' && r != '\r' && r != '\t'
	})
}

// cutText returns s, inert and with at most so many bytes and lines.
func cutText(s string, bytes, lines int) string {
	s = strings.TrimSuffix(s, "\n")
	kept := start(s, bytes)
	if parts := strings.SplitAfterN(kept, "\n", lines+1); len(parts) > lines {
		kept = kept[:len(kept)-len(parts[lines])]
	}
	if len(kept) == len(s) {
		return Inert(s)
	}
	return fmt.Sprintf("%s... %d more bytes", Inert(kept), len(s)-len(kept))
}
