package main

import (
	"fmt"
	"slices"
)

// value returns an expression of exactly type t. It is never a constant, so
// the compiler cannot reject it for overflowing, and it can take a selector.
func (g *generator) value(t *typ, depth int) string {
	if depth <= 0 || g.oneIn(5) {
		if p := g.place(t, depth); p.code != "" {
			return p.code
		}
		return fmt.Sprintf("id[%s](%s)", t, g.construct(t, depth))
	}
	depth--
	if g.oneIn(4) {
		return g.oneOf(g.anyTypeForms(t, depth)...)
	}
	switch t.kind {
	case boolKind:
		return g.oneOf(g.boolForms(t, depth)...)
	case intKind:
		return g.oneOf(append(g.numberForms(t, depth), g.intForms(t, depth)...)...)
	case floatKind, complexKind:
		return g.oneOf(g.numberForms(t, depth)...)
	case stringKind:
		return g.oneOf(g.stringForms(t, depth)...)
	}
	return g.oneOf(g.compositeForms(t, depth)...)
}

func (g *generator) integer(depth int) string   { return g.value(g.typeThat((*typ).integer), depth) }
func (g *generator) condition(depth int) string { return g.value(g.basic["bool"], depth) }

// binary applies one of the operators to two operands, at most one a constant.
func (g *generator) binary(t *typ, depth int, operators ...string) string {
	left, right := g.value(t, depth), g.operand(t, depth)
	if g.oneIn(4) {
		left, right = right, left
	}
	return fmt.Sprintf("(%s %s %s)", left, pick(g, operators...), right)
}

// ifType makes a form that needs a type passing the test.
func (g *generator) ifType(test func(*typ) bool, write func(*typ) string) form {
	return func() string {
		if t := g.typeThat(test); t != nil {
			return write(t)
		}
		return ""
	}
}

func when(allowed bool, write form) form {
	if allowed {
		return write
	}
	return func() string { return "" }
}

func (g *generator) anyTypeForms(t *typ, depth int) []form {
	return []form{
		func() string {
			return fmt.Sprintf("choose[%s](%s, %s)", t, g.condition(depth), g.operands([]*typ{t, t}, depth))
		},
		func() string {
			other := g.typeThat((*typ).scalar)
			return fmt.Sprintf("(Pair[%s, %s]{%s}).Swap().First", other, t, g.operands([]*typ{other, t}, depth))
		},
		when(!g.leaf, func() string { return fmt.Sprintf("trace(%d, %s)", g.next(), g.value(t, depth)) }),
		when(!t.is(anyKind), func() string { return fmt.Sprintf("any(%s).(%s)", g.value(t, depth), t) }),
		when(!g.leaf, g.ifType(func(f *typ) bool { return f.is(funcKind) && f.elem == t }, func(f *typ) string {
			return fmt.Sprintf("%s(%s)", g.value(f, depth), g.operand(f.key, depth))
		})),
		g.ifType(func(other *typ) bool { return other.base == t || t.base == other }, func(other *typ) string {
			return fmt.Sprintf("(%s)(%s)", t, g.value(other, depth))
		}),
		when(!g.leaf, func() string {
			if i := slices.IndexFunc(g.formulas, func(f *function) bool { return f.results[0] == t }); i >= 0 {
				return g.call(g.formulas[i], depth)
			}
			return ""
		}),
	}
}

func (g *generator) boolForms(t *typ, depth int) []form {
	compare := func(test func(*typ) bool, operators ...string) form {
		return g.ifType(test, func(of *typ) string { return t.name + g.binary(of, depth, operators...) })
	}
	return []form{
		compare((*typ).ordered, "<", "<=", ">", ">="),
		compare((*typ).ordered, "<", ">", "==", "!="),
		compare((*typ).comparable, "==", "!="),
		func() string { return g.binary(t, depth, "&&", "||") },
		func() string { return "(!" + g.value(t, depth) + ")" },
		g.ifType((*typ).comparable, func(of *typ) string {
			return fmt.Sprintf("%s(any(%s) == any(%s))", t, g.value(of, depth), g.value(of, depth))
		}),
		g.ifType(func(s *typ) bool { return s.is(sliceKind) && s.elem.comparable() }, func(s *typ) string {
			return fmt.Sprintf("%s(slices.Contains(%s, %s))", t, g.value(s, depth), g.operand(s.elem, depth))
		}),
	}
}

func (g *generator) numberForms(t *typ, depth int) []form {
	return []form{
		func() string { return g.binary(t, depth, "+", "-") },
		// The conversion stops the compiler fusing a product into a sum.
		func() string { return t.name + g.binary(t, depth, "*") },
		func() string { return fmt.Sprintf("(%s / %s)", g.value(t, depth), g.divisor(t, depth)) },
		func() string { return "(" + pick(g, "-", "-", "+") + g.value(t, depth) + ")" },
		func() string { return fmt.Sprintf("sum(%s, %s)", g.value(t, depth), g.operand(t, depth)) },
		when(t.ordered(), func() string { return g.extreme(t, depth) }),
		func() string { return fmt.Sprintf("%s(%s)", t, g.convertible(t, depth)) },
	}
}

func (g *generator) extreme(t *typ, depth int) string {
	return fmt.Sprintf("%s(%s, %s)", pick(g, "min", "max"), g.value(t, depth), g.operand(t, depth))
}

func (g *generator) divisor(t *typ, depth int) string {
	switch {
	case g.oneIn(3):
		return pick(g, "1", "2", "3", "8", "10")
	case t.integer():
		return "nonzero(" + g.value(t, depth) + ")"
	}
	return g.value(t, depth)
}

// convertible returns a number whose conversion to t has a defined result.
func (g *generator) convertible(t *typ, depth int) string {
	from := g.typeThat((*typ).numeric)
	code := g.value(from, depth)
	switch {
	case t.is(complexKind) && !from.is(complexKind):
		return fmt.Sprintf("complex(float64(%s), %s)", code, g.operand(g.basic["float64"], depth))
	case from.is(complexKind) && !t.is(complexKind):
		code = pick(g, "real", "imag") + "(" + code + ")"
	}
	if t.integer() && !from.integer() {
		return "small(float64(" + code + "))"
	}
	return code
}

func (g *generator) shiftCount(depth int) string {
	if g.oneIn(2) {
		return pick(g, "0", "1", "3", "7", "31", "64")
	}
	return "(" + g.integer(depth) + " & " + pick(g, "7", "127") + ")"
}

func (g *generator) intForms(t *typ, depth int) []form {
	converted := func(format string, args ...any) string { return t.name + "(" + fmt.Sprintf(format, args...) + ")" }
	return []form{
		func() string { return g.binary(t, depth, "&", "|", "^", "&^") },
		func() string { return fmt.Sprintf("(%s %% %s)", g.value(t, depth), g.divisor(t, depth)) },
		func() string { return "(^" + g.value(t, depth) + ")" },
		func() string {
			return fmt.Sprintf("(%s %s %s)", g.value(t, depth), pick(g, "<<", ">>"), g.shiftCount(depth))
		},
		func() string { return converted("1 << (%s & 127)", g.integer(depth)) },
		func() string { return converted(`(%s + "z")[0]`, g.value(g.basic["string"], depth)) },
		g.ifType(ofKind(stringKind, sliceKind, mapKind), func(of *typ) string { return converted("len(%s)", g.value(of, depth)) }),
		g.ifType((*typ).ordered, func(of *typ) string {
			return converted("cmp.Compare(%s, %s)", g.value(of, depth), g.operand(of, depth))
		}),
		when(!g.leaf, g.ifType((*typ).weigher, func(of *typ) string {
			call := pick(g, "%[2]s.Weight(%[3]s)", "(%s).Weight(%s, %s)", "weigh[%s](%s, %s)", "id(%[2]s.Weight)(%[3]s)")
			return converted(call, of, g.value(of, depth), g.operand(g.basic["int"], depth))
		})),
	}
}

func (g *generator) stringForms(t *typ, depth int) []form {
	shortened := func(format string, args ...any) string {
		return "short(" + t.name + "(" + fmt.Sprintf(format, args...) + "))"
	}
	return []form{
		func() string { return "short" + g.binary(t, depth, "+") },
		func() string { return g.extreme(t, depth) },
		func() string { return shortened("%s(%s)", pick(g, "[]byte", "[]rune"), g.value(t, depth)) },
		func() string { return shortened("rune(%s)", g.integer(depth)) },
		func() string {
			return shortened(`(%s + "xyz")[%s]`, g.value(t, depth), pick(g, "1:", ":2", "1:3", "2:2"))
		},
		func() string { return shortened("kind(%s)", g.value(g.someType(), depth)) },
		when(!g.leaf, g.ifType((*typ).printable, func(of *typ) string { return shortened("fmt.Sprint(%s)", g.value(of, depth)) })),
	}
}

func (g *generator) compositeForms(t *typ, depth int) []form {
	return []form{
		func() string { return "(" + g.construct(t, depth+1) + ")" },
		func() string {
			if !t.is(pointerKind) {
				return ""
			}
			if p := g.place(t.elem, depth); p.addressable {
				return "(&" + p.code + ")"
			}
			return ""
		},
		when(t.is(sliceKind), func() string {
			return fmt.Sprintf(pick(g, "%s[:1]", "%s[:1:1]", "%s[:]", "slices.Clone(%s)"), g.value(t, depth))
		}),
		when(t.is(sliceKind) && t.elem.ordered(), func() string { return "sorted(" + g.value(t, depth) + ")" }),
		when(t.is(sliceKind), g.ifType(func(a *typ) bool { return a.is(arrayKind) && a.elem == t.elem }, func(a *typ) string {
			if p := g.place(a, depth); p.addressable {
				return fmt.Sprintf("(%s)(%s[%d:])", t, p.code, g.IntN(a.length))
			}
			return ""
		})),
		when(t.is(mapKind), func() string { return "maps.Clone(" + g.value(t, depth) + ")" }),
	}
}
