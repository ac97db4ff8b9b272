package lab_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	oldrand "math/rand"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"puzzlelab/puzzles/connect4"
	"puzzlelab/stdlib/lab"
)

func ExampleFailed() {
	largest := func(list []int) (best int) {
		for _, n := range list {
			best = max(best, n)
		}
		return best
	}
	lab.Stress(largest, slices.Max[[]int])
	fmt.Println(len(lab.Failed().([]int)))
	// Output:
	// failed trial 6, shrunk: wrong answer
	// input:    [-1]
	// expected: -1
	// yours:    0
	// 1
}

func ExampleExercises() {
	abs := func(n int) int { return max(n, -n) }
	lab.Exercises(
		func() { lab.Stress(abs, abs) },
		func() { lab.Stress(func(n int) int { return n }, abs); lab.Stress(abs, abs) },
		func() { panic("not yet") },
		nil)
	// Output:
	// exercise 1 passes
	// exercise 2 fails: wrong answer
	// exercise 3 fails: panic: not yet
	// exercise 4 has no check
	// 1 of 4 exercises pass
}

type (
	item struct {
		name   string
		weight uint8
	}
	tree struct {
		key         int
		left, right *tree
	}
)

func (t *tree) height() int {
	if t == nil {
		return 0
	}
	return 1 + max(t.left.height(), t.right.height())
}

func sum(list []int) (total int) {
	for _, n := range list {
		total += n
	}
	return total
}

// smallest returns the input that Stress reports for a function that is wrong where bad is true.
func smallest[T any](bad func(T) bool) any {
	stressOutput(func() { lab.Stress(bad, func(T) bool { return false }) })
	return lab.Failed()
}

func smallestPair[A, B any](bad func(A, B) bool) any {
	stressOutput(func() { lab.Stress(bad, func(A, B) bool { return false }) })
	return lab.Failed()
}

func TestStressShrinksToTheShortestAndSmallest(t *testing.T) {
	for i, c := range []struct{ got, want any }{
		{smallest(func(n int) bool { return n >= 1234 }), 1234},
		{smallest(func(n int) bool { return n < -40 }), -41},
		{smallest(func(n int) bool { return n > 10 && n%7 == 0 }), 14},
		{smallest(func(n int8) bool { return n > 126 }), int8(127)},
		{smallest(func(x float64) bool { return x > 2.1 }), 3.0},
		{smallest(func(x float32) bool { return x > 0 && x < 1 }), float32(0.25)},
		{smallest(func(l []int) bool { return len(l) >= 9 }), make([]int, 9)},
		{smallest(func(l []int) bool { return !slices.IsSorted(l) }), []int{1, 0}},
		{smallest(func(l []uint) bool { return !slices.IsSorted(l) }), []uint{1, 0}},
		{smallest(func(l []int) bool { return sum(l) > 100 }), []int{101}},
		{smallest(func(l []int) bool { return len(l) > 1 && l[0] == l[len(l)-1] && l[0] > 2 }), []int{3, 3}},
		{smallest(func(s string) bool { return len(s) != utf8.RuneCountInString(s) }), "ă"},
		{smallest(func(s string) bool { return strings.Contains(s, ")(") }), ")("},
		{smallest(func(s string) bool { return len(strings.Fields(s)) > 1 }), "a a"},
		{smallest(func(m map[string]int) bool { return len(m) > 1 }), map[string]int{"": 0, "a": 0}},
		{smallest(func(g [][]bool) bool { return len(g) > 1 && len(g[0]) == len(g[1]) && slices.Contains(g[1], true) }), [][]bool{{false}, {true}}},
		{smallest(func(l []item) bool { return len(l) > 0 && l[len(l)-1].weight > 5 }), []item{{"", 6}}},
		{smallest(func(t *tree) bool { return t != nil && t.left.height() > 0 && t.key > 0 }), &tree{key: 1, left: &tree{}}},
		{smallest(func(a [2]int) bool { return a[0] > a[1] && a[1] > 0 }), [2]int{2, 1}},
		{smallestPair(func(l []int, i int) bool { return 0 <= i && i < len(l) && l[i] > 4 }), []any{[]int{5}, 0}},
		{smallestPair(func(a, b int) bool { return a-b == 3 && b > 0 }), []any{4, 1}},
	} {
		if !reflect.DeepEqual(c.got, c.want) {
			t.Errorf("case %d shrank to %#v, want %#v", i, c.got, c.want)
		}
	}
}

func TestStressVerdicts(t *testing.T) {
	wipe := func(m map[int][]int, t *tree) int {
		n := len(m) + t.height()
		for _, l := range m {
			n += sum(l)
			clear(l)
		}
		clear(m)
		if t != nil {
			t.left = nil
		}
		return n
	}
	var buffer []int
	reusing := func(by int) func(int) []int {
		return func(n int) []int { buffer = append(buffer[:0], n*by); return buffer }
	}
	half := func(text string) func(int) (int, error) {
		return func(n int) (int, error) {
			if n%2 != 0 {
				return len(text), errors.New(text)
			}
			return n / 2, nil
		}
	}
	const passed = "passed 500 trials\n"
	for _, c := range []struct {
		name                string
		solution, reference any
		want                string
	}{
		{"own copies", wipe, wipe, passed},
		{"one buffer", reusing(1), reusing(2), "input:    1\nexpected: [2]\nyours:    [1]"},
		{"nil is empty", func(m map[int]bool) []int { return slices.Sorted(maps.Keys(m)) },
			func(m map[int]bool) []int { return append([]int{}, slices.Sorted(maps.Keys(m))...) }, passed},
		{"rounding and NaN", math.Sqrt, func(x float64) float64 { return math.Exp(math.Log(x) / 2) }, passed},
		{"a small difference", math.Abs, func(x float64) float64 { return math.Abs(x) + 1e-6 }, "wrong answer"},
		{"any two errors", half("odd"), half("not even"), passed},
		{"a missing error", func(n int) (int, error) { return n / 2, nil }, half("odd"), "input:    1\nexpected: error: odd\nyours:    0\n"},
		{"in place", slices.Reverse[[]int], slices.Sort[[]int], "input:    [0 1]\nexpected: [0 1]\nyours:    [1 0]"},
		{"variadic", func(l ...int) int { return len(l) }, func(l ...int) int { return min(len(l), 1) }, "input:    [0 0]"},
		{"panic", func(a, b int) int { return a / b }, func(a, b int) int { return a / max(b, 1) * min(b, 1) * 0 }, "your function panicked: runtime error: integer divide by zero\ninput:    0, 0"},
		{"rejected inputs", slices.Min[[]int], slices.Min[[]int], "passed 500 trials; left out inputs on which the reference panics, such as []"},
		{"a puzzle among others", func(b connect4.Board, n int) int { return b.Discs() * n }, func(connect4.Board, int) int { return 0 }, "X player 1"},
		{"all rejected", sum, func([]int) int { panic("no") }, "panic: lab.Stress: on every input, the reference panicked: no"},
		{"two types", sum, math.Abs, "got func([]int) int and func(float64) float64, want two functions of the same type"},
		{"nothing to compare", func(int) {}, func(int) {}, "there is nothing to compare"},
		{"an interface", fmt.Sprint, fmt.Sprint, "cannot make values of type any; give lab.StressWith"},
		{"private fields", time.Time.Year, time.Time.Day, "cannot make values of type time.Time"},
	} {
		if out := stressOutput(func() { lab.Stress(c.solution, c.reference) }); !strings.Contains(out, c.want) {
			t.Errorf("%s: the output lacks %q:\n%s", c.name, c.want, out)
		}
	}
}

func TestStressWithKeepsTheGeneratorsPromises(t *testing.T) {
	// Each list is sorted, has at least two elements, and all are at least 10.
	list := func(intN func(int) int, most int) []int {
		l := make([]int, 2+intN(most))
		for i := range l {
			l[i] = 10 + intN(50)
		}
		slices.Sort(l)
		return l
	}
	own := rand.New(rand.NewPCG(1, 1))
	for name, c := range map[string]struct {
		generator any
		longest   int
	}{
		"rand":       {func(r *rand.Rand) []int { return list(r.IntN, 30) }, 3},
		"old rand":   {func(r *oldrand.Rand) []int { return list(r.Intn, 30) }, 3},
		"size":       {func(r *rand.Rand, size int) []int { return list(r.IntN, size) }, 3},
		"own chance": {func() []int { return list(own.IntN, 30) }, 3},
	} {
		stressOutput(func() {
			lab.StressWith(c.generator, func(l []int) bool {
				if len(l) < 2 || l[0] < 10 || !slices.IsSorted(l) {
					t.Errorf("%s: the generator cannot have made %v", name, l)
				}
				defer clear(l)
				return len(l) > 2 && l[len(l)-1] > 20
			}, func(l []int) bool { clear(l); return false })
		})
		got := lab.Failed().([]int)
		if len(got) != c.longest || name != "own chance" && !slices.Equal(got, []int{10, 10, 21}) {
			t.Errorf("%s: shrank to %v", name, got)
		}
	}
	for want, generator := range map[string]any{
		"the generator must be a function":                             3,
		"the generator is a func() int, want a func(*rand.Rand) []int": func() int { return 0 },
		"the generator panicked: no":                                   func() []int { panic("no") },
	} {
		if out := stressOutput(func() { lab.StressWith(generator, sum, sum) }); !strings.Contains(out, "panic: lab.StressWith: "+want) {
			t.Errorf("got %q, want %q", out, want)
		}
	}
}

func TestStressShowsTheInputAtAnInterrupt(t *testing.T) {
	release := make(chan struct{})
	defer close(release)
	for want, pair := range map[string]func(stick func()) (any, any){
		"0000000": func(stick func()) (any, any) { return func(connect4.Board) int { stick(); return 0 }, connect4.Solve },
		"[":       func(stick func()) (any, any) { return func([]int) int { stick(); return 0 }, sum },
	} {
		ctx, cancel := context.WithCancel(t.Context())
		solution, reference := pair(func() { cancel(); <-release })
		if out := stressOutput(func() { lab.StressContext(ctx, solution, reference) }); !strings.HasPrefix(out, "your function had not finished with this input:\n"+want) {
			t.Errorf("the output is %q", out)
		}
	}
}

func TestStressReportsACompiledFunctionThatNeverReturns(t *testing.T) {
	if testing.Short() {
		t.Skip("waits for the time limit")
	}
	release := make(chan struct{})
	defer close(release)
	out := stressOutput(func() {
		lab.Stress(func(n int) int {
			if n > 2 {
				<-release
			}
			return 0
		}, func(int) int { return 0 })
	})
	if n, _ := lab.Failed().(int); n <= 2 || !strings.Contains(out, "endless loop") {
		t.Errorf("the input is %v, and the output %q", lab.Failed(), out)
	}
}
