package source

import (
	"go/format"
	"slices"
	"strings"
	"testing"
)

func TestMore(t *testing.T) {
	for src, want := range map[string]bool{
		"":                             false,
		"x := 1":                       false,
		"x++":                          false,
		"x := 1 +":                     true,
		"x := 1 + // why":              true,
		"x := 1 +\n\n// why":           true,
		"x := 1 +\n2":                  false,
		"outer:":                       true,
		"n := 0; outer:":               true,
		"def f(x):":                    false,
		"if x > y:":                    false,
		"b.":                           true,
		"f(1,":                         true,
		"func f() {\n\n":               true,
		"func f() {\n}":                false,
		"s := `a":                      true,
		"s := `":                       true,
		"s := `a\n}\n":                 true,
		"s := `a\n`":                   false,
		"s := `a\\`":                   false,
		"/* a":                         true,
		"/*/":                          true,
		"/* a\n*/":                     false,
		`s := "{" + '(' // [`:          false,
		"fmt.Println(\"oops)":          false,
		"fmt.Println(\"oops\\\")":      false,
		"func f() {\nprint(\"oops)":    true,
		"func f() {\nprint(\"oops)\n}": false,
		"func f() {\nprint(1\n}":       false,
		"func f() {\nprint(1))":        true,
		"f(1]":                         false,
		"}":                            false,
		"x #":                          false,
	} {
		if got := Scan(src).More(); got != want {
			t.Errorf("More(%q) = %v, want %v", src, got, want)
		}
	}
}

func TestIndentAgreesWithGofmt(t *testing.T) {
	const src = `func f(xs []int) int {
	sort.Slice(xs, func(i, j int) bool {
		return xs[i] <
			xs[j]
	})
	switch {
	case len(xs) > 0:
		if xs[0] == 1 {
			return 1
		} else {
			return 2
		}
	default:
		grid := [][]int{{
			1,
		}, {
			2,
		}}
		print(grid)
	}
	return 0
}`
	if formatted, err := format.Source([]byte(src)); err != nil || string(formatted) != src {
		t.Fatalf("the sample is not as gofmt leaves it: %v\n%s", err, formatted)
	}
	var l Lines
	for line := range strings.SplitSeq(src, "\n") {
		bare := strings.TrimLeft(line, "\t")
		if got, want := l.Indent(bare), len(line)-len(bare); got != want {
			t.Errorf("Indent(%q) = %d, want %d", bare, got, want)
		}
		l.Add(line)
	}
}

func TestSalvage(t *testing.T) {
	const src = `import "os"
a := 1
func f() int { return a }
for i := 0; i < 3; i++ {
	a++
}
b, _ := os.Open("x"); type T int
var (
	c, d int
	e = func() { var inner int }
)
func() { a = 2 }()`
	for _, test := range []struct {
		stoppedAt, kept, lost string
	}{
		{"import", `import "os" func f() int { return a } type T int`, "a b c d e"},
		{"for i", `import "os" a := 1 func f() int { return a } type T int`, "b c d e"},
		{"b, _", `import "os" a := 1 func f() int { return a } for i := 0; i < 3; i++ { a++ } type T int`, "b c d e"},
	} {
		kept, lost := Salvage(src, strings.Index(src, test.stoppedAt))
		if got := strings.Join(strings.Fields(kept), " "); got != test.kept || !slices.Equal(lost, strings.Fields(test.lost)) {
			t.Errorf("Salvage at %q kept %q and lost %v, want %q and %s", test.stoppedAt, got, lost, test.kept, test.lost)
		}
		if strings.Count(kept, "\n") != strings.Count(src, "\n") {
			t.Errorf("Salvage at %q moved lines", test.stoppedAt)
		}
	}
	const oneLine = "a := 7; for s := []int{1}; a < 9; a++ {}; a++; for {}; b := 1; func f() {}"
	kept, _ := Salvage(oneLine, strings.Index(oneLine, "for {}"))
	if got := strings.Join(strings.Fields(kept), " "); got != "a := 7; for s := []int{1}; a < 9; a++ {}; a++; func f() {}" {
		t.Errorf("of statements on one line, Salvage kept %q", got)
	}
	if got, want := Declared(src), strings.Fields("T a b c d e f"); !slices.Equal(got, want) {
		t.Errorf("Declared = %v, want %v", got, want)
	}
}

func TestWithoutHeader(t *testing.T) {
	for src, want := range map[string]string{
		"#!/bin/x\n// Doc.\npackage main\nvar x": "        \n// Doc.\n            \nvar x",
		"package main":                           "            ",
		"x := `\npackage main\n`":                "x := `\npackage main\n`",
	} {
		if got := WithoutHeader(src); got != want {
			t.Errorf("WithoutHeader(%q) = %q, want %q", src, got, want)
		}
	}
}

func TestOpenString(t *testing.T) {
	for src, want := range map[string]string{
		`Load("ex/a`:              "ex/a",
		"Load(`ex":                "ex",
		`Load("`:                  "",
		`import "os"; os.Open("a`: "a",
		`Load("a")`:               "none",
		`Load("a"`:                "none",
		`import "ma`:              "none",
		"import (\n\"os\"\n\"ma":  "none",
		`// "a`:                   "none",
	} {
		got := "none"
		if start, ok := OpenString(src); ok {
			got = src[start:]
		}
		if got != want {
			t.Errorf("OpenString(%q) gives %q, want %q", src, got, want)
		}
	}
}
