package main

import (
	"fmt"
	"slices"
)

// A loop is an enclosing loop, which gets its label only if a jump uses it.
type loop struct {
	label string
	used  bool
}

// header returns a condition in parentheses, as a composite literal needs there.
func (g *generator) header() string { return "(" + g.condition(2) + ")" }

func (g *generator) ifElse() string {
	return g.scoped(func() string {
		opening, shown := "", ""
		if t := g.someType(); g.oneIn(3) {
			opening = g.let(t, "("+g.value(t, 2)+")") + "; "
			shown = g.show(g.variables[len(g.variables)-1].name, t) + "\n"
		}
		code := fmt.Sprintf("if %s%s {\n%s%s\n}", opening, g.header(), shown, g.block(2))
		if g.oneIn(3) {
			code += fmt.Sprintf(" else if %s {\n%s\n}", g.header(), g.block(1))
		}
		if g.oneIn(2) {
			code += " else {\n" + g.block(2) + "\n}"
		}
		return code
	})
}

func (g *generator) valueSwitch() string {
	t, tag := g.basic["bool"], ""
	if !g.oneIn(3) {
		t = g.typeThat((*typ).comparable)
		tag = "(" + g.value(t, 1) + ")"
	}
	clauses := make([]string, 2+g.IntN(2))
	for i := range clauses {
		clauses[i] = "case " + g.value(t, 1) + pick(g, "", ", "+g.value(t, 1)) + ":\n"
	}
	if !g.oneIn(4) {
		clauses[g.IntN(len(clauses))] = "default:\n"
	}
	for i := range clauses {
		clauses[i] += g.block(1)
		if i < len(clauses)-1 && g.oneIn(4) {
			clauses[i] += "\nfallthrough"
		}
	}
	return fmt.Sprintf("switch %s {\n%s\n}", tag, lines(clauses...))
}

func (g *generator) typeSwitch() string {
	from, name := g.typeThat(ofKind(anyKind, interfaceKind)), g.local("t")
	var cases []*typ
	for range 4 {
		if t := g.typeThat(func(t *typ) bool { return t.fits(from) || t.is(interfaceKind) }); !slices.Contains(cases, t) {
			cases = append(cases, t)
		}
	}
	clauses := each(cases, func(t *typ) string {
		return g.scoped(func() string {
			g.variables = append(slices.Clip(g.variables), variable{name: name, typ: t})
			return fmt.Sprintf("case %s:\n%s\n%s", t, g.show(name, t), g.block(1))
		})
	})
	return fmt.Sprintf("switch %s := (%s).(type) {\n%s\ncase nil, fmt.Stringer:\nfmt.Println(%[1]s == nil)\ndefault:\nfmt.Printf(\"%%T\\n\", %[1]s)\n}",
		name, g.value(from, 1), lines(clauses...))
}

func (g *generator) loop() string {
	return g.scoped(func() string {
		outer := len(g.variables)
		head := g.oneOf(g.loopHeads()...)
		var body []string
		for _, v := range g.variables[outer:] {
			body = append(body, g.show(v.name, v.typ))
		}
		l := &loop{label: g.local("L")}
		g.loops = append(slices.Clip(g.loops), l)
		code := fmt.Sprintf("for %s {\n%s\n}", head, lines(append(body, g.block(3))...))
		if l.used {
			code = l.label + ":\n" + code
		}
		return code
	})
}

func (g *generator) loopHeads() []form {
	index := g.basic["int"]
	over := func(key, elem *typ, sequence string) string {
		return fmt.Sprintf("%s, %s := range (%s)", g.bind("k", key), g.bind("e", elem), sequence)
	}
	return []form{
		g.ifType((*typ).integer, func(t *typ) string {
			head := pick(g, "%s := %s(0); %[1]s < 3; %[1]s++", "%s := %s(5); %[1]s > 1; %[1]s -= 2", "%s := range %s(3)")
			return fmt.Sprintf(head, g.bindCounter(t), t)
		}),
		g.ifType(ofKind(arrayKind, sliceKind), func(t *typ) string { return over(index, t.elem, g.value(t, 1)) }),
		g.ifType(ofKind(arrayKind), func(t *typ) string { return over(index, t.elem, "&"+g.addressable(t)) }),
		g.ifType(ofKind(sliceKind), func(t *typ) string { return over(index, t.elem, "slices.Backward("+g.value(t, 1)+")") }),
		func() string { return over(index, g.basic["string"], fmt.Sprintf("count(%d)", g.IntN(4))) },
		g.ifType(ofKind(stringKind), func(t *typ) string { return over(index, &typ{kind: intKind, name: "rune"}, g.value(t, 1)) }),
		g.ifType(func(m *typ) bool { return m.is(mapKind) && m.key.ordered() }, func(m *typ) string {
			keys := "slices.Sorted(maps.Keys(" + g.value(m, 1) + "))"
			return fmt.Sprintf("_, %s := range (%s)", g.bind("e", m.key), keys)
		}),
		func() string {
			t := g.someType()
			list := fmt.Sprintf("(*List[%s])(nil).Push(%s).Push(%s)", t, g.operand(t, 1), g.operand(t, 1))
			return fmt.Sprintf("%s := range (%s.All())", g.bind("e", t), list)
		},
	}
}

// jump leaves a loop or the function, under some condition.
func (g *generator) jump() string {
	var jump string
	switch {
	case len(g.loops) > 0 && !g.oneIn(4):
		jump = pick(g, "break", "continue")
		if l := pick(g, g.loops...); g.oneIn(2) {
			l.used = true
			jump += " " + l.label
		}
	case g.nesting > 1:
		jump = g.leave()
	default:
		return ""
	}
	return fmt.Sprintf("if %s {\n%s\n}", g.header(), jump)
}

// capturingLoop keeps a closure from each round, to show which variables they
// share. Half of the loops are made of goto.
func (g *generator) capturingLoop() string {
	return g.scoped(func() string {
		fill := map[string]string{"F": g.local("kept"), "L": g.local("Again"), "I": g.bindCounter(g.basic["int"])}
		fill["B"] = g.thunk("fmt.Println(" + fill["I"] + ")\n")
		return g.template(fill,
			"var $F []func()\nfor $I := 0; $I < 2; $I++ {\n$F = append($F, $B)\n}\nfor _, f := range $F {\nf()\n}",
			"var $F []func()\n$I := 0\n$L:\n$F = append($F, $B)\nif $I++; $I < 2 {\ngoto $L\n}\n$F[1]()\n$F[0]()",
		)
	})
}
