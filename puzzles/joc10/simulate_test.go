package joc10_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"puzzlelab/puzzles/joc10"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// anyGame returns a small game for the rules, often with a tie or no winner.
func anyGame(rng *rand.Rand, r joc10.Rules) joc10.Game {
	codes, rooms := make([][]int, 1+rng.IntN(8)), r.FirstRoom+rng.IntN(10)
	rarity := 4 + rng.IntN(20)
	for i := range codes {
		for range rooms {
			code := (1+rng.IntN(rooms))*r.Base + rng.IntN(r.Base)*rng.IntN(2)
			if special := rng.IntN(rarity); special < 2 {
				code = []int{r.Treasure, r.Trap}[special]
			}
			codes[i] = append(codes[i], code)
		}
	}
	return must(r.New(codes))
}

// anyRules returns a mix of all variants but the hooks.
func anyRules(rng *rand.Rand) joc10.Rules {
	r := joc10.Standard()
	codes := [][2]int{{9999, 0}, {0, 9999}, {7, 30}, {20, 21}}[rng.IntN(4)]
	r.Treasure, r.Trap = codes[0], codes[1]
	r.Base = []int{10, 10, 1, 16}[rng.IntN(4)]
	r.FirstRoom, r.Ties, r.StopAtOnce = 1+rng.IntN(3), joc10.Ties(rng.IntN(3)), rng.IntN(2) == 0
	r.MaxSteps = 60
	return r
}

// withHooks adds hooks that depend on all of a visit, and sometimes misbehave.
func withHooks(rng *rand.Rand, r joc10.Rules, rooms int) joc10.Rules {
	which, slip := rng.IntN(4), rng.IntN(8)/7
	if which&1 != 0 {
		r.Decode = func(v joc10.Visit) (int, int) { return 1 + (v.Code+v.Room*v.Player+v.Stage)%(rooms+slip), v.Code % 3 }
	}
	if which&2 != 0 {
		r.Penalty = func(v joc10.Visit, stages int) int { return stages/2 + (v.Player+v.Stage)%3 - slip }
	}
	r.RoomsChange = which != 0 && rng.IntN(2) == 0
	return r
}

// compare returns the kind of ending.
func compare(t *testing.T, r joc10.Rules, g joc10.Game) string {
	t.Helper()
	res, err := r.Simulate(g)
	want, failure := playNaively(r, g)
	if got := outcomeOf(res); !reflect.DeepEqual(got, want) {
		t.Fatalf("%+v\n%v\n got %+v, %v\nwant %+v, %s", r, g, got, err, want, failure)
	}
	ending, ok := failure, false
	switch {
	case failure == "bad code":
		ok = err != nil && strings.Contains(err.Error(), "under these rules")
	case failure == "step limit":
		ok = errors.Is(err, joc10.ErrStepLimit)
	case want.Winner == 0:
		ending, ok = "none", errors.Is(err, joc10.ErrNoWinner)
	case len(want.Winners) > 1:
		ending, ok = "tie", err == nil
	default:
		ending, ok = "win", err == nil
	}
	if !ok {
		t.Fatalf("%+v\n%v\nthe ending is %q, but the error is %v", r, g, ending, err)
	}
	return ending
}

func TestEveryVariantAgreesWithNaive(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	endings := map[string]int{}
	for range 10000 {
		standard, r := anyGame(rng, joc10.Standard()), anyRules(rng)
		g := anyGame(rng, r)
		compare(t, joc10.Standard(), standard)
		if r.FirstRoom <= standard.Rooms() {
			compare(t, r, standard)
		}
		endings[compare(t, withHooks(rng, r, g.Rooms()), g)]++
	}
	for _, ending := range []string{"win", "tie", "none", "bad code", "step limit"} {
		if endings[ending] < 50 {
			t.Errorf("only %d games had the ending %q", endings[ending], ending)
		}
	}
}

func TestRestatingHooksChangeNothing(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	r := joc10.Standard()
	r.Decode = func(v joc10.Visit) (int, int) { return v.Code / 10, v.Code % 10 }
	r.Penalty = func(_ joc10.Visit, stages int) int { return stages }
	for range 3000 {
		g := anyGame(rng, r)
		want, wantErr := joc10.Simulate(g)
		r.RoomsChange = false
		if got, err := r.Simulate(g); !reflect.DeepEqual(outcomeOf(got), outcomeOf(want)) || !errors.Is(err, wantErr) {
			t.Fatalf("%v\ngot %v, %v, want %v, %v", g, got, err, want, wantErr)
		}
		r.RoomsChange = true
		if wantErr == nil && must(r.Simulate(g)).String() != want.String() {
			t.Fatalf("%v\nRoomsChange gives %v, want %v", g, must(r.Simulate(g)), want)
		}
	}
}

func TestStreamingAgreesWithSimulate(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	preset := joc10.Task().Presets[0]
	for range 3000 {
		g := anyGame(rng, joc10.Standard())
		res, _ := joc10.Simulate(g)
		got := must(preset.Solve(t.Context(), "", strings.NewReader(g.String())))
		explained, _, err := preset.Explain(t.Context(), "", strings.NewReader(g.String()))
		if got.Text != res.String() || (got.Notes != nil) != (len(res.Winners) > 1) || err != nil || !reflect.DeepEqual(got, explained) {
			t.Fatalf("%v\nstreamed %v, explained %v (%v), want %v with winners %v", g, got, explained, err, res, res.Winners)
		}
	}
}

// Counting down these waits would take days.
func TestLongWaitsCostNothing(t *testing.T) {
	r := joc10.Standard()
	r.Penalty = func(v joc10.Visit, _ int) int { return (v.Player - 1) * joc10.MaxPenalty }
	rooms := 900
	codes := [][]int{slices.Repeat([]int{10}, rooms), nil}
	for room := 2; room <= rooms; room++ {
		codes[1] = append(codes[1], 10*room)
	}
	codes[1] = append(codes[1], 9999)
	res := must(r.Simulate(must(joc10.New(codes))))
	if steps := len(sentences(res)); res.String() != "2 900 899000000900 0" || steps != rooms+2 {
		t.Errorf("got %v in %d steps", res, steps)
	}
}

func TestBadRules(t *testing.T) {
	for want, change := range map[string]func(*joc10.Rules){
		"FirstRoom is 0": func(r *joc10.Rules) { *r = joc10.Rules{} },
		"FirstRoom is 9, but the rooms are 1 to 8": func(r *joc10.Rules) { r.FirstRoom = 9 },
		"Base is 0":     func(r *joc10.Rules) { r.Base = 0 },
		"MaxSteps is 0": func(r *joc10.Rules) { r.MaxSteps = 0 },
		"Trap is -1":    func(r *joc10.Rules) { r.Trap = -1 },
		"are both 0":    func(r *joc10.Rules) { r.Treasure = 0 },
		"Ties is 5":     func(r *joc10.Rules) { r.Ties = 5 },
		"player 1, room 1: under these rules, code 0 leads to room 0": func(r *joc10.Rules) { r.Trap = 1 },
		"has a penalty of -1": func(r *joc10.Rules) { r.Penalty = func(joc10.Visit, int) int { return -1 } },
	} {
		r := joc10.Standard()
		change(&r)
		if _, err := r.Simulate(joc10.Sample(1)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	if _, err := joc10.Simulate(joc10.Game{}); err == nil || errors.Is(err, joc10.ErrNoWinner) {
		t.Errorf("a zero Game gave %v", err)
	}
}

func TestCancel(t *testing.T) {
	for _, change := range []bool{false, true} {
		ctx, cancel := context.WithCancel(t.Context())
		r := joc10.Standard()
		r.RoomsChange = change
		r.Penalty = func(joc10.Visit, int) int { cancel(); return 0 }
		if _, err := r.SimulateContext(ctx, joc10.Sample(1)); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v, want the context's error", err)
		}
		cancel()
	}
}
