package stress_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"puzzlelab/puzzles/connect4"
	"puzzlelab/puzzles/joc10"
	"puzzlelab/puzzles/rama"
	"puzzlelab/puzzles/stress"
	"puzzlelab/puzzles/task"
)

// A slip is a solution that has one rule wrong.
type slip struct {
	name   string
	puzzle task.Task
	solve  func(input string) fmt.Stringer
	most   int // the digits other than 0 that its shrunk input may have
}

func slips() []slip {
	var all []slip
	board := func(name string, most int, change func(*connect4.Rules)) {
		all = append(all, slip{name, connect4.Task(), func(input string) fmt.Stringer {
			r := connect4.Standard()
			r.MaxMoves = 7
			change(&r)
			b, _ := connect4.Parse(input)
			s, _ := r.Solve(b)
			return s
		}, most})
	}
	worm := func(name string, most int, change func(*rama.Rules)) {
		all = append(all, slip{name, rama.Task(), func(input string) fmt.Stringer {
			r := rama.Standard()
			change(&r)
			w, _ := rama.Parse(input)
			res, _ := r.Simulate(w)
			return res
		}, most})
	}
	race := func(name string, most int, change func(*joc10.Rules)) {
		all = append(all, slip{name, joc10.Task(), func(input string) fmt.Stringer {
			r := joc10.Standard()
			change(&r)
			g, _ := joc10.Parse(input)
			res, _ := r.Simulate(g)
			return res
		}, most})
	}
	board("wrapped rows", 8, func(r *connect4.Rules) { r.Cylinder = true })
	board("five moves", 0, func(r *connect4.Rules) { r.MaxMoves = 5 })
	board("no top row", 16, func(r *connect4.Rules) {
		r.Allow = func(_ connect4.Board, m connect4.Move) bool { return m.Row < 6 }
	})
	worm("head first", 18, func(r *rama.Rules) { r.HeadFirst = true })
	worm("jumps", 12, func(r *rama.Rules) { r.JumpObstacles = true })
	worm("no bites", 18, func(r *rama.Rules) { r.CrossSelf = true })
	worm("safe food", 18, func(r *rama.Rules) { r.SafeFood = true })
	worm("safe start", 10, func(r *rama.Rules) { r.SafeStart = true })
	worm("eats early", 18, func(r *rama.Rules) { r.EatEarly = true })
	worm("open edges", 10, func(r *rama.Rules) { r.OpenNorthWest = true })
	race("stops at once", 12, func(r *joc10.Rules) { r.StopAtOnce = true })
	race("short penalties", 10, func(r *joc10.Rules) {
		r.Penalty = func(_ joc10.Visit, stages int) int { return min(stages, 8) }
	})
	return all
}

func (s slip) try(ctx context.Context, input string) (*stress.Failure, error) {
	if _, err := s.puzzle.Jury.Validate(input); err != nil {
		panic(fmt.Sprintf("tried an invalid input (%v):\n%s", err, input))
	}
	want, err := s.puzzle.Presets[0].Solve(ctx, "input", strings.NewReader(input))
	if got := s.solve(input).String(); err == nil && got != want.Text {
		return &stress.Failure{Input: input, Want: want.Text, Got: got}, nil
	}
	return nil, err
}

// The edge cases and the random inputs must each find every slip on their own.
func TestSlipsAreFoundAndShrunk(t *testing.T) {
	if testing.Short() {
		t.Skip("runs three stress tests for each slip")
	}
	for _, s := range slips() {
		t.Run(s.name, func(t *testing.T) {
			jury := s.puzzle.Jury
			if !slices.ContainsFunc(jury.Edges(), func(test task.Test) bool { f, _ := s.try(t.Context(), test.Input); return f != nil }) {
				t.Error("no edge case finds it")
			}
			jury.Edges = nil
			for seed := range int64(3) {
				_, f, err := stress.Search(t.Context(), jury, seed, stress.Trials, s.try)
				if f == nil {
					t.Fatalf("seed %d does not find it (error %v)", seed, err)
				}
				small := stress.Shrink(t.Context(), jury, *f, s.try)
				again, _ := s.try(t.Context(), small.Input)
				if again == nil || *again != small || len(strings.NewReplacer("0", "", " ", "", "\n", "").Replace(small.Input)) > s.most {
					t.Errorf("seed %d shrinks to an input that passes or is large:\n%s", seed, small.Input)
				}
			}
		})
	}
}

func TestCloseFinishInTheLargestGameShrinks(t *testing.T) {
	s := slips()[slices.IndexFunc(slips(), func(s slip) bool { return s.name == "stops at once" })]
	f, _ := s.try(t.Context(), s.puzzle.Jury.Input(1, s.puzzle.Jury.Sizes.Max))
	if f == nil {
		t.Fatal("the slip passes")
	}
	if small := stress.Shrink(t.Context(), s.puzzle.Jury, *f, s.try); !strings.HasPrefix(small.Input, "2 1\n") {
		t.Errorf("shrank to\n%.300s", small.Input)
	}
}

func TestInputs(t *testing.T) {
	jury := connect4.Task().Jury
	for _, n := range []int{0, 1, 7, stress.Trials} {
		if got := slices.Collect(stress.Inputs(jury, 1, n)); len(got) != n {
			t.Errorf("got %d inputs, want %d", len(got), n)
		}
	}
	of := func(seed int64) []string { return slices.Collect(stress.Inputs(jury, seed, 100)) }
	if !slices.Equal(of(1), of(1)) || slices.Equal(of(1), of(2)) {
		t.Error("the inputs do not follow the seed")
	}
	inputs := of(1)
	for _, test := range jury.Edges() {
		if !slices.Contains(inputs, test.Input) {
			t.Errorf("%s is not tried", test.Name)
		}
	}
}

func TestShrinkKeepsToOneKind(t *testing.T) {
	jury := joc10.Task().Jury
	try := func(_ context.Context, input string) (*stress.Failure, error) {
		if g, _ := joc10.Parse(input); g.Players() > 5 {
			return &stress.Failure{Input: input, Kind: "crash"}, nil
		}
		return &stress.Failure{Input: input, Kind: "wrong"}, nil
	}
	if f := stress.Shrink(t.Context(), jury, stress.Failure{Input: jury.Input(1, 20), Kind: "crash"}, try); !strings.HasPrefix(f.Input, "6 1\n") {
		t.Errorf("shrank to\n%s", f.Input)
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	jury := rama.Task().Jury
	try := func(context.Context, string) (*stress.Failure, error) { cancel(); return nil, nil }
	if passed, _, err := stress.Search(ctx, jury, 1, 10, try); passed != 1 || !errors.Is(err, context.Canceled) {
		t.Errorf("passed %d, error %v", passed, err)
	}
	f := stress.Failure{Input: jury.Input(1, 0)}
	if got := stress.Shrink(ctx, jury, f, nil); got != f {
		t.Errorf("shrank to %v", got)
	}
}
