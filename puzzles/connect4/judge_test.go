package connect4

import "testing"

func TestGeneratedAnswerLengths(t *testing.T) {
	for size, want := range map[int]int{1: 1, 2: 1, 3: 3, 5: 5, 7: 7, 8: 7, 9: 9, 13: 13} {
		for seed := range int64(5) {
			b, err := Parse(jury().Input(seed, size))
			if got := answerLength(b); err != nil || got != want {
				t.Errorf("seed %d, size %d: the answer has %d moves, want %d (error %v)", seed, size, got, want, err)
			}
		}
	}
}

func TestBrokenPromises(t *testing.T) {
	const noWin = "0000000 0000000 2201022 2201022 2202022 1122211"
	for _, input := range []string{jury().Input(1, 9), noWin} {
		if clean, err := validate(input); err == nil || clean == "" {
			t.Errorf("got %q and error %v for\n%s", clean, err, input)
		}
	}
}

func TestEdgeCasesCoverEveryDirectionAndLength(t *testing.T) {
	directions, lengths, corners := map[Place]bool{}, map[int]bool{}, map[Place]bool{}
	for _, test := range edgeCases() {
		b, _ := Parse(test.Input)
		s, err := Solve(b)
		if err != nil {
			t.Fatalf("%s: %v", test.Name, err)
		}
		line := s.Line()
		directions[Place{line[1].Row - line[0].Row, line[1].Col - line[0].Col}], lengths[len(s.Moves)] = true, true
		for _, p := range line {
			if (p.Row == 1 || p.Row == 6) && (p.Col == 1 || p.Col == 7) {
				corners[p] = true
			}
		}
	}
	if len(directions) != 4 || len(lengths) != 4 || len(corners) != 4 {
		t.Errorf("directions %v, lengths %v, corners %v; want four of each", directions, lengths, corners)
	}
}

func TestDiagnose(t *testing.T) {
	for _, c := range []struct {
		preset    string
		sample    int
		got, want string
	}{
		{"statement", 3, "121", "your 121 lets player 2 win on move 2"},
		{"statement", 1, "7", "your 7 is right, but not the smallest: 4 is"},
		{"statement", 1, "114", "your 114 wins, but is not the shortest: 4 is"},
		{"statement", 1, "1", "your 1 fails: nobody has won after 1 move"},
		{"statement", 1, "41", "your 41 fails: player 1 wins on move 1, and no move may follow"},
		{"statement", 2, "111", "your 111 fails: on move 2, column 1 is full"},
		{"statement", 2, "none", "you found no win, but 677 is one"},
		{"statement", 2, "6 7 7", "the moves are right, but must be written with nothing between them"},
		{"statement", 2, "Answer: 677", "the right moves are there, but so is other text"},
		{"statement", 2, "566", "your 566 counts the columns from 0; they count from 1"},
		{"", 3, "121", `you answered "121", and "131" is expected`},
	} {
		s, _ := Solve(Sample(c.sample))
		if d := diagnose(c.preset, Sample(c.sample).String(), s.String(), c.got); d.Why != c.want {
			t.Errorf("sample %d, answer %s:\n got %s\nwant %s", c.sample, c.got, d.Why, c.want)
		}
	}
}
