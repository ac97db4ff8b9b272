package main

import (
	"fmt"
	"math"
	"slices"
	"strconv"
)

// constant returns an untyped constant that the scalar type t can hold, often
// one at the edge of its range.
func (g *generator) constant(t *typ) string {
	switch t.kind {
	case boolKind:
		return pick(g, "true", "false")
	case stringKind:
		return strconv.Quote(pick(g, "", "a", "ab", "Go", "žaba", "世界", "\xff\x00", "%d\n"))
	case floatKind:
		return pick(g, "0", "1", "-1", "0.1", "2.5", "-7.75", "1e-40", "3e38", "16777217", "1e21")
	case complexKind:
		return pick(g, "0", "1", "2i", "(1.5 - 0.1i)", "(-3 + 4i)", "(1e30 + 1e-30i)")
	}
	if t.signed {
		largest := int64(math.MaxInt64) >> (64 - t.bits)
		return fmt.Sprint(pick(g, 0, 1, -1, 2, 3, g.Int64N(100), -g.Int64N(100), largest, -largest-1, g.Int64N(largest)))
	}
	largest := uint64(math.MaxUint64) >> (64 - t.bits)
	return fmt.Sprint(pick(g, 0, 1, 2, 3, g.Uint64N(100), largest, largest/2+1, g.Uint64N(largest)))
}

// operand returns an expression that can be assigned to a t, perhaps a constant.
func (g *generator) operand(t *typ, depth int) string {
	if t.scalar() && g.oneIn(3) {
		return g.constant(t)
	}
	if t.is(interfaceKind, anyKind) && g.oneIn(2) {
		return g.value(g.implementer(t), depth-1)
	}
	return g.value(t, depth)
}

func (g *generator) operands(types []*typ, depth int) string {
	return commas(each(types, func(t *typ) string { return g.operand(t, depth) }))
}

// implementer returns a type whose values may be stored in the interface type.
func (g *generator) implementer(target *typ) *typ {
	// A type made later may hold the interface, so building one could go on for
	// ever. It is fair only once it has a variable to take a value from.
	made := slices.Index(g.types, target)
	return g.typeThat(func(t *typ) bool {
		return t.fits(target) && (slices.Index(g.types, t) < made || len(g.holding(t)) > 0)
	})
}

// construct returns a new value for a t: a literal, or a constant if t is scalar.
func (g *generator) construct(t *typ, depth int) string {
	switch t.kind {
	case arrayKind, sliceKind:
		n := t.length
		if n == 0 {
			n = 1 + g.IntN(3)
		}
		if t.elem.zeroable() && g.oneIn(4) {
			return fmt.Sprintf("%s{%d: %s}", t, n-1, g.operand(t.elem, depth-1))
		}
		return fmt.Sprintf("%s{%s}", t, g.operands(slices.Repeat([]*typ{t.elem}, n), depth-1))
	case mapKind:
		if g.oneIn(4) {
			return fmt.Sprintf("make(%s)", t)
		}
		return fmt.Sprintf("%s{%s: %s}", t, g.operand(t.key, depth-1), g.operand(t.elem, depth-1))
	case pointerKind:
		return fmt.Sprintf("new(%s)", g.value(t.elem, depth-1))
	case structKind:
		return g.structLiteral(t, depth)
	case funcKind:
		return g.scoped(func() string {
			g.leaf = true
			param := g.bind("p", t.key)
			return fmt.Sprintf("(%s)(func(%s %s) %s { return %s })", t, param, t.key, t.elem, g.operand(t.elem, depth))
		})
	case interfaceKind, anyKind:
		return fmt.Sprintf("%s(%s)", t, g.value(g.implementer(t), depth-1))
	}
	return g.constant(t)
}

func (g *generator) structLiteral(t *typ, depth int) string {
	if g.oneIn(2) {
		return fmt.Sprintf("%s{%s}", t, g.operands(t.parts(), depth-1))
	}
	var pairs []string
	for _, i := range g.Perm(len(t.fields)) {
		if f := t.fields[i]; !f.typ.zeroable() || !g.oneIn(3) {
			pairs = append(pairs, f.name+": "+g.operand(f.typ, depth-1))
		}
	}
	return fmt.Sprintf("%s{%s}", t, commas(pairs))
}

// show returns a statement that prints all that is certain about a value. Its
// label leads from a line of output back to the source.
func (g *generator) show(code string, t *typ) string {
	verb := pick(g, "%v", "%v", "%+v", "%#v")
	if t.scalar() && g.oneIn(3) {
		verb = map[kind]string{
			boolKind: "%6t", intKind: pick(g, "%x", "%05d", "%b", "%q"), floatKind: pick(g, "%.3f", "%g", "%e"),
			complexKind: "%.2f", stringKind: pick(g, "%q", "%-6s|", "%x"),
		}[t.kind]
	}
	format, args := "", ""
	for _, part := range g.printableParts(code, t) {
		format, args = format+" "+verb, args+", "+part
	}
	if g.oneIn(5) {
		format, args = format+" %T", args+", "+code
	}
	return fmt.Sprintf("fmt.Printf(\"@%d%s\\n\"%s)", g.next(), format, args)
}

func (g *generator) printableParts(code string, t *typ) []string {
	switch {
	case t.printable():
		return []string{code}
	case t.is(interfaceKind):
		return []string{code + ".Weight(1)"}
	case t.is(funcKind):
		return g.printableParts(fmt.Sprintf("%s(%s)", code, g.operand(t.key, 0)), t.elem)
	case t.is(pointerKind):
		return g.printableParts("(*"+code+")", t.elem)
	case t.is(arrayKind, sliceKind):
		return g.printableParts(code+"[0]", t.elem)
	}
	var parts []string
	for _, f := range t.fields {
		parts = append(parts, g.printableParts(code+"."+f.name, f.typ)...)
	}
	return parts
}
