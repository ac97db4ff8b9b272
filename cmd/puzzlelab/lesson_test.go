package main

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"

	"puzzlelab/cmd/puzzlelab/internal/lesson"
	"puzzlelab/cmd/puzzlelab/internal/notebook"
)

var exact = flag.Bool("exact", false, "compare the pictures of the example notebooks too")

// inEmptyFolder runs puzzlelab with no input, and returns all that it printed.
func inEmptyFolder(t *testing.T, args ...string) []byte {
	t.Helper()
	return inFolder(t, t.TempDir(), args...)
}

func inFolder(t *testing.T, dir string, args ...string) []byte {
	t.Helper()
	cmd := limitedCommand(t, "puzzlelab", args...)
	cmd.Dir = dir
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
	if testing.Short() {
		t.Skip("plays every lesson")
	}
	eachLesson(t, func(t *testing.T, name string) {
		compareSaved(t, filepath.Join("testdata", "lessons", name+".txt"), inEmptyFolder(t, "lesson", name), nil)
	})
}

// builtIn returns the cells of a built-in lesson that are of one kind.
func builtIn(t *testing.T, name string, kind notebook.Kind) (sources []string) {
	n, err := lesson.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range n.Cells {
		if c.Kind == kind {
			sources = append(sources, c.Source)
		}
	}
	return sources
}

func TestLessonsPassOnlyWithTheirSolutions(t *testing.T) {
	if testing.Short() {
		t.Skip("plays every lesson")
	}
	eachLesson(t, func(t *testing.T, name string) {
		steps, solutions := builtIn(t, name, notebook.Code), builtIn(t, name, notebook.Solution)
		path := filepath.Join(t.TempDir(), name+".go")
		cells := slices.Concat(steps, solutions, steps[len(steps)-1:])
		if err := os.WriteFile(path, []byte("// %%\n"+strings.Join(cells, "\n// %%\n")), 0o666); err != nil {
			t.Fatal(err)
		}
		totals := regexp.MustCompile(`\d+ of \d+ exercises pass`).FindAllString(string(inEmptyFolder(t, "run", path)), -1)
		n := len(solutions)
		if want := []string{fmt.Sprintf("0 of %d exercises pass", n), fmt.Sprintf("%d of %[1]d exercises pass", n)}; !slices.Equal(totals, want) {
			t.Errorf("before and after the solutions: %q, want %q", totals, want)
		}
	})
}

func TestExampleNotebooksHaveNoAnswersAndNoKeys(t *testing.T) {
	forTerminal := regexp.MustCompile(`Ctrl-|[Aa]rrow key|next step|\bEnter\b|\bTab\b|:edit|\bprompt\b`)
	eachLesson(t, func(t *testing.T, name string) {
		file, err := notebook.ReadFile(filepath.Join("..", "..", "examples", "notebooks", name+".ipynb"))
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range file.Notebook.Cells {
			if c.Kind == notebook.Prose && forTerminal.MatchString(c.Source) {
				t.Errorf("this is true only in a terminal: %s", c.Source)
			}
			for _, solution := range builtIn(t, name, notebook.Solution) {
				if strings.Contains(c.Source, solution[strings.Index(solution, "\nfunc ")+1:]) {
					t.Errorf("this gives an answer away: %s", c.Source)
				}
			}
		}
	})
}

func TestExampleNotebooksAreCurrent(t *testing.T) {
	if testing.Short() {
		t.Skip("plays every lesson")
	}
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
		// The outputs name the handout, so its path must be the same everywhere.
		dir, handout, executed := t.TempDir(), name+".md", filepath.Join(t.TempDir(), name+".ipynb")
		inFolder(t, dir, "convert", "--student", source, handout)
		inFolder(t, dir, "run", "-o", executed, handout)
		got, err := os.ReadFile(executed)
		if err != nil {
			t.Fatal(err)
		}
		compareSaved(t, filepath.Join("..", "..", "examples", "notebooks", name+".ipynb"), got, pictures)
	})
}
