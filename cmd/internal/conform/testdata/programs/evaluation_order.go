// Where the language leaves open whether a variable is read before or after a
// call that changes it, we do as the compiler does.
package main

import (
	"errors"
	"fmt"
	"strings"
)

var g int
var s []int
var str string
var m map[int]int

type P struct{ a, b int }

var p P
var pp *P
var arr [3]int
var fn func(int) int
var ok bool
var e any
var er error
var b8 byte
var fl float64
var nodes []P

func reset() {
	g = 1
	s = []int{1, 2, 3}
	str = "abc"
	m = map[int]int{1: 10, 2: 20}
	p = P{1, 2}
	pp = &P{1, 2}
	arr = [3]int{1, 2, 3}
	fn = func(x int) int { return x }
	ok = false
	e = 1
	er = nil
	b8 = 1
	fl = 1
	nodes = []P{{}}
}
func f() int {
	g++
	s = []int{7, 8, 9, 10}
	str = "wxyz"
	m = map[int]int{1: 100, 2: 200, 3: 300}
	p.a += 10
	pp = &P{5, 6}
	arr[0] += 10
	fn = func(x int) int { return -x }
	ok = true
	e = 2
	er = errors.New("x")
	b8++
	fl++
	nodes = append(nodes, P{})
	return 1
}
func fb() bool           { f(); return true }
func f2() (int, int)     { return f(), 2 }
func id(x int) int       { return x }
func two(a, b int) int   { return a*100 + b }
func (p P) M(x int) int  { return p.a*100 + x }
func (p *P) N(x int) int { return p.a*100 + x }
func vs(x ...int) []int  { return x }

type I interface{ M(int) int }

var iv I

func t(name string, h func() any) {
	reset()
	defer func() {
		if r := recover(); r != nil {
			fmt.Println(name, "panic", r)
		}
	}()
	fmt.Println(name, h())
}
func r1() (int, int)     { return g, f() }
func r2() (P, int)       { return p, f() }
func r3() (x int, y int) { defer func() {}(); return g, f() }
func r4() (any, int)     { return g, f() }
func r5() ([]int, error) {
	var out []int
	h := func() error { out = append(out, 1); return nil }
	return out, h()
}
func gen[T any](a T, b int) T { return a }
func main() {
	t("struct lit", func() any { return P{g, f()} })
	t("struct lit var", func() any { x := P{g, f()}; return x })
	t("struct ptr lit", func() any { x := &P{g, f()}; return *x })
	t("struct keyed", func() any { x := P{b: g, a: f()}; return x })
	t("array lit", func() any { x := [2]int{g, f()}; return x })
	t("slice lit", func() any { return []int{g, f(), g} })
	t("slice of struct", func() any { return []P{{g, f()}, {g, f()}} })
	t("slice of slice", func() any { return [][]int{{g, f()}, {g, f()}} })
	t("map lit", func() any { return map[int]int{g: f()} })
	t("map lit2", func() any { return map[int]int{0: g, 1: f(), 2: g} })
	t("append struct", func() any { return append([]P{}, P{g, f()}) })
	t("append", func() any { s = append(s, f()); return s })
	t("append2", func() any { return append([]int{}, g, f()) })
	t("append3", func() any { return append(s[:1], f()) })
	t("len", func() any { return len(s) + f() })
	t("len str", func() any { return len(str) + f() })
	t("len map", func() any { return len(m) + f() })
	t("min", func() any { return max(g, f()) })
	t("min2", func() any { return max(g, 0) + f() })
	t("dp max", func() any { g = max(g, f()); return g })
	t("dp idx", func() any { arr[0] = max(arr[0], f()); return arr })
	t("index", func() any { return s[f()] })
	t("index2", func() any { return s[0] + f() })
	t("strindex", func() any { return str[f()] })
	t("slice", func() any { return s[f():] })
	t("slice2", func() any { return s[g : f()+1] })
	t("slice3", func() any { return fmt.Sprint(s[:1], f()) })
	t("strslice", func() any { return fmt.Sprint(str[1:], f()) })
	t("mapidx", func() any { return m[f()] })
	t("mapidx2", func() any { return m[1] + f() })
	t("mapidx3", func() any { return m[g] + f() })
	t("mapassign", func() any { m[g] = f(); return m })
	t("mapop", func() any { m[g] += f(); return m })
	t("mapop2", func() any { m[1] += f(); return m })
	t("sliceassign", func() any { s[g] = f(); return s })
	t("sliceop", func() any { s[g] += f(); return s })
	t("sliceop0", func() any { s[0] += f(); return s })
	t("nodes", func() any { nodes[0].a = f(); return nodes })
	t("nodes+=", func() any { nodes[0].a += f(); return nodes })
	t("ptr field", func() any { pp.a = f(); return *pp })
	t("ptr field op", func() any { pp.a += f(); return *pp })
	t("deref", func() any { *pp = P{f(), g}; return *pp })
	t("tuple", func() any { a, b := g, f(); return []int{a, b} })
	t("tuple var", func() any { var a, b = g, f(); return []int{a, b} })
	t("tuple idx", func() any { s[g], s[0] = f(), g; return s })
	t("tuple call", func() any { s[g], arr[g] = f2(); return fmt.Sprint(s, arr) })
	t("tuple map", func() any { m[g], g = f2(); return m })
	t("args", func() any { return two(g, f()) })
	t("args id", func() any { return two(id(g), f()) })
	t("args conv", func() any { return two(int(b8), f()) })
	t("args sum", func() any { return two(g+1, f()) })
	t("variadic", func() any { return vs(g, f(), g) })
	t("println", func() any { return fmt.Sprint(g, f(), g) })
	t("println struct", func() any { return fmt.Sprint(p, f()) })
	t("println arr", func() any { return fmt.Sprint(arr, f()) })
	t("println str", func() any { return fmt.Sprint(str, f()) })
	t("println slice", func() any { return fmt.Sprint(s, f()) })
	t("println bool", func() any { return fmt.Sprint(ok, f()) })
	t("println byte", func() any { return fmt.Sprint(b8, f()) })
	t("println float", func() any { return fmt.Sprint(fl, f()) })
	t("println err", func() any { return fmt.Sprint(er, f()) })
	t("println any", func() any { return fmt.Sprint(e, f()) })
	t("println field", func() any { return fmt.Sprint(p.a, pp.a, f()) })
	t("println expr", func() any { return fmt.Sprint(g+1, f()) })
	t("println elem", func() any { return fmt.Sprint(s[0], m[1], f()) })
	t("println i32", func() any { return fmt.Sprint(int32(g), int16(g), float32(g), f()) })
	t("println local", func() any { x := 1; inc := func() int { x++; return x }; return fmt.Sprint(x, inc(), x) })
	t("assert", func() any { return e.(int) + f() })
	t("concat", func() any { return str + fmt.Sprint(f()) })
	t("concat+=", func() any { str += fmt.Sprint(f()); return str })
	t("concat arg", func() any { return strings.Repeat(str+"-", f()) })
	t("bytes conv", func() any { return fmt.Sprint([]byte(str), f()) })
	t("rune conv", func() any { return string(rune(g+64)) + fmt.Sprint(f()) })
	t("funcval", func() any { return fn(f()) })
	t("method", func() any { return p.M(f()) })
	t("method ptr", func() any { return pp.N(f()) })
	t("method deref", func() any { return pp.M(f()) })
	t("method iface", func() any { iv = P{1, 1}; return iv.M(func() int { iv = P{2, 2}; return 0 }()) })
	t("or assign", func() any { ok = fb() && ok; return ok })
	t("if", func() any {
		if g == f() {
			return 1
		}
		return 0
	})
	t("switch", func() any {
		switch g {
		case f():
			return 1
		}
		return 0
	})
	t("for", func() any {
		n := 0
		for i := 0; i < g+f() && i < 3; i++ {
			n++
		}
		return n
	})
	t("send", func() any { c := make(chan int, 1); c <- g + f(); return <-c })
	t("defer", func() (r any) { defer func(a, b int) { r = two(a, b) }(g, f()); return })
	t("r1", func() any { return fmt.Sprint(r1()) })
	t("r2", func() any { return fmt.Sprint(r2()) })
	t("r3", func() any { return fmt.Sprint(r3()) })
	t("r4", func() any { return fmt.Sprint(r4()) })
	t("r5", func() any { return fmt.Sprint(r5()) })
	t("generic", func() any { return gen(g, f()) })
	t("make", func() any { return len(make([]int, g, f()+5)) })
	t("make2", func() any { return fmt.Sprint(make([]int, g), f()) })
	t("div", func() any { g = 0; return 10/g + f() })
	t("mod", func() any { g = (g + f()) % 7; return g })
	t("shift", func() any { return g << f() })
	t("neg", func() any { return -g + f() })
	t("closure arg", func() any { return g + func() int { g = 9; return 0 }() })
	t("closure multi", func() any {
		return g + func() int {
			if g > 0 {
				g = 9
			}
			return 0
		}()
	})
	t("copy", func() any { return s[0] + copy(s, []int{5}) })
	t("delete", func() any { delete(m, f()); return m })
	t("commaok", func() any { v, o := m[f()]; return fmt.Sprint(v, o) })
	t("2d", func() any { d := [][]int{{0, 0, 0}, {0, 0, 0}, {0, 0, 0}}; d[g][f()] = g; return d })
	t("2d read", func() any { d := [][]int{{0, 1, 2}, {3, 4, 5}, {6, 7, 8}}; return d[g][f()] })
	t("addr", func() any { return (&s[g]) == func() *int { f(); return &s[2] }() })
	t("methodvalue", func() any { return gen(p.M, f())(0) })
	t("assign global struct", func() any { p = P{g, f()}; return p })
	t("nested lit", func() any {
		type Q struct {
			p P
			x int
		}
		return Q{p, f()}
	})
	t("elem lit", func() any { nodes[0] = P{g, f()}; return nodes })
	t("elem lit2", func() any { nodes[0] = P{f(), f()}; return nodes })
	t("range", func() any {
		n := 0
		for range g + f() {
			n++
		}
		return n
	})
	t("nil after", func() any { pp = nil; return pp.a + f() })
	t("oob store", func() any { s[3] = f(); return s })
	t("nilmap", func() any { m = nil; m[1] = f(); return m })
	t("complex", func() any { return complex(fl, 0) + complex(float64(f()), 0) })
}
