package main

import (
	"fmt"
	"slices"
)

// A place is a variable, or a part of one reached through fields, indices and
// pointers.
type place struct {
	code        string
	typ         *typ
	addressable bool
	assignable  bool // also true of a map's element
}

// bind brings a new variable into scope and returns its name.
func (g *generator) bind(prefix string, t *typ) string {
	name := g.local(prefix)
	g.variables = append(slices.Clip(g.variables), variable{name: name, typ: t})
	return name
}

// bindCounter is bind for a variable that only its loop may change.
func (g *generator) bindCounter(t *typ) string {
	name := g.bind("i", t)
	g.variables[len(g.variables)-1].readOnly = true
	return name
}

// holding returns the variables that are a t or have one as a part.
func (g *generator) holding(t *typ) []variable {
	return slices.DeleteFunc(slices.Clone(g.variables), func(v variable) bool { return !v.typ.reaches(t) })
}

// place returns a random place of type t, more often in a recent variable. Its
// code is empty if there is none.
func (g *generator) place(t *typ, depth int) place {
	holders := g.holding(t)
	if len(holders) == 0 {
		return place{}
	}
	v := holders[max(g.IntN(len(holders)), g.IntN(len(holders)))]
	p := place{v.name, v.typ, !v.readOnly, !v.readOnly}
	for p.typ != t {
		p = g.stepTowards(p, t, depth)
	}
	return p
}

// placeThat returns a place of type t that passes the test. The global variable
// of that type is one, so the search ends.
func (g *generator) placeThat(t *typ, test func(place) bool) string {
	for {
		if p := g.place(t, 1); test(p) {
			return p.code
		}
	}
}

func (g *generator) target(t *typ) string {
	return g.placeThat(t, func(p place) bool { return p.assignable })
}

func (g *generator) addressable(t *typ) string {
	return g.placeThat(t, func(p place) bool { return p.addressable })
}

func (g *generator) stepTowards(p place, target *typ, depth int) place {
	t := p.typ
	switch t.kind {
	case arrayKind:
		index := fmt.Sprint(g.IntN(t.length))
		if depth > 0 && g.oneIn(2) {
			index = fmt.Sprintf("wrap(%s, %d)", g.integer(depth-1), t.length)
		}
		return place{p.code + "[" + index + "]", t.elem, p.addressable, p.addressable}
	case sliceKind:
		index := pick(g, "0", "len("+p.code+")-1")
		if depth > 0 && g.oneIn(2) {
			index = fmt.Sprintf("wrap(%s, len(%s))", g.integer(depth-1), p.code)
		}
		return place{p.code + "[" + index + "]", t.elem, true, true}
	case mapKind:
		return place{p.code + "[" + g.key(t.key, depth) + "]", t.elem, false, true}
	case pointerKind:
		if t.elem != target && t.elem.is(structKind, arrayKind) && !g.oneIn(4) {
			return g.stepTowards(place{p.code, t.elem, true, true}, target, depth) // p.f for (*p).f
		}
		return place{"(*" + p.code + ")", t.elem, true, true}
	}
	f := pick(g, slices.DeleteFunc(slices.Clone(t.fields), func(f field) bool { return !f.typ.reaches(target) })...)
	if f.embedded && f.typ != target && f.typ.is(structKind) && g.oneIn(2) {
		return g.stepTowards(place{p.code, f.typ, p.addressable, p.addressable}, target, depth) // a promoted field
	}
	return place{p.code + "." + f.name, f.typ, p.addressable, p.addressable}
}

// key returns a map key. With no depth left it reads no place, since that
// could need a key in turn.
func (g *generator) key(t *typ, depth int) string {
	switch {
	case depth > 0:
		return g.operand(t, depth-1)
	case t.scalar():
		return g.constant(t)
	}
	return t.name + "{}"
}
