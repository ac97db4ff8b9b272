package engine

import (
	"context"
	"testing"
)

// inEachTier runs a test with each choice of tier, and with none.
func inEachTier(t *testing.T, test func(*testing.T)) {
	t.Run("default", test)
	for tier := range Tiers {
		t.Run(tier, func(t *testing.T) {
			t.Setenv(TierVariable, tier)
			test(t)
		})
	}
}

func TestTracesDoNotDependOnTheTier(t *testing.T) {
	const functions = `type shape interface{ side(i int) int }
type box struct{ sides []int }
func (b box) side(i int) int { return b.sides[i/1000] }
func guarded(f func()) {
	defer func() { if p := recover(); p != nil { panic(p) } }()
	f()
}`
	const loop = `var s shape = box{[]int{1}}
for i := 0; ; i++ {
	guarded(func() { s.side(i) })
}`
	const want = `panic: runtime error: index out of range [1] with length 1 [recovered, repanicked]
    at functions:5 in main.guarded.func1
    at functions:3 in main.box.side
    at loop:3 in a func literal
    at functions:6 in main.guarded
    at loop:3`
	inEachTier(t, func(t *testing.T) {
		e := New(Options{})
		if err := e.Run(context.Background(), Cell{Name: "functions", Source: functions}).Err; err != nil {
			t.Fatal(err)
		}
		err := e.Run(context.Background(), Cell{Name: "loop", Source: loop}).Err
		if err == nil || valueLines.ReplaceAllString(err.Error(), "") != want {
			t.Errorf("got:\n%v\nwant:\n%s", err, want)
		}
	})
}

func TestHotLoopSeesARedefinedInlinedFunction(t *testing.T) {
	inEachTier(t, func(t *testing.T) {
		e := New(Options{})
		mustRun(t, e, "type T int\nfunc (T) scale() int { return 1 }\nfunc step() int { return 1 }\nin, out := make(chan int), make(chan int)")
		mustRun(t, e, "go func() { for n := range in { out <- n * step() * T(0).scale() } }()")
		mustRun(t, e, "for i := range 500 { in <- i; <-out }")
		mustRun(t, e, "func step() int { return 7 }\nfunc (T) scale() int { return 10 }")
		if got := mustRun(t, e, "in <- 2; close(in); <-out"); got[0] != 140 {
			t.Errorf("got %v, want 140", got[0])
		}
	})
}

func TestBoardsPassThroughHooksAndMethods(t *testing.T) {
	inEachTier(t, func(t *testing.T) {
		e := New(Options{})
		mustRun(t, e, `b, _ := connect4.Empty().Drop(3)
r := connect4.Standard()
r.Allow = func(b connect4.Board, m connect4.Move) bool { return b.Height(m.Col) == m.Row-1 && m.Col == 3+b.Discs()%2 }`)
		got := mustRun(t, e, `s, _ := r.Solve(b); _, err := b.Drop(9); fmt.Sprint(s.Moves, b.Cell(1, 3) != b.Turn(), b.Legal(), err != nil)`)
		if want := "[{2 1 4} {1 2 3} {2 2 4} {1 3 3} {2 3 4} {1 4 3}] true [1 2 3 4 5 6 7] true"; got[0] != want {
			t.Errorf("got %v, want %v", got[0], want)
		}
	})
}
