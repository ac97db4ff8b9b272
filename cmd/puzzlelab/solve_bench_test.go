package main

import (
	"bufio"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"puzzlelab/cmd/puzzlelab/internal/judge/confine"
	"puzzlelab/puzzles/atomicfile"
)

// BenchmarkJoc10Process measures whole processes: the CPU time and peak memory
// of "solve joc10" as the input grows, beside "version", a minimal program and
// a contest entry.
//
// $PUZZLELAB_JOC10 names a 400x900 input to use in place of a generated one.
// $PUZZLELAB_JOC10_PEER names the entry, which reads joc10.in from its folder.
func BenchmarkJoc10Process(b *testing.B) {
	binary, minimal := buildForTest(b, "."), buildForTest(b, "../../puzzles/joc10/testdata/minimal")
	contest := joc10Folder(b, 400, 900)
	if file := os.Getenv("PUZZLELAB_JOC10"); file != "" {
		data, err := os.ReadFile(file)
		if err == nil {
			err = atomicfile.WriteFile(filepath.Join(contest, "joc10.in"), data)
		}
		if err != nil {
			b.Fatal(err)
		}
	}
	solve := []string{binary, "solve", "joc10", "joc10.in"}
	b.Run("version", func(b *testing.B) { measureProcess(b, contest, binary, "version") })
	b.Run("solve", func(b *testing.B) { measureProcess(b, contest, solve...) })
	b.Run("minimal", func(b *testing.B) { measureProcess(b, contest, minimal, "joc10.in") })
	if peer := os.Getenv("PUZZLELAB_JOC10_PEER"); peer != "" {
		b.Run("peer", func(b *testing.B) { measureProcess(b, contest, peer) })
	}
	for _, size := range [][2]int{{400, 900}, {4000, 900}, {4000, 9000}} {
		b.Run(fmt.Sprintf("generated-%dx%d", size[0], size[1]), func(b *testing.B) {
			measureProcess(b, joc10Folder(b, size[0], size[1]), solve...)
		})
	}
}

// joc10Folder returns a folder whose joc10.in is the slowest kind of input:
// every player goes through all rooms in a random order, and all but the last
// player end in a trap.
func joc10Folder(b *testing.B, players, rooms int) string {
	dir, rng := b.TempDir(), rand.New(rand.NewPCG(1, 1))
	err := atomicfile.Write(filepath.Join(dir, "joc10.in"), func(file io.Writer) error {
		w := bufio.NewWriter(file) // Flush reports any error.
		_, _ = fmt.Fprintln(w, players, rooms)
		codes := make([]any, rooms)
		for player := 1; player <= players; player++ {
			room := 1
			for _, i := range rng.Perm(rooms - 1) {
				// No penalty is 9, so no code is 9999 by chance.
				codes[room-1], room = 10*(i+2)+rng.IntN(9), i+2
			}
			codes[room-1] = player / players * 9999
			_, _ = fmt.Fprintln(w, codes...)
		}
		return w.Flush()
	})
	if err != nil {
		b.Fatal(err)
	}
	return dir
}

// measureProcess reports the median CPU time of a command, and its highest peak
// of memory in a few more runs.
func measureProcess(b *testing.B, dir string, args ...string) {
	var times []time.Duration
	for b.Loop() {
		cmd := exec.Command(args[0], args[1:]...)
		cmd.Dir = dir
		if out, err := cmd.CombinedOutput(); err != nil {
			b.Fatalf("%v: %s", err, out)
		}
		times = append(times, cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime())
	}
	slices.Sort(times)
	b.ReportMetric(float64(times[len(times)/2])/1e6, "cpu-ms")

	// The peak that wait reports is never below that of this process.
	var peak int64
	for range 5 {
		res, err := confine.Run(b.Context(), confine.Command{Args: args, Dir: dir}, confine.Limits{Time: time.Minute, Memory: 1 << 30, Output: 1 << 20})
		if err != nil || res.Crash != "" {
			b.Fatal(err, res.Crash)
		}
		peak = max(peak, res.Memory)
	}
	b.ReportMetric(float64(peak>>10), "peak-KB")
}
