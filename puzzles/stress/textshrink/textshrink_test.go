package textshrink_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"puzzlelab/puzzles/stress"
	"puzzlelab/puzzles/stress/textshrink"
	"puzzlelab/puzzles/task"
)

// Each format is a function from its two counts to a valid input. An input is
// valid if it has that shape, and the solution fails on any with a 7 or an x
// after the first line.
func TestCommonFormatsShrink(t *testing.T) {
	row := func(n int) string { return strings.TrimSpace(strings.Repeat("7 ", n)) + "\n" }
	word := func(n int) string { return strings.Repeat("x", n) + "\n" }
	for name, format := range map[string]func(n, m int) string{
		"a list":         func(n, _ int) string { return fmt.Sprintln(n) + row(n) },
		"parallel lists": func(n, m int) string { return fmt.Sprintln(n, m) + row(n) + row(n) },
		"two lists":      func(n, m int) string { return fmt.Sprintln(n, m) + row(n) + row(m) },
		"pairs":          func(n, m int) string { return fmt.Sprintln(n, m) + strings.Repeat(row(2), m) },
		"a tree":         func(n, _ int) string { return fmt.Sprintln(n) + strings.Repeat(row(2), max(1, n-1)) },
		"queries":        func(n, m int) string { return fmt.Sprintln(n, m) + row(n) + strings.Repeat(row(3), m) },
		"a matrix":       func(n, m int) string { return fmt.Sprintln(n, m) + strings.Repeat(row(m), n) },
		"a square":       func(n, _ int) string { return fmt.Sprintln(n) + strings.Repeat(row(n), n) },
		"a maze":         func(n, m int) string { return fmt.Sprintln(n, m) + strings.Repeat(word(m), n) },
		"a word":         func(n, _ int) string { return fmt.Sprintln(n) + word(n) },
	} {
		shape := strings.NewReplacer("0", "7", "1", "7", "2", "7", "3", "7", "4", "7", "5", "7", "6", "7").Replace
		checks := 0
		jury := task.Jury{Shrink: textshrink.Edits, Validate: func(input string) (string, error) {
			checks++
			var n, m int
			first, _, _ := strings.Cut(input, "\n")
			_, _ = fmt.Sscan(first, &n, &m) // some formats have one count
			if n < 1 || m < len(strings.Fields(first))-1 || shape(input) != shape(format(n, m)) {
				return "", errors.New("invalid")
			}
			return input, nil
		}}
		try := func(_ context.Context, input string) (*stress.Failure, error) {
			if _, rest, _ := strings.Cut(input, "\n"); strings.ContainsAny(rest, "7x") {
				return &stress.Failure{Input: input}, nil
			}
			return nil, nil
		}
		small := stress.Shrink(t.Context(), jury, stress.Failure{Input: format(40, 25)}, try).Input
		if len(small) != len(format(1, 1)) || checks > 400 {
			t.Errorf("%s shrinks in %d checks to\n%s", name, checks, small)
		}
	}
}

func TestEqualNumbersShrinkTogether(t *testing.T) {
	jury := task.Jury{Shrink: textshrink.Edits, Validate: func(input string) (string, error) { return input, nil }}
	try := func(_ context.Context, input string) (*stress.Failure, error) {
		var a, b int
		if _, err := fmt.Sscan(input, &a, &b); err == nil && a == b && a > 4 {
			return &stress.Failure{Input: input}, nil
		}
		return nil, nil
	}
	if small := stress.Shrink(t.Context(), jury, stress.Failure{Input: "871 871\n"}, try).Input; small != "5 5\n" {
		t.Errorf("shrinks to %q", small)
	}
}

func TestEveryEditOfAnyTextWorks(t *testing.T) {
	for _, input := range []string{"", "\n", "1", "1\n1\n", "2 2\n2 2\n2 2\n", "3\n\n\n\n", "2\nab\ncd\n", " 1  2 \n", "-9223372036854775808 007 1.5\n", "2 a b\n", "1\né\n"} {
		for _, edit := range textshrink.Edits(input) {
			if smaller := edit(); len(smaller) > len(input)+1 {
				t.Errorf("%q grows to %q", input, smaller)
			}
		}
	}
}
