package joc10_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"puzzlelab/puzzles/joc10"
)

func sentences(res joc10.Result) (all []string) {
	for step := range res.Trace() {
		all = append(all, step.Sentence)
	}
	return all
}

func TestTraceHasEveryStageInWhichSomeoneMoves(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	for range 2000 {
		r := anyRules(rng)
		g := anyGame(rng, r)
		r = withHooks(rng, r, g.Rooms())
		want, failure := playNaively(r, g)
		if failure == "bad code" {
			continue
		}
		wantStages := []int{0}
		for _, v := range slices.Concat(want.Routes...) {
			wantStages = append(wantStages, v.Stage)
		}
		slices.Sort(wantStages)
		res, _ := r.Simulate(g)
		var stages []int
		var state joc10.State
		for step := range res.Trace() {
			state = step.State.(joc10.State)
			for i, p := range state.Players() {
				route := slices.DeleteFunc(slices.Clone(want.Routes[i]), func(v joc10.Visit) bool { return v.Stage > state.Stage })
				if step.Number != len(stages) || !slices.Equal(state.Route(i+1), route) || len(route) > 0 && p.Room != route[len(route)-1].Room {
					t.Fatalf("%+v\n%v\nstep %d has %v, want the route %v", r, g, step.Number, p, route)
				}
			}
			stages = append(stages, state.Stage)
		}
		if !slices.Equal(stages, slices.Compact(wantStages)) || !reflect.DeepEqual(state.Players(), res.Players) {
			t.Fatalf("%+v\n%v\nthe stages are %v, and end in %v", r, g, stages, state.Players())
		}
	}
}

func TestTraceDoesNotAskHooksAgain(t *testing.T) {
	r, calls := joc10.Standard(), 0
	r.Penalty = func(joc10.Visit, int) int { calls++; return calls }
	res := must(r.Simulate(must(joc10.Parse("2 2  20 9999  10 0"))))
	want := []string{
		"The game has 2 players with 2 rooms each; everyone waits before room 1.",
		"Stage 1: player 1 enters room 1 and must wait 1 stage; player 2 enters room 1 and must wait 2 stages.",
		"Stage 3: player 1 finds the treasure in room 2. Player 1 wins, with 0 players eliminated.",
	}
	if got := sentences(res); !slices.Equal(got, want) || calls != 2 {
		t.Errorf("after %d calls of the hook, got %q", calls, got)
	}
}

func TestLastSentence(t *testing.T) {
	for text, want := range map[string]string{
		"2 1  0  10":                       "Stage 2: player 2 comes back to room 1 and will go round for ever. Nobody can reach a treasure: 1 player eliminated, 1 looping.",
		"6 1" + strings.Repeat(" 9999", 6): "Stage 1: 6 players (1, 2, 3, 4, ...) find a treasure. It is a tie, which goes to player 1, with 0 players eliminated.",
	} {
		res, _ := joc10.Simulate(must(joc10.Parse(text)))
		if got := sentences(res); got[len(got)-1] != want {
			t.Errorf("%s: got %q", text, got)
		}
	}
	if zero := (joc10.Result{}); sentences(zero) != nil || zero.Route(1) != nil || zero.String() != "none" {
		t.Error("a zero Result is not empty")
	}
}
