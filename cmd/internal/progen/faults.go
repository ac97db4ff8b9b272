package main

import "fmt"

// fault returns a statement that may panic, in just one way.
func (g *generator) fault() string {
	t, sequence := g.someType(), g.typeThat(ofKind(arrayKind, sliceKind, stringKind))
	boxed := g.typeThat((*typ).plain)
	fill := map[string]string{
		"T": t.name, "V": g.value(t, 1), "P": g.value(boxed, 1), "B": boxed.name, "Q": g.value(sequence, 1),
		"I": "(" + g.integer(1) + " % 5)", "N": fmt.Sprint(g.next()), "W": g.value(g.typeThat(ofKind(interfaceKind)), 1),
	}
	return "{\n" + g.template(fill,
		"q, i := $Q, $I\n_ = q[i]",
		"q, i := $Q, $I\nfmt.Println(len(q[i:]))",
		"q, i := $Q, $I\nfmt.Println(len(q[:i]))",
		"q, i := make([]$T, 1, 3), $I\nfmt.Println(len(q[1:2:i]))",
		"q, i := make([]$T, 2), $I\nq[i] = q[0]",
		"q := make([]$T, wrap($I, 3))\n_ = [2]$T(q)",
		"i := $I\nfmt.Println(len(make([]$T, i)))",
		"i := $I\nfmt.Println(7 / i)",
		"i := $I\nfmt.Println(7 % i)",
		"i := $I\nfmt.Println(1 << i)",
		"var p *$T\nv := $V\n*p = v",
		"var p *Pair[int, $T]\nid(p.second)",
		"var m map[int]$T\nv := $V\nfmt.Println(len(m))\nm[0] = v",
		"var f func($T)\nf($V)",
		"var w Weigher\nw.Weight(1)",
		"var v any\n_ = v.($B)",
		"v := any($P)\n_ = v.($T)",
		"w := $W\n_ = w.(fmt.Stringer)",
		"a := any($P)\nb := a\nfmt.Println(a == b)",
		"k := any($P)\nfmt.Println(len(map[any]int{k: 1}))",
		"c := make(chan $T)\nclose(c)\nclose(c)",
		"c := make(chan $T, 1)\nclose(c)\nc <- $V",
		`panic("boom $N")`,
		"panic($N)",
		"panic(&Failure{$N})",
		`panic(fmt.Errorf("wrapped: %w", &Failure{$N}))`,
	) + "\n}"
}
