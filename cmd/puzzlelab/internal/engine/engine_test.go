package engine

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the transcripts in testdata")

// capture returns what f writes to standard output and standard error.
func capture(t *testing.T, f func()) string {
	t.Helper()
	file, err := os.Create(filepath.Join(t.TempDir(), "output"))
	if err != nil {
		t.Fatal(err)
	}
	stdout, stderr := os.Stdout, os.Stderr
	os.Stdout, os.Stderr = file, file
	f()
	os.Stdout, os.Stderr = stdout, stderr
	if err := file.Close(); err != nil {
		t.Fatal(err)
	}
	output, err := os.ReadFile(file.Name())
	if err != nil {
		t.Fatal(err)
	}
	return string(output)
}

// cellsOf returns the inputs of a transcript, in which ">>> " starts a cell and
// "... " continues it.
func cellsOf(transcript string) (cells []string) {
	for line := range strings.Lines(transcript) {
		if code, ok := strings.CutPrefix(line, ">>> "); ok {
			cells = append(cells, code)
		} else if code, ok := strings.CutPrefix(line, "... "); ok {
			cells[len(cells)-1] += code
		}
	}
	return cells
}

// TestTranscripts plays the sessions of testdata, each of which shows one rule
// of cells with its output, notes and errors.
func TestTranscripts(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txt")
	if len(paths) == 0 {
		t.Fatal("no transcripts")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			want, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			got := capture(t, func() { play(cellsOf(string(want))) })
			if *update {
				err = os.WriteFile(path, []byte(got), 0o666)
			} else if sameInEveryTier(got) != sameInEveryTier(string(want)) {
				err = fmt.Errorf("got:\n%s\nwant:\n%s", got, want)
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
}

var valueLines = regexp.MustCompile(`(?m)^ {8}\S+ = .*\n`)

// sameInEveryTier drops the values under a failing line if a tier has been
// chosen, since the VM knows fewer of them than yaegi.
func sameInEveryTier(transcript string) string {
	if os.Getenv(TierVariable) == "" {
		return transcript
	}
	return valueLines.ReplaceAllString(transcript, "")
}

func play(cells []string) {
	e := New(Options{})
	for i, source := range cells {
		source = strings.TrimSuffix(source, "\n")
		fmt.Println(">>>", strings.ReplaceAll(source, "\n", "\n... "))
		result := e.Run(context.Background(), Cell{Name: fmt.Sprintf("[%d]", i+1), Source: source})
		for _, value := range result.Values {
			fmt.Printf("%v (%[1]T)\n", value)
		}
		for _, note := range result.Notes {
			fmt.Println("note:", note)
		}
		if result.Err != nil {
			fmt.Println("error:", result.Err)
		}
	}
}
