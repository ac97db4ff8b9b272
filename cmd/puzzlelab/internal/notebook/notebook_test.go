package notebook

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"puzzlelab/stdlib/display"
)

// ticks lets a raw string hold backquotes, as apostrophes.
func ticks(s string) string { return strings.ReplaceAll(s, "'", "`") }

func mustParse(t interface{ Fatalf(string, ...any) }, name, text string) *Notebook {
	file, err := Parse(name, []byte(text))
	if err != nil || file.Notebook == nil {
		t.Fatalf("Parse(%s) = %v, %v, of:\n%s", name, file, err, text)
	}
	return file.Notebook
}

func outline(n *Notebook) []string {
	var cells []string
	for _, c := range n.Cells {
		cells = append(cells, fmt.Sprintf("%s %s:%d %s", c.Kind, c.File, c.Line, c.Source))
	}
	return cells
}

var samples = []struct {
	name, text string
	want       []string
}{
	{"plain.go", "x := 1\n", []string{"code plain.go:1 x := 1"}},
	{"empty.go", "\n", nil},
	{"script", "#!/usr/bin/env puzzlelab\n//go:build ignore\n\n// %%\nx\n", []string{"code script:5 x"}},
	{"a.go", "a\n// %% title\n\n\tb\n\n//%%\n// %%d is no marker\n// %% [markdown]\n// # Hi\n//\n//   there\n",
		[]string{"code a.go:1 a", "code a.go:4 \tb", "code a.go:7 // %%d is no marker", "markdown a.go:9 # Hi\n\n  there"}},
	{"quoted.go", ticks("s := '\n// %%\n'\n/*\n// %%\n*/\n// %%\nt := \"'\" // '\n// %%\nu := 1 // '"),
		[]string{ticks("code quoted.go:1 s := '\n// %%\n'\n/*\n// %%\n*/"), ticks("code quoted.go:8 t := \"'\" // '"), ticks("code quoted.go:10 u := 1 // '")}},
	{"unclosed.go", ticks("s := '\n// %%\nt := \"\\\n// %%\n/*\n// %%\nu"),
		[]string{ticks("code unclosed.go:1 s := '"), "code unclosed.go:3 t := \"\\", "code unclosed.go:5 /*", "code unclosed.go:7 u"}},
	{"pasted.go", "// %%\npackage main\n", []string{"code pasted.go:2 package main"}},
	{"a.md", ticks("---\ntitle: x\n---\n# Hi\n\n'''go\n\nx := 1\n'''\n'''sh\nls\n'''\n\n~~~ Go {.numbered}\ny\n~~~\n'''go ignore\nz\n'''\n<!-- cell -->\nend"),
		[]string{"raw a.md:1 ---\ntitle: x\n---", "markdown a.md:4 # Hi", "code a.md:8 x := 1", ticks("markdown a.md:10 '''sh\nls\n'''"),
			"code a.md:15 y", ticks("markdown a.md:17 '''go ignore\nz\n'''"), "markdown a.md:21 end"}},
	{"nested.md", ticks("1. Try:\n\n   '''go\n   x\n\n   y\n   '''\n''''md\n'''go\nno\n'''\n''''\n<!--\n'''go\nno\n'''\n-->\n'''go\n'''"),
		[]string{"markdown nested.md:1 1. Try:", "code nested.md:4 x\n\ny", ticks("markdown nested.md:8 ''''md\n'''go\nno\n'''\n''''\n<!--\n'''go\nno\n'''\n-->"), "code nested.md:19 "}},
	{"a.ipynb", `{"nbformat": 4, "cells": [` + "\n" + `{"cell_type": "markdown", "source": "hi"}, {"cell_type": "code", "source": ["a\r\n", "é"]}]}`,
		[]string{"markdown a.ipynb:1 hi", "code a.ipynb[1]:1 a\né"}},
}

func TestCellsKnowTheirPlaceHoweverTheFileWasSaved(t *testing.T) {
	for _, s := range samples {
		crlf := strings.ReplaceAll(s.text, "\n", "\r\n")
		utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
		if err != nil {
			t.Fatal(err)
		}
		for how, text := range map[string]string{"clean": s.text, "BOM": "\ufeff" + s.text, "CRLF": crlf, "UTF-16": utf16} {
			if got := outline(mustParse(t, s.name, text)); !slices.Equal(got, s.want) {
				t.Errorf("%s, %s:\n got %q\nwant %q", s.name, how, got, s.want)
			}
		}
	}
}

func TestProgramsAreToldFromNotebooks(t *testing.T) {
	for text, want := range map[string]string{
		"package main\n":                          "package main\n",
		"\ufeff/* a */ // b\r\npackage main\r\n":  "/* a */ // b\npackage main\n",
		"#!/usr/bin/env puzzlelab\npackage main":  "//#!/usr/bin/env puzzlelab\npackage main",
		"package main\n// %%\nfunc main() {}":     "package main\n// %%\nfunc main() {}",
		"// package main\nfunc main() {}":         "",
		"packages := 3\n// %%\npackage main // x": "",
	} {
		file, err := Parse("x.go", []byte(text))
		if err != nil || string(file.Program) != want || (file.Notebook == nil) != (want != "") {
			t.Errorf("Parse(%q) = %q, %v, %v; want program %q", text, file.Program, file.Notebook, err, want)
		}
	}
}

func TestBrokenNotebooks(t *testing.T) {
	cells := func(s string) string { return "{\"nbformat\": 4, \"cells\": [\n " + s + "]}" }
	for _, c := range []struct{ name, text, want string }{
		{"x.ipynb", " ", "x.ipynb: not a notebook: the file is empty"},
		{"x.ipynb", "{\n  \"cells\": [,", "x.ipynb:2:13: not a notebook: invalid character ',' looking for beginning of value"},
		{"x.ipynb", `{"cells": [`, "x.ipynb:1:11: not a notebook: unexpected end of JSON input"},
		{"x.ipynb", "[]", "x.ipynb: expected a JSON object"},
		{"x.ipynb", "null", "x.ipynb: expected a JSON object"},
		{"x.ipynb", "{}", `x.ipynb: not a notebook: it has no "nbformat" number`},
		{"x.ipynb", `{"nbformat": 3}`, "x.ipynb: notebook format 3 is not supported, only 4: open and save the file in Jupyter"},
		{"x.ipynb", `{"nbformat": 4, "cells": 1}`, `x.ipynb: not a notebook: it has no list of "cells"`},
		{"x.ipynb", `{"nbformat": 4, "metadata": []}`, `x.ipynb: not a notebook: its "metadata" is malformed`},
		{"x.ipynb", `{"nbformat": 4, "metadata": {"kernelspec": {"name": "python3", "language": "python"}}}`, `x.ipynb: not a Go notebook: its language is "python"`},
		{"x.ipynb", `{"nbformat": 4, "metadata": {"language_info": {"name": "R"}}}`, `x.ipynb: not a Go notebook: its language is "r"`},
		{"x.ipynb", cells("null"), "x.ipynb:2:2: cell 1: expected a JSON object"},
		{"x.ipynb", cells(`{"source": ""}`), `x.ipynb:2:2: cell 1: "cell_type" must be "code", "markdown" or "raw"`},
		{"x.ipynb", cells(`{"cell_type": "code", "source": [1]}`), `x.ipynb:2:2: cell 1: "source" must be a string or a list of strings`},
		{"x.ipynb", cells(`{"cell_type": "code", "source": "", "outputs": [1]}`), `x.ipynb:2:2: cell 1: "outputs" must be a list of objects`},
		{"x.md", ticks("hi\n'''go\nx := 1\n"), "x.md:2:1: code block is never closed"},
		{"x.md", ticks("hi\n'''python\nx = 1\n'''"), "x.md:2:1: not a Go notebook: its code is python"},
		{"x.md", "abc\x00", "x.md:1:4: not a text file: it holds a NUL byte"},
		{"x.md", "a\n" + strings.Repeat("> 1. ", 501), "x.md:2:1: lists and quotations are nested deeper than the limit of 1000"},
	} {
		if _, err := Parse(c.name, []byte(c.text)); err == nil || err.Error() != c.want {
			t.Errorf("Parse(%q): %v\nwant %s", c.text, err, c.want)
		}
	}
}

func TestAFilePastTheLimitIsNotRead(t *testing.T) {
	path := filepath.Join(t.TempDir(), "big.ipynb")
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Truncate(path, MaxSize+1); err != nil {
		t.Fatal(err)
	}
	if _, err := ReadFile(path); err == nil || !strings.HasSuffix(err.Error(), "larger than the limit of 128 MiB") {
		t.Errorf("got %v", err)
	}
}

func TestEveryFormReadsBackWhatItWrote(t *testing.T) {
	lines := map[Kind][]string{
		Code: {"x := 1", "\ty()", "// note", "", ticks("s := '\n// %%\n'"), ticks("// '''"), ticks("t := '\n'+\"''''\""), "package main", "<!-- cell -->"},
		Prose: {"# Title", "", "%% odd", `\%%`, "// slashes", ticks("a ' tick"), "/* open", "- item", ticks("\n'''sh\nls\n'''"), "é",
			ticks("'''go"), "<!-- open", "<!-- #region -->", "<!-- #endregion -->", "<!-- cell -->", "+++"},
		Solution: {"x := 2", "", ticks("// '''"), "</details>"},
		Hint:     {"// Think.", "", "<!-- #region -->"},
		Raw:      {"---\na: b\n---", ticks("'''go"), "text", "<!-- #endraw -->"},
	}
	rapid.Check(t, func(t *rapid.T) {
		var n Notebook
		for _, kind := range rapid.SliceOf(rapid.SampledFrom([]Kind{Code, Prose, Raw, Solution, Hint})).Draw(t, "kinds") {
			source := strings.Join(rapid.SliceOfN(rapid.SampledFrom(lines[kind]), 0, 4).Draw(t, "lines"), "\n")
			source = trimBlankLines(source)
			if source != "" || kind == Code {
				tags := rapid.SliceOfN(rapid.SampledFrom([]string{TagSkip, "a hint", "ignore", ticks(`"]'-->`), "č"}), 0, 2).Draw(t, "tags")
				n.Cells = append(n.Cells, Cell{Kind: kind, Source: source, tags: tags})
			}
		}
		for form, name := range []string{Go: "x.go", Markdown: "x.md", Jupyter: "x.ipynb"} {
			data, err := n.Encode(Form(form))
			if err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			back := mustParse(t, name, string(data))
			if !slices.EqualFunc(back.Cells, n.Cells, func(a, b Cell) bool { return a.Kind == b.Kind && a.Source == b.Source && slices.Equal(a.tags, b.tags) }) {
				t.Fatalf("%s reads back as %q:\n%s", name, outline(back), data)
			}
		}
	})
}

func TestProseNeverBecomesCodeNorCodeProse(t *testing.T) {
	n := Notebook{Cells: []Cell{{Kind: Prose, Source: ticks("'''go\nos.Exit(1)\n'''")}, {Kind: Code, Source: "a\n// %%\nb"}}}
	for form, want := range map[Form]string{
		Markdown: ticks("<!-- #region -->\n'''go\nos.Exit(1)\n'''\n<!-- #endregion -->\n\n'''go\na\n// %%\nb\n'''\n"),
		Go:       ticks("// %% [markdown]\n// '''go\n// os.Exit(1)\n// '''\n\n// %%\na\n // %%\nb\n"),
	} {
		if got, err := n.Encode(form); err != nil || string(got) != want {
			t.Errorf("got %v:\n%s\nwant:\n%s", err, got, want)
		}
	}
	n.Cells[0].Source = "<pre> never closed"
	if _, err := n.Encode(Markdown); err == nil {
		t.Error("prose swallowed the next cell without an error")
	}
}

const foreign = `{"nbformat": 4, "nbformat_minor": 4, "x-top": [12345678901234567890, "<&>"],
 "metadata": {"kernelspec": {"name": "gonb", "language": "go", "display_name": "Go"}, "course": {"week": 3}},
 "cells": [
  {"cell_type": "markdown", "source": ["hi"], "metadata": {}, "attachments": {"a.png": {"image/png": "AA=="}}},
  {"cell_type": "code", "source": ["a"], "metadata": {"tags": ["one"]}, "x-cell": 1.0, "execution_count": 7,
   "outputs": [{"output_type": "future", "x-output": null}]},
  {"cell_type": "code", "source": ["b"], "metadata": {"tags": ["two"]}, "execution_count": 8,
   "outputs": [{"output_type": "stream", "name": "stdout", "text": "b"}]}]}`

func sameJSON(t *testing.T, got []byte, want string) {
	t.Helper()
	var values [2]any
	for i, text := range []string{string(got), want} {
		d := json.NewDecoder(strings.NewReader(text))
		d.UseNumber()
		if err := d.Decode(&values[i]); err != nil {
			t.Fatal(err)
		}
	}
	if !reflect.DeepEqual(values[0], values[1]) {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestRewritingKeepsWhatItDoesNotKnow(t *testing.T) {
	path := filepath.Join(t.TempDir(), "x.ipynb")
	written := func(n *Notebook) []byte {
		if err := n.WriteFile(path); err != nil {
			t.Fatal(err)
		}
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	sameJSON(t, written(mustParse(t, "x.ipynb", foreign)), foreign)

	// The edited cell keeps its tags, and loses the output of its old code.
	edited := strings.NewReplacer(`["b"]`, `["c"]`, ": 8", ": null", `{"output_type": "stream", "name": "stdout", "text": "b"}`, "").Replace(foreign)
	sameJSON(t, written(mustParse(t, "x.md", ticks("hi\n'''go\na\n'''\n'''go\nc\n'''"))), edited)
}

func TestEqualCellsGetDifferentIDs(t *testing.T) {
	data, err := mustParse(t, "x.go", strings.Repeat("// %%\nx++\n", 3)).Encode(Jupyter)
	var got struct{ Cells []struct{ ID string } }
	if err != nil || json.Unmarshal(data, &got) != nil {
		t.Fatal(err, string(data))
	}
	if ids := slices.Compact(got.Cells); len(ids) != 3 || ids[0] == ids[2] {
		t.Errorf("ids are %v", ids)
	}
}

func TestRecorderActsAsAFrontEnd(t *testing.T) {
	n := mustParse(t, "x.go", "a\n// %%\nb")
	event := func(op display.Op, id, text string) display.Event {
		return display.Event{Op: op, ID: id, Bundle: display.Bundle{Text: text}}
	}
	var r Recorder
	r.Start(&n.Cells[0], 1)
	r.Add(Output{Type: Stream, Name: "stdout", Text: "one "})
	r.Add(Output{Type: Stream, Name: "stdout", Text: "line"})
	r.Apply(event(display.Show, "bar", "0%"))
	r.Start(&n.Cells[1], 2)
	r.Apply(event(display.Show, "gone", "cleared"))
	r.Apply(event(display.Clear, "", ""))
	r.Add(Output{Type: Result, Bundle: display.Bundle{Text: "42"}})
	r.Apply(event(display.Update, "gone", "nowhere"))
	r.Apply(event(display.Update, "bar", "100%"))
	r.Add(Output{Type: Error, Name: "panic", Message: "oh", Text: "oh\n  at b"})

	got, err := json.Marshal([][]Output{n.Cells[0].Outputs, n.Cells[1].Outputs})
	if err != nil {
		t.Fatal(err)
	}
	sameJSON(t, got, `[[{"output_type": "stream", "name": "stdout", "text": ["one line"]},
		{"output_type": "display_data", "metadata": {}, "data": {"text/plain": ["100%"]}}],
		[{"output_type": "execute_result", "execution_count": 2, "metadata": {}, "data": {"text/plain": ["42"]}},
		{"output_type": "error", "ename": "panic", "evalue": "oh", "traceback": ["oh", "  at b"]}]]`)

	for form, name := range []string{Go: "x.go", Markdown: "x.md"} {
		data, err := n.Encode(Form(form))
		if err != nil {
			t.Fatal(err)
		}
		back := mustParse(t, name, string(data))
		if len(back.Cells) != 2 || back.Cells[0].plainOutput() != "one line\n100%" || back.Cells[1].plainOutput() != "42\noh\n  at b" {
			t.Errorf("outputs do not read back from:\n%s", data)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, s := range samples {
		f.Add(s.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{"x.go", "x.md", "x.ipynb"} {
			file, err := Parse(name, []byte(text))
			if err != nil && !strings.HasPrefix(err.Error(), name+":") {
				t.Errorf("the error names no place: %v", err)
			}
			if file.Notebook == nil || file.Notebook.CheckWritable() != nil {
				continue
			}
			data, err := file.Notebook.Encode(Jupyter)
			if err != nil || len(mustParse(t, "x.ipynb", string(data)).Cells) != len(file.Notebook.Cells) {
				t.Errorf("%s does not convert: %v", name, err)
			}
			// A text form may refuse a notebook, but not by crashing.
			_, _ = file.Notebook.Encode(Go)
			_, _ = file.Notebook.Encode(Markdown)
		}
	})
}

func TestMarkdownKeepsItsFences(t *testing.T) {
	text := strings.ReplaceAll(`1. First:

   ~~~go {title="x"}
   a := 1

   b := 2
   ~~~

   ~~~text output
   3
   ~~~

2. ~~~golang
   c := 3
   ~~~

> ~~~go
> d := 4
>
> d
> ~~~
`, "~", "`")
	file, err := Parse("list.md", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	if got, err := file.Notebook.Encode(Markdown); string(got) != text || err != nil {
		t.Errorf("got %v and:\n%s", err, got)
	}
}
