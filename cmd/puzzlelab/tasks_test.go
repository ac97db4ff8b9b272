package main

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

// The lesson on the manual's page of tasks must fail the stub and pass its own solution.
func TestLessonOfTheTasksPage(t *testing.T) {
	page, err := os.ReadFile(filepath.Join("..", "..", "docs", "tasks.md"))
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	lesson := regexp.MustCompile("(?s)````markdown(.*?)````").FindStringSubmatch(string(page))[1]
	for text, passes := range map[string]bool{lesson: false, strings.Replace(lesson, "```go solution", "```go", 1): true} {
		path := filepath.Join(t.TempDir(), "coins.md")
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		out, _ := exec.CommandContext(ctx, "puzzlelab", "run", path).CombinedOutput() // the output tells
		if !strings.Contains(string(out), "trial") || strings.Contains(string(out), "passed 500 trials") != passes {
			t.Errorf("want the check to pass: %v, got:\n%s", passes, out)
		}
	}
}
