package main

import (
	"fmt"
	"slices"
	"strings"
)

type kind int

const (
	boolKind kind = iota
	intKind
	floatKind
	complexKind
	stringKind
	arrayKind
	sliceKind
	mapKind
	pointerKind
	structKind
	funcKind      // from key to elem, without effects
	interfaceKind // Weigher or Bumper
	anyKind       // holds only values that are plain
)

// A typ is a type of the generated program.
type typ struct {
	kind      kind
	name      string // as written in source
	bits      int
	signed    bool
	length    int
	key, elem *typ
	fields    []field

	base       *typ // of a defined type
	ownMethods bool // Weight on the value and Bump on the pointer
}

type field struct {
	name     string
	typ      *typ
	embedded bool
}

func (t *typ) String() string { return t.name }

func (t *typ) is(kinds ...kind) bool { return slices.Contains(kinds, t.kind) }

// parts returns the types that a value of type t holds or points to.
func (t *typ) parts() []*typ {
	if t.is(arrayKind, sliceKind, mapKind, pointerKind) {
		return []*typ{t.elem}
	}
	return each(t.fields, func(f field) *typ { return f.typ })
}

// lacks reports whether neither t nor any part of it has one of the kinds.
func (t *typ) lacks(kinds ...kind) bool {
	return !t.is(kinds...) && !slices.ContainsFunc(t.parts(), func(part *typ) bool { return !part.lacks(kinds...) })
}

func (t *typ) reaches(target *typ) bool {
	return t == target || slices.ContainsFunc(t.parts(), func(part *typ) bool { return part.reaches(target) })
}

func (t *typ) scalar() bool    { return t.kind <= stringKind }
func (t *typ) integer() bool   { return t.is(intKind) }
func (t *typ) numeric() bool   { return t.is(intKind, floatKind, complexKind) }
func (t *typ) ordered() bool   { return t.is(intKind, floatKind, stringKind) }
func (t *typ) printable() bool { return t.lacks(pointerKind, funcKind, interfaceKind) }
func (t *typ) plain() bool     { return t.printable() && t.lacks(anyKind) }
func (t *typ) keyable() bool   { return t.zeroable() && t.lacks(floatKind, complexKind, anyKind) }
func (t *typ) zeroable() bool  { return t.printable() && t.lacks(sliceKind, mapKind) }

// comparable reports whether == compiles and cannot panic.
func (t *typ) comparable() bool {
	return t.is(pointerKind) || t.lacks(sliceKind, mapKind, funcKind, interfaceKind, anyKind)
}

// hasMethods reports whether Weight and Bump can be called on a variable.
func (t *typ) hasMethods() bool {
	return t.ownMethods || slices.ContainsFunc(t.fields, func(f field) bool { return f.embedded })
}

func (t *typ) bumper() bool {
	return t.name == "Bumper" || t.is(pointerKind) && t.elem.hasMethods()
}

func (t *typ) weigher() bool { return t.hasMethods() || t.bumper() || t.is(interfaceKind) }

// fits reports whether a value of type t may be stored in the interface type.
func (t *typ) fits(target *typ) bool {
	switch {
	case t.is(interfaceKind):
		return false
	case target.is(anyKind):
		return t.plain()
	case target.bumper():
		return t.bumper()
	}
	return t.weigher()
}

func ofKind(kinds ...kind) func(*typ) bool { return func(t *typ) bool { return t.is(kinds...) } }

// typeThat returns a random type that passes the test, or nil.
func (g *generator) typeThat(test func(*typ) bool) *typ {
	passing := slices.DeleteFunc(slices.Clone(g.types), func(t *typ) bool { return !test(t) })
	if len(passing) == 0 {
		return nil
	}
	return pick(g, passing...)
}

func (g *generator) someType() *typ { return pick(g, g.types...) }

// add puts t among the program's types, unless it is there already.
func (g *generator) add(t *typ) *typ {
	if i := slices.IndexFunc(g.types, func(other *typ) bool { return other.name == t.name }); i >= 0 {
		return g.types[i]
	}
	g.types = append(g.types, t)
	return t
}

func (g *generator) makeTypes() {
	optional := []*typ{
		{kind: intKind, name: "uint", bits: 64},
		{kind: intKind, name: "uintptr", bits: 64},
		{kind: floatKind, name: "float32", bits: 32},
		{kind: complexKind, name: "complex64", bits: 32},
		{kind: complexKind, name: "complex128", bits: 64},
	}
	for bits := 8; bits <= 64; bits *= 2 {
		optional = append(optional,
			&typ{kind: intKind, name: fmt.Sprint("int", bits), bits: bits, signed: true},
			&typ{kind: intKind, name: fmt.Sprint("uint", bits), bits: bits})
	}
	for _, t := range []*typ{
		{kind: intKind, name: "int", bits: 64, signed: true},
		{kind: boolKind, name: "bool"},
		{kind: stringKind, name: "string"},
		{kind: floatKind, name: "float64", bits: 64},
	} {
		g.basic[t.name] = g.add(t)
	}
	for range 4 {
		g.add(pick(g, optional...))
	}
	g.pointerTo(g.define(g.someType(), true))
	g.add(&typ{kind: anyKind, name: "any"})
	g.add(&typ{kind: interfaceKind, name: "Weigher"})
	g.add(&typ{kind: interfaceKind, name: "Bumper"})
	for range 12 {
		t := g.composite()
		if !t.is(pointerKind) && (t.is(structKind) && !g.oneIn(5) || g.oneIn(3)) {
			t = g.define(t, !g.oneIn(3))
		}
		g.add(t)
	}
}

// define declares a new type with the same structure as base.
func (g *generator) define(base *typ, withMethods bool) *typ {
	t := *base
	t.name, t.base, t.ownMethods = g.global("T"), base, withMethods
	g.declare("type %s %s", t.name, base)
	return g.add(&t)
}

func (g *generator) pointerTo(t *typ) *typ {
	return g.add(&typ{kind: pointerKind, name: "*" + t.name, elem: t})
}

func (g *generator) composite() *typ {
	elem := g.someType()
	switch g.IntN(10) {
	case 0:
		n := 1 + g.IntN(3)
		return &typ{kind: arrayKind, name: fmt.Sprintf("[%d]%s", n, elem), length: n, elem: elem}
	case 1, 2:
		return &typ{kind: sliceKind, name: "[]" + elem.name, elem: elem}
	case 3:
		key, elem := g.typeThat((*typ).keyable), g.typeThat((*typ).zeroable)
		return &typ{kind: mapKind, name: fmt.Sprintf("map[%s]%s", key, elem), key: key, elem: elem}
	case 4:
		return g.pointerTo(elem)
	case 5:
		param := g.someType()
		return &typ{kind: funcKind, name: fmt.Sprintf("func(%s) %s", param, elem), key: param, elem: elem}
	case 6:
		return g.typeThat(func(t *typ) bool { return t.scalar() && t.base == nil })
	}
	return g.structure()
}

func (g *generator) structure() *typ {
	t := &typ{kind: structKind}
	var written []string
	if g.oneIn(2) {
		embedded := g.typeThat(func(t *typ) bool { return t.hasMethods() && t.base != nil })
		name := embedded.name
		if g.oneIn(3) {
			embedded = g.pointerTo(embedded)
		}
		t.fields, written = append(t.fields, field{name, embedded, true}), append(written, embedded.name)
	}
	for range 1 + g.IntN(3) {
		f := field{name: g.local(pick(g, "F", "f")), typ: g.someType()}
		if g.oneIn(2) {
			f.typ = g.typeThat((*typ).scalar)
		}
		t.fields, written = append(t.fields, f), append(written, f.name+" "+f.typ.name)
	}
	t.name = "struct{ " + strings.Join(written, "; ") + " }"
	return t
}
