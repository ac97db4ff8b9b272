package main

import (
	"os"
	"os/exec"
	"path/filepath"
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
	dependOnSources(t)
	r := runner{binary: filepath.Join(t.TempDir(), "puzzlelab.exe"), limit: time.Minute}
	if out, err := exec.Command("go", "build", "-o", r.binary, "puzzlelab/cmd/puzzlelab").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}

	for name, set := range map[string]string{
		"programs": "testdata/programs", "rejects": "rejects:testdata/rejects", "cells": "cells:testdata/cells",
	} {
		t.Run(name, func(t *testing.T) {
			programs, err := load(set)
			if err != nil {
				t.Fatal(err)
			}
			for i, result := range r.runAll(programs) {
				if result.verdict != right {
					t.Errorf("%s: %s: %s", programs[i].name, result.verdict, result.detail)
				}
			}
		})
	}

	t.Run("every offered name works", func(t *testing.T) { testOfferedNames(t, r) })
	t.Run("every other name is refused", func(t *testing.T) { testRefusedNames(t, r) })

	t.Run("failures are noticed", func(t *testing.T) {
		source := func(body string) []byte { return []byte("package main\nfunc main() { " + body + " }\n") }
		for want, programs := range map[verdict][]program{
			refused: {{source: source("missing()")}},
			wrong: {
				{source: source(""), want: "text"},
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
	})
}
