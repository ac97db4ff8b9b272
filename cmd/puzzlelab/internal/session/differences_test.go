package session

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

var longAgo = time.Date(2001, 1, 1, 0, 0, 0, 0, time.UTC)

// named returns the variables that a restore says differ, and those that may.
func named(report string) (differ, may string) {
	var lists [2][]string
	for _, line := range regexp.MustCompile(`(?m)^(may )?differs? from before: (.*)$`).FindAllStringSubmatch(report, -1) {
		i := min(len(line[1]), 1)
		lists[i] = append(lists[i], strings.Split(line[2], ", ")...)
	}
	slices.Sort(lists[0])
	slices.Sort(lists[1])
	return strings.Join(lists[0], " "), strings.Join(lists[1], " ")
}

func TestAReplayNamesWhatDiffers(t *testing.T) {
	// Values that are too large for a fingerprint to cover.
	const large, largeMap = "make([]int, 5000)", "m := map[int]int{}; for i := range 5000 { m[i] = i }"
	const stop = `; fmt.Println("ready"); for {} }` // closes a block, and has the cell interrupted
	for i, test := range []struct {
		name        string
		cells       []string
		differ, may string
	}{
		{"nothing", []string{"a := " + large, "a[4999] = rand.Int(); n := len(a)", "r := rand.New(rand.NewPCG(uint64(time.Now().Unix()), 1)); a[0] = r.Int()"}, "", ""},
		{"an interrupted loop", []string{"best, other := 0, 1", "{ best = 1 + rand.IntN(1000)" + stop, "answer := best; more := other"}, "answer best", ""},
		{"set again", []string{"n, a := 0, " + large, "{ n++; a[4999]++" + stop, "n = 3; a = " + large, "b := a"}, "", ""},
		{"through a function", []string{"var n int; func bump() { n++ }; func get() int { return n }", "{ bump()" + stop, "a := " + large + "; a[4999] = get()"}, "", "a n"},
		{"through a method", []string{"var n int; type T []int; func (T) Len() int { n++; return 0 }; func (T) Less(i, j int) bool { return true }; func (T) Swap(i, j int) {}", "{ sort.Sort(T{})" + stop}, "", "n"},
		{"through an interface", []string{"var n int; type T int; func (T) do() { n++ }; var i interface{ do() } = T(0)", "{ i.do()" + stop}, "", "n"},
		{"through a closure", []string{"n := 0", "f := func() { n++ }", "g := f", "{ g()" + stop}, "", "f g n"},
		{"through a pointer", []string{"n := 0", "p := &n", "{ *p = 5" + stop}, "p", "n"},
		{"through a slice", []string{"a, c := " + large + ", 1", "b := a[4000:]", "{ b[0] = c" + stop}, "b", "a"},
		{"only read", []string{"a, sum := " + large + ", 0", "{ for _, x := range a { sum += x + len(a) + a[0] }" + stop}, "sum", ""},
		{"a skipped cell", []string{"n := 1", `n = 2; os.WriteFile("out", nil, 0o600)`, "double := 2 * n", "same := 2"}, "double n", ""},
		{"a lost function", []string{"func f() int { return 1 }", `lost := 2; os.WriteFile("out", nil, 0o600)`, "func f() int { return lost }", "a := " + large + "; a[4999] = f()"}, "", "a"},
		{"map order", []string{largeMap, "a := " + large + "; for k := range m { a[4999] = k }", "last := a[4998:4999]"}, "", "a"},
		{"map order in the library", []string{largeMap, "a := append(" + large + ", slices.Collect(maps.Keys(m))...)"}, "", "a"},
		{"map order that does not matter", []string{largeMap, "sum := 0; for k := range m { sum += k }", "keys := slices.Sorted(maps.Keys(m))"}, "", ""},
		{"goroutines", []string{"a := " + large + "; var wg sync.WaitGroup; for i := range 2 { wg.Go(func() { a[4998+i] = 1 }) }; wg.Wait()"}, "", "a wg"},
		{"goroutines that run on", []string{"var n atomic.Int64", "go func() { for { n.Add(1); time.Sleep(time.Millisecond) } }()", "n = atomic.Int64{}", "seen := n.Load()"}, "", "n seen"},
		{"the system", []string{"pid := os.Getpid()", "pid + 1"}, "it pid", ""},
		{"an address", []string{`text := fmt.Sprintf("%p %d", new(int), reflect.ValueOf(os.Getpid).Call(nil)[0].Int())`}, "text", ""},
		{"addresses out of a hash's sight", []string{
			"a, b, c := " + large + ", " + large + ", " + large, "a[4999] = int(uintptr(unsafe.Pointer(new(int))))",
			`b[4999] = len(fmt.Sprintf("%p", new(int)))`, "c[4999] = int(reflect.ValueOf(new(int)).Pointer())",
		}, "", "a b c"},
		{"the heap's figures", []string{"a := " + large + "; { var m runtime.MemStats; runtime.ReadMemStats(&m); a[4999] = int(m.Mallocs) }"}, "", "a"},
		{"later random numbers", []string{"n := 1", "{ n = 9" + stop, "for range n { rand.Int() }; a := " + large + "; a[4999] = rand.Int()"}, "n", "a"},
		{"an unchanged file", []string{`data, _ := os.ReadFile("steady")`}, "", ""},
		{"a changed file", []string{`data, _ := os.ReadFile("changing")`}, "", "data"},
	} {
		t.Run(test.name, func(t *testing.T) {
			if i > 1 {
				skipIfShort(t)
			}
			t.Chdir(t.TempDir())
			u := newUser(t, Options{})
			u.write("steady", strings.Repeat("x", 9000))
			u.write("changing", strings.Repeat("x", 9000))
			u.declare()
			for _, cell := range test.cells {
				if strings.HasSuffix(cell, stop) {
					u.interrupt(cell)
				} else {
					u.must(cell)
				}
			}
			u.write("changing", strings.Repeat("x", 8999)+"y")
			if err := os.Chtimes("changing", longAgo, longAgo); err != nil {
				t.Fatal(err)
			}
			u.kill()
			report := u.checkState().stderr
			if differ, may := named(report); differ != test.differ || may != test.may {
				t.Errorf("%q differ and %q may, want %q and %q:\n%s", differ, may, test.differ, test.may, report)
			}
		})
	}
}

func TestTheCellThatCrashedCountsAsSkipped(t *testing.T) {
	u := newUser(t, Options{})
	u.must("n := 1")
	u.watch(`n = 2; fmt.Println("ready"); for {}`, func(string) { u.current().kill("was killed") })
	u.must("n = 3")
	o := u.watch(`n = 4; fmt.Println("ready"); for {}`, func(string) { u.current().kill("was killed") })
	u.holds(o.stderr, "may differ from before: n\n    because [4] was skipped")
}

func TestASecondReplayIsComparedWithTheFirst(t *testing.T) {
	u := newUser(t, Options{})
	u.must("n := 0")
	u.interrupt(`{ n++; fmt.Println("ready"); for {} }`)
	u.must("copied, pid := n, os.Getpid()")
	for _, want := range []string{"copied n pid", "pid"} {
		u.kill()
		if differ, may := named(u.must("_ = 0").stderr); differ != want || may != "" {
			t.Errorf("%q differ and %q may, want %q", differ, may, want)
		}
	}
}

// BenchmarkCellBesideData shows that fingerprints do not slow a cell as its data grows.
func BenchmarkCellBesideData(b *testing.B) {
	for _, size := range []string{"10", "100_000", "1_000_000"} {
		b.Run(size, func(b *testing.B) {
			u := newUser(b, Options{})
			u.must("a, m := make([]int, "+size+"), map[int]int{}", "for i := range a { m[i] = i }")
			for b.Loop() {
				u.must("a[0]++; m[0]++")
			}
		})
	}
}
