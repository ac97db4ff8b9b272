package main

import (
	"fmt"
	"os"
	"slices"
)

const maxNesting = 3

// block returns about size statements, which end by printing what they declared.
func (g *generator) block(size int) string {
	return g.scoped(func() string {
		g.nesting++
		outer := len(g.variables)
		var code []string
		for range 1 + size/2 + g.IntN(size) {
			code = append(code, g.statement())
		}
		for _, v := range g.variables[outer:] {
			code = append(code, g.show(v.name, v.typ))
		}
		return lines(code...)
	})
}

func (g *generator) statement() string {
	if g.nesting < maxNesting && g.oneIn(1+g.nesting) {
		return g.oneOf(g.ifElse, g.valueSwitch, g.typeSwitch, g.loop, g.loop, g.loop,
			g.closure, g.recursiveClosure, g.deferral, g.concurrency, g.capturingLoop, g.shadow)
	}
	return g.oneOf(
		g.declaration, g.declaration, g.assignment, g.assignment, g.update, g.update,
		g.sliceEdit, g.mapEdit, g.commaOK, g.bumpCall, g.jump, g.jump, g.genericUse, g.idiom, g.libraryUse, g.libraryUse,
		func() string { return "attempt(func() {\n" + g.fault() + "\n})" },
		when(g.oneIn(3), func() string { return fmt.Sprintf("if %s {\n%s\n}", g.header(), g.fault()) }),
		when(len(g.routines) > 0, func() string { return g.callOf(pick(g, g.routines...)) }),
	)
}

func (g *generator) declaration() string {
	t := g.someType()
	return g.oneOf(
		func() string { return g.let(t, g.value(t, 3)) },
		func() string {
			initial := g.operand(t, 3)
			return fmt.Sprintf("var %s %s = %s", g.bind("v", t), t, initial)
		},
		when(t.zeroable(), func() string { return fmt.Sprintf("var %s %s", g.bind("v", t), t) }),
	)
}

// let declares a variable for code of type t.
func (g *generator) let(t *typ, code string) string { return g.bind("v", t) + " := " + code }

// shadow declares a name again in an inner block, from its outer value.
func (g *generator) shadow() string {
	v := pick(g, g.variables...)
	if v.name[0] == 'r' {
		return "" // a bare return needs the results in scope
	}
	return fmt.Sprintf("{\n%s := %[1]s\n%s\n%s\n}", v.name, g.block(2), g.show(v.name, v.typ))
}

func (g *generator) assignment() string {
	types := g.someTypes(1 + g.IntN(3))
	if g.oneIn(4) {
		a, b := g.target(types[0]), g.target(types[0])
		return fmt.Sprintf("%s, %s = %[2]s, %[1]s", a, b)
	}
	return commas(each(types, g.target)) + " = " + g.operands(types, 2)
}

// update changes a number or a string in place.
func (g *generator) update() string {
	t := g.typeThat(func(t *typ) bool { return t.numeric() || t.is(stringKind) })
	target := g.target(t)
	if t.is(stringKind) {
		return fmt.Sprintf("if len(%s) < 6 {\n%[1]s += %s\n}", target, g.operand(t, 2))
	}
	return target + g.oneOf(
		func() string { return pick(g, "++", "--") },
		func() string { return pick(g, " += ", " -= ", " *= ") + g.operand(t, 2) },
		func() string { return " /= " + g.divisor(t, 2) },
		when(t.integer(), func() string { return " %= " + g.divisor(t, 2) }),
		when(t.integer(), func() string { return pick(g, " &= ", " |= ", " ^= ", " &^= ") + g.operand(t, 2) }),
		when(t.integer(), func() string { return pick(g, " <<= ", " >>= ") + g.shiftCount(1) }),
	)
}

// template picks one of the statements, and fills in each $NAME in it.
func (g *generator) template(fill map[string]string, statements ...string) string {
	return os.Expand(pick(g, statements...), func(name string) string { return fill[name] })
}

func (g *generator) sliceEdit() string {
	t := g.typeThat(ofKind(sliceKind))
	if t == nil {
		return ""
	}
	statements := []string{
		"$S = append($T[:1], $E)",
		"if len($S) < 6 {\n$S = append($S, $E)\n}",
		"if len($S) < 4 {\n$S = append($S, $T[:1]...)\n}",
		"if len($S) < 6 {\n$S = slices.Insert($S, 1, $E)\n}",
		"if len($S) > 1 {\n$S = $S[1:]\n}",
		"{\nn := copy($S[1:], $T)\nfmt.Println(n)\n}",
		"slices.Reverse($S)",
		"fmt.Println(len($S), cap($S))",
	}
	if t.elem.zeroable() {
		statements = append(statements, "clear($S[1:])", "$S = $S[:min(cap($S), 6)]", "$S = make($X, 2, 5)",
			"if len($S) > 1 {\n$S = slices.Delete($S, 0, 1)\n}")
	}
	// Only a plain variable is sure to be the same slice each time it is named.
	variables := slices.DeleteFunc(slices.Clone(g.variables), func(v variable) bool { return v.typ != t })
	fill := map[string]string{"S": pick(g, variables...).name, "T": g.value(t, 0), "E": g.value(t.elem, 0), "X": t.name}
	return g.template(fill, statements...)
}

func (g *generator) mapEdit() string {
	t := g.typeThat(ofKind(mapKind))
	if t == nil {
		return ""
	}
	fill := map[string]string{"M": g.value(t, 0), "N": g.value(t, 0), "K": g.operand(t.key, 1), "V": g.operand(t.elem, 1)}
	return g.template(fill, "$M[$K] = $V", "$M[$K] = $V", "delete($M, $K)", "clear($M)", "maps.Copy($M, $N)",
		"for k := range ($M) {\ndelete($M, k)\n}")
}

func (g *generator) commaOK() string {
	both := func(t *typ, code string) string {
		return g.oneOf(
			func() string { return g.bind("v", t) + ", " + g.bind("ok", g.basic["bool"]) + " := " + code },
			func() string { return g.target(t) + ", " + g.target(g.basic["bool"]) + " = " + code },
		)
	}
	return g.oneOf(
		g.ifType(ofKind(mapKind), func(m *typ) string { return both(m.elem, g.value(m, 1)+"["+g.operand(m.key, 1)+"]") }),
		g.ifType(ofKind(anyKind, interfaceKind), func(from *typ) string {
			return g.ifType(func(t *typ) bool { return t.fits(from) && t.zeroable() }, func(t *typ) string {
				return both(t, g.value(from, 1)+".("+t.name+")")
			})()
		}),
	)
}

func (g *generator) genericUse() string {
	return g.oneOf(
		g.ifType((*typ).hasMethods, func(t *typ) string {
			return g.let(t, fmt.Sprintf("bump(%s, %d)", g.value(t, 0), g.IntN(3)))
		}),
		g.ifType(ofKind(sliceKind), func(from *typ) string {
			to := g.someType()
			f := g.construct(&typ{kind: funcKind, name: fmt.Sprintf("func(%s) %s", from.elem, to), key: from.elem, elem: to}, 2)
			return g.let(to, fmt.Sprintf("convert(%s, %s)[0]", g.value(from, 1), f))
		}),
		g.ifType(func(s *typ) bool { return s.is(sliceKind) && s.elem.weigher() }, func(s *typ) string {
			return fmt.Sprintf("slices.%s(%s, func(a, b %s) int { return cmp.Compare(a.Weight(0), b.Weight(0)) })",
				pick(g, "SortFunc", "SortStableFunc"), g.value(s, 1), s.elem)
		}),
		g.ifType((*typ).printable, func(t *typ) string {
			pair := &typ{kind: structKind, name: fmt.Sprintf("Pair[%s, int]", t)}
			return g.show(fmt.Sprintf("%s{%s, 1}.Swap()", pair, g.operand(t, 1)), pair)
		}),
	)
}
