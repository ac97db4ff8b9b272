package rama_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"puzzlelab/puzzles/rama"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// anyWorld returns a small, crowded world.
func anyWorld(rng *rand.Rand) rama.World {
	side := []int{2, 4, 7, 30}[rng.IntN(4)]
	rows, cols := 1+rng.IntN(side), 1+rng.IntN(side)
	anywhere := func() rama.Cell { return rama.Cell{Row: 1 + rng.IntN(rows), Col: 1 + rng.IntN(cols)} }
	obstacles := make([]rama.Cell, rng.IntN(2+rows*cols/10))
	for i := range obstacles {
		obstacles[i] = anywhere()
	}
	moves, far := make([]rama.Move, rng.IntN(16)), []int{3, 3, 6, 80}[rng.IntN(4)]
	for i := range moves {
		moves[i] = rama.Move{Dir: rama.Directions()[rng.IntN(4)], Distance: rng.IntN(far)}
	}
	return must(rama.New(rows, cols, anywhere(), obstacles, moves))
}

// anyRules returns a mix of all variants. Its hooks depend on their arguments,
// so a wrong one shows.
func anyRules(rng *rand.Rand) rama.Rules {
	r := rama.Standard()
	for _, on := range []*bool{
		&r.OpenNorthWest, &r.JumpObstacles, &r.SafeStart, &r.CrossSelf, &r.HeadFirst,
		&r.SafeReverse, &r.SafeFood, &r.GrowFirst, &r.EatEarly,
	} {
		*on = rng.IntN(4) == 0
	}
	r.Wrap = rng.IntN(2) == 0
	r.Stop = rama.Stop(rng.IntN(3))
	r.FirstLength = []int{1, 1, 2, 5, 20}[rng.IntN(5)]
	r.MaxSteps = 40
	salt := rng.IntN(100)
	if rng.IntN(3) == 0 {
		r.Growth = func(s rama.State, food int) int { return (salt+food+s.Length+s.Steps)%6 - 2 }
	}
	if rng.IntN(2) == 0 {
		r.Obstacle = func(s rama.State, at rama.Cell) rama.Effect {
			return rama.Effect((salt + at.Row*at.Col + s.Length + s.Tail.Row*s.Tail.Row) % 6)
		}
	}
	return r
}

func compare(t *testing.T, r rama.Rules, w rama.World) rama.Result {
	t.Helper()
	res, err := r.Simulate(w)
	want := playNaively(r, w)
	if errors.Is(err, rama.ErrStepLimit) != want.cutOff || err != nil && !want.cutOff {
		t.Fatalf("%+v\n%v\nerror %v, but cut off is %v", r, w, err, want.cutOff)
	}
	if got := outcomeOf(res.State); !reflect.DeepEqual(got, want.outcome()) {
		t.Fatalf("%+v\n%v\n got %+v\nwant %+v", r, w, got, want.outcome())
	}
	return res
}

func TestEveryVariantAgreesWithNaive(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	endings := map[rama.Ending]int{}
	for range 30000 {
		w := anyWorld(rng)
		compare(t, rama.Standard(), w)
		compare(t, rama.Pascal(), w)
		endings[compare(t, anyRules(rng), w).Ending]++
	}
	for e := rama.Playing; e <= rama.OutOfMoves; e++ {
		if endings[e] < 50 {
			t.Errorf("only %d games had the ending %q", endings[e], e)
		}
	}
}

// Random moves die young. These worms take back each fatal move and try
// another, so their bodies get long and tangled.
func TestLongWormsAgreeWithNaive(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	rng := rand.New(rand.NewPCG(2, 2))
	longest := 0
	for range 60 {
		r := rama.Standard()
		r.Wrap, r.HeadFirst, r.SafeReverse = rng.IntN(2) == 0, rng.IntN(2) == 0, rng.IntN(2) == 0
		r.FirstLength = 1 + rng.IntN(200)
		w := must(rama.New(60, 70, rama.Cell{Row: 30, Col: 30}, nil, nil))
		far := 2 + rng.IntN(20)
		for range 250 {
			move := rama.Move{Dir: rama.Directions()[rng.IntN(4)], Distance: rng.IntN(far)}
			longer := must(w.WithMoves(append(w.Moves(), move)...))
			if !compare(t, r, longer).Dead() {
				w = longer
			}
		}
		longest = max(longest, len(w.Moves()))
	}
	if longest < 150 {
		t.Errorf("the longest game had only %d moves", longest)
	}
}

func TestEachSwitchAloneChangesAnAnswer(t *testing.T) {
	for _, test := range []struct {
		name         string
		change       func(*rama.Rules)
		input        string
		before, then string
	}{
		{"JumpObstacles", func(r *rama.Rules) { r.JumpObstacles = true }, "1 5 1 1 1 1 2 1 4 3", "1 1 2 1 2", "2 1 4 1 3"},
		{"BeforeFatalStep", func(r *rama.Rules) { r.Stop = rama.BeforeFatalStep }, "1 3 1 1 0 1 4 5", "1 1 4 1 4", "1 1 3 1 3"},
		{"BeforeFatalMove", func(r *rama.Rules) { r.Stop = rama.BeforeFatalMove }, "1 3 1 1 0 1 4 5", "1 1 4 1 4", "1 1 1 1 1"},
		{"OpenNorthWest", func(r *rama.Rules) { r.OpenNorthWest = true }, "1 1 1 1 0 1 1 3", "1 0 1 0 1", "2 -2 1 -1 1"},
		{"CrossSelf", func(r *rama.Rules) { r.CrossSelf = true }, "1 5 1 1 0 3 4 2 4 2 3 3", "3 1 4 1 4", "4 1 2 1 5"},
		{"SafeReverse", func(r *rama.Rules) { r.SafeReverse = true }, "1 5 1 1 0 3 4 2 4 2 3 3", "3 1 4 1 4", "4 1 2 1 5"},
		{"HeadFirst", func(r *rama.Rules) { r.HeadFirst = true }, "1 5 1 1 0 2 4 3 3 3", "3 1 1 1 3", "2 1 3 1 4"},
		{"GrowFirst", func(r *rama.Rules) { r.GrowFirst = true }, "1 3 1 1 0 1 4 5", "1 1 4 1 4", "2 1 4 1 3"},
		{"SafeFood", func(r *rama.Rules) { r.SafeFood = true }, "2 3 1 1 0 3 4 2 3 1 2 1", "3 1 2 1 2", "4 2 2 1 2"},
		{"SafeStart", func(r *rama.Rules) { r.SafeStart = true }, "1 3 1 1 1 1 1 1 4 1", "1 1 1 1 1", "2 1 2 1 1"},
		{"EatEarly", func(r *rama.Rules) { r.EatEarly = true }, "1 5 1 1 0 2 4 4 3 3", "3 1 2 1 4", "3 1 5 1 3"},
		{"Wrap", func(r *rama.Rules) { r.Wrap = true }, "1 3 1 1 0 1 4 4", "1 1 4 1 4", "2 1 2 1 1"},
		{"FirstLength", func(r *rama.Rules) { r.FirstLength = 3 }, "1 9 1 1 0 1 4 5", "2 1 6 1 5", "4 1 6 1 3"},
		{"Labels", func(r *rama.Rules) { r.Labels = true }, "1 3 1 1 0 1 4 1", "2 1 2 1 1", "Lungimea 2 Coada ramei 1 , 1 Capul ramei 1 , 2"},
	} {
		r, w := rama.Standard(), must(rama.Parse(test.input))
		before := flat(must(r.Simulate(w)))
		test.change(&r)
		if then := flat(must(r.Simulate(w))); before != test.before || then != test.then {
			t.Errorf("%s: %q became %q, want %q and %q", test.name, before, then, test.before, test.then)
		}
	}
}

func flat(v fmt.Stringer) string { return strings.ReplaceAll(v.String(), "\n", " ") }

func TestRestatingHooksChangeNothing(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for range 5000 {
		r, w := anyRules(rng), anyWorld(rng)
		r.Growth, r.Obstacle = nil, nil
		want := must(r.Simulate(w))
		r.Growth = func(rama.State, int) int { return 1 }
		r.Obstacle = func(rama.State, rama.Cell) rama.Effect { return rama.Kill }
		if got := must(r.Simulate(w)); !reflect.DeepEqual(outcomeOf(got.State), outcomeOf(want.State)) {
			t.Fatalf("%+v\n%v\ngot %v, want %v", r, w, got.State, want.State)
		}
	}
}

// Stepping through any of these games would take hours.
func TestHugeDistances(t *testing.T) {
	const far, laps = 1_000_000_000, 2000
	repeat := func(board, moves string) string {
		return fmt.Sprint(board, " ", laps*len(strings.Fields(moves))/2, strings.Repeat(" "+moves, laps))
	}
	torus := rama.Standard()
	torus.Wrap = true
	for _, test := range []struct {
		rules       rama.Rules
		input, want string
	}{
		{rama.Standard(), "3 3 2 2 0 1 4 1000000000", "1 2 4 2 4"},
		{
			rama.Standard(),
			repeat(fmt.Sprint(far, far, " 1 1 1 5 5"), "4 999999999 2 999999999 3 999999999 1 999999999"),
			"8001 1 1 8001 1",
		},
		{rama.Pascal(), repeat("3 3 1 1 0", "1 1000000000"), "Lungimea 2001 Coada ramei -1999999997999 , 1 Capul ramei -1999999999999 , 1"},
		{torus, repeat("1 3001 1 1 0", "4 1000000000"), fmt.Sprintf("2001 1 %d 1 %d", far*laps%3001+1, (far*laps-2000)%3001+1)},
	} {
		res := must(test.rules.Simulate(must(rama.Parse(test.input))))
		if flat(res) != test.want {
			t.Errorf("%.40s: got %q, want %q", test.input, flat(res), test.want)
		}
		steps := 0
		for range res.Trace() {
			steps++
			if steps > 100*laps {
				t.Fatalf("%.40s: the trace does not fold long moves", test.input)
			}
		}
	}
}

func TestBadRules(t *testing.T) {
	for want, change := range map[string]func(*rama.Rules){
		"FirstLength is 0":     func(r *rama.Rules) { *r = rama.Rules{} },
		"MaxSteps is 0":        func(r *rama.Rules) { r.MaxSteps = 0 },
		"Stop is 7":            func(r *rama.Rules) { r.Stop = 7 },
		"returned 9 for (1,2)": func(r *rama.Rules) { r.Obstacle = func(rama.State, rama.Cell) rama.Effect { return 9 } },
		"longer than":          func(r *rama.Rules) { r.Growth = func(rama.State, int) int { return 1<<63 - 1 } },
	} {
		r := rama.Standard()
		change(&r)
		if _, err := r.Simulate(must(rama.Parse("2 2 2 2 1 1 2 2 3 0 1 1"))); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	if _, err := rama.Simulate(rama.World{}); err == nil {
		t.Error("a zero World was accepted")
	}
}

func TestEndlessGameIsCutOff(t *testing.T) {
	walledIn := must(rama.Parse("3 3 2 2 4 1 2 2 1 2 3 3 2 1 4 1"))
	r, calls := rama.Standard(), 0
	r.Obstacle = func(rama.State, rama.Cell) rama.Effect { calls++; return rama.TurnLeft }
	res, err := r.Simulate(walledIn)
	if !errors.Is(err, rama.ErrStepLimit) || calls != r.MaxSteps || res.Ending != rama.Playing || res.Head != walledIn.Start() {
		t.Errorf("got %v, %v after %d calls", res.State, err, calls)
	}

	ctx, cancel := context.WithCancel(t.Context())
	r.Obstacle = func(rama.State, rama.Cell) rama.Effect { cancel(); return rama.TurnLeft }
	if _, err := r.SimulateContext(ctx, walledIn); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}

func TestZeroValuesAreHarmless(t *testing.T) {
	var res rama.Result
	for range res.Trace() {
		t.Error("a zero Result has a step")
	}
	if len(res.Body())+len(res.Food())+res.World().Rows() != 0 || res.HasEaten(1) || flat(res) != "0 0 0 0 0" {
		t.Errorf("a zero Result is not empty: %v", res.State)
	}
	if worm := new(rama.Worm); !worm.Over() || worm.Safe(rama.East) || worm.Step(rama.East) == nil {
		t.Error("a zero Worm can move")
	}
}
