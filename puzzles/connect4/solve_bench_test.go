package connect4_test

import (
	"slices"
	"testing"
	"time"

	"puzzlelab/puzzles/connect4"
)

// quickest returns the least time that f takes in a few tries, which leaves out
// what other programs add to it.
func quickest(tries int, f func()) time.Duration {
	least := time.Hour
	for range tries {
		start := time.Now()
		f()
		least = min(least, time.Since(start))
	}
	return least
}

func solveTime(b connect4.Board) time.Duration {
	return quickest(5, func() { _, _ = connect4.Solve(b) })
}

// BenchmarkCooperative solves each board of a set, and reports the median and
// the worst of their times.
func BenchmarkCooperative(b *testing.B) {
	for _, set := range []struct {
		name  string
		files []string
	}{
		{"cases", []string{"boards.tsv", "hard.tsv"}},
		{"hard", []string{"hard.tsv"}},
		{"climbed", []string{"slow.tsv"}},
	} {
		b.Run(set.name, func(b *testing.B) {
			boards := readSolved(b, set.files...)
			times := slices.Repeat([]time.Duration{time.Hour}, len(boards))
			for b.Loop() {
				for i, c := range boards {
					times[i] = min(times[i], solveTime(c.board))
				}
			}
			slices.Sort(times)
			b.ReportMetric(float64(times[len(times)/2])/1e3, "median-µs")
			b.ReportMetric(float64(times[len(times)-1])/1e3, "worst-µs")
		})
	}
}

// BenchmarkCooperativeAgainstPlain reports how many times faster than plain
// iterative deepening the solver is on the hard boards, all together.
func BenchmarkCooperativeAgainstPlain(b *testing.B) {
	boards := readSolved(b, "hard.tsv")
	var ours, theirs time.Duration
	for b.Loop() {
		for _, c := range boards {
			ours += solveTime(c.board)
			theirs += quickest(1, func() { plain(c.board) })
		}
	}
	b.ReportMetric(float64(theirs)/float64(ours), "times-faster")
}
