package connect4_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"puzzlelab/puzzles/connect4"
)

// after returns the standard board after some moves.
func after(tb testing.TB, moves string) connect4.Board {
	tb.Helper()
	b, err := connect4.FromMoves(moves)
	if err != nil {
		tb.Fatal(err)
	}
	return b
}

// openings are long enough for threads to join in. Pascal Pons's solver gives
// the same scores.
var openings = []struct {
	moves string
	score int
}{
	{"43443527", 0}, {"44455314", 3}, {"3345626517", 0},
}

func TestThreadsAndMemoryChangeNoAnswer(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	for _, a := range []*connect4.Analyzer{
		{Threads: 1, Memory: connect4.MinAnalyzerMemory},
		{Threads: 2, Memory: connect4.MinAnalyzerMemory + 12345},
		{Threads: 5, Memory: 7 << 20},
		{Threads: 1 << 30, Memory: 8 << 20},
	} {
		for _, o := range openings {
			if got, err := a.Score(after(t, o.moves)); err != nil || got != o.score {
				t.Errorf("%d threads, %d bytes: %s scores %d, %v; want %d", a.Threads, a.Memory, o.moves, got, err, o.score)
			}
		}
	}
}

func TestGoroutinesMayShareAnAnalyzer(t *testing.T) {
	a := &connect4.Analyzer{Memory: 4 << 20}
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	var calls sync.WaitGroup
	for _, o := range openings {
		b := after(t, o.moves)
		calls.Go(func() {
			if got, err := a.ScoreContext(ctx, b); err != nil || got != o.score {
				t.Errorf("%s scores %d, %v; want %d", o.moves, got, err, o.score)
			}
		})
	}
	calls.Wait()
}

func TestCancellingEndsPerfectPlay(t *testing.T) {
	a := &connect4.Analyzer{Threads: 3, Memory: 8 << 20}
	b := connect4.Empty()
	for name, call := range map[string]func(context.Context) error{
		"Score":    func(ctx context.Context) error { _, err := a.ScoreContext(ctx, b); return err },
		"Predict":  func(ctx context.Context) error { _, err := a.PredictContext(ctx, b); return err },
		"BestMove": func(ctx context.Context) error { _, err := a.BestMoveContext(ctx, b); return err },
		"BestLine": func(ctx context.Context) error { _, err := a.BestLineContext(ctx, b); return err },
		"Analyze":  func(ctx context.Context) error { _, err := a.AnalyzeContext(ctx, b); return err },
		"Choose":   func(ctx context.Context) error { _, err := a.Choose(ctx, b); return err },
	} {
		ctx, cancel := context.WithCancel(context.Background())
		reports := 0
		a.Progress = func(connect4.Progress) { reports++; cancel() }
		if err := call(ctx); !errors.Is(err, context.Canceled) || reports != 1 {
			t.Errorf("%s: %v after %d reports, want it cancelled at the first", name, err, reports)
		}
		cancel()
	}
	a.Progress = nil
	if got, err := a.Score(after(t, openings[0].moves)); err != nil || got != openings[0].score {
		t.Errorf("afterwards: got %d, %v; want %d", got, err, openings[0].score)
	}
}

func TestPanicInProgressStopsEveryThread(t *testing.T) {
	a := &connect4.Analyzer{Threads: 3, Memory: 8 << 20}
	a.Progress = func(p connect4.Progress) {
		if helpersRunning() {
			panic("enough")
		}
	}
	defer func() {
		if r := recover(); r != "enough" || helpersRunning() {
			t.Errorf("recovered %v, helpers running: %t", r, helpersRunning())
		}
	}()
	_, _ = a.Score(connect4.Empty())
}

func helpersRunning() bool {
	stacks := make([]byte, 1<<20)
	return strings.Contains(string(stacks[:runtime.Stack(stacks, true)]), "(*Engine).help(")
}

func TestProgressBracketsTheAnswer(t *testing.T) {
	var reports []connect4.Progress
	a := &connect4.Analyzer{Threads: 1, Progress: func(p connect4.Progress) { reports = append(reports, p) }}
	result, err := a.Analyze(after(t, openings[0].moves))
	if err != nil || len(reports) < 2 {
		t.Fatalf("%d reports, %v", len(reports), err)
	}
	for i, p := range reports {
		score := result.Score
		if p.Col != 0 {
			score = result.Columns[p.Col-1].Score
		}
		if score < p.AtLeast || score > p.AtMost || i > 0 && p.Positions <= reports[i-1].Positions {
			t.Errorf("report %d is %q, but the score is %d", i, p, score)
		}
	}
}

func TestTableIsAllocatedOnlyForLongSearches(t *testing.T) {
	const memory = 32 << 20
	a := &connect4.Analyzer{Threads: 2, Memory: memory}
	allocated := func(moves string) uint64 {
		var before, now runtime.MemStats
		runtime.ReadMemStats(&before)
		if _, err := a.Score(after(t, moves)); err != nil {
			t.Fatal(err)
		}
		runtime.ReadMemStats(&now)
		return now.TotalAlloc - before.TotalAlloc
	}
	short, long := allocated("4455"), allocated(openings[0].moves)
	if short > 1<<20 || long < memory/2 || short+long > memory+1<<20 {
		t.Errorf("a short search allocated %d bytes and a long one %d, with Memory %d", short, long, memory)
	}
}

// An expiring context reports that its time is up when it is cancelled.
type expiring struct{ context.Context }

func (e expiring) Err() error {
	if e.Context.Err() != nil {
		return context.DeadlineExceeded
	}
	return nil
}

func TestChooseGuessesWhenTimeIsShort(t *testing.T) {
	// The time is up once the search reports progress, which is long before it can end.
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	a := &connect4.Analyzer{Progress: func(connect4.Progress) { cancel() }}
	c, err := a.Choose(expiring{ctx}, connect4.Empty())
	if err != nil || c.Proved || c.Col != 4 || c.AtLeast > 1 || c.AtMost < 1 {
		t.Errorf("got %v, %v; want a guess of 4", c, err)
	}
}

func TestPerfectPlayRefusals(t *testing.T) {
	empty := func(change func(*connect4.Rules)) connect4.Board {
		r := connect4.Standard()
		change(&r)
		b, err := r.Empty()
		if err != nil {
			t.Fatal(err)
		}
		return b
	}
	for _, c := range []struct {
		a    *connect4.Analyzer
		b    connect4.Board
		want string
	}{
		{&connect4.Analyzer{}, connect4.Board{}, "zero Board"},
		{&connect4.Analyzer{}, after(t, "1212121"), "the game is over: player 1"},
		{&connect4.Analyzer{}, empty(func(r *connect4.Rules) { r.Cylinder = true }), "cylinder"},
		{&connect4.Analyzer{}, empty(func(r *connect4.Rules) { r.Rows, r.Cols = 4, 13 }), "too large"},
		{&connect4.Analyzer{Threads: -1}, connect4.Empty(), "Threads is -1"},
		{&connect4.Analyzer{Memory: 64}, connect4.Empty(), "Memory is 64 bytes"},
	} {
		if _, err := c.a.Score(c.b); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want an error with %q", err, c.want)
		}
	}
}

func TestPerfectGameTrace(t *testing.T) {
	game, err := connect4.BestLine(after(t, "4455"))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	var last connect4.State
	for step := range game.Trace() {
		got, last = append(got, step.Sentence), step.State.(connect4.State)
	}
	const want = "Player 1 is to move. Both players play perfectly. Player 1 plays column 3. Player 2 plays column 4. Player 1 plays column 2 and wins."
	if strings.Join(got, " ") != want || last.Board != game.End() {
		t.Errorf("got %q, ending on\n%v", got, last)
	}
}

func ExampleAnalyze() {
	b, _ := connect4.FromMoves("4444433")
	a, _ := connect4.Analyze(b)
	fmt.Println(a)
	// Output:
	// player 2 to move: player 1 wins on move 34 (score -1)
	// column   1   2   3   4   5   6   7
	// score   -4  -3  -1  -3  -3  -3  -4
	// best line: 3336766645563555562222221111117777
}

func ExamplePredict() {
	b, _ := connect4.FromMoves("4455")
	fmt.Println(connect4.Predict(b))
	// Output: win <nil>
}

func BenchmarkPerfectOpenings(b *testing.B) {
	for b.Loop() {
		a := &connect4.Analyzer{Threads: 1}
		for _, o := range openings {
			if _, err := a.Score(after(b, o.moves)); err != nil {
				b.Fatal(err)
			}
		}
	}
}
