package session

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
	"time"
)

func TestMain(m *testing.M) {
	ServeIfWorker()
	os.Exit(m.Run())
}

// waitLimit only keeps a fault from hanging a test.
const waitLimit = 2 * time.Minute

func receive[T any](tb testing.TB, c <-chan T) T {
	tb.Helper()
	select {
	case v := <-c:
		return v
	case <-time.After(waitLimit):
		tb.Fatal("nothing came")
		panic("unreachable")
	}
}

func eventually(tb testing.TB, what string, done func() bool) {
	tb.Helper()
	for start := time.Now(); !done(); time.Sleep(time.Millisecond) {
		if time.Since(start) > waitLimit {
			tb.Fatalf("waited in vain until %s", what)
		}
	}
}

// awaitFile returns a statement that waits until the test writes a file.
func awaitFile(name string) string {
	return fmt.Sprintf("for { if _, err := os.Stat(%q); err == nil { break }; time.Sleep(time.Millisecond) }", name)
}

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
}

// A user drives a session from a test.
type user struct {
	testing.TB
	*Session
	lines []string // typed when a cell asks; after them the cell waits
	asked int
	typed bool // as in Client
}

// An outcome is what a user saw of one cell.
type outcome struct {
	Result
	stdout, stderr string // stdout includes the value
}

func newUser(tb testing.TB, o Options) *user {
	u := &user{TB: tb, Session: Start(o)}
	tb.Cleanup(func() {
		u.Close()
		// Under -race the worker reports to its own stderr, which nobody reads.
		w := u.current()
		receive(tb, w.dead)
		if words := string(w.cmd.Stderr.(*stderrHead).text); strings.Contains(words, "DATA RACE") {
			tb.Errorf("in the worker:\n%s", words)
		}
	})
	return u
}

// limit returns a context that ends a cell which a fault has left running.
func (u *user) limit() context.Context {
	ctx, cancel := context.WithTimeoutCause(u.Context(), waitLimit, os.ErrDeadlineExceeded)
	u.Cleanup(cancel)
	return ctx
}

// watch runs a cell, and calls seen with the output so far whenever it grows.
func (u *user) watch(src string, seen func(stdout string)) outcome {
	var stdout, stderr strings.Builder
	result := u.Run(u.limit(), Cell{Source: src}, Client{Input: u.input, Typed: u.typed, Emit: func(e Event) {
		switch e.Kind {
		case Stdout:
			stdout.WriteString(e.Text)
		case Stderr:
			stderr.WriteString(e.Text)
		case Value, Display:
			stdout.WriteString(e.Display.Bundle.Text + "\n")
		}
		if seen != nil {
			seen(stdout.String())
		}
	}})
	return outcome{result, stdout.String(), stderr.String()}
}

func (u *user) input(ctx context.Context) (string, error) {
	u.asked++
	if len(u.lines) == 0 {
		<-ctx.Done()
		return "", ctx.Err()
	}
	line := u.lines[0]
	u.lines = u.lines[1:]
	if line == "" {
		return "", io.EOF
	}
	return line, nil
}

func (u *user) try(src string) outcome { return u.watch(src, nil) }

// interrupt runs a cell that prints "ready", and interrupts it a moment later.
// The moment lets the cell get into its next statement. It may not have, so a
// test must pass either way.
func (u *user) interrupt(src string) (o outcome, took time.Duration) {
	pressed := make(chan time.Time, 1)
	armed := false
	o = u.watch(src, func(stdout string) {
		if !armed && strings.Contains(stdout, "ready") {
			armed = true
			time.AfterFunc(30*time.Millisecond, func() {
				pressed <- time.Now()
				u.Interrupt()
			})
		}
	})
	if !armed {
		u.Fatalf("%s\nnever got ready: %v", src, o.Err)
	}
	return o, time.Since(<-pressed)
}

// must runs cells that succeed, and returns the outcome of the last.
func (u *user) must(cells ...string) (o outcome) {
	u.Helper()
	for _, src := range cells {
		o = u.try(src)
		if o.Err != nil {
			u.Fatalf("%s\nfailed: %v\n%s", src, o.Err, o.stderr)
		}
	}
	return o
}

// want runs a cell and checks its output, the final newline aside.
func (u *user) want(src, stdout string) outcome {
	u.Helper()
	o := u.must(src)
	if got := strings.TrimSuffix(o.stdout, "\n"); got != stdout {
		u.Errorf("%s\nprinted %q, want %q\n%s", src, got, stdout, o.stderr)
	}
	return o
}

// fails runs a cell whose error must hold the given words.
func (u *user) fails(src string, words ...string) outcome {
	u.Helper()
	o := u.try(src)
	if o.Err == nil {
		u.Fatalf("%s\ndid not fail; it printed %q", src, o.stdout)
	}
	u.holds(o.Err.Text, words...)
	return o
}

func (u *user) holds(text string, words ...string) {
	u.Helper()
	for _, w := range words {
		if !strings.Contains(text, w) {
			u.Errorf("%q is missing from:\n%s", w, text)
		}
	}
}

// kill ends the worker as something outside would.
func (u *user) kill() {
	u.Helper()
	w := u.current()
	if err := w.cmd.Process.Kill(); err != nil {
		u.Fatal(err)
	}
	receive(u, w.dead)
}

// declare makes the state that checkState expects to survive, as input 1.
func (u *user) declare() {
	u.Helper()
	u.must(`kept := 41
type Worm struct{ Len int }
func (w Worm) String() string { return fmt.Sprint("worm of ", w.Len) }
func counter() func() int { n := 0; return func() int { n++; return n } }
next, worm := counter(), fmt.Stringer(Worm{3})
_ = next()`)
}

func (u *user) checkState() outcome {
	u.Helper()
	return u.want(`kept++; fmt.Println(kept, next(), counter()(), worm)`, "42 2 1 worm of 3")
}
