package rama_test

import (
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"puzzlelab/puzzles/rama"
	"puzzlelab/puzzles/scene"
)

func collect(trace scene.Trace) (steps []scene.Step) {
	for step := range trace {
		steps = append(steps, step)
	}
	return steps
}

func TestTraceEndsInTheResult(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	for range 5000 {
		r, w := anyRules(rng), anyWorld(rng)
		res, err := r.Simulate(w)
		if errors.Is(err, rama.ErrStepLimit) {
			continue
		}
		var asTold []outcome
		var states []rama.State
		for step := range res.Trace() {
			if step.Number != len(states) || step.Sentence == "" {
				t.Fatalf("step %d is %+v", len(states), step)
			}
			states = append(states, step.State.(rama.State))
			asTold = append(asTold, outcomeOf(step.State.(rama.State)))
		}
		if got, want := asTold[len(asTold)-1], outcomeOf(res.State); !reflect.DeepEqual(got, want) {
			t.Fatalf("%+v\n%v\nthe trace ends in %+v, want %+v", r, w, got, want)
		}
		for i, s := range states {
			if !reflect.DeepEqual(outcomeOf(s), asTold[i]) || s.Head != res.HeadAt(s.Steps) {
				t.Fatalf("%+v\n%v\nstate %d changed later, or is not on the result's trail", r, w, i)
			}
		}
	}
}

func TestTraceDoesNotAskHooksAgain(t *testing.T) {
	r, calls := rama.Standard(), 0
	r.Growth = func(rama.State, int) int { calls++; return calls }
	r.Obstacle = func(rama.State, rama.Cell) rama.Effect { calls++; return rama.TurnRight }
	res := must(r.Simulate(must(rama.Parse("3 4 1 1 1 1 3 2 4 2 4 1"))))
	wantFood := []rama.Cell{{Row: 2, Col: 2}, {Row: 2, Col: 3}}
	if first := collect(res.Trace())[0].State.(rama.State); !slices.Equal(res.Food(), wantFood) || !slices.Equal(first.Food(), wantFood) {
		t.Errorf("the food is at %v, and at first at %v", res.Food(), first.Food())
	}
	want := []string{
		"The worm starts at (1,1) with length 1.",
		"Move 1 (east 2): the head goes east to (1,2).",
		"Move 1 (east 2): the obstacle at (1,3) turns the worm south.",
		"Move 1 (east 2): the head goes south to (2,2); the worm eats food 1 and grows to length 3.",
		"Move 2 (east 1): the head goes east to (2,3); the worm eats food 2 and grows to length 6. No food is left, so the game ends.",
	}
	for range 2 {
		var got []string
		for step := range res.Trace() {
			got = append(got, step.Sentence)
		}
		if !slices.Equal(got, want) || calls != 3 {
			t.Errorf("after %d calls of hooks, got %q", calls, got)
		}
	}
}

// Go panics if an iterator goes on after a break.
func TestTraceStopsWhenAsked(t *testing.T) {
	res := must(rama.Simulate(rama.Sample(1)))
	all := collect(res.Trace())
	if len(all) != res.Steps+1 {
		t.Fatalf("%d steps tell %d cells", len(all), res.Steps)
	}
	for last := range all {
		for step := range res.Trace() {
			if step.Number == last {
				break
			}
		}
	}
}
