package assist_test

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"puzzlelab/cmd/puzzlelab/internal/engine"
	"puzzlelab/cmd/puzzlelab/internal/engine/assist"
	"puzzlelab/cmd/puzzlelab/internal/engine/check"
)

// session returns an engine in which some cells have been declared.
func session(t testing.TB, more ...string) *engine.Engine {
	t.Helper()
	// An engine gives scripts a flag set of their own, but package testing needs its one.
	flags := flag.CommandLine
	e := engine.New(engine.Options{})
	flag.CommandLine = flags
	for i, src := range append([]string{
		`board := connect4.Random(1); rules := connect4.Standard()`,
		"// point is a place.\ntype point struct{ row, col int }",
		"// moved shifts p.\nfunc (p point) moved(by int) point { return p }\nfunc (p *point) reset() {}",
		`type piece struct { point; Name string; sync.Mutex }`,
		"// twice doubles n.\nfunc twice(n int) int { return 2 * n }",
		`pieces := map[string]piece{}; numbers := []int{1}; größe := 1.5; text := "abc"`,
		`import str "strconv"`,
	}, more...) {
		if err := e.Check(engine.Cell{Name: fmt.Sprintf("[%d]", i+1), Source: src}); err != nil {
			t.Fatal(err)
		}
	}
	return e
}

// atCursor splits off the ‸ that marks the cursor, which is otherwise at the end.
func atCursor(marked string) (src string, offset int) {
	before, after, _ := strings.Cut(marked, "‸")
	return before + after, len(before)
}

func TestComplete(t *testing.T) {
	scope := session(t).Scope()
	for marked, want := range map[string]string{
		"boa":                          "board",
		"x := 1 + twi":                 "twice",
		"grö":                          "größe",
		"conn":                         "connect4",
		"fallth":                       "fallthrough",
		"appe":                         "append",
		"fmt.Sprint":                   "Sprint Sprintf Sprintln",
		"fmt.sprintl":                  "Sprintln",
		"rand.IntN":                    "IntN",
		"str.Ato":                      "Atoi",
		"runtime.SetFi":                "",
		"rules.Allo":                   "Allow",
		"connect4.Standard().Allo":     "Allow",
		"point{}.":                     "col moved row",
		"new(point).":                  "col moved reset row",
		"point.mo":                     "moved",
		`pieces["a"].`:                 "Mutex Name col moved point row",
		"var p piece; p.":              "Lock Mutex Name TryLock Unlock col moved point reset row",
		"var err error\nerr.":          "Error",
		"time.Now().Add(1).Weekd":      "Weekday",
		"fmt.Println(twice(rules.Conn": "Connect",
		"if rules.Conn":                "Connect",
		"switch { case rules.Conn":     "Connect",
		"for _, each := range pieces {\n\tif each.Na":   "Name",
		"func f(width int) {\n\twidest := 1\n\t_ = wid": "widest width",
		"func f() { { wide := 1 }; wid‸; wider := 2 }":  "",
		"func f(b connect4.Boa":                         "Board",
		"func early() { lat‸ }\nfunc later() {}":        "later",
		"fresh := point{}\nfresh.r":                     "reset row",
		"fresh := 1\nfre":                               "fresh",
		"fresh := 1\nfresh := 2\nfre":                   "fresh",
		"func (p point) far() {}\npoint{}.fa":           "far",
		"func f[T fmt.Stringer](v T) { v.":              "String",
		"fmt.Println(board.Dro‸, 1)":                    "Drop",
		"fmt.Sprintl‸xyz(1)":                            "Sprintln",
		"point{":                                        "col row",
		"point{row: 1, ":                                "col",
		"point{r‸: 1}":                                  "row",
		"point{row: twi":                                "twice",
		"point{twi":                                     "twice",
		"[]*point{{c":                                   "col",
		"connect4.Rules{Allo":                           "Allow",
		"sync.Mutex{":                                   "",
		`import "container/`:                            "container/heap container/list container/ring",
		"import (\n\t\"fmt\"\n\tr \"math/ra":            "math/rand math/rand/v2",
		`import "hea‸"`:                                 "container/heap",
		`import "puzzlelab/stdlib/`:                     "puzzlelab/stdlib/lab",
		"import \"os\"\nx := \"fm":                      "",
		"// boa":                                        "",
		"1.":                                            "",
		"1e":                                            "",
		"missing.":                                      "",
		"fmt := point{}; fmt.ro":                        "row",
		"":                                              "",
	} {
		src, offset := atCursor(marked)
		start, matches := assist.Complete(scope, src, offset)
		if got := strings.Join(matches, " "); got != want {
			t.Errorf("Complete(%q) = %q, want %q", marked, got, want)
		} else if want != "" && strings.ContainsAny(src[start:offset], `. "`) {
			t.Errorf("Complete(%q) replaces %q", marked, src[start:offset])
		}
	}
}

func TestEveryOffsetIsSafe(t *testing.T) {
	t.Setenv("PATH", "")
	scope := session(t).Scope()
	const src = "import m \"math\"\ntype t[K any] struct{ a, ž K }\nL: for i := range 3 { switch v := any(t[int]{a: 1}).(type) {\n" +
		"case nil: goto L; default: _ = map[string]func(){`x`: nil}[\"\\\"\"] /* c */ } })] 0x1 m.Pi's"
	for offset := -1; offset <= len(src)+1; offset++ {
		cut := src[:min(max(offset, 0), len(src))]
		for _, text := range []string{src, cut} {
			if start, _ := assist.Complete(scope, text, offset); start < 0 || start > len(cut) {
				t.Errorf("Complete at %d starts at %d", offset, start)
			}
			if text, ok := assist.Inspect(scope, text, offset); ok == (text == "") {
				t.Errorf("Inspect at %d = %q, %v", offset, text, ok)
			}
		}
	}
}

func TestType(t *testing.T) {
	scope := session(t).Scope()
	for expr, want := range map[string]string{
		"board":               "connect4.Board",
		" 1 + 2.5 ":           "float64",
		"pieces":              "map[string]piece",
		"twice":               "func(n int) int",
		`str.Atoi("1")`:       "(int, error)",
		"maps.Keys(pieces)":   "iter.Seq[string]",
		"new(point).reset()":  "no value",
		"point":               "a type: struct{row int; col int}",
		"slices.Reverse":      "func[S ~[]E, E any](s S)",
		"borad":               "error: undefined: borad; did you mean board?",
		"x := 1":              `error: "x := 1" is not an expression`,
		"twice(1, 2) + 1 > 0": "error: too many arguments",
	} {
		got, err := assist.Type(scope, expr)
		if err != nil {
			got = "error: " + err.Error()
		}
		if got != want && (err == nil || !strings.HasPrefix(got, want)) {
			t.Errorf("Type(%q) = %q, want %q", expr, got, want)
		}
	}
}

func wantParts(t *testing.T, subject, got string, parts []string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("%s lacks %q:\n%s", subject, part, got)
		}
	}
}

func TestDocWithoutGo(t *testing.T) {
	t.Setenv("PATH", "")
	scope := session(t).Scope()
	for expr, parts := range map[string][]string{
		"connect4":                  {`import "puzzlelab/puzzles/connect4"`, "Package connect4", "\nfunc Load(", "\ntype Board struct"},
		"connect4.Solve":            {"func Solve(b Board) (Solution, error)\n    Solve ", "Example:"},
		"connect4.Solve()":          {"func Solve("},
		"connect4.Rules":            {"type Rules struct {", "    // Allow", "    Allow func(", "func (r Rules) Solve("},
		"connect4.Rules.Allow":      {"field Rules.Allow func(", "\n    Allow"},
		"rules.Allow":               {"field Rules.Allow func("},
		"connect4.Standard().Solve": {"func (r Rules) Solve(", "\n    Solve "},
		"board":                     {"var board connect4.Board", "type Board struct", "func (b Board) Drop("},
		"strings.Cut":               {"func Cut(s string, sep string) (before string, after string, found bool)"},
		"math.MaxInt8":              {"const MaxInt8 = 127"},
		"io.Reader":                 {"Read(p []byte) (n int, err error)"},
		"math/rand":                 {`import "math/rand"`, "func Intn("},
		"runtime.Pinner":            {"Not supported"},
		"len":                       {"func len(", "built into"},
		"twice":                     {"func twice(n int) int\n    twice doubles n."},
		"point":                     {"    row int", "point is a place.", "func (p *point) reset()"},
		"piece":                     {"{\n    point // with row, col\n    Name string\n    sync.Mutex\n}"},
		"piece.moved":               {"func (p point) moved(by int) point\n    moved shifts p."},
		"numbers[0] > 1":            {"has type bool"},
	} {
		got, err := assist.Doc(scope, expr)
		if err != nil {
			t.Errorf("Doc(%q): %v", expr, err)
		}
		wantParts(t, expr, got, parts)
	}
	for expr, want := range map[string]string{"connect4.Slove": "did you mean Solve?", "nothing": "undefined: nothing", "(": "not a name"} {
		_, err := assist.Doc(scope, expr)
		wantParts(t, expr, fmt.Sprint(err), []string{want})
	}
}

func TestDocWithGo(t *testing.T) {
	got, err := assist.Doc(session(t).Scope(), "strings.Builder.Len")
	wantParts(t, fmt.Sprint("Doc with error ", err), got, []string{"func (b *Builder) Len() int\n    Len returns"})
	got, err = assist.Doc(session(t).Scope(), "append")
	wantParts(t, fmt.Sprint("Doc with error ", err), got, []string{"func append(slice []Type"})
}

func TestInspect(t *testing.T) {
	t.Setenv("PATH", "")
	scope := session(t).Scope()
	for marked, want := range map[string]string{
		"x := twi‸ce(2)":                        "func twice(",
		"connect4.Solve":                        "func Solve(",
		"conn‸ect4.Solve(board)":                "package connect4",
		"twice(len(numbers) + ":                 "func twice(",
		"fresh := 1; fresh := fresh > 0; fresh": "var fresh bool",
		"twice((1":                              "func twice(",
		"local := point{}; local.mo‸ved(1)":     "moved shifts p.",
		"1 + 2":                                 "",
	} {
		src, offset := atCursor(marked)
		got, ok := assist.Inspect(scope, src, offset)
		if ok != (want != "") || !strings.Contains(got, want) {
			t.Errorf("Inspect(%q) = %q, %v, want %q", marked, got, ok, want)
		}
	}
}

func explainCell(t *testing.T, e *engine.Engine, src string) string {
	t.Helper()
	errs, ok := errors.AsType[check.Errors](e.Check(engine.Cell{Name: "[9]", Source: src}))
	if !ok {
		t.Fatalf("%q has no compile error", src)
	}
	return assist.Explain(e.Scope(), "[9]", 1, src, errs)
}

func TestHints(t *testing.T) {
	e := session(t)
	for src, want := range map[string]string{
		`b := connect4.Load("x")`:         "write b, err := connect4.Load(...), or b := lab.Must(connect4.Load(...))",
		`a := strings.Cut("x", "y")`:      "give each result a name",
		`twice(str.Atoi(text) + 1)`:       "lab.Must(str.Atoi(text))",
		"borad":                           "did you mean board?",
		"func f(count int) { _ = cuont }": "did you mean count?",
		"fmt.Pritnln(1)":                  "did you mean Println?",
		"rules.Alow = nil":                "did you mean Allow?",
		"_ = point{rwo: 1}":               "did you mean row?",
		"conect4.Solve(board)":            "did you mean connect4?",
		"Solve(board)":                    "did you mean connect4.Solve",
		"sqrt(2)":                         "did you mean math.Sqrt?",
		"total = 5":                       "write total := ...",
		"x := True":                       "did you mean true?",
		"append(numbers, 1); twice(1)":    "write numbers = append(numbers, ...)",
		"numbers.length":                  "write len(numbers)",
		"numbers.append(1)":               "write numbers = append(numbers, ...)",
		`text[0] == "a"`:                  "single quotes",
		`x := 'abc'`:                      "double quotes",
		"größe * numbers[0]":              "with float64(...)",
		"numbers[0] * größe":              "with float64(...)",
		"numbers[0] + int64(1)":           "as in int(...)",
		"text + numbers[0]":               "fmt.Sprint(n)",
		"math.Sqrt(numbers[0])":           "float64(numbers[0])",
		"twice(board.Turn)":               "write board.Turn()",
		"numbers == numbers":              "slices.Equal",
		"pieces == pieces":                "maps.Equal",
		`pieces["a"].Name = ""`:           "store it back",
		"text[0] = 'x'":                   "a string cannot be changed",
		"var _ sync.Locker = piece{}":     "put &",
		"if len(text) {}":                 "true or false",
		`if text = "a" {}`:                "== compares",
		"x := None":                       "nil",
		"x := []int{\n1,\n2\n}":           "needs a comma",
		"while größe > 0 {}":              "only for",
		"def f(x):":                       "func f(",
		"if true {\n} elif false {\n}":    "else if",
		"if true {\n}\nelse {\n}":         "} else {",
		"for x in numbers {}":             "for _, x := range",
		"for (i := 0; i < 3; i++) {}":     "no parentheses",
		"int n = 5":                       "write n := ...",
		"import math":                     `import "math"`,
		`import "string"`:                 `did you mean "strings"?`,
		`import "heap"`:                   `did you mean "container/heap"?`,
		`print "hi"`:                      `write fmt.Println("hi")`,
		"# note":                          "starts with //",
		"x := true ? 1 : 2":               "no ?: operator",
		"x := “a”":                        "straight quotes",
		"2 ** 3":                          "math.Pow",
		"func f() { n := 1; n := 2 }":     "use = to change",
		"1, len(\"ab\")":                  `write fmt.Println(1, len("ab"))`,
		"exit":                            ":quit",
		"help":                            ":help",
		"connect4":                        ":doc connect4",
	} {
		got := explainCell(t, e, src)
		if _, hints, _ := strings.Cut(got, "\nhint: "); !strings.Contains(hints, want) {
			t.Errorf("%q: want the hint %q in\n%s", src, want, got)
		}
	}
}

func TestCaret(t *testing.T) {
	e := session(t)
	long := strings.Repeat("1 + ", 40)
	for src, want := range map[string]string{
		"if true {\n\t\t_ = \"世界\" + qqq\r\n}": "[9]:2:18: undefined: qqq\n    _ = \"世界\" + qqq\n                 ^",
		"_ = \"\x1b[2J\" + qqq":                "[9]:1:14: undefined: qqq\n    _ = \"\ufffd[2J\" + qqq\n                 ^",
		long + "qqq + " + long + "1":           "[9]:1:161: undefined: qqq\n    ..." + long[100:] + "qqq + " + long[:51] + "...\n" + strings.Repeat(" ", 67) + "^",
	} {
		if got := explainCell(t, e, src); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}

func TestExplainProgram(t *testing.T) {
	const src = `package main
import ("fmt"; "strconv")
func main() {
	count := strconv.Atoi("1")
	fmt.Pritnln(cuont)
}
func f() { spare := 1 }`
	errs, _ := errors.AsType[check.Errors](engine.Check("a.go", []byte(src)))
	wantParts(t, "the report", assist.Explain(nil, "a.go", 1, src, errs),
		[]string{"count, err := strconv.Atoi(...)", "did you mean Println?", "did you mean count?", "_ = spare"})
}

func TestErrorsElsewhereShowNoLine(t *testing.T) {
	errs := check.Errors{{Msg: "there"}, {Msg: "before"}, {Msg: "here"}}
	for i, place := range []struct {
		name string
		line int
	}{{"[1]", 5}, {"a.md", 2}, {"a.md", 5}} {
		errs[i].Pos.Filename, errs[i].Pos.Line, errs[i].Pos.Column = place.name, place.line, 2
	}
	got := strings.Split(assist.Explain(nil, "a.md", 4, "one\ntwo", errs), "\n")
	if want := []string{"[1]:5:2: there", "a.md:2:2: before", "a.md:5:2: here", "    two", "     ^"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// BenchmarkComplete completes in a session of a thousand declarations.
func BenchmarkComplete(b *testing.B) {
	var cells []string
	for i := range 1000 {
		cells = append(cells, fmt.Sprintf("func step%d(n int) int { return twice(n) + %[1]d }", i))
	}
	scope := session(b, cells...).Scope()
	for name, src := range map[string]string{"name": "ste", "member": "connect4.Random(1).", "key": "connect4.Rules{", "package": "os."} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, matches := assist.Complete(scope, src, len(src)); matches == nil {
					b.Fatal("no matches")
				}
			}
		})
	}
}
