package session

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

const sampleTests = `func double(n int) int { return n + n }
func check(t testing.TB, got, want int) {
	t.Helper()
	if got != want {
		t.Errorf("got %d,\nwant %d", got, want)
	}
}
func TestGood(t *testing.T) { check(t, double(2), 4) }
func TestBad(t *testing.T) {
	t.Run("of three", func(t *testing.T) {
		check(t, double(3), 7)
	})
}
func Example_double() {
	fmt.Println(double(4))
	// Output: 8
}`

// timeless replaces the times in what the tests print.
func timeless(text string) string { return regexp.MustCompile(`\d+\.\d+s`).ReplaceAllString(text, "T") }

func (u *user) wantReport(src string, fails bool, want string) {
	u.Helper()
	o := u.try(src)
	if got := timeless(o.stdout); got != want || (o.Err != nil) != fails {
		u.Errorf("%s printed\n%s\nwith the error %v; want\n%s", src, got, o.Err, want)
	}
}

func TestTestCommand(t *testing.T) {
	u := newUser(t, Options{})
	u.must(sampleTests)
	u.wantReport(":test", true, `--- FAIL: TestBad (T)
    --- FAIL: TestBad/of_three (T)
        [1]:11: got 6,
            want 7
FAIL
`)
	u.wantReport(":test -v 'Good|double'", false, `=== RUN   TestGood
--- PASS: TestGood (T)
=== RUN   Example_double
--- PASS: Example_double (T)
PASS
ok  	main	T
`)
	u.must(`func TestBad(t *testing.T) {}`)
	u.wantReport(":test", false, "PASS\nok  \tmain\tT\n")
	u.must(`func BenchmarkDouble(b *testing.B) { for b.Loop() { double(1) } }`)
	u.holds(u.must(":test -bench . -benchtime 7x").stdout, "BenchmarkDouble", " 7\t", "ns/op")
	u.wantReport(":test", false, "PASS\nok  \tmain\tT\n")

	u.fails(":test (", "missing closing )")
	u.fails(":test -nosuch", "flag provided but not defined: -nosuch")
	u.fails(":test -parallel 0", "invalid value")
	u.fails(":test a b", "usage: :test")
	u.must(`func double(s string) int { return 0 }`)
	u.fails(":test", "no longer compiles")
	u.must(":reset")
	u.fails(":test", "there are no tests")
	u.must(`func TestOdd(n int) {}`)
	u.fails(":test", "wrong signature for TestOdd, must be: func TestOdd(t *testing.T)")
}

func TestNoTestEndsTheWorker(t *testing.T) {
	u := newUser(t, Options{})
	u.declare()
	worker := u.current()
	for _, c := range []struct{ source, args, want string }{
		{`func TestA(t *testing.T) { t.Run("x", func(*testing.T) { panic("boom") }) }`, "", "panic: boom"},
		{`func TestA(t *testing.T) { t.Cleanup(func() { panic("late") }) }`, "", "panic: late"},
		{`func TestA(t *testing.T) { runtime.Goexit() }`, "", "test executed panic(nil) or runtime.Goexit"},
		{`func TestA(t *testing.T) { os.Exit(0) }`, "", "unexpected call to os.Exit(0)"},
		{`func TestA(t *testing.T) { log.Fatal("no") }`, "", "exit status 1"},
		{`func TestA(t *testing.T) { <-make(chan int) }`, "", "deadlock!\n    at ["},
		{`func TestA(t *testing.T) { var wg sync.WaitGroup; wg.Add(1); wg.Wait() }`, "", "in main.TestA"},
		{`func TestA(t *testing.T) { t.Setenv("LEFT", "1"); for {} }`, "-timeout 100ms", "test timed out after 100ms"},
		{`func TestA(t *testing.T) { for range 4 { t.Run("", func(t *testing.T) { t.Parallel(); panic("all") }) } }`, "", "panic: all"},
		{"func ExampleB() { panic(7)\n// Output: x\n}", "B", "panic: 7"},
		{"func ExampleB() { for {}\n// Output: x\n}", "-timeout 100ms B", "in main.ExampleB"},
		{`func BenchmarkC(b *testing.B) { b.RunParallel(func(*testing.PB) { panic("bench") }) }`, "-bench . C", "panic: bench"},
		{`func FuzzD(f *testing.F) { f.Add(1); f.Fuzz(func(t *testing.T, n int) { panic(n) }) }`, "D", "panic: 1"},
	} {
		u.must(c.source)
		u.fails(":test "+c.args, c.want)
	}
	u.must(`func TestA(t *testing.T) { fmt.Println("ready"); for {} }`)
	if o, _ := u.interrupt(":test TestA"); o.Err == nil || !strings.Contains(o.Err.Text, "interrupted\n    at [") {
		t.Errorf("an interrupted test gives %v", o.Err)
	}
	if o, _ := u.interrupt(`testing.Benchmark(func(*testing.B) { fmt.Println("ready"); for {} })`); o.Err == nil {
		t.Error("an interrupted benchmark has no error")
	}
	u.must(`func BenchmarkC(b *testing.B) {}`, ":test -bench . -benchtime 1x C")
	u.want(`os.Getenv("LEFT")`, `""`)
	u.checkState()
	if u.current() != worker {
		t.Error("the worker was replaced")
	}
}

func TestReplayRepeatsTestsAndRandomValues(t *testing.T) {
	u := newUser(t, Options{})
	u.must(`runs := 0; func TestCount(t *testing.T) { runs++ }`, ":test", ":test")
	u.must(`import crand "crypto/rand"`, `var last int
text := crand.Text()
p, _ := crand.Prime(crand.Reader, 64)
n, _ := crand.Int(crand.Reader, p)
_ = quick.Check(func(n int) bool { last = n; return true }, nil)`)
	const show = `fmt.Println(runs, p.BitLen(), p.ProbablyPrime(9), text, p, n, last)`
	before := u.must(show).stdout
	u.holds(before, "2 64 true ")
	u.want(`crand.Text() == text`, "false")
	u.kill()
	if after := u.must(show); after.stdout != before || strings.Contains(after.stderr, "warning") {
		t.Errorf("before: %safter: %s%s", before, after.stdout, after.stderr)
	}
}

func TestCommandsAreNotReplayed(t *testing.T) {
	t.Chdir(t.TempDir())
	u := newUser(t, Options{})
	u.want(`out, _ := exec.Command("sh", "-c", "echo x >> log; echo hi").Output(); fmt.Print(string(out))`, "hi")
	u.must(`cat := exec.Command("cat"); cat.Stdin = os.Stdin`)
	u.holds(u.must(`cat.Run()`).stderr, "gets no input")
	// The wait for a child is no deadlock.
	u.want(`r, w := io.Pipe(); slow := exec.Command("sh", "-c", "sleep 0.3; echo a"); slow.Stdout = w; slow.Start(); r.Read(make([]byte, 2))`, "2")
	u.kill()
	u.holds(u.must("1").stderr, "(*exec.Cmd).Output", "not restored: out")
	u.must(`long := exec.Command("sh", "-c", "echo ready; exec sleep 1000"); long.Stdout = os.Stdout`)
	u.interrupt(`long.Run()`)
	u.want(`for long.ProcessState == nil { time.Sleep(time.Millisecond) }; long.ProcessState.Success()`, "false")
	if text, _ := os.ReadFile("log"); string(text) != "x\n" {
		t.Errorf("the command has written %q", text)
	}
}

func TestSettingsOfTheRuntimeDoNotLiftLimits(t *testing.T) {
	u := newUser(t, Options{MemoryLimit: 256 << 20})
	u.want(`fmt.Println(debug.SetGCPercent(-1), debug.SetGCPercent(-1), debug.SetMaxStack(1), debug.SetMemoryLimit(1<<40) > 1<<40)`, "100 -1 1000000000 true")
	u.want(`func deep(n int) int { if n == 0 { return 0 }; return 1 + deep(n-1) }; deep(10000)`, "10000")
	u.fails(`big := make([]byte, 1<<30)`, "memory limit")
}

func TestLoggersRefuseToNameAFile(t *testing.T) {
	u := newUser(t, Options{})
	for _, cell := range []string{`log.SetFlags(16)`, `log.Default().SetFlags(8)`, `log.New(os.Stdout, "", 19)`} {
		u.fails(cell, "not supported: log.Lshortfile")
	}
	u.want(`log.New(os.Stdout, "a ", log.Lmsgprefix).Print("b")`, "a b")
}
