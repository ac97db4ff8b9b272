package rama_test

import (
	"errors"
	"math/rand/v2"
	"reflect"
	"testing"

	"puzzlelab/puzzles/rama"
)

func TestSteeringAlongTheMovesIsTheSameGame(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	for range 10000 {
		r, w := anyRules(rng), anyWorld(rng)
		// The other variants tell a move from its steps.
		r = rama.Rules{
			FirstLength: r.FirstLength, MaxSteps: r.MaxSteps, OpenNorthWest: r.OpenNorthWest, SafeStart: r.SafeStart,
			CrossSelf: r.CrossSelf, HeadFirst: r.HeadFirst, SafeFood: r.SafeFood, Growth: r.Growth, Stop: r.Stop % 2,
		}
		worm := must(r.Start(w))
		for _, m := range w.Moves() {
			for i := 0; i < m.Distance && !worm.Over(); i++ {
				if err := worm.Step(m.Dir); err != nil {
					t.Fatal(err)
				}
			}
		}
		if got, want := outcomeOf(worm.State()), playNaively(r, w).outcome(); !reflect.DeepEqual(got, want) {
			t.Fatalf("%+v\n%v\n got %+v\nwant %+v", r, w, got, want)
		}
	}
}

func TestSafeForetellsTheStep(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 6))
	for range 10000 {
		r, w := anyRules(rng), anyWorld(rng)
		r.Growth, r.Obstacle = nil, nil
		worm := must(r.Start(w))
		for i := 0; i < 30 && !worm.Over(); i++ {
			dir := rama.Directions()[rng.IntN(4)]
			safe := worm.Safe(dir)
			if err := worm.Step(dir); err != nil || safe == worm.State().Dead() {
				t.Fatalf("%+v\n%v\nSafe(%v) was %v, but then: %v, %v", r, w, dir, safe, worm, err)
			}
		}
		steps := collect(worm.Trace())
		if got, want := outcomeOf(steps[len(steps)-1].State.(rama.State)), outcomeOf(worm.State()); !reflect.DeepEqual(got, want) {
			t.Fatalf("%+v\n%v\nthe trace ends in %+v, want %+v", r, w, got, want)
		}
	}
}

func TestSteeringToOwnFood(t *testing.T) {
	w, food := rama.Sample(1), rama.Cell{Row: 1, Col: 4}
	if _, err := rama.Start(w, rama.Cell{Row: 9, Col: 9}); err == nil {
		t.Error("food off the board was accepted")
	}
	worm := must(rama.Start(w, food))
	if next, ok := worm.NextFood(); next != food || !ok {
		t.Errorf("the next food is %v, %v", next, ok)
	}
	if worm.Step(0) == nil {
		t.Error("direction 0 was accepted")
	}
	must(0, worm.Step(rama.East))
	early := worm.Result()
	must(0, worm.Step(rama.East))
	if got := worm.String(); got != "length 2, head (1,4), tail (1,3), ate all the food" {
		t.Errorf("got %q", got)
	}
	if steps := collect(early.Trace()); len(steps) != 2 || early.HasEaten(1) {
		t.Errorf("an earlier result has changed: %v", steps)
	}
	if err := worm.Step(rama.East); !errors.Is(err, rama.ErrGameOver) {
		t.Errorf("a step after the end gave %v", err)
	}
}

func TestPanickingHookEndsASteeredGame(t *testing.T) {
	r := rama.Standard()
	r.Growth = func(rama.State, int) int { panic("oops") }
	worm := must(r.Start(rama.Sample(1), rama.Cell{Row: 1, Col: 3}))
	defer func() {
		if cause := recover(); cause != "oops" || !worm.Over() || worm.Step(rama.East) == nil {
			t.Errorf("after the panic %v, the worm is: %v", cause, worm)
		}
	}()
	must(0, worm.Step(rama.East))
}
