package main

// A generated program must have just one right output, so the generator keeps
// to these rules.
//
//   - Expressions neither panic nor change variables, since the language leaves
//     the order of those effects open. Their only effect is trace, a call, and
//     calls are ordered. Panics and other effects get statements of their own.
//   - No pointer, map, function or interface is nil and no slice is empty,
//     except within one statement that is meant to panic.
//   - Nothing prints an address or depends on the order of a map.
//   - Loops are short and calls are counted, so every program ends soon.
//
// Every top-level name ends in the seed. Many programs can then share one
// prelude and be compiled together, and still print the same type names.

import (
	_ "embed"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

//go:embed prelude.go.txt
var prelude string

// A program is the declarations that one seed gives, without the prelude.
type program struct {
	seed  uint64
	decls string
}

func (p program) entry() string { return fmt.Sprint("run_", p.seed) }

// source returns the program as a file of its own.
func (p program) source() string {
	return fmt.Sprintf("%s\n%s\nfunc main() { %s() }\n", prelude, p.decls, p.entry())
}

type generator struct {
	*rand.Rand
	seed   uint64
	serial int
	decls  []string

	types    []*typ
	basic    map[string]*typ
	formulas []*function // without effects, so expressions may call them
	surroundings
}

// surroundings are what the code being written can see and do.
type surroundings struct {
	variables []variable
	routines  []*function // with effects, called by statements
	results   []*typ      // of the enclosing function
	loops     []*loop
	nesting   int
	leaf      bool // no calls of methods or function values, which could recur
}

type variable struct {
	name     string
	typ      *typ
	readOnly bool
}

type function struct {
	name            string
	params, results []*typ
	variadic        bool
}

func generate(seed uint64) program {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), seed: seed, basic: map[string]*typ{}}
	g.makeTypes()
	g.makeGlobals()
	g.makeMethods()
	for range 3 {
		g.makeFormula()
	}
	var main []string
	for range 4 {
		f := g.signature(g.global("do"))
		g.declare("func %s%s", f.name, g.scoped(func() string {
			if g.oneIn(2) { // it may call itself
				g.routines = append(slices.Clip(g.routines), f)
			}
			return g.routineBody(f, 6)
		}))
		g.routines = append(g.routines, f)
		main = append(main, "calls = 0\nattempt(func() {\n"+g.scoped(func() string { return g.callOf(f) })+"\n})")
	}
	for _, v := range g.variables {
		main = append(main, g.show(v.name, v.typ))
	}
	if g.oneIn(10) {
		main = append(main, g.fault())
	}
	p := program{seed: seed}
	g.declare("func %s() {\n%s\n}", p.entry(), lines(main...))

	// The order of declarations must not matter, not even to initialisation.
	g.Shuffle(len(g.decls), func(i, j int) { g.decls[i], g.decls[j] = g.decls[j], g.decls[i] })
	p.decls = strings.Join(g.decls, "\n\n")
	return p
}

func (g *generator) makeGlobals() {
	g.leaf = true
	for _, t := range g.types {
		v := variable{name: g.global("g"), typ: t}
		g.declare("var %s %s = %s", v.name, t, g.construct(t, 1))
		g.variables = append(g.variables, v)
	}
	g.leaf = false
}

func (g *generator) declare(format string, args ...any) {
	g.decls = append(g.decls, fmt.Sprintf(format, args...))
}

// next returns a number that the program has not used yet.
func (g *generator) next() int {
	g.serial++
	return g.serial
}

func (g *generator) local(prefix string) string  { return fmt.Sprint(prefix, g.next()) }
func (g *generator) global(prefix string) string { return fmt.Sprint(prefix, g.next(), "_", g.seed) }
func (g *generator) oneIn(n int) bool            { return g.IntN(n) == 0 }

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

// A form writes one kind of code, or returns "" if that cannot be written here.
type form = func() string

// oneOf tries forms at random until one applies.
func (g *generator) oneOf(forms ...form) string {
	for {
		if code := pick(g, forms...)(); code != "" {
			return code
		}
	}
}

// scoped writes code whose declarations and changes of surroundings end with it.
func (g *generator) scoped(write form) string {
	outer := g.surroundings
	defer func() { g.surroundings = outer }()
	return write()
}

func lines(code ...string) string { return strings.Join(code, "\n") }
func commas(code []string) string { return strings.Join(code, ", ") }

func each[T, U any](list []T, f func(T) U) []U {
	out := make([]U, len(list))
	for i, item := range list {
		out[i] = f(item)
	}
	return out
}
