package puzzles_test

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"testing"

	"puzzlelab/puzzles"
	"puzzlelab/puzzles/task"
)

func eachJury(t *testing.T, test func(*testing.T, task.Task)) {
	for _, puzzle := range puzzles.All() {
		t.Run(puzzle.Name, func(t *testing.T) { test(t, puzzle) })
	}
}

func TestJuryMakesValidInputs(t *testing.T) {
	eachJury(t, func(t *testing.T, puzzle task.Task) {
		jury := puzzle.Jury
		tests := jury.Graded(5)
		for seed := range int64(400) {
			size := int(seed) % (jury.Sizes.Medium + 1)
			tests = append(tests, task.Test{Name: fmt.Sprint("seed ", seed, " size ", size), Input: jury.Input(seed, size)})
		}
		distinct := map[string]bool{}
		for _, test := range tests {
			if clean, err := jury.Validate(test.Input); err != nil || clean != test.Input {
				t.Errorf("%s: error %v, or not in the contest's layout:\n%.300s", test.Name, err, test.Input)
			}
			distinct[test.Input] = true
		}
		if len(distinct) < len(tests)*9/10 {
			t.Errorf("only %d of %d inputs differ", len(distinct), len(tests))
		}
	})
}

// Teachers hand out seeds, so what a seed gives must not change with the
// platform or the release.
func TestSeedsKeepTheirInputs(t *testing.T) {
	want := map[string]string{
		"connect4": "776dfe0655beab01",
		"joc10":    "18b878ae1e0ffb16",
		"rama":     "dce1da1f68a98963",
	}
	eachJury(t, func(t *testing.T, puzzle task.Task) {
		sum, s := sha256.New(), puzzle.Jury.Sizes
		for _, size := range []int{0, 1, s.Small, s.Medium, s.Large, s.Max} {
			for _, seed := range []int64{-1, 0, 1 << 40} {
				sum.Write([]byte(puzzle.Jury.Input(seed, size)))
			}
		}
		if got := fmt.Sprintf("%.8x", sum.Sum(nil)); got != want[puzzle.Name] {
			t.Errorf("the inputs hash to %q, want %q", got, want[puzzle.Name])
		}
	})
}

func TestShrinkingOffersSmallerValidInputs(t *testing.T) {
	eachJury(t, func(t *testing.T, puzzle task.Task) {
		jury := puzzle.Jury
		// Taking whatever is valid must come to an end, and a small one.
		for seed := range int64(20) {
			input, seen := jury.Input(seed, jury.Sizes.Medium), map[string]bool{}
			for shrank := true; shrank; {
				shrank, seen[input] = false, true
				for _, edit := range jury.Shrink(input) {
					if _, err := jury.Validate(edit()); err == nil && !seen[edit()] {
						input, shrank = edit(), true
						break
					}
				}
			}
			if rest := strings.NewReplacer("0", "", " ", "", "\n", "").Replace(input); len(rest) > 12 {
				t.Errorf("seed %d shrinks no further than\n%s", seed, input)
			}
		}
	})
}

func TestEveryWrongAnswerGetsAReason(t *testing.T) {
	answers := []string{"", "none", "?", "0", "8", "1 2 3", "-1 -1 -1 -1", "0 0 0 0 0", "1 2 3 4 5 6", "\x1b[2J",
		strings.Repeat("9", 5000), "99999999999999999999 1 1 1", strings.Repeat("1 ", 5000)}
	eachJury(t, func(t *testing.T, puzzle task.Task) {
		input := puzzle.Jury.Input(1, 0)
		for _, preset := range puzzle.Presets {
			right, err := preset.Solve(t.Context(), "input", strings.NewReader(input))
			if err != nil {
				t.Fatal(err)
			}
			for _, got := range answers {
				for _, c := range [][3]string{{preset.Name, input, right.Text}, {"", input, "other rules"}, {"", "unreadable", right.Text}} {
					d := puzzle.Jury.Diagnose(c[0], c[1], c[2], got)
					if d.Why == "" || len(d.Why) > 200 || (d.Picture != nil) != (c[1] == input) {
						t.Fatalf("rules %q, answer %.20q: reason %q, picture %T", c[0], got, d.Why, d.Picture)
					}
				}
			}
		}
	})
}
