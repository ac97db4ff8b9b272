package joc10_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"puzzlelab/puzzles/joc10"
)

func TestParseInvertsString(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	for range 1000 {
		r := anyRules(rng)
		g := anyGame(rng, r)
		if got := must(r.Parse(g.String())); !reflect.DeepEqual(got, g) || !reflect.DeepEqual(must(r.New(g.Codes())), g) {
			t.Fatalf("got\n%v\nwant\n%v", got, g)
		}
	}
}

func TestBadInput(t *testing.T) {
	for text, want := range map[string]string{
		"joc\n":                      "input:1:1: the input ends too soon: expected the number of players",
		"2000000000 900":             "input:1:1: the number of players is 2000000000, but must be from 1 to 1000000",
		"1000000 1000000":            "input:1:9: 1000000 players with 1000000 rooms each are more than the limit of 400000000 codes",
		"1 0":                        "input:1:3: the number of rooms is 0, but must be from 1 to 1000000",
		"1 2\n9999 7":                "input:2:6: player 1, room 2: code 7 leads to room 0, but the rooms are 1 to 2",
		"2 2\n9999 0\n0 30":          "input:3:3: player 2, room 2: code 30 leads to room 3, but the rooms are 1 to 2",
		"1 2\n9999 -10":              "input:2:6: player 1, room 2: code -10 is negative",
		"1 2\n9999 4294967306":       "input:2:6: player 1, room 2: code 4294967306 leads to room 429496730, but the rooms are 1 to 2",
		"1 2\n9999 2.0":              `input:2:6: expected the code of player 1, room 2, found "2.0"`,
		"2 2\n9999 0\n0\n":           "input:3:2: the input ends too soon: expected the code of player 2, room 2",
		"1 2\n9999 0\n0\n":           `input:3:1: unexpected "0" after the last code (the input announces 1 player with 2 rooms)`,
		"3 3\n1 1\n1\n2 2\n1\n4 2\n": "input:2:1: player 1, room 1: code 1 leads to room 0, but the rooms are 1 to 3",
	} {
		_, err := joc10.Parse(text)
		_, streamErr := joc10.Task().Presets[0].Solve(t.Context(), "input", strings.NewReader(text))
		if fmt.Sprint(err) != want || fmt.Sprint(streamErr) != want {
			t.Errorf("%q:\n got %v\n and %v\nwant %s", text, err, streamErr, want)
		}
	}
}

func TestRowsLongerThanTheContests(t *testing.T) {
	// Code 9999 would lead to room 999 here, but is still the treasure.
	g := must(joc10.Parse("1 1000 10003" + strings.Repeat(" 0", 998) + " 9999"))
	if got := must(joc10.Simulate(g)).String(); got != "1 1000 5 0" {
		t.Errorf("got %s", got)
	}
}

// allocated returns how many bytes f allocates.
func allocated(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestMemoryFollowsNeitherHeaderNorPlayers(t *testing.T) {
	if n := allocated(func() { _, _ = joc10.Parse("400 1000000 0 0") }); n > 100_000 {
		t.Errorf("a header alone took %d bytes", n)
	}
	// Ties and traps are what a streaming solver is tempted to list.
	text := "200000 2" + strings.Repeat("\n20 9999\n20 0", 100_000)
	n := allocated(func() {
		if got := must(joc10.Task().Presets[0].Solve(t.Context(), "", strings.NewReader(text))); got.Text != "1 2 2 100000" {
			t.Errorf("got %v", got)
		}
	})
	if n > 200_000 {
		t.Errorf("streaming took %d bytes", n)
	}
}

func TestGamesDoNotChange(t *testing.T) {
	codes := [][]int{{20, 9999}, {0, 0}}
	g := must(joc10.New(codes))
	codes[0][0], g.Codes()[0][1] = 10, 10
	if changed := must(g.WithCode(2, 1, 9999)); g.String() != "2 2\n20 9999\n0 0" || changed.Code(2, 1) != 9999 {
		t.Errorf("got %q and %q", g, changed)
	}
	second := func(_ joc10.Game, err error) error { return err }
	for want, err := range map[string]error{
		"no player 0, room 1":     second(g.WithCode(0, 1, 0)),
		"code 30 leads to room 3": second(g.WithCode(1, 1, 30)),
		"number of players is 0":  second(joc10.New(nil)),
		"player 2 has 1 room, ":   second(joc10.New([][]int{{0, 0}, {0}})),
		"code 5 leads to room 0":  second(joc10.New([][]int{{5}})),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestSampleIsTheExampleFile(t *testing.T) {
	if g := must(joc10.Load("../../examples/joc10/sample-1.in")); !reflect.DeepEqual(g, joc10.Sample(1)) {
		t.Errorf("the file has\n%v", g)
	}
}

func TestRandomKeepsThePromise(t *testing.T) {
	seen := map[string]bool{}
	for seed := range 300 {
		g := joc10.Random(seed)
		o, _ := playNaively(joc10.Standard(), g)
		if len(o.Winners) != 1 || seen[g.String()] || !reflect.DeepEqual(g, must(joc10.Parse(joc10.Random(seed).String()))) {
			t.Fatalf("seed %d gives\n%v", seed, g)
		}
		seen[g.String()] = true
	}
}

func FuzzParse(f *testing.F) {
	f.Add(joc10.Sample(1).String())
	f.Add("\xef\xbb\xbfjoc\r\n2,2;20 9999\r10\u00a00\x1a")
	f.Fuzz(func(t *testing.T, text string) {
		g, err := joc10.Parse(text)
		streamed, streamErr := joc10.Task().Presets[0].Solve(t.Context(), "input", strings.NewReader(text))
		if fmt.Sprint(err) != fmt.Sprint(streamErr) || err != nil && !strings.HasPrefix(err.Error(), "input:") {
			t.Fatalf("the errors are %v and %v", err, streamErr)
		}
		if err != nil {
			return
		}
		if res, _ := joc10.Simulate(must(joc10.Parse(g.String()))); res.String() != streamed.Text {
			t.Fatalf("%v\ngives %v and %v", g, res, streamed)
		}
		compare(t, joc10.Standard(), g)
	})
}
