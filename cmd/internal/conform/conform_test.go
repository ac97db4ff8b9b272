package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

// dependOnSources looks at the folders that the binary is built from. Otherwise
// go test would answer from its cache after the interpreter had changed.
func dependOnSources(t *testing.T) {
	dirs, err := exec.Command("go", "list", "-deps", "-f", "{{if .Module}}{{.Dir}}{{end}}", "puzzlelab/cmd/puzzlelab").Output()
	if err != nil {
		t.Fatal(err)
	}
	for dir := range strings.Lines(string(dirs)) {
		if _, err := os.ReadDir(strings.TrimSpace(dir)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestConformance(t *testing.T) {
	if testing.Short() {
		t.Skip("builds puzzlelab and runs some 200 programs")
	}
	dependOnSources(t)
	r := runner{builtBy: runtime.Version(), binary: filepath.Join(t.TempDir(), "puzzlelab.exe"), limit: time.Minute}
	if out, err := exec.Command("go", "build", "-o", r.binary, "puzzlelab/cmd/puzzlelab").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}

	for name, set := range map[string]string{
		"programs": "testdata/programs", "rejects": "rejects:testdata/rejects", "cells": "cells:testdata/cells",
	} {
		t.Run(name, func(t *testing.T) {
			programs, err := load("", set)
			if err != nil {
				t.Fatal(err)
			}
			for i, result := range r.runAll(programs) {
				if result.verdict != right && result.verdict != asCompiled {
					t.Errorf("%s: %s: %s", programs[i].name, result.verdict, result.detail)
				}
			}
		})
	}

	t.Run("recording changes no output", func(t *testing.T) {
		programs, err := load("", "testdata/programs")
		if err != nil {
			t.Fatal(err)
		}
		var sample []program
		for i := 0; i < len(programs); i += 4 {
			sample = append(sample, programs[i])
		}
		r := r
		r.recorded = true
		for i, result := range r.runAll(sample) {
			if result.verdict != right && result.verdict != asCompiled {
				t.Errorf("%s: %s: %s", sample[i].name, result.verdict, result.detail)
			}
		}
	})

	t.Run("every offered name works", func(t *testing.T) { testOfferedNames(t, r) })
	t.Run("every other name is refused", func(t *testing.T) { testRefusedNames(t, r) })

	t.Run("failures are noticed", func(t *testing.T) {
		source := func(body string) []byte { return []byte("package main\nfunc main() { " + body + " }\n") }
		usesNewerGo := []byte("package main\nimport \"strings\"\nfunc main() { _ = strings.CutLast }\n")
		differsFromCompiled := []byte("package main\nimport (\"fmt\"; \"os\")\nfunc main() { fmt.Println(os.Args[0]) }\n")
		for want, programs := range map[verdict][]program{
			refused: {
				{source: source("missing()")},
				{source: source("missing()"), fromNewerGo: true},
				{source: usesNewerGo},
			},
			tooNew: {{source: usesNewerGo, fromNewerGo: true}},
			wrong: {
				{source: differsFromCompiled, want: "text"},
				{source: source("panic(1)")},
				{source: source(""), rejectAt: 2},
				{source: source("missing()"), rejectAt: 1},
			},
		} {
			for i, result := range r.runAll(programs) {
				if result.verdict != want {
					t.Errorf("%s: got %v, want %s", programs[i].source, result, want)
				}
			}
		}
		want := wrong // the release that scripts get must give the expected output
		if isNewer(r.builtBy) {
			want = asCompiled
		}
		if got := r.runInNewFolder(program{source: source(""), want: "text"}); got.verdict != want {
			t.Errorf("an output that the compiled program shares: got %v, want %s", got, want)
		}
	})
}
