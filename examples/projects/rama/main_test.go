package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// read is a helper: its failures name the line that called it.
func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// TestCases has a subtest for each NAME.in and NAME.out in testdata.
func TestCases(t *testing.T) {
	inputs, _ := filepath.Glob("testdata/*.in")
	if len(inputs) == 0 {
		t.Fatal("no cases in testdata")
	}
	for _, input := range inputs {
		name := strings.TrimSuffix(input, ".in")
		t.Run(filepath.Base(name), func(t *testing.T) {
			got, err := solve(strings.NewReader(read(t, input)))
			if want := read(t, name+".out"); got != want || err != nil {
				t.Errorf("got %q, %v; want %q", got, err, want)
			}
		})
	}
}

func TestBadInput(t *testing.T) {
	for _, input := range []string{"", "5 5 1 1 1", "5 5 1 1 0", "5 5 1 1 0 1", "5 5 1 1 0 1 9 1"} {
		if answer, err := solve(strings.NewReader(input)); err == nil {
			t.Errorf("solve(%q) = %q, want an error", input, answer)
		}
	}
}
