package rama

import (
	"strings"
	"testing"
)

func TestNamesTheRuleOfDistance0(t *testing.T) {
	why := Task().Jury.Diagnose("statement", "2 2\n1 1\n1\n2 2\n2\n1 0\n4 1", "3\n1 2\n1 1", "2\n1 2\n1 1").Why
	if want := "a move of distance 0 makes the worm grow where it is, but yours does not grow"; why != want {
		t.Errorf("got %q", why)
	}
}

func TestJuryCoversEveryEnding(t *testing.T) {
	ending := func(input string) Ending {
		w, err := Parse(input)
		if err != nil {
			t.Fatal(err)
		}
		res, _ := Simulate(w)
		return res.Ending
	}
	edges, random := map[Ending]int{}, map[Ending]int{}
	for _, test := range edgeCases() {
		edges[ending(test.Input)]++
	}
	for seed := range int64(200) {
		random[ending(jury().Input(seed, 0))]++
	}
	for _, e := range []Ending{AteAll, HitObstacle, LeftBoard, BitItself} {
		if edges[e] < 3 || random[e] < 25 {
			t.Errorf("the worm %v in %d edge cases and %d of 200 random ones", e, edges[e], random[e])
		}
	}
}

func TestBrokenPromises(t *testing.T) {
	for input, want := range map[string]string{
		"50 3  1 1  1 2 2  1 4 1":    "at most 49 by 49",
		"3 3  1 1  0  1 4 1":         "1 to 39 different obstacles",
		"3 3  1 1  2 2 2 2 2  1 4 1": "1 to 39 different obstacles",
		"3 3  1 1  1 2 2  0":         "has food",
		"3 3  1 1  1 2 2  1 4 100":   "no distance above 99",
	} {
		if clean, err := validate(input); clean == "" || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %q and error %v, want %q", input, clean, err, want)
		}
	}
}

func TestDiagnose(t *testing.T) {
	// The worm goes east from (1,2), eats at (1,3) and meets an obstacle at (1,5).
	const input, right = "2 7  1 2  1 1 5  2 4 1 4 4", "2\n1 5\n1 4"
	const story = "the worm hit an obstacle at (1,5) on move 2"
	for _, c := range [][4]string{
		{"statement", right, "2 1 4 1 5", "head and tail are swapped"},
		{"statement", right, "2 5 1 4 1", "rows and columns are swapped: a cell is its row, then its column"},
		{"statement", right, "2 0 4 0 3", "your rows and columns count from 0; they count from 1"},
		{"statement", right, "3 1 7 1 5", story + ": obstacles count at every step, but your worm jumps over that one"},
		{"statement", right, "2 1 4 1 3", story + ": the fatal step is made, but your worm stops short of it"},
		{"statement", right, "2 1 3 1 2", story + ": the worm goes as far as the fatal cell, but yours stays where that move began"},
		{"statement", right, "9 1 5 1 4", "the length is 2, not 9; " + story},
		{"statement", right, "2 (1,5) (1,4)", "the numbers are right, but the text around them is not"},
		{"statement", right, "2 7 2 1 5 1 4", "the right answer is there, but so are other numbers"},
		{"statement", right, "2.0 1 5 1 4", "the answer is whole numbers, and you wrote 2.0"},
		{"statement", right, "2 1 5", "the answer is 5 numbers (length, head and tail), and you gave 3"},
		{"statement", right, "Lungimea 2 Coada ramei 1 , 4 Capul ramei 1 , 5", "the worm is right, but in the Pascal program's form; the answer is length, head and tail, without labels"},
		{"pascal", "Lungimea 3 Coada ramei 1 , 5 Capul ramei 1 , 7", "3 1 7 1 5", "the worm is right, but the answer is length, tail and head, with the Pascal program's labels"},
		{"", right, "3 1 7 1 5", "the length is 2, not 3; the head is at (1,5), not (1,7); the tail is at (1,4), not (1,5)"},
	} {
		if d := diagnose(c[0], input, c[1], c[2]); d.Why != c[3] {
			t.Errorf("%s:\n got %s\nwant %s", c[2], d.Why, c[3])
		}
	}
}
