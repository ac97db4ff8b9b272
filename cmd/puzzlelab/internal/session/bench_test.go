package session

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

// BenchmarkFirstCell measures from the start of a session to its first answer.
func BenchmarkFirstCell(b *testing.B) {
	for b.Loop() {
		u := &user{TB: b, Session: Start(Options{})}
		u.want("1 + 1", "2")
		u.Close()
	}
}

// agedUser returns a session in which 5,000 cells have left 1,000 declarations.
func agedUser(b *testing.B) *user {
	u := newUser(b, Options{JournalDir: b.TempDir()})
	for i := range 5000 {
		if n := i / 2 % 500; i%2 == 0 {
			u.must(fmt.Sprintf("v%d := %d", n, i))
		} else {
			u.must(fmt.Sprintf("func f%[1]d(n int) int { return n + v%[1]d }", n))
		}
	}
	return u
}

func BenchmarkSession(b *testing.B) {
	for _, age := range []string{"new", "aged"} {
		u := newUser(b, Options{JournalDir: b.TempDir()})
		if age == "aged" {
			u = agedUser(b)
		}
		u.must("x, board := 0, connect4.Sample(1); fmt.Sprint(x)")
		b.Run(age+"/cell", func(b *testing.B) {
			for b.Loop() {
				u.must("x++; fmt.Println(x)")
			}
		})
		b.Run(age+"/complete", func(b *testing.B) {
			for b.Loop() {
				for _, src := range []string{"board.", "f"} {
					if len(u.Complete(src, len(src)).Matches) == 0 {
						b.Fatalf("nothing completes %q", src)
					}
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(2*b.N), "ns/op")
		})
	}
}

// BenchmarkInterrupt measures from an interrupt to the end of the cell.
func BenchmarkInterrupt(b *testing.B) {
	for _, test := range stuck {
		b.Run(test.name, func(b *testing.B) {
			var total time.Duration
			for b.Loop() {
				u := newUser(b, Options{})
				_, took := u.interrupt("fmt.Println(\"ready\"); " + test.src)
				u.Close()
				total += took
			}
			b.ReportMetric(float64(total)/float64(b.N), "ns/op")
		})
	}
}

func BenchmarkDeepPanic(b *testing.B) {
	for name, opening := range map[string]string{
		"plain":            "",
		"with defer":       "defer func() {}(); ",
		"long, with defer": "defer func() {}(); " + strings.Repeat("if n == -1 { n *= n + 2 }; ", 30),
	} {
		b.Run(name, func(b *testing.B) {
			u := newUser(b, Options{})
			u.must("func f(n int) int { " + opening + `if n == 0 { panic("bottom") }; return f(n-1) + 1 }`)
			for b.Loop() {
				u.fails("f(50000)", "bottom")
			}
		})
	}
}
