package rama_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"puzzlelab/puzzles/rama"
)

func TestParseInvertsString(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 7))
	for seed := range 500 {
		for _, w := range []rama.World{anyWorld(rng), rama.Random(seed)} {
			got := must(rama.Parse(w.String()))
			if got.String() != w.String() || !reflect.DeepEqual(got.Food(), w.Food()) {
				t.Fatalf("got\n%v\nwant\n%v", got, w)
			}
		}
	}
}

func TestBadInput(t *testing.T) {
	for text, want := range map[string]string{
		"":                             "input:1:1: the input is empty: expected the number of rows",
		"0 3":                          "input:1:1: the number of rows is 0, but must be from 1 to 1000000000",
		"3 2000000000":                 "input:1:3: the number of columns is 2000000000, but must be from 1 to 1000000000",
		"3 3\n4 1":                     "input:2:1: the start is at (4,1), off the 3 by 3 board",
		"3 3\n1 1\n2\n2 2\n3 0":        "input:5:3: obstacle 2 of 2 is at (3,0), off the 3 by 3 board",
		"3 3\n1 1\n2000000000":         "input:3:1: the number of obstacles is 2000000000, but must be from 0 to 1000000",
		"3 3\n1 1\n0\n2000000000":      "input:4:1: the number of moves is 2000000000, but must be from 0 to 10000000",
		"3 3\n1 1\n0\n2\n1 9\n5 1":     "input:6:1: move 2 has direction 5, but the directions are 1 north, 2 south, 3 west and 4 east",
		"3 3\n1 1\n0\n1\n1 -1":         "input:5:3: move 1 has distance -1, but it must be from 0 to 1000000000",
		"3 3\n1 1\n0\n1\n1 1000000001": "input:5:3: move 1 has distance 1000000001, but it must be from 0 to 1000000000",
		"3 3\n1 1\n0\n2\n1 9\n":        "input:5:4: the input ends too soon: expected the direction of move 2 of 2",
		"3 3\n1 1\n0\n1\n1 9\n2 1":     `input:6:1: unexpected "2" after the last move (the input announces 1)`,
		"3 3\n1 one":                   `input:2:3: expected the column of the start, found "one"`,
		"2 2\n20 9999\n0 10":           "input:2:1: the start is at (20,9999), off the 2 by 2 board",
		strings.Repeat("0000000\n", 6): "input:1:1: the number of rows is 0, but must be from 1 to 1000000000",
	} {
		if _, err := rama.Parse(text); fmt.Sprint(err) != want {
			t.Errorf("%q:\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestWorldsDoNotChange(t *testing.T) {
	obstacles, moves := []rama.Cell{{Row: 2, Col: 2}}, []rama.Move{{Dir: rama.East, Distance: 1}}
	w := must(rama.New(2, 3, rama.Cell{Row: 1, Col: 1}, obstacles, moves))
	obstacles[0].Row, moves[0].Distance, w.Obstacles()[0].Col, w.Moves()[0].Dir = 1, 2, 3, rama.South
	changed := must(must(must(must(w.WithSize(4, 4)).WithStart(rama.Cell{Row: 4, Col: 4})).WithObstacles()).WithMoves())
	if flat(w) != "2 3 1 1 1 2 2 1 4 1" || flat(changed) != "4 4 4 4 0 0" {
		t.Errorf("got %q and %q", flat(w), flat(changed))
	}
	for want, err := range map[string]error{
		"the board is 0 by 3":     second(w.WithSize(0, 3)),
		"obstacle 1 is at (2,2)":  second(w.WithSize(1, 3)),
		"the start is at (0,0)":   second(w.WithStart(rama.Cell{})),
		"move 1 has direction 0":  second(w.WithMoves(rama.Move{})),
		"move 1 has distance -1,": second(w.WithMoves(rama.Move{Dir: rama.East, Distance: -1})),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func second(_ rama.World, err error) error { return err }

func TestSamplesAreTheExampleFiles(t *testing.T) {
	for n := 1; n <= 2; n++ {
		if w := must(rama.Load(fmt.Sprintf("../../examples/rama/sample-%d.in", n))); !reflect.DeepEqual(w, rama.Sample(n)) {
			t.Errorf("Sample(%d) is\n%v\nbut the file has\n%v", n, rama.Sample(n), w)
		}
	}
}

func TestRandomIsRepeatableAndVaried(t *testing.T) {
	endings := map[rama.Ending]int{}
	for seed := range 300 {
		w := rama.Random(seed)
		if o := len(w.Obstacles()); w.String() != rama.Random(seed).String() || o < 1 || o > 39 {
			t.Fatalf("seed %d gives\n%v", seed, w)
		}
		endings[must(rama.Simulate(w)).Ending]++
	}
	for e := rama.AteAll; e <= rama.BitItself; e++ {
		if endings[e] < 10 {
			t.Errorf("only %d of 300 worms %v", endings[e], e)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(rama.Sample(1).String())
	f.Add("\xef\xbb\xbframa\r\n1000000000,9;1 1 0 2\r2 999999999 1 5\x1a")
	f.Fuzz(func(t *testing.T, text string) {
		w, err := rama.Parse(text)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "input:") {
				t.Fatalf("an error without a position: %v", err)
			}
			return
		}
		if again := must(rama.Parse(w.String())); !reflect.DeepEqual(again, w) {
			t.Fatalf("%v\nwas read back as\n%v", w, again)
		}
		torus := rama.Standard()
		torus.Wrap = true
		for _, r := range []rama.Rules{rama.Standard(), rama.Pascal(), torus} {
			if res := must(r.Simulate(w)); res.Ending == rama.Playing {
				t.Fatalf("%v\ndid not end", w)
			}
		}
	})
}
