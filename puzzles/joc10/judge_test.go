package joc10

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestPlannedRowsMeetTheirFate(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		rooms := 1 + random.IntN(12)
		stage := 1 + random.IntN(1+slowestRoom*(rooms-1))
		row := plannedRow(random, rooms, Won, stage)
		if res, err := Simulate(Game{[][]int32{row}}); err != nil || res.Stage != stage {
			t.Fatalf("%v wins in stage %d, want %d (error %v)", row, res.Stage, stage, err)
		}
		// Starting late takes just so many stages off the route.
		late := 1 + random.IntN(stage)
		if res, _ := Simulate(Game{[][]int32{routeFrom(slices.Clone(row), late)}}); res.Stage != stage-late+1 {
			t.Fatalf("%v from stage %d wins in stage %d, want %d", row, late, res.Stage, stage-late+1)
		}
	}
}

func TestJuryReachesTheLimits(t *testing.T) {
	if input := jury().Input(1, contestPlayers); !strings.HasPrefix(input, "400 900\n") {
		t.Errorf("the largest input begins %.10q", input)
	}
	fates, latest := map[Fate]bool{}, 0
	for _, test := range edgeCases() {
		g, _ := Parse(test.Input)
		res, _ := Simulate(g)
		latest = max(latest, res.Stage)
		for _, p := range res.Players {
			fates[p.Fate] = true
		}
	}
	if len(fates) != 4 || latest != 8991 {
		t.Errorf("the edge cases have the fates %v and end by stage %d", fates, latest)
	}
}

func TestBrokenPromises(t *testing.T) {
	for input, want := range map[string]string{
		"2 1 9999 9999":                          "exactly one winner",
		"2 1 0 10":                               "exactly one winner",
		"401 1 9999" + strings.Repeat(" 0", 400): "at most 400 players",
	} {
		if clean, err := validate(input); clean == "" || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20s: got %.20q and error %v, want %q", input, clean, err, want)
		}
	}
}

func TestDiagnose(t *testing.T) {
	const input, right = "6 2  22 9999  22 0  25 0  25 0  20 10  29 9999", "1 2 4 1"
	for _, c := range [][3]string{
		{"statement", "1 2 4 0", "the number eliminated is 1, not 0: player 2 is trapped in the winning stage, which counts"},
		{"statement", "1 2 4 2", "the number eliminated is 1, not 2: player 5 loops for ever, but is not eliminated"},
		{"statement", "1 2 4 3", "the number eliminated is 1, not 3: player 3 would be trapped in stage 7, but the game ends in stage 4"},
		{"statement", "1 2 3 1", "player 1 wins in stage 4, not 3: room 1 is entered in stage 1, and a penalty of p takes p+1 stages"},
		{"statement", "1 2 2 1", "player 1 wins in stage 4, not 2: you leave out the penalties"},
		{"statement", "1 1 4 1", "player 1 finds the treasure in room 2, not room 1"},
		{"statement", "0 1 4 1", "your players and rooms count from 0; they count from 1"},
		{"statement", "2 2 4 1", "your player 2 walks into the trap in room 2; player 1 wins in stage 4"},
		{"statement", "5 2 4 1", "your player 5 comes back to room 1 and loops for ever; player 1 wins in stage 4"},
		{"statement", "6 2 11 3", "your player 6 would find a treasure only in stage 11; player 1 wins in stage 4"},
		{"statement", "7 2 4 1", "there is no player 7: they count from 1 to 6, and player 1 wins in stage 4"},
		{"", "6 2 11 1", "the winner is 1, not 6; the stage is 4, not 11"},
	} {
		if d := diagnose(c[0], input, right, c[1]); d.Why != c[2] {
			t.Errorf("%s:\n got %s\nwant %s", c[1], d.Why, c[2])
		}
	}
}
