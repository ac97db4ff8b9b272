package main

import (
	"bytes"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/rogpeppe/go-internal/diff"

	"puzzlelab/cmd/puzzlelab/internal/lesson"
)

var exact = flag.Bool("exact", false, "compare the pictures of the example notebooks too")

// inEmptyFolder runs puzzlelab with no input, and returns all that it printed.
func inEmptyFolder(t *testing.T, args ...string) []byte {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "puzzlelab", args...)
	cmd.Dir = t.TempDir()
	cmd.Env = append(os.Environ(), "HOME="+t.TempDir())
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", cmd, err, out)
	}
	return out
}

// compareSaved compares got with a file, apart from what ignore matches. With
// -update it writes the file.
func compareSaved(t *testing.T, path string, got []byte, ignore *regexp.Regexp) {
	t.Helper()
	if *update {
		if err := os.WriteFile(path, got, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if ignore != nil {
		got, want = ignore.ReplaceAll(got, nil), ignore.ReplaceAll(want, nil)
	}
	if !bytes.Equal(got, want) {
		t.Errorf("if this is meant, run go generate ./cmd/puzzlelab\n%.4000s", diff.Diff(path, want, "now", got))
	}
}

func eachLesson(t *testing.T, test func(t *testing.T, name string)) {
	if len(lesson.Names()) == 0 {
		t.Fatal("there are no lessons")
	}
	for _, name := range lesson.Names() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, name)
		})
	}
}

func TestLessonsPlayAsSaved(t *testing.T) {
	eachLesson(t, func(t *testing.T, name string) {
		compareSaved(t, filepath.Join("testdata", "lessons", name+".txt"), inEmptyFolder(t, "lesson", name), nil)
	})
}

func TestExampleNotebooksAreCurrent(t *testing.T) {
	// Another processor may round a pixel differently, and another Go may
	// compress it differently.
	pictures := regexp.MustCompile(`[A-Za-z0-9+/]{100,}=*`)
	if *exact {
		pictures = nil
	}
	eachLesson(t, func(t *testing.T, name string) {
		source, err := filepath.Abs(filepath.Join("..", "..", "scripts", "lessons", name+".md"))
		if err != nil {
			t.Fatal(err)
		}
		executed := filepath.Join(t.TempDir(), name+".ipynb")
		inEmptyFolder(t, "run", "-o", executed, source)
		got, err := os.ReadFile(executed)
		if err != nil {
			t.Fatal(err)
		}
		compareSaved(t, filepath.Join("..", "..", "examples", "notebooks", name+".ipynb"), got, pictures)
	})
}
