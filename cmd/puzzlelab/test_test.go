package main

import (
	"errors"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"puzzlelab/stdlib"
)

// What differs between two runs, or between an interpreter and a compiler.
var accidents = []struct{ pattern, replacement string }{
	{`\d+\.\d+s|\(\d+s\)|\(cached\)`, "TIME"},
	{` +[\d.]+ ns/op`, " ns/op"},
	{`"Time":"[^"]*",|,"Elapsed":[\d.e-]+|,"OutputType":"[^"]*"`, ""},
	{`(?s)\ngoroutine \d+ \[.*?\n(exit status|FAIL)`, "$1"}, // a trace
	{`(?m)^    at .*\n(     .*\n)*`, ""},
}

// outcomeOf runs a test command, and returns its output with its exit status.
func outcomeOf(t *testing.T, command, dir, args string) string {
	profile := filepath.Join(t.TempDir(), "cover.out")
	cmd := limitedCommand(t, command, append([]string{"test"}, strings.Fields(strings.ReplaceAll(args, "PROFILE", profile))...)...)
	cmd.Dir = dir
	output, err := cmd.Output()
	if _, ran := errors.AsType[*exec.ExitError](err); err != nil && !ran {
		t.Fatal(err)
	}
	text := string(output)
	for _, a := range accidents {
		text = regexp.MustCompile(a.pattern).ReplaceAllString(text, a.replacement)
	}
	blocks, _ := os.ReadFile(profile)
	return text + strings.Join(slices.Sorted(strings.Lines(string(blocks))), "") + cmd.ProcessState.String()
}

func TestTestAgreesWithGoTest(t *testing.T) {
	if testing.Short() {
		t.Skip("runs go test")
	}
	archive, err := txtar.ParseFile("testdata/tests.txtar")
	if err != nil {
		t.Fatal(err)
	}
	files, err := txtar.FS(archive)
	root := t.TempDir()
	if err := errors.Join(err, os.CopyFS(root, files)); err != nil {
		t.Fatal(err)
	}
	_, commands, _ := strings.Cut(string(archive.Comment), "\n\n")
	for line := range strings.Lines(strings.TrimSpace(commands)) {
		dir, args, _ := strings.Cut(strings.TrimSpace(line), ":")
		t.Run(line, func(t *testing.T) {
			if strings.Contains(args, "PROFILE") && version.Lang(runtime.Version()) != stdlib.GoVersion {
				t.Skip("a later release cuts the blocks elsewhere")
			}
			want := outcomeOf(t, "go", filepath.Join(root, dir), args)
			if got := outcomeOf(t, "puzzlelab", filepath.Join(root, dir), args); got != want {
				t.Errorf("got:\n%s\n\nwant:\n%s", got, want)
			}
		})
	}
}
