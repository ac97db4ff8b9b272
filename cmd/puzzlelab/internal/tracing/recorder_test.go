package tracing

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"puzzlelab/puzzles/scene/render"
	"puzzlelab/stdlib/recording"
)

// randomChanges returns a program that changes values which share memory, in all the
// ways that a recorder must notice. It hands them to show, which prints them.
func randomChanges(seed uint64) string {
	changes := []string{ // each # becomes a digit
		"a[#%len(a)] = #", "b[#%len(b)]++", "a, b = b, a", "b = a[#%len(a):]", "a = a[:1+#%min(cap(a), 6)]", "a = []int{#, #, #}",
		"a = append(a[:min(len(a), 4)], #)", "b = append(b[:1], #, #)", "copy(b, a[#%len(a):])", "clear(b)",
		"sort.Ints(a)", "slices.Reverse(b)", "sort.Slice(a, func(i, j int) bool { return a[i] > a[j] })", "a = slices.Insert(a[:1], 0, #)",
		"m[#%3] = #", "m[#%3]++", "delete(m, #%3)", "clear(m)", "maps.Copy(m, map[int]int{# % 3: #})", "m = maps.Clone(m)",
		"p = &a[#%len(a)]", "p = &s.x", "p = &s.row[#%2]", "*p = #", `fmt.Sscan("#", p)`, "func() { *p += # }()",
		"s.row = [2]int{#, #}", "s = pair{x: #}", "b = s.row[:]", "s.small = #",
		"func() { defer func() { recover(); s.x = # }(); a[0] = #; panic(0) }()",
		"{ done := make(chan bool); go func() { b[0] = #; done <- true }(); <-done }",
	}
	r := rand.New(rand.NewPCG(seed, 0))
	var body strings.Builder
	for range 60 {
		change := changes[r.IntN(len(changes))]
		for strings.Contains(change, "#") {
			change = strings.Replace(change, "#", strconv.Itoa(r.IntN(10)), 1)
		}
		body.WriteString(change + "\nshow(a, b, m, p, s)\n")
	}
	return `package main
import ("fmt"; "maps"; "slices"; "sort")
var _, _, _ = maps.Clone[map[int]int], slices.Max[[]int], sort.Ints
type pair struct { small int8; x int; row [2]int }
func show(a, b []int, m map[int]int, p *int, s pair) {
	fmt.Println(fmt.Sprintf("call show(a = %v, b = %v, m = %v, p = &%v, s = %v)", a, b, m, *p, s))
}
var s pair
func main() {
	a, b, m, p := []int{3, 1, 2}, make([]int, 2, 5), map[int]int{}, new(int)
` + body.String() + "}"
}

func TestValuesAreThoseThatTheProgramPrints(t *testing.T) {
	for seed := range uint64(6) {
		source := randomChanges(seed)
		r := record(t, "r.go", source)
		var got []string
		for row := range strings.Lines(r.Rows()) {
			if _, words, _ := strings.Cut(row, "  "); strings.HasPrefix(words, "call show") {
				got = append(got, words)
			}
		}
		want := slices.Collect(strings.Lines(r.output.String()))
		if len(got) != 60 || len(want) != 60 {
			t.Fatalf("seed %d: %d calls recorded and %d made\n%s", seed, len(got), len(want), source)
		}
		for i := range want {
			if got[i] != want[i] {
				t.Fatalf("seed %d, after %s: recorded\n%sprinted\n%s", seed, strings.Split(source, "\n")[10+2*i], got[i], want[i])
			}
		}
	}
}

func TestRecordingCallsNoMethodOfTheUsers(t *testing.T) {
	r := record(t, "m.go", `package main
import ("container/list"; "errors"; "fmt"; "puzzlelab/puzzles/connect4"; "puzzlelab/puzzles/scene")
type loud int
func (loud) String() string { fmt.Println("String"); return "" }
func (loud) GoString() string { fmt.Println("GoString"); return "" }
func (loud) Error() string { fmt.Println("Error"); return "" }
func (loud) Format(fmt.State, rune) { fmt.Println("Format") }
func (loud) MarshalText() ([]byte, error) { fmt.Println("MarshalText"); return nil, nil }
func (loud) Draw() scene.Picture { fmt.Println("Draw"); return scene.Picture{} }
type board struct{ connect4.Board }
func (board) String() string { fmt.Println("String"); return "" }
func same[T any](v T) T { return v }
func main() {
	one, b, l, rules := loud(1), board{connect4.Empty()}, list.New(), connect4.Standard()
	rules.Allow = func(connect4.Board, connect4.Move) bool { fmt.Println("Allow"); return true }
	l.PushBack(one)
	all := []any{same(one), same(&one), same(b), same(l), same(rules), same(errors.Join(one)), same(map[loud]error{1: one}), same(map[any]int{one: 1})}
	fmt.Println(len(all))
}`)
	r.Rows()
	r.encode(t, render.FormatHTML, 0)
	for n := range r.Len() + 1 {
		r.encode(t, render.FormatSVG, n)
	}
	if got := r.output.String(); got != "8\n" {
		t.Errorf("the output is %q", got)
	}
}

func TestPastALimitTheProgramRunsOn(t *testing.T) {
	if testing.Short() {
		t.Skip("fills a recording")
	}
	for _, test := range []struct{ body, notice, output string }{
		{"n := 0; for range 200_000 { n++ }; fmt.Println(n)", fmt.Sprintf("after %d steps, which is the limit", recording.MaxSteps), "200000\n"},
		{"n := 0; for range 200 { b := make([]byte, 1<<20); n += len(b) }; fmt.Println(n >> 20)", "more than 128 MiB", "200\n"},
		{"b := make([]byte, 200<<20); b[7] = 1; fmt.Println(b[7])", "more than 128 MiB", "1\n"},
	} {
		r := record(t, "l.go", program("func main() {\n"+strings.ReplaceAll(test.body, "; ", "\n")+"\n}"))
		if len(r.notices) != 1 || !strings.Contains(r.Notice(), test.notice) || r.output.String() != test.output {
			t.Errorf("%s: the notices are %q, and the output is %q", test.body, r.notices, r.output)
		}
		for _, step := range []int{0, r.Len()} {
			if got := strings.Join(strings.Fields(string(r.encode(t, render.FormatText, step))), " "); !strings.Contains(got, r.Notice()) {
				t.Errorf("%s: picture %d has no notice:\n%s", test.body, step, got)
			}
		}
	}
}

func TestWhichCallsRepeat(t *testing.T) {
	for _, test := range []struct {
		name, source string
		repeats      int
	}{
		{"equal arguments", "func f(n int) int { return n }; func main() { f(1); f(2); f(1); f(1) }", 2},
		{"a result that depends on more", "var k int; func f(n int) int { k++; return k / 3 }; func main() { f(1); f(1); f(1) }", 0},
		{"no result", "func f(n int) {}; func main() { f(1); f(1) }", 0},
		{"another function", "func f(n int) int { return n }; \n func g(n int) int { return n }; func main() { f(1); g(1) }", 0},
		{"a slice that has changed", "func f(s []int) int { return 0 }; func main() { s := []int{1}; f(s); s[0] = 2; f(s); f(s) }", 1},
		{"a slice that has changed far on", "func f(s []int) int { return 0 }; func main() { s := make([]int, 50); f(s); s[49] = 2; f(s); f(s) }", 1},
		{"equal slices", "func f(s []int) int { return 0 }; func main() { f([]int{1, 2}); f([]int{1, 2}) }", 1},
		{"strings that differ far on", `func f(s string) int { return 0 }; func main() { f(fmt.Sprintf("%99d", 1)); f(fmt.Sprintf("%99d", 2)) }`, 0},
		{"equal strings in structs", `type k struct{ s string }; func g(v k) int { return 0 }; func main() { g(k{fmt.Sprint(100)}); g(k{fmt.Sprint(100)}) }`, 1},
		{"interfaces", `func f(v any) int { return 0 }; func main() { f([]int{1}); f([]int8{1}); f([]int{1}); f(nil) }`, 1},
		{"a slice that holds itself", "type t []t; func f(v t) int { return 0 }; func main() { v := t{nil}; v[0] = v; f(v); f(v) }", 1},
		{"two closures", "func adder(k int) func(int) int { return func(n int) int { return n * k } }; \n func main() { adder(1)(0); adder(2)(0) }", 0},
	} {
		tree := string(record(t, "c.go", program(test.source)).encode(t, render.FormatText, 0))
		if strings.Count(tree, " repeat") != test.repeats {
			t.Errorf("%s: want %d repeats in\n%s", test.name, test.repeats, tree)
		}
	}
}

func TestALargeTreeIsFolded(t *testing.T) {
	r := record(t, "f.go", strings.Replace(example(t, "fib"), "fib(5)", "fib(15)", 1))
	tree := string(r.encode(t, render.FormatText, 0))
	for _, want := range []string{"fib(15) = 610", "fib(13) = 233  repeat  (752 calls inside)", "Some calls are folded"} {
		if !strings.Contains(strings.Join(strings.Fields(tree), " "), strings.Join(strings.Fields(want), " ")) || strings.Count(tree, "\n") > 45 {
			t.Errorf("want %q in at most 45 lines:\n%s", want, tree)
		}
	}
}

func TestARunThatPanicsEndsWithItsMessage(t *testing.T) {
	r := record(t, "p.go", program("func at(s []int, i int) int {\nreturn s[i]\n}\nfunc main() { at([]int{1}, 4) }"))
	if got, want := r.Step(r.Len()).Caption, "p.go:3: panic: runtime error: index out of range [4] with length 1"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if tree := string(r.encode(t, render.FormatText, 0)); !strings.Contains(tree, "at([1], 4) did not return") {
		t.Error(tree)
	}
}

// BenchmarkTable records about 100,000 steps over a table of 100 by 100, and writes their page.
func BenchmarkTable(b *testing.B) {
	b.Run("record", func(b *testing.B) {
		for b.Loop() {
			b.ReportMetric(float64(recordExample(b, "table").Len()), "steps")
		}
	})
	b.Run("page", func(b *testing.B) {
		r := recordExample(b, "table")
		for b.Loop() {
			b.ReportMetric(float64(len(r.encode(b, render.FormatHTML, 0)))/1e6, "MB")
		}
	})
}
