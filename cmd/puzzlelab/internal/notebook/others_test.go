package notebook

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// summary lists each cell's kind, line, tags and source.
func summary(n *Notebook) []string {
	var cells []string
	for _, c := range n.Cells {
		cells = append(cells, fmt.Sprintf("%s %d %v %s", c.Kind, c.Line, c.tags, c.Source))
	}
	return cells
}

func encoded(t *testing.T, n *Notebook, name string) string {
	t.Helper()
	form, _ := FormOf(name)
	data, err := n.Encode(form)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

const gonbHeader = "---\njupyter:\n  jupytext:\n    text_representation:\n      extension: .x\n  kernelspec:\n    language: go\n    name: gonb\n---"

// Each text is written as we would write it back. In them ~ stands for a backquote.
var othersFiles = []struct {
	name, text string
	gonb       bool
	want       []string
}{
	{"regions.md", "<!-- #region tags=[\"a\"] -->\n~~~go\nno\n<!-- #endregion -->\n\n<!-- #raw -->\n~~~go\nno\n~~~\n<!-- #endraw -->\n\n" +
		"~~~go .noeval\nno\n~~~\n\n~~~go title=\"the solution\" tags=['b', \"c\"]\nyes\n~~~\n\n~~~go {\"tags\": [\"d\"]}\n<!-- #region -->\n~~~\n", false,
		[]string{"markdown 2 [a] ~~~go\nno", "raw 7 [] ~~~go\nno\n~~~", "markdown 12 [] ~~~go .noeval\nno\n~~~", "code 17 [b c] yes", "code 21 [d] <!-- #region -->"}},
	{"header.md", strings.Replace(gonbHeader, "\n", "\ntitle: T\n", 1) + "\n\n~~~go\nx\n~~~\n", true,
		[]string{"raw 1 [] ---\ntitle: T\n---", "code 13 [] x"}},
	{"quarto.md", "---\njupyter: gonb\n---\n\n~~~{go}\nx\n~~~\n", false, []string{"raw 1 [] ---\njupyter: gonb\n---", "code 6 [] x"}},
	{"names.md", "~~~go:main.go\n1\n~~~\n\n~~~{code-cell} go\n:doc x: y\n~~~\n\n~~~go\n3\n~~~\n\n~~~{code-block} go\n4\n~~~\n", false,
		[]string{"code 2 [] 1", "code 6 [] :doc x: y", "code 10 [] 3", "markdown 13 [] ~~~{code-block} go\n4\n~~~"}},
	{"myst.md", "---\nkernelspec:\n  name: gophernotes\n---\n\n~~~go\nno\n~~~\n\n+++ {\"tags\": [\"p\"]}\n\nmore\n\n" +
		"~~~{code-cell}\n:tags: [a, b]\n\nx\n~~~\n\n~~~{code-cell} go\n---\ntags:\n  - c\n---\n\ny\n~~~\n\n~~~{raw-cell}\nz\n~~~\n", false,
		[]string{"markdown 6 [] ~~~go\nno\n~~~", "markdown 12 [p] more", "code 17 [a b] x", "code 26 [c] y", "raw 30 [] z"}},
	{"jupytext.go", comment(gonbHeader) + "\n\n// %% Title [markdown] tags=[\"a\"]\n// hi\n\n// %% tags=[\"b\"]\n// %args -n\n// // %d prints\ns := ~\n// !kept\n~\n//gonb:%% -x\n", true,
		[]string{"markdown 12 [a] hi", "code 15 [b] %args -n\n// %d prints\ns := ~\n// !kept\n~\n%% -x"}},
	{"ours.go", "// %%\n// !important\n// %d prints\n\n// %% solution\nx\n", false, []string{"code 2 [] // !important\n// %d prints", "code 6 [] x"}},
	{"answers.md", "~~~go\nf()\n~~~\n\n~~~go hint\n// Think.\n~~~\n\n~~~go solution\ng()\n~~~\n", false,
		[]string{"code 2 [] f()", "hint 6 [] // Think.", "solution 10 [] g()"}},
	{"answers.go", "// %%\nf()\n\n// %% [hint]\n// Think.\n\n// %% [solution]\ng()\n", false,
		[]string{"code 2 [] f()", "hint 5 [] // Think.", "solution 8 [] g()"}},
}

func TestOtherToolsFiles(t *testing.T) {
	backquotes := strings.NewReplacer("~", "`")
	for _, f := range othersFiles {
		text := backquotes.Replace(f.text)
		n := mustParse(t, f.name, text)
		if got, want := fmt.Sprintf("%q", summary(n)), backquotes.Replace(fmt.Sprintf("%q", f.want)); got != want || n.Warning() != nil {
			t.Errorf("%s: %v\n got %s\nwant %s", f.name, n.Warning(), got, want)
		}
		spaced := mustParse(t, f.name, strings.ReplaceAll(text, "\n", "  \n"))
		if len(spaced.Cells) != len(n.Cells) || len(spaced.Code()) != len(n.Code()) || spaced.Cells[0].ForGonb != f.gonb {
			t.Errorf("%s with spaces at the ends of its lines: %q", f.name, summary(spaced))
		}
		if got := encoded(t, n, f.name); got != text {
			t.Errorf("%s is written back as:\n%s", f.name, got)
		}
		for _, other := range []string{"x.go", "x.md", "x.ipynb"} {
			back := mustParse(t, other, encoded(t, n, other))
			same := slices.EqualFunc(back.Cells, n.Cells, func(a, b Cell) bool {
				return a.Kind == b.Kind && a.Source == b.Source && slices.Equal(a.tags, b.tags)
			})
			if !same || back.Cells[0].ForGonb != f.gonb {
				t.Errorf("%s as %s: for gonb %v, %q", f.name, other, back.Cells[0].ForGonb, summary(back))
			}
		}
	}
}

func TestJupytextsGoForm(t *testing.T) {
	n := mustParse(t, "x.go", codingLine+"\n"+comment(gonbHeader)+"\n\n// %% [markdown]\n// č\n\n\t// %%\n\tx\n\n// %% magic_args=\"bc\" language=\"script\"\n// 1 + 2\n")
	if got, want := summary(n), []string{"markdown 13 [] č", "code 16 [] \tx", "code 18 [] %%script bc\n1 + 2"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWhatWeWroteBeforeReadsTheSame(t *testing.T) {
	for name, text := range map[string]string{
		"x.md": ticks("a\n\n<!-- cell -->\n\n'''go ignore\nb\n'''\n\n'''go\nc\n'''\n\n'''text output\nd\n'''\n\n'''text raw\ne\n'''\n"),
		"x.go": ticks("// %% [markdown]\n// a\n\n// %% [markdown]\n// '''go ignore\n// b\n// '''\n\n// %%\nc\n\n// %% [output]\n// d\n\n// %% [raw]\n// e\n"),
	} {
		var got []string
		for _, c := range mustParse(t, name, text).Cells {
			got = append(got, fmt.Sprint(c.Kind, " ", c.Source, c.plainOutput()))
		}
		if want := []string{"markdown a", ticks("markdown '''go ignore\nb\n'''"), "code cd", "raw e"}; !slices.Equal(got, want) {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestJupytextFindsNoCodeInWhatIsShown(t *testing.T) {
	n := mustParse(t, "x.md", ticks("'''go ignore\na\n'''\n\n'''go\nb\n'''\n\n'''text output\nc\n'''\n"))
	if got := encoded(t, n, "x.md"); !strings.HasPrefix(got, "```go ignore .noeval\n") {
		t.Errorf("got:\n%s", got)
	}
	if got := encoded(t, n, "x.go"); !strings.HasSuffix(got, "// %% [output] [raw]\n// c\n") {
		t.Errorf("got:\n%s", got)
	}
}

func TestDoubtfulFilesGetAWarning(t *testing.T) {
	for text, want := range map[string]string{
		"hi\n\n'''golnag\nx\n'''":             "warning: x.md:3:1: this code block is only shown, and the file has no cell to run; a cell starts with '''go",
		"hi\n\n'''\nx\n'''":                   "warning: x.md:3:1: this code block is only shown, and the file has no cell to run; a cell starts with '''go",
		"<!-- #region -->\n\n'''go\nx\n'''\n": "warning: x.md:1:1: no line <!-- #endregion --> closes this region, so the go blocks after it are cells",
	} {
		if got := mustParse(t, "x.md", ticks(text)).Warning(); fmt.Sprint(got) != ticks(want) {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func TestDropLeavesNoSolution(t *testing.T) {
	n := mustParse(t, "x.ipynb", ticks(`{"nbformat": 4, "cells": [
		{"cell_type": "code", "source": "kept"},
		{"cell_type": "code", "source": "secret", "metadata": {"tags": ["solution"]}},
		{"cell_type": "code", "source": "secret", "metadata": {"solution": null}},
		{"cell_type": "code", "source": "secret", "metadata": {"title": "[solution]"}},
		{"cell_type": "markdown", "source": "It is secret.", "metadata": {"tags": ["solution"]}},
		{"cell_type": "markdown", "source": "'''go solution\nsecret\n'''"},
		{"cell_type": "markdown", "source": "Try.\n\n'''go solution\nsecret\n'''\nGo on."},
		{"cell_type": "markdown", "source": "'''go hint\nkept\n'''"}]}`))
	dropped := n.Drop(Solution)
	if got := encoded(t, n, "x.md"); dropped != 6 || got != ticks("'''go\nkept\n'''\n\nTry.\n\nGo on.\n\n'''go hint\nkept\n'''\n") {
		t.Errorf("dropped %d, leaving:\n%s", dropped, got)
	}
}

func TestTheTextsTagsReplaceTheOldOnes(t *testing.T) {
	path := filepath.Join(t.TempDir(), "x.ipynb")
	if err := os.WriteFile(path, []byte(foreign), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := mustParse(t, "x.go", "// %%\na\n// %% tags=[\"new\"]\nb").WriteFile(path); err != nil {
		t.Fatal(err)
	}
	file, err := ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if got := summary(file.Notebook); !slices.Equal(got, []string{"code 1 [] a", "code 1 [new] b"}) {
		t.Errorf("got %q", got)
	}
}
