package main

import (
	"context"
	"flag"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

var stepped = flag.Uint64("stepped", 5, "how many programs to step through")

// motions returns commands that step through a program, and in the end let it run.
func motions(seed uint64) string {
	const stops = 1000
	random, commands := rand.New(rand.NewPCG(seed, 0)), new(strings.Builder)
	for range stops {
		if random.IntN(8) == 0 {
			commands.WriteString(":next\n")
		} else {
			commands.WriteString(":step\n")
		}
	}
	return commands.String() + ":continue\n"
}

func TestOutputIsTheSameSteppedThrough(t *testing.T) {
	if testing.Short() {
		t.Skip("builds puzzlelab")
	}
	dir := t.TempDir()
	binary, file := filepath.Join(dir, "puzzlelab.exe"), filepath.Join(dir, "main.go")
	if out, err := exec.Command("go", "build", "-o", binary, "puzzlelab/cmd/puzzlelab").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	total := 0
	for _, p := range generateMany(1, *stepped) {
		if err := os.WriteFile(file, []byte(p.source()), 0o644); err != nil {
			t.Fatal(err)
		}
		want, err := observe(binary, "run", file)
		if err != nil {
			t.Fatal(err)
		}
		ctx, cancel := context.WithTimeout(t.Context(), 5*timeLimit)
		var stdout, stderr strings.Builder
		cmd := exec.CommandContext(ctx, binary, "debug", file)
		cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(motions(p.seed)), &stdout, &stderr
		_ = cmd.Run() // the status is compared
		cancel()
		got := behaviour{stdout.String(), cmd.ProcessState.ExitCode(), want.message}
		if !strings.Contains(stderr.String(), want.message) {
			got.message = ""
		}
		stops := strings.Count(stderr.String(), "\n> ")
		total += stops
		if detail := difference(got, want); detail != "" || stops == 0 {
			t.Errorf("seed %d, after %d stops: %s", p.seed, stops, detail)
		}
	}
	t.Logf("%d programs, %d stops", *stepped, total)
}
