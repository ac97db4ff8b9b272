package main

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"puzzlelab/puzzles/stress"
)

var fullProof = flag.Bool("full-proof", false, "give the right solutions all of the stress trials, which takes minutes")

// slips has what the judge must say of each wrong solution in examples/solutions.
var slips = map[string]string{
	"connect4/full-column.py":        `WA .*column \d is full`,
	"connect4/ignores-player-2.go":   `WA .*lets player 2 win on move \d`,
	"connect4/last-not-smallest.cpp": `WA .*is right, but not the smallest`,
	"connect4/one-diagonal.py":       `WA .*(not the shortest|not the smallest)`,
	"joc10/counts-later-traps.py":    `WA .*would be trapped in stage \d+, but the game ends`,
	"joc10/loops-eliminated.go":      `WA .*loops for ever, but is not eliminated`,
	"joc10/no-loop-check.py":         `TLE .*still running`,
	"joc10/stops-too-soon.cpp":       `WA .*is trapped in the winning stage, which counts`,
	"rama/bites-its-tail.py":         `WA .*the tail leaves its cell before the head enters`,
	"rama/jumps-obstacles.go":        `WA .*your worm jumps over that one`,
	"rama/never-bites.cpp":           `WA .*your worm crawls on over its own body`,
	"rama/tail-first.py":             `WA .*head and tail are swapped`,
}

// TestProof checks that the built-in cases and stress each pass every right
// solution, and catch every wrong one for the right reason.
func TestProof(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles and judges 21 solutions")
	}
	for _, puzzle := range []string{"connect4", "joc10", "rama"} {
		dir := filepath.Join("..", "..", "examples", "solutions", puzzle)
		files, err := os.ReadDir(dir)
		if err != nil {
			t.Fatal(err)
		}
		right := 0
		for _, file := range files {
			name, path := puzzle+"/"+file.Name(), filepath.Join(dir, file.Name())
			isRight := strings.HasPrefix(file.Name(), "right.")
			if isRight {
				right++
			}
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				if isRight {
					proveRight(t, puzzle, path)
				} else {
					proveWrong(t, puzzle, path, slips[name])
				}
			})
		}
		if right < 3 || len(files)-right < 4 {
			t.Errorf("%s has %d right solutions and %d wrong ones, want at least 3 and 4", puzzle, right, len(files)-right)
		}
	}
}

func proveRight(t *testing.T, puzzle, path string) {
	trials := stress.Trials
	if !*fullProof {
		trials = 10
	}
	expectVerdict(t, 0, `(?m)^AC: passed`, "judge", puzzle, "--time", "1m", path)
	expectVerdict(t, 0, `^AC: passed`, "stress", puzzle, "--time", "1m", "--save", t.TempDir(), "--trials", strconv.Itoa(trials), path)
}

func proveWrong(t *testing.T, puzzle, path, want string) {
	if want == "" {
		t.Fatal("the table of slips lacks this solution")
	}
	limit := "1m"
	if strings.HasPrefix(want, "TLE") {
		limit = "500ms"
	}
	expectVerdict(t, 1, want, "judge", puzzle, "--time", limit, "--fail-fast", path)
	report := expectVerdict(t, 1, want, "stress", puzzle, "--time", limit, "--save", t.TempDir(), path)
	if strings.Count(report, "\n") > 30 || strings.Contains(report, "more lines") || strings.Contains(report, "too large") {
		t.Errorf("the case is not small enough for a screen:\n%s", report)
	}
}

// expectVerdict runs puzzlelab and returns its output. It skips the test if the
// solution's language is not installed.
func expectVerdict(t *testing.T, status int, pattern string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := limitedCommand(t, "puzzlelab", args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if strings.Contains(stderr.String(), "is on PATH") {
		t.Skip(stderr.String())
	}
	if cmd.ProcessState.ExitCode() != status || !regexp.MustCompile(pattern).Match(out) {
		t.Errorf("%s: got %v, want status %d and %#q in:\n%s%s", args[0], err, status, pattern, out, &stderr)
	}
	return string(out)
}
