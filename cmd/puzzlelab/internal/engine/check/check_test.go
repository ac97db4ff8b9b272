package check

import (
	"fmt"
	"strings"
	"testing"

	"puzzlelab/cmd/puzzlelab/internal/engine/load"
)

func TestProgramErrors(t *testing.T) {
	inMain := func(body string) string { return "package main\nfunc main() {\n" + body + "\n}" }
	for _, c := range []struct{ name, source, want string }{
		{"no main", "package main", "x.go:1:9: function main is undeclared"},
		{"a library", "package shapes", "x.go:1:9: package shapes is not a program"},
		{"syntax", inMain("if {"), "x.go:3:4: syntax error: missing condition"},
		{"every error", inMain("a := 1\nb()"), "x.go:3:1: declared and not used: a\nx.go:4:1: undefined: b"},
		{"further place", inMain("") + "\nfunc main() {}", "x.go:5:6: main redeclared in this block\n\tx.go:2:6: other declaration"},
		{"import", "package main\nimport _ \"html/template\"\nfunc main() {}", `x.go:2:10: not supported: import "html/template"; import "text/template" instead`},
		{"unsafe", "package main\nimport \"unsafe\"\nfunc main() { }\nfunc f[T any](p *T) { _ = unsafe.Sizeof(*p) }", "x.go:4:27: not supported: unsafe.Sizeof of such"},
		{"offset", "package main\nimport \"unsafe\"\nfunc main() { }\nfunc f[T any](s struct{ a, b T }) { _ = unsafe.Offsetof(s.b) }", "x.go:4:41: not supported: unsafe.Offsetof"},
		{"linkname", "package main\nimport _ \"unsafe\"\n//go:linkname n runtime.ncpu\nvar n int32\nfunc main() {}", "x.go:3:1: not supported: //go:linkname"},
		{"name", "package main\nimport . \"runtime\"\nfunc main() { _ = GOROOT }", "x.go:3:19: not supported: runtime.GOROOT; use"},
		{"field", "package main\nimport \"log/slog\"\nfunc main() { _ = slog.HandlerOptions{AddSource: true} }", "x.go:3:39: not supported: slog.HandlerOptions.AddSource; it"},
		{"embedding", "package main\nimport \"reflect\"\ntype T struct{ reflect.Type }\nfunc main() {}", "x.go:3:24: not supported: embedding reflect.Type"},
		{"no body", inMain("") + "\nfunc f()", "x.go:5:1: missing function body"},
		{"huge global", inMain("") + "\nvar dp [100005][100005]int", "x.go:5:5: main.dp: symbol too large (80008000200 bytes"},
		{"huge type", inMain("_ = new([1 << 60]int)"), "x.go:3:9: type [1152921504606846976]int is too large"},
		{"huge element", inMain("_ = make(chan [1 << 14]int)"), "x.go:3:10: channel element type too large"},
		{"endless interface", inMain("type I interface{ M() interface{ I } }"), endlessInterface},
		{"parameters", inMain("type F func(" + strings.Repeat("int, ", 128) + ")"), "not supported: 128 or more parameters"},
		{"size", inMain(strings.Repeat(" ", MaxSource)), fmt.Sprintf("past the limit of %d", MaxSource)},
		{"nesting", inMain("_ = " + strings.Repeat("(", MaxNesting) + "1" + strings.Repeat(")", MaxNesting)), tooDeep},
		{"nesting past the parser", inMain("_ = " + strings.Repeat("(", 200_000)), tooDeep},
		{"branches", inMain(strings.Repeat("if true {}\n", MaxBranches+1)), "not supported: more than 5000 branches"},
	} {
		if _, err := New().Program(load.Script("x.go", []byte(c.source))); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %.300v, want %s", c.name, err, c.want)
		}
	}
}

func TestCellPositionsAreTheFiles(t *testing.T) {
	_, err := New().NewScope().Add(Cell{Name: "notes.md", Line: 10, Source: "x := nope\nfunc f() {}\n\ty := x + other"})
	if want := "notes.md:10:6: undefined: nope\nnotes.md:12:11: undefined: other"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

// No text may crash the checker, or leave a trace of itself when it is refused.
func FuzzCell(f *testing.F) {
	for _, source := range []string{
		"type T struct{ a int }; func (t T) M() int { return t.a }; v := T{1}",
		"import . \"strings\"; const (A = iota; B); var x, y = B, A; x",
		"func() {}(); func (P) n() {}", "func g[E any](e E) E { return e }; h := g[P]", "p := p; p.a", "}",
	} {
		f.Add(source)
	}
	checker := New()
	f.Fuzz(func(t *testing.T, source string) {
		scope := checker.NewScope()
		if _, err := scope.Add(Cell{Source: "type P struct{ a int }; func (P) m() {}; p := P{}; func use() int { return p.a }"}); err != nil {
			t.Fatal(err)
		}
		before := fmt.Sprint(scope.Decls())
		scope.Probe(source)
		if _, err := scope.Add(Cell{Source: source}); err != nil && fmt.Sprint(scope.Decls()) != before {
			t.Errorf("a refused cell has changed the scope: %v", err)
		}
	})
}
