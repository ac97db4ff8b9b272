package session

import (
	"runtime"
	"slices"
	"strings"
	"testing"

	"puzzlelab/cmd/puzzlelab/internal/session/wire"
)

// stuck holds lines that never end.
var stuck = []struct{ name, src string }{
	{"loop", `for {}`},
	{"recover", `for { func() { defer func() { recover() }(); for {} }() }`},
	{"solver", `r := connect4.Standard(); r.Rows, r.Cols, r.Connect = 12, 12, 12; for { r.Count(lab.Must(r.Parse(strings.Repeat("000000000000\n", 12)))) }`},
	{"endless copy", `io.Copy(io.Discard, lab.Must(os.Open("/dev/zero")))`},
	{"pipe", `r, w := io.Pipe(); go func() { time.Sleep(time.Hour); w.Close() }(); r.Read(make([]byte, 1))`},
	{"wait group", `var wg sync.WaitGroup; wg.Add(1); go func() { for {} }(); wg.Wait()`},
	{"stdin inside a library call", `io.ReadFull(os.Stdin, make([]byte, 1))`},
	{"hook", `r := connect4.Standard(); r.Allow = func(connect4.Board, connect4.Move) bool { for {} }; r.Solve(connect4.Sample(2))`},
	{"callback", `sort.Slice([]int{2, 1}, func(i, j int) bool { for {} })`},
	{"sleep", `time.Sleep(time.Hour)`},
	{"channel", `<-time.After(time.Hour)`},
	{"stdin", `var n int; fmt.Scan(&n)`},
	{"stdin through an interface", `var r io.Reader = os.Stdin; r.Read(make([]byte, 1))`},
}

func TestInterrupts(t *testing.T) {
	for _, test := range stuck {
		t.Run(test.name, func(t *testing.T) {
			if runtime.GOOS == "windows" && strings.Contains(test.src, "/dev/") {
				t.Skip("needs a device of Unix")
			}
			u := newUser(t, Options{})
			u.declare()
			before := u.current()
			o, _ := u.interrupt("\nfmt.Println(\"ready\"); " + test.src)
			if o.Err == nil || o.Err.Name != wire.Interrupt {
				t.Fatalf("the cell ended with %+v", o.Err)
			}
			u.holds(o.Err.Text, "interrupted", "[2]:2")
			u.checkState()
			if u.current() != before {
				t.Error("the interrupt cost the worker")
			}
		})
	}
}

func TestMistakes(t *testing.T) {
	skipIfShort(t)
	crashing := []string{"fatal runtime error", "killed in a cell"}
	for _, test := range []struct {
		name, src string
		words     []string
	}{
		{"bottomless recursion", "func f(n int) int {\nreturn f(n+1) + 1\n}\nf(0)", []string{"stack overflow", "[2]:2"}},
		{"bottomless mutual recursion", "func f(n int) int {\nreturn g(n+1) + 1\n}\nvar g func(int) int\ng = f\nf(0)", []string{"stack overflow", "[2]:2"}},
		{"deep panic through defers", "func f(n int) int {\ndefer func() {}()\nif n == 0 { panic(\"bottom\") }\nreturn f(n-1) + 1\n}\nf(50000)", []string{"panic: bottom", "[2]:3"}},
		{"deep panic", "func f(n int) int {\nif n == 0 { panic(\"bottom\") }\nreturn f(n-1) + 1\n}\nf(50000)", []string{"panic: bottom", "[2]:2"}},
		{"panic in a goroutine", "go func() {\npanic(\"oops\")\n}()\ntime.Sleep(time.Hour)", []string{"panic: oops", "[2]:2"}},
		{"panic in a timer", "time.AfterFunc(0, func() {\npanic(\"late\")\n})\ntime.Sleep(time.Hour)", []string{"panic: late", "[2]:2"}},
		{"os.Exit", "\nos.Exit(3)", []string{"3", "[2]:2"}},
		{"log.Fatal", "\nlog.Fatal(\"no\")", []string{"[2]:2"}},
		{"log.Default().Fatal", "\nlog.Default().Fatal(\"no\")", []string{"[2]:2"}},
		{"deadlock on a channel", "c := make(chan int)\n<-c", []string{"deadlock", "[2]:2"}},
		{"deadlock on a mutex", "var mu sync.Mutex; mu.Lock()\nmu.Lock()", []string{"deadlock", "[2]:2"}},
		{"unlock of an unlocked mutex", "var mu sync.Mutex\nmu.Unlock()", []string{"unlock of unlocked mutex"}},
		{"huge make", "\nbig := make([]int, 1<<40)", []string{"memory", "[2]:2"}},
		{"endless append", "var xs [][]byte\nfor { xs = append(xs, make([]byte, 1<<16)) }", []string{"memory limit of 256 MiB", "[2]:2"}},
		{"doubling", "s := \"ab\"\nfor { s += s }", []string{"memory", "[2]"}},
		{"huge string", "s := strings.Repeat(\"x\", 300<<20)", []string{"memory limit"}},
		{"endless output", "\nfor { fmt.Println(\"again and again\") }", []string{"output limit of 64 KiB", "[2]:2"}},
		{"endless output by another way", "var w io.Writer = os.Stderr\nfor { w.Write([]byte(\"again and again\")) }", []string{"output limit", "[2]:2"}},
		{"endless String method", "type Loop struct{}\nfunc (l Loop) String() string { return fmt.Sprint(l) }\nLoop{}", []string{"stack overflow", "[2]:2"}},
		{"closing stdout", "os.Stdout.Close()\npanic(1)", []string{"[2]:2"}},
		{"concurrent map writes", "m := map[int]int{}\nfor range 4 { go func() { for { m[1]++ } }() }\ntime.Sleep(time.Hour)", []string{"concurrent map", "[2]"}},
		{"fatal runtime error", crashingCell, []string{"concurrent map writes", "[2] racy := "}},
		{"killed in a cell", "p, _ := os.FindProcess(os.Getpid()); p.Kill(); time.Sleep(time.Hour)", []string{"killed", "[2] p, _ :="}},
	} {
		t.Run(test.name, func(t *testing.T) {
			u := newUser(t, Options{MemoryLimit: memoryFor(test.name), OutputLimit: 64 << 10})
			u.declare()
			before := u.current()
			o := u.try(test.src)
			report := o.stderr[max(len(o.stderr)-2000, 0):]
			if o.Err != nil {
				report = o.Err.Text
			}
			u.holds(report, test.words...)
			if lines := strings.Count(report, "\n"); lines > 30 {
				t.Errorf("the report takes %d lines:\n%s", lines, report)
			}
			u.checkState()
			// A crash and a replay give much the same words as a guard does.
			if crashed := u.current() != before; crashed != slices.Contains(crashing, test.name) {
				t.Errorf("the worker crashed: %v\n%s", crashed, report)
			}
		})
	}
}

// memoryFor gives a small limit to the mistakes that fill it.
func memoryFor(mistake string) int64 {
	if mistake == "endless append" || mistake == "doubling" || mistake == "huge string" {
		return 256 << 20
	}
	return 0
}

// crashingCell writes to a map where the engine cannot watch.
const crashingCell = `racy := reflect.ValueOf(map[int]int{})
for range 4 {
	go func() { for i := 0; ; i++ { racy.SetMapIndex(reflect.ValueOf(i%1000), reflect.ValueOf(i)) } }()
}
time.Sleep(time.Hour)`

func TestTraceQuotesEarlierCells(t *testing.T) {
	u := newUser(t, Options{})
	u.must("func at(xs []int) int {\n\treturn xs[3]\n}")
	u.fails("n := at(nil)", "at [1]:2 in main.at\n        return xs[3]\n        xs = []\n    at [2]:1\n        n := at(nil)")
}

func TestANameOfARefusedCellPointsAtThatCell(t *testing.T) {
	u := newUser(t, Options{})
	u.fails("import \"example.com/gonum/mat/v2\"\nconst (\nrows = 3\ncols = 4\n)\nfunc area() int { return rows * cols }")
	u.fails("area() + cols", "[1] declares area, but did not compile", "[1] declares cols")
	u.fails("mat.New()", "[1] imports mat")
	u.fails("total = 1")
	if text := u.fails("total").Err.Text; strings.Contains(text, "declares") {
		t.Errorf("an assignment counts as a declaration:\n%s", text)
	}
}

func TestHonestDeepRecursion(t *testing.T) {
	skipIfShort(t)
	u := newUser(t, Options{})
	u.want("func depth(n int) int { if n == 0 { return 0 }; return depth(n-1) + 1 }\ndepth(100000)", "100000")
	u.want("func depth(n int) int { defer func() {}(); if n == 0 { return 0 }; return depth(n-1) + 1 }\ndepth(100000)", "100000")
}

func TestGarbageDoesNotCountAgainstTheLimit(t *testing.T) {
	skipIfShort(t)
	u := newUser(t, Options{MemoryLimit: 256 << 20})
	u.want("held, n := make([]byte, 128<<20), 0\nfor range 100 { n += len(make([]byte, 8<<20)) }\nlen(held) + n", "973078528")
	u.want(`var wg sync.WaitGroup
for _, size := range []int{1 << 20, 8 << 20, 32 << 20} {
	wg.Go(func() { for range 1 << 30 / size { _ = len(make([]byte, size)) } })
}
wg.Wait()
len(held)`, "134217728")
}

func TestValuesPastTheirLastUseDoNotCountAgainstTheLimit(t *testing.T) {
	skipIfShort(t)
	u := newUser(t, Options{MemoryLimit: 128 << 20})
	u.want(`func copies(n int, a []byte) int {
	if n == 0 { return len(a) }
	return copies(n-1, slices.Clone(a)) + 1
}
copies(400, make([]byte, 1<<20))`, "1048976")
	u.want(`func phases(n int) (total int) {
	a := make([]byte, n)
	for _, x := range a[:3] { total += int(x) + 1 }
	b := make([]int16, n/2)
	total += len(b)
	return total + len(make([]int32, n/4))
}
phases(80 << 20)`, "62914563")
}

func TestMemoryCanBeLetGo(t *testing.T) {
	skipIfShort(t)
	u := newUser(t, Options{MemoryLimit: 128 << 20})
	for range 3 {
		u.fails("var xs [][]byte\nfor { xs = append(xs, make([]byte, 1<<16)) }", "memory limit")
		u.want("time.Sleep(50 * time.Millisecond); len(xs) > 1000", "true")
		u.must("xs = nil")
	}
}

func TestLeftoverGoroutinesAreHeldToTheLimits(t *testing.T) {
	skipIfShort(t)
	t.Chdir(t.TempDir())
	for cause, body := range map[string]string{
		"output limit": `fmt.Println("again and again")`,
		"memory limit": `xs = append(xs, make([]byte, 1<<16))`,
	} {
		failures := make(chan *Error, 10)
		u := newUser(t, Options{MemoryLimit: 128 << 20, OutputLimit: 64 << 10, Background: func(e Event) {
			if e.Err != nil {
				failures <- e.Err
			}
		}})
		u.declare()
		u.must("var xs [][]byte; var wg sync.WaitGroup; wg.Go(func() { " + awaitFile(cause) + "; for { " + body + " } })")
		u.write(cause, "")
		u.holds(receive(t, failures).Text, cause)
		u.must("wg.Wait()") // takes the print that was under way
		u.checkState()
	}
}
