package session

import (
	"slices"
	"strings"
	"testing"

	"puzzlelab/cmd/puzzlelab/internal/session/wire"
)

const gcd = `func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}`

// stops gives a command, after which the report of the stop must hold the words.
func (u *user) stops(command string, words ...string) {
	u.Helper()
	u.holds(u.must(command).stderr, words...)
	if !u.Stopped() {
		u.Fatalf("%s does not stop", command)
	}
}

func (u *user) ends(command string) outcome {
	u.Helper()
	o := u.must(command)
	if u.Stopped() {
		u.Fatalf("%s stops:\n%s", command, o.stderr)
	}
	return o
}

func TestDebugSteps(t *testing.T) {
	u := newUser(t, Options{})
	u.must(gcd)
	u.stops(":debug g := gcd(12, 18)\ng * 2", "at [2]:1\n")
	u.stops(":s", "at [1]:2 in main.gcd\n", ">  2      for b != 0 {\n", "a = 12\nb = 18\n")
	u.want(":where", "> [1]:2 in main.gcd(a = 12, b = 18)\n  [2]:1")
	u.must(":break 3 if b < 10")
	u.stops(":c", "at [1]:3 in main.gcd, breakpoint 1\n", "b = 6\n")
	u.want(":locals", "a = 12\nb = 6")
	if c := u.Complete("len(b", 5); !slices.Contains(c.Matches, "b") {
		t.Errorf("Tab offers %q", c.Matches)
	}
	u.must("half := b / 2", "b = half", ":clear")
	u.want("!(b == 3)", "false")
	u.stops(":out", "main.gcd returned 3\nat [2]:1\n")
	u.stops(":next", "at [2]:2\n", "g = 3\n")
	u.holds(u.ends(":continue").stdout, "6\n")
	u.fails("half", "undefined: half")
}

func TestDebugFindsFunctionsByName(t *testing.T) {
	u := newUser(t, Options{})
	u.must(`type Box[T any] struct{ v T }
func (b *Box[T]) Put(v T) {
	b.v = v
}
func run() (s string) {
	defer func() {
		s += "!"
	}()
	var walk func(n int)
	walk = func(n int) {
		for ; n > 0; n-- { walk(0) }
	}
	walk(2)
	b := new(Box[string])
	b.Put("x")
	return b.v
}`)
	u.stops(":debug run()")
	u.must(":break walk if n > 0", ":break (*Box).Put", ":break [1]:7")
	u.stops(":c", "[1]:11 in main.run.func2, breakpoint 1", "n = 2")
	u.stops(":c", "[1]:3 in main.(*Box).Put, breakpoint 2")
	u.must(`v = strings.Repeat(v, 2)`)
	u.stops(":c", "[1]:7 in main.run.func1, breakpoint 3", `s = "xx"`)
	u.holds(u.ends(":c").stdout, `"xx!"`)
}

func TestDebugSeesThePrivateNamesOfAPackage(t *testing.T) {
	u := inModule(t)
	u.stops(":debug geom.Point{X: 1}.Sum()")
	u.stops(":step", "in my-course.example/geom.Point.Sum")
	for _, typed := range []string{"p.hid", "Point{hid"} {
		if c := u.Complete(typed, len(typed)); len(c.Matches) != 1 || !strings.HasPrefix(c.Matches[0], "hidden") {
			t.Errorf("after %s Tab offers %q", typed, c.Matches)
		}
	}
	u.must("if !p.hidden { p.Y = inner(1) }")
	u.holds(u.ends(":c").stdout, "102")
}

func TestNoMistakeWhileStoppedCostsTheSession(t *testing.T) {
	u := newUser(t, Options{})
	u.declare()
	u.must(gcd)
	u.stops(":debug gcd(4, 6)")
	u.stops(":step")
	for input, words := range map[string]string{
		"c":                          "undefined: c",
		"a := 1":                     "= assigns to it",
		"a / (b - 6)":                "divide by zero",
		"os.Exit(3)":                 "exit",
		"func f() {}":                "name := func",
		"return a":                   "cannot be made to return",
		"a +":                        "syntax error",
		":braek 3":                   "did you mean :break?",
		":break 99":                  "no line 99",
		":break gdc":                 "did you mean gcd?",
		":break 3 if":                "not an expression",
		":clear 7":                   "no breakpoint 7",
		":down":                      "innermost",
		":debug gcd(1, 2)":           "does not work while",
		"var f func(); f = nil; f()": "nil pointer",
		"<-make(chan int)":           "would wait for ever",
		"runtime.Goexit()":           "Goexit",
	} {
		u.fails(input, words)
	}
	if o, _ := u.interrupt(`fmt.Print("ready"); for {}`); o.Err == nil || !u.Stopped() {
		t.Fatalf("an endless question ended with %v", o.Err)
	}
	u.must(":break 3 if a")
	u.stops(":c", "a is not a bool")
	u.ends(":quit")
	u.checkState()
}

func TestInterruptStopsADebuggedCell(t *testing.T) {
	u := newUser(t, Options{})
	for _, wait := range []string{"for n >= 0 { n++ }", "time.Sleep(time.Hour)", "fmt.Scan(&n)"} {
		u.stops(":debug n := 0\nfmt.Print(\"ready\")\n" + wait)
		o, _ := u.interrupt(":continue")
		u.holds(o.stderr, "interrupted")
		u.want("n >= 0", "true")
		u.ends(":quit")
	}
	u.stops(":debug n := 0\nfmt.Print(\"ready\")\nfmt.Scan(&n); n")
	u.interrupt(":continue")
	u.lines = []string{"7\n"}
	u.holds(u.ends(":continue").stdout, "7")
}

func TestAStepSaysThatItWaitsForInput(t *testing.T) {
	u := newUser(t, Options{})
	u.typed, u.lines = true, []string{"7\n"}
	u.stops(":debug n := 0\nfmt.Scan(&n)\nn++")
	u.stops(":next")
	u.stops(":next", "the program is waiting for its input\n", "n = 7\n")
}

func TestOtherGoroutinesWaitAtAStop(t *testing.T) {
	u := newUser(t, Options{})
	// The counter is behind a func value, so that showing the variables does not read it.
	u.stops(`:debug add, done := new(atomic.Int64).Add, make(chan bool)
go func() {
	for add(1) > 0 {}
	done <- true
}()
for add(0) < 10 {}
add(math.MinInt64)
<-done`)
	u.must(":break 7")
	u.stops(":c", "at [1]:7")
	u.want("before := add(0); time.Sleep(200 * time.Millisecond); add(0)-before <= 1", "true")
	u.stops(":next", "at [1]:8")
	u.ends(":c")
}

func TestGoThatWaitsForTheStoppedCallFails(t *testing.T) {
	u := newUser(t, Options{})
	u.must("var mu sync.Mutex; var n int; func get() int { mu.Lock(); defer mu.Unlock(); return n }")
	u.stops(":debug mu.Lock()\nn++\nn++\nmu.Unlock()")
	u.stops(":next")
	u.fails("get()", "would wait for ever")
	u.must(":break 3 if get() > 0")
	u.stops(":c", "the condition failed: this would wait for ever")
	u.ends(":c")
	u.fails(":c", "works while code is stopped")
	u.kill()
	u.want("get()", "2")
}

func TestAPanicShowsValuesFromBeforeDeferredCalls(t *testing.T) {
	u := newUser(t, Options{})
	u.must(`var path = []int{1, 2}
func visit(i int) int {
	defer func() { i, path[0] = 0, 0; if i < 0 { recover() } }()
	return path[i]
}
func quietly() { defer func() { recover() }(); visit(9) }`)
	u.fails("visit(4)", "path = [1 2]\n", "i = 4\n")
	u.stops(":debug", "deferred calls have run")
	u.ends(":quit")
	if text := u.fails("for range 1000 { quietly() }; visit(4)").Err.Text; strings.Contains(text, "i = 0\n") {
		t.Errorf("after many panics, a stale value is shown:\n%s", text)
	}
}

func TestReplayRepeatsWhatWasRunAtStops(t *testing.T) {
	u := newUser(t, Options{})
	u.must(gcd, "tested := 0; func tally() bool { tested++; return false }")
	u.stops(":debug g := gcd(12, 18)")
	u.stops(":step")
	u.must("k := 5", `a, b = 7*k, 2*k; fmt.Println("set")`, "a + b", ":break 3 if tally()")
	u.ends(":c")
	u.must("func at(s []int, i int) int { return s[i] }")
	u.fails("at([]int{1, 2}, 9)", "out of range")
	u.stops(":debug", "i = 9")
	u.must("g += 100 * i")
	u.fails(":next", "cannot go on")
	u.ends(":quit")

	u.kill()
	if o := u.want("fmt.Print(g, tested)", "905 2"); strings.Contains(o.stderr, "skipped") || strings.Contains(o.stderr, "differ") {
		t.Errorf("the replay says:\n%s", o.stderr)
	}
}

func TestReplayNamesWhatAQuitCellHadAssigned(t *testing.T) {
	u := newUser(t, Options{})
	u.must(gcd, "best := 1")
	u.stops(":debug gcd(12, 18)")
	u.stops(":step")
	u.must("best = b")
	u.ends(":quit")
	u.kill()
	u.holds(u.must("best").stderr, "from before: best")
}

func TestDebugOpensTheLastInterrupt(t *testing.T) {
	u := newUser(t, Options{})
	u.fails(":debug", "no panic or interrupt")
	u.must("func spin(word string) { fmt.Print(word); for { time.Sleep(time.Millisecond) }; fmt.Print(word) }")
	u.interrupt(`spin("ready")`)
	u.stops(":debug", "interrupted\n", "in main.spin")
	u.want("len(word)", "5")
	u.ends(":continue")
}

func TestACrashEndsADebuggedProgramAsACompiledOne(t *testing.T) {
	u := newUser(t, Options{})
	c := Client{Emit: func(Event) {}}
	program := u.DebugProgram(u.limit(), "main.go", []byte("package main\nimport \"time\"\nfunc main() { println(); time.Sleep(time.Hour) }"), c)
	worker := u.current().cmd.Process
	c.Emit = func(Event) { _ = worker.Kill() } // the later events find it dead
	program.Do(u.limit(), wire.DebugOrder{Command: "continue"}, c)
	if program.Status() != 2 || program.Failed() {
		t.Errorf("status %d, calls to look into: %v", program.Status(), program.Failed())
	}
}

func TestAWorkerThatDiesAtAStopIsRestored(t *testing.T) {
	u := newUser(t, Options{})
	u.declare()
	u.stops(":debug kept = 0")
	u.kill()
	u.checkState()
}
