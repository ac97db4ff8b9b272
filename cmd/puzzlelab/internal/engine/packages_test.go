package engine

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"puzzlelab/cmd/puzzlelab/internal/engine/load"
)

type files map[string]string

// buildIn builds a new working folder. Unless files say otherwise, it is the module
// m with a program that imports m/a. A file with no text is left out.
func buildIn(t *testing.T, given files) error {
	t.Chdir(t.TempDir())
	all := files{"go.mod": "module m\n\ngo 1.26\n", "main.go": importing("m/a"), "a/a.go": "package a\n"}
	for name, text := range given {
		all[name] = text
	}
	for name, text := range all {
		if text == "" {
			continue
		}
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	main, err := load.Folder(".")
	if err == nil {
		_, err = Build(main)
	}
	return err
}

func importing(path string) string {
	return "package main\nimport _ \"" + path + "\"\nfunc main() {}\n"
}

func embedding(declaration string) string {
	return "package a\nimport _ \"embed\"\n" + declaration + "\n"
}

func TestMistakesInAProject(t *testing.T) {
	for want, project := range map[string]files{
		"b/b.go:2:10: import cycle not allowed: m/a imports m/b imports m/a": {"a/a.go": "package a\nimport _ \"m/b\"", "b/b.go": "package b\nimport _ \"m/a\""},
		"a/a.go:2:10: import cycle not allowed: m/a imports m/a":             {"a/a.go": "package a\nimport _ \"m/a\""},
		"a/b.go:2:9: found packages a (a.go) and b (b.go) in a":              {"a/b.go": "\npackage b"},
		"a/b.go:1:1: syntax error: expected 'package'":                       {"a/b.go": "func f() {}"},
		"a/a.go:2:13: undefined: x\n    var n int = x\n":                     {"a/a.go": "package a\nvar n int = x"},
		"a/a.go:2: parsing //go:build line":                                  {"a/a.go": "\n//go:build a &&\n\npackage a"},
		"a/a.go:2:22: cannot range over 3":                                   {"go.mod": "module m\ngo 1.21", "a/a.go": "package a\nfunc f() { for range 3 {} }"},
		"main.go:2:10: no Go files in a: build constraints exclude them all": {"a/a.go": "//go:build ignore\n\npackage a"},
		`main.go:2:10: import "m/a" is a program`:                            {"a/a.go": "package main"},
		"main.go:2:10: use of internal package m/a/internal/x not allowed":   {"main.go": importing("m/a/internal/x"), "a/internal/x/x.go": "package x"},
		"main_test.go:1: the folder holds only tests":                        {"main.go": "", "main_test.go": "package main"},
		"no Go files in .": {"main.go": ""},

		"go.mod:2: unknown directive: og":                                           {"go.mod": "module m\nog 1.26"},
		"go.mod:2: invalid go version 'new'":                                        {"go.mod": "module m\ngo new"},
		"go.mod:3: usage: require module/path v1.2.3":                               {"go.mod": "module m\n\nrequire x"},
		"go.mod:1: missing module declaration":                                      {"go.mod": "go 1.26"},
		`go.mod:1: malformed module path "my course"`:                               {"go.mod": `module "my course"`},
		"go.mod:3: x.org/y is replaced by ./y, which is not a folder with a go.mod": {"go.mod": "module m\nrequire x.org/y v1.0.0\nreplace x.org/y => ./y", "main.go": importing("x.org/y")},
		"go.work:2: cannot use ./gone":                                              {"go.work": "use .\nuse ./gone"},

		"main.go:2:10: package m/b is not in module m: no Go files in b":                                     {"main.go": importing("m/b")},
		"main.go:2:10: package m/b is not in module m: no Go files in b: build constraints exclude them all": {"main.go": importing("m/b"), "b/b_plan9.go": "package b"},
		"main.go:2:10: package m/a is not in module m: its folder is under another go.mod":                   {"a/go.mod": "module other"},
		`main.go:2:10: package a is not in std; go.mod names the module m, so import "m/a"`:                  {"main.go": importing("a")},
		`main.go:2:10: package n/a is not in std; go.mod names the module m, so import "m/a"`:                {"main.go": importing("n/a")},
		"main.go:2:10: package m/a is not in std, and there is no go.mod":                                    {"go.mod": ""},
		`main.go:2:10: "./a" is relative`:                                                                    {"main.go": importing("./a")},
		`main.go:2:10: malformed import path "m/../a"`:                                                       {"main.go": importing("m/../a")},
		"main.go:2:10: no required module provides package x.org/y; to add it: go get x.org/y":               {"main.go": importing("x.org/y")},
		"main.go:2:10: module x.org/y is replaced but not required; add to go.mod: require x.org/y v0.0.0":   {"go.mod": "module m\nreplace x.org/y => ./a", "main.go": importing("x.org/y")},

		`a/a.go:2:10: not supported: import "net"`:                                             {"a/a.go": "package a\nimport _ \"net\""},
		"a/a.go:2:8: not supported: cgo":                                                       {"a/a.go": "package a\nimport \"C\""},
		"a/a.go:2:1: not supported: assembly (add is written in add_" + runtime.GOARCH + ".s)": {"a/a.go": "package a\nfunc add()", "a/add_" + runtime.GOARCH + ".s": "TEXT"},
		"a/big.go:1:1: not supported: 5242880 bytes of source":                                 {"a/big.go": strings.Repeat(" ", 5<<20)},

		"a/a.go:3:1: pattern x.txt: no matching files found":                            {"a/a.go": embedding("//go:embed x.txt\nvar s string")},
		"a/a.go:3:1: pattern ../go.mod: invalid pattern syntax":                         {"a/a.go": embedding("//go:embed ../go.mod\nvar s string")},
		"a/a.go:3:1: pattern d: cannot embed directory d: contains no embeddable files": {"a/a.go": embedding("//go:embed d\nvar s string"), "a/d/.x": "x"},
		"a/a.go:3:1: invalid go:embed: multiple files for type string":                  {"a/a.go": embedding("//go:embed *\nvar s string"), "a/x": "x"},
		"a/a.go:3:1: go:embed cannot apply to var of type int":                          {"a/a.go": embedding("//go:embed a.go\nvar n int")},
		"a/a.go:3:1: go:embed cannot apply to var with initializer":                     {"a/a.go": embedding("//go:embed a.go\nvar s = \"\"")},
		"a/a.go:4:1: misplaced go:embed directive":                                      {"a/a.go": embedding("func f() {\n//go:embed a.go\nvar _ string }\nvar s string")},
		`a/a.go:2:1: go:embed only allowed in Go files that import "embed"`:             {"a/a.go": "package a\n//go:embed a.go\nvar s string"},
	} {
		t.Run("", func(t *testing.T) {
			if err := buildIn(t, project); err == nil || !strings.HasPrefix(filepath.ToSlash(err.Error()), want) {
				t.Errorf("got %v\nwant %s", err, want)
			}
		})
	}
}

func TestProjectFilesAsEditorsSaveThem(t *testing.T) {
	for name, save := range map[string]func(string) string{
		"CRLF": func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
		"BOM":  func(text string) string { return "\ufeff" + text },
		"UTF-16": func(text string) string {
			encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
			return encoded
		},
	} {
		t.Run(name, func(t *testing.T) {
			err := buildIn(t, files{
				"go.mod": save("module m\n\ngo 1.26\n"), "main.go": save(importing("m/a")),
				"a/a.go": save(embedding("//go:embed a.go\nvar s string")), "a/b.go": save("//go:build ignore\n\npackage b\n"),
			})
			if err != nil {
				t.Error(err)
			}
		})
	}
}

// The library's packages are told from the user's by more than their paths.
func TestAModuleMayHaveAnyName(t *testing.T) {
	for _, name := range []string{"main", "generic", "sort", "puzzlelab", "example.com/Some-Name/v2"} {
		t.Run(name, func(t *testing.T) {
			err := buildIn(t, files{"go.mod": "module " + name + "\ngo 1.27.1", "main.go": importing(name + "/a"), "a/a.go": "package a\nfunc f()"})
			if err == nil || !strings.Contains(err.Error(), "missing function body") {
				t.Errorf("got %v, want the error in package a", err)
			}
		})
	}
}
