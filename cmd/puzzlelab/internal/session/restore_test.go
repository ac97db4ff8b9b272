package session

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"puzzlelab/cmd/puzzlelab/internal/session/wire"
)

func TestReplayIsSilentAndKeepsInputAndSeeds(t *testing.T) {
	u := newUser(t, Options{})
	u.declare()
	u.lines = []string{"7 8\n", "word\n"}
	u.must(`fmt.Println("noise"); var a, b int; fmt.Scan(&a)`, `fmt.Scan(&b)`,
		`var r io.Reader = os.Stdin; buf := make([]byte, 3); r.Read(buf)`,
		`dice := rand.Perm(20); n := rand.N(1 << 40)`,
		`import old "math/rand"; own := old.New(old.NewSource(time.Now().UnixNano())); x, y := own.Int(), old.Int()`)
	const state = `fmt.Println(a, b, string(buf), dice, n, x, y)`
	before := u.must(state).stdout
	u.holds(before, "7 8 wor ")
	u.kill()
	o := u.want(state, strings.TrimSpace(before))
	u.holds(o.stderr, "killed", "restored")
	if strings.Contains(o.stderr, "warning") || strings.Contains(o.stderr, "skipped") || u.asked != 2 {
		t.Errorf("the replay asked for input (%d times in all) or was not clean:\n%s", u.asked, o.stderr)
	}
	u.checkState()
}

func TestSessionsHaveTheirOwnRandomNumbers(t *testing.T) {
	roll := func(seed uint64) string { return newUser(t, Options{Seed: seed}).must("rand.Uint64()").stdout }
	if a, b := roll(0), roll(0); a == b {
		t.Errorf("two sessions both rolled %s", a)
	}
	if a, b := roll(5), roll(5); a != b {
		t.Errorf("with one seed, two sessions rolled %s and %s", a, b)
	}
}

func TestFileChangesAreNotRepeated(t *testing.T) {
	t.Chdir(t.TempDir())
	u := newUser(t, Options{})
	u.declare()
	u.must(`func twice(n int) int { return 2 * n }
f, _ := os.OpenFile("log", os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)`,
		`written, _ := f.WriteString("once")`,
		`func save() { os.WriteFile("saved", nil, 0o600) }`, `save()`, `lab.Save("board.svg", connect4.Sample(1))`,
		`if _, err := os.Stat("saved"); err != nil { os.Remove("log") }`)
	for _, name := range []string{"saved", "board.svg"} {
		if err := os.Remove(name); err != nil {
			t.Fatal(err)
		}
	}
	u.kill()
	u.holds(u.checkState().stderr, "skipped [2]", "os.OpenFile", "not restored: f", "skipped [3]", "not restored: written",
		"skipped [5] save()", "skipped [6]", "skipped [7]", "about to change files (os.Remove)")
	u.want("twice(4)", "8")
	files, _ := filepath.Glob("*")
	if data, _ := os.ReadFile("log"); string(data) != "once" || len(files) != 1 {
		t.Errorf("after the replay the log holds %q and the files are %v", data, files)
	}
}

func TestCellsWithLiveGoroutinesAreNotRepeated(t *testing.T) {
	u := newUser(t, Options{})
	u.declare()
	u.must(`sum := 0; var wg sync.WaitGroup; wg.Go(func() { sum = 5 }); wg.Wait()`,
		`ticks := make(chan int); go func() { for { time.Sleep(time.Hour) } }()`)
	u.kill()
	u.holds(u.checkState().stderr, "skipped [3]", "goroutines", "not restored: ticks")
	u.kill()
	if o := u.want("sum", "5"); strings.Contains(o.stderr, "skipped") {
		t.Errorf("a second crash repeats old news:\n%s", o.stderr)
	}
	u.fails("ticks", "undefined: ticks")
}

func TestGoroutinesThatHadFinishedFinishOnReplay(t *testing.T) {
	t.Chdir(t.TempDir())
	heard := make(chan string, 10)
	u := newUser(t, Options{Background: func(e Event) { heard <- e.Text }})
	u.must(`var slow atomic.Int64; go func() { ` + awaitFile("go") + `; time.Sleep(100 * time.Millisecond); slow.Store(5); fmt.Println("done") }()`)
	u.write("go", "")
	receive(t, heard)
	eventually(t, "the goroutine ends", func() bool { return !u.log.get(1).Running })
	u.must("copied := slow.Load()")
	u.kill()
	if o := u.want("copied", "5"); strings.Contains(o.stderr, "[1]") || len(heard) > 0 {
		t.Errorf("the replay was not silent and clean:\n%s", o.stderr)
	}
}

func TestEagerSessionRestoresUnasked(t *testing.T) {
	heard := make(chan string, 10)
	u := newUser(t, Options{Eager: true, Background: func(e Event) { heard <- e.Text }})
	u.declare()
	u.kill()
	u.holds(receive(t, heard)+receive(t, heard), "killed", "restored")
	if o := u.checkState(); o.stderr != "" {
		t.Errorf("the next cell was told again: %s", o.stderr)
	}
}

func TestDifferingOutputIsNamed(t *testing.T) {
	u := newUser(t, Options{})
	u.must(`fmt.Println(time.Now().UnixNano())`, `start := time.Now()`, `fmt.Println("steady")`)
	u.kill()
	o := u.must("1")
	u.holds(o.stderr, "warning: [1]", "its output differs", "differs from before: start\n    because [2] reads the clock")
	if strings.Contains(o.stderr, "[3]") {
		t.Errorf("a steady cell is named:\n%s", o.stderr)
	}
}

func TestCellsThatRanInPartAreRestoredAsFar(t *testing.T) {
	u := newUser(t, Options{})
	u.fails("row := []int{1, 2}\nfor i := range 5 { row[i] *= 10 }", "index out of range")
	u.fails("row := nowhere", "undefined")
	u.interrupt("early := 3; fmt.Println(\"ready\")\nlate := 0; for { late++ }\nfunc f() int { return early }")
	u.kill()
	u.holds(u.want("fmt.Println(row, f())", "[10 20] 3").stderr, "skipped [3]", "interrupted")
}

func TestGoroutinesOfAnInterruptedCellStayStopped(t *testing.T) {
	u := newUser(t, Options{})
	u.interrupt(`go func() { for { time.Sleep(time.Millisecond) } }(); for fmt.Println("ready"); ; {}`)
	u.kill()
	if o := u.want("runtime.NumGoroutine()", "1"); strings.Contains(o.stderr, "far longer") {
		t.Errorf("the replay waited for them:\n%s", o.stderr)
	}
}

func TestAStoppedCellGoesByStatements(t *testing.T) {
	t.Chdir(t.TempDir())
	u := newUser(t, Options{})
	u.interrupt(`a := 7; for range 2 { a++ }; a *= 2; for fmt.Println("ready"); ; {}; a = 0; func f() int { return a }`)
	u.fails(`b := 1; b++; c := []int{}[b]`, "out of range")
	u.kill()
	u.want("fmt.Println(f(), b)", "18 2")
	u.holds(u.must(":save work.go").stderr, "did not finish in [1], [2]\n")
	u.must(":reset", ":load work.go")
	u.want("fmt.Println(f(), b)", "18 2")
}

func TestAnOlderJournalNamesTheVariablesOfAnInterruptedLine(t *testing.T) {
	r := record{Source: "kept := 1\na := 7; for {}", Ended: true, Failure: wire.Interrupt, FailedLine: 2}
	if code, lost := r.repeatable(); strings.TrimSpace(code) != "kept := 1" || strings.Join(lost, " ") != "a" {
		t.Errorf("the replay runs %q, and names %q as lost", code, lost)
	}
}

func TestCellThatCrashesItsReplayIsLeftOut(t *testing.T) {
	t.Chdir(t.TempDir())
	u := newUser(t, Options{})
	u.must("if _, err := os.Stat(\"trigger\"); err == nil {\n" + crashingCell + "\n}")
	u.declare()
	if err := os.WriteFile("trigger", nil, 0o600); err != nil {
		t.Fatal(err)
	}
	u.kill()
	u.holds(u.checkState().stderr, "skipped [1]", "on replay the interpreter crashed")
}

func TestResume(t *testing.T) {
	journal, home := t.TempDir(), t.TempDir()
	t.Chdir(home)
	if err := os.WriteFile("data", []byte("here"), 0o600); err != nil {
		t.Fatal(err)
	}
	first := newUser(t, Options{JournalDir: journal})
	first.must("gone := 1", ":reset")
	first.declare()
	first.must(`data, _ := os.ReadFile("data")`)
	first.watch(`fmt.Println("ready"); time.Sleep(time.Hour)`, func(string) { time.AfterFunc(0, first.Close) })

	t.Chdir(t.TempDir())
	var u *user
	for range 2 { // a resumed session can be resumed
		if u != nil {
			u.Close()
		}
		u = newUser(t, Options{JournalDir: journal})
		var notes strings.Builder
		if err := u.Resume(t.Context(), 1, Client{Emit: func(e Event) { notes.WriteString(e.Text) }}); err != nil {
			t.Fatal(err)
		}
		u.holds(notes.String(), "2 cells", "skipped [5]", "had not finished")
	}
	if next := u.Next(); next != 6 {
		t.Errorf("the next cell is number %d, want 6", next)
	}
	u.checkState()
	u.want("string(data) == \"here\"", "true")
	u.fails("gone", "undefined")
}

func TestJournalThatCannotBeWrittenIsMentionedOnce(t *testing.T) {
	blocked := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(blocked, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	complaints := 0
	u := newUser(t, Options{JournalDir: filepath.Join(blocked, "journals"), CannotSave: func(error) { complaints++ }})
	u.declare()
	u.kill()
	u.checkState()
	if complaints != 1 {
		t.Errorf("%d complaints, want 1", complaints)
	}
}
