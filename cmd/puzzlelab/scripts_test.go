package main

import (
	"bytes"
	"context"
	"io/fs"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"puzzlelab/scripts"
)

// TestEveryScriptRunsAsCompiled runs each built-in script through the
// interpreter and as the go command builds it, and compares what they print.
func TestEveryScriptRunsAsCompiled(t *testing.T) {
	if testing.Short() {
		t.Skip("builds every script")
	}
	names, err := fs.Glob(scripts.FS(), "*/*.go")
	if err != nil || len(names) == 0 {
		t.Fatalf("no scripts: %v", err)
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path, err := filepath.Abs(filepath.Join("../../scripts", name))
			if err != nil {
				t.Fatal(err)
			}
			// This is go run in two steps, so that the script can run outside the module.
			want := scriptOutput(t, buildForTest(t, path))
			if got := scriptOutput(t, "puzzlelab", "run", path); got != want || strings.TrimSpace(got) == "" {
				t.Errorf("interpreted:\n%s\ncompiled:\n%s", got, want)
			}
		})
	}
}

// buildForTest builds a package or a file, and returns the program's path.
func buildForTest(t testing.TB, source string) string {
	program := filepath.Join(t.TempDir(), "program.exe")
	if out, err := limitedCommand(t, "go", "build", "-ldflags=-s -w", "-o", program, source).CombinedOutput(); err != nil {
		t.Fatalf("go build %s: %v\n%s", source, err, out)
	}
	return program
}

// scriptOutput returns the stdout and then the stderr of a command that must
// succeed in an empty folder with no input.
func scriptOutput(t *testing.T, program string, args ...string) string {
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = t.TempDir(), &stdout, &stderr
	if err := cmd.Run(); err != nil {
		t.Fatalf("%v: %v\n%s%s", cmd.Args, err, &stdout, &stderr)
	}
	return stdout.String() + "\n" + stderr.String()
}
