package main

import (
	"fmt"
	"slices"
)

func (g *generator) someTypes(n int) []*typ {
	return each(make([]*typ, n), func(*typ) *typ { return g.someType() })
}

func (g *generator) signature(name string) *function {
	return &function{name: name, params: g.someTypes(g.IntN(4)), results: g.someTypes(g.IntN(3)), variadic: g.oneIn(5)}
}

// bindAll declares a variable of each type, and returns a parameter list.
func (g *generator) bindAll(prefix string, types []*typ) string {
	return commas(each(types, func(t *typ) string { return g.bind(prefix, t) + " " + t.name }))
}

func (g *generator) call(f *function, depth int) string {
	params := f.params
	if f.variadic {
		params = slices.Concat(params, slices.Repeat([]*typ{g.basic["int"]}, g.IntN(3)))
	}
	return fmt.Sprintf("%s(%s)", f.name, g.operands(params, depth))
}

func (g *generator) makeMethods() {
	for _, t := range g.types {
		if !t.ownMethods {
			continue
		}
		method := func(receiver *typ, head string, body form) {
			g.declare("%s", g.scoped(func() string {
				g.leaf = true
				return fmt.Sprintf("func (%s %s) %s {\n%s\n}", g.bind("r", receiver), receiver, head, body())
			}))
		}
		method(t, "Weight(n int) int", func() string { return "return n + " + g.value(g.basic["int"], 2) })
		method(&typ{kind: pointerKind, name: "*" + t.name, elem: t}, "Bump(n int)", func() string {
			receiver := g.variables[len(g.variables)-1].name
			return fmt.Sprintf("if n%%3 != 0 {\n*%s = %s\n}\n%s", receiver, g.operand(t, 2), g.update())
		})
		if g.oneIn(2) {
			method(t, "String() string", func() string { return `return "~" + ` + g.value(g.basic["string"], 2) })
		}
	}
}

// makeFormula declares a function without effects, which calls itself a few times.
func (g *generator) makeFormula() {
	f := &function{name: g.global("formula"), params: g.someTypes(1 + g.IntN(2)), results: g.someTypes(1)}
	steps := g.basic["int"]
	g.declare("%s", g.scoped(func() string {
		g.leaf = true
		n, params := g.bindCounter(steps), g.bindAll("p", f.params)
		return fmt.Sprintf("func %s(%s int, %s) %s {\nif %[2]s > 0 {\nreturn %[1]s(%[2]s%%4-1, %[5]s)\n}\nreturn %[6]s\n}",
			f.name, n, params, f.results[0], g.operands(f.params, 1), g.operand(f.results[0], 2))
	}))
	f.params = append([]*typ{steps}, f.params...)
	g.formulas = append(g.formulas, f)
}

// routineBody returns the signature and the body of a function with effects.
// The results are named, and set first, so that they are sound after a recover.
func (g *generator) routineBody(f *function, size int) string {
	return g.scoped(func() string {
		g.results, g.loops = f.results, nil
		params, opening := g.bindAll("p", f.params), ""
		if f.variadic {
			if params != "" {
				params += ", "
			}
			params, opening = params+"rest ...int", "fmt.Println(rest, rest == nil)\n"
		}
		initial := g.operands(f.results, 1)
		results := g.bindAll("r", f.results)
		if len(f.results) > 0 {
			names := each(g.variables[len(g.variables)-len(f.results):], func(v variable) string { return v.name })
			opening += commas(names) + " = " + initial + "\n"
		}
		opening += "if spent() {\nreturn\n}\n"
		if slices.Contains(g.routines, f) {
			opening += "if deeper() {\n" + g.scoped(func() string { return g.callOf(f) }) + "\n}\n"
		}
		return fmt.Sprintf("(%s) (%s) {\n%s%s\n%s\n}", params, results, opening, g.block(size), g.leave())
	})
}

func (g *generator) leave() string {
	if g.oneIn(3) {
		return "return"
	}
	return "return " + g.operands(g.results, 2)
}

// callOf calls a function with effects, and declares and prints its results.
func (g *generator) callOf(f *function) string {
	call := g.call(f, 2)
	if len(f.results) == 0 {
		return call
	}
	var names, shown []string
	for _, t := range f.results {
		name := g.bind("v", t)
		names, shown = append(names, name), append(shown, g.show(name, t))
	}
	return commas(names) + " := " + call + "\n" + lines(shown...)
}

func (g *generator) closure() string {
	f := g.signature(g.local("f"))
	code := fmt.Sprintf("%s := func%s", f.name, g.routineBody(f, 2))
	g.routines = append(slices.Clip(g.routines), f)
	return lines(code, g.callOf(f))
}

// recursiveClosure declares a literal that may call itself, as far as spent allows.
func (g *generator) recursiveClosure() string {
	f := g.signature(g.local("f"))
	g.routines = append(slices.Clip(g.routines), f)
	params := each(f.params, (*typ).String)
	if f.variadic {
		params = append(params, "...int")
	}
	return lines(fmt.Sprintf("var %s func(%s) (%s)", f.name, commas(params), commas(each(f.results, (*typ).String))),
		f.name+" = func"+g.routineBody(f, 2), g.callOf(f))
}

// thunk returns a function literal with no parameters, which starts with opening.
func (g *generator) thunk(opening string) string {
	return g.scoped(func() string {
		g.results, g.loops = nil, nil
		return "func() {\n" + opening + g.block(2) + "\n}"
	})
}

func (g *generator) deferral() string {
	return "defer " + g.oneOf(
		func() string {
			t := g.someType()
			return g.show(g.value(t, 1), t)
		},
		func() string { return g.thunk("") + "()" },
		func() string { return g.thunk("describe(recover())\n") + "()" },
		func() string { return g.thunk("report() // too deep to recover anything\n") + "()" },
		func() string { return "report()" },
		g.bumpCall,
		when(len(g.routines) > 0, func() string { return g.call(pick(g, g.routines...), 1) }),
	)
}

// bumpCall calls a method that has a pointer receiver.
func (g *generator) bumpCall() string {
	t, n := g.typeThat((*typ).hasMethods), g.operand(g.basic["int"], 1)
	return g.oneOf(
		func() string { return fmt.Sprintf("%s.Bump(%s)", g.addressable(t), n) },
		func() string { return fmt.Sprintf("id(%s.Bump)(%s)", g.addressable(t), n) },
		func() string { return fmt.Sprintf("(*%s).Bump(&%s, %s)", t, g.addressable(t), n) },
		func() string { return fmt.Sprintf("%s.Bump(%s)", g.value(g.typeThat((*typ).bumper), 1), n) },
	)
}
