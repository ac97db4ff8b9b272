package tracing

import (
	"regexp"
	"strings"
	"testing"
)

// The comment on each line of this program says how often that line runs.
const counts = `package main

import "sync"

func collatz(n int) (steps int) {
	for n != 1 { // 112
		if n%2 == 0 { // 111
			n /= 2 // 70
		} else {
			n = 3*n + 1 // 41
		}
		steps++ // 111
	}
	return // 1
}

func first[T any](list []T) T {
	return list[0] // 2
}

func upTo3(yield func(int) bool) {
	for i := 0; i < 3; i++ { // 2
		if !yield(i) { // 2
			return // 1
		}
	}
}

func fails() {
	defer func() { // 1
		recover() // 1
	}()
	_ = *(*int)(nil) // 1
	println() // 0
}

func hot(wg *sync.WaitGroup) {
	sum := 0 // 4
	for i := range 20000 { // 80004
		sum += i // 80000
	}
	wg.Done() // 4
}

func main() {
	collatz(27) // 1
	first([]int{1}) // 1
	first([]string{""}) // 1
	fails() // 1
	for i := range upTo3 { // 2
		if i == 1 { // 2
			break // 1
		}
	}
	n := 0 // 1
outer:
	for i := 0; i < 3; i++ { // 4
		for j := 0; ; j++ { // 6
			switch { // 6
			case j == i:
				continue outer // 3
			default:
				n++ // 3
			}
		}
	}
again:
	n-- // 3
	if n > 0 { // 3
		goto again // 2
	}
	var wg sync.WaitGroup // 1
	for range 4 { // 5
		wg.Add(1) // 4
		go hot(&wg) // 4
	}
	wg.Wait() // 1
}
`

func TestProfileCountsAreExact(t *testing.T) {
	built, profile := build(t, "p.go", counts), NewProfile()
	built.Watch(profile)
	if failure := built.Run(t.Context(), []string{"p.go"}, nil); failure != nil {
		t.Fatal(failure)
	}
	report := profile.Report(FileSource(built.FileText))
	rows := regexp.MustCompile(`(?m)^p\.go:\d+ +(\d*) .*// (\d+)$`).FindAllStringSubmatch(report, -1)
	for _, row := range rows {
		if row[1] != row[2] {
			t.Error(row[0])
		}
	}
	if len(rows) != strings.Count(counts, "// ") || !strings.HasPrefix(report, "hot: 4 calls, 160012 lines run") {
		t.Errorf("want every line, and hot first:\n%s", report)
	}
}
