package task

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"puzzlelab/puzzles/scene"
)

// A Jury is what a contest's jury knows about a puzzle: how to make tests, and
// how to tell a contestant what is wrong with an answer. Inputs and answers
// are contest text with no final newline.
type Jury struct {
	Sizes Sizes

	// Generate returns an input of a size from 1 to Sizes.Most, or of a modest
	// size for 0. It keeps the statement's promises up to Sizes.Max, and
	// depends on nothing but the numbers that it draws from random.
	Generate func(random *rand.Rand, size int) string

	// Cramped returns a small valid input that is built to bring about what
	// Generate seldom does. Stress and the graded set use both. It may be nil.
	Cramped func(random *rand.Rand) string

	// Edges returns valid inputs for every ending and edge case, easiest first.
	// It may be nil.
	Edges func() []Test

	// Validate returns an input in the contest's own layout. If the input can
	// be read but breaks a limit or promise of the statement, it returns the
	// layout and an error; if it cannot be read, "" and an error.
	Validate func(input string) (string, error)

	// Shrink returns ways to make a valid input smaller or plainer, boldest
	// first. What they return need not be valid.
	Shrink func(input string) []func() string

	// Diagnose says why got is wrong where want is right. It argues from the
	// rules of the named preset; with no name, want comes from rules that the
	// jury does not know, and it only compares.
	Diagnose func(preset, input, want, got string) Diagnosis

	// Parse returns an input as a value of the puzzle's own type.
	Parse func(input string) (any, error)

	// None is the error by which the puzzle's package answers "none", if any.
	None error
}

// A Test is an input with a name that says what it tests.
type Test struct {
	Name, Input string
}

// A Diagnosis explains a wrong answer in the puzzle's own terms.
type Diagnosis struct {
	Why     string       // as in "head and tail are swapped"
	Picture scene.Drawer // nil if the input cannot be read
}

// Sizes is the scale on which a puzzle's inputs are measured.
type Sizes struct {
	Unit                 string // what a size counts, as in "players"
	Small, Medium, Large int
	Max                  int // the statement's limit
	Most                 int // the largest that can be asked for
}

// SizeNames returns the words that [Sizes.Parse] knows, smallest first.
func SizeNames() []string { return []string{"small", "medium", "large", "max"} }

func (s Sizes) named() []int { return []int{s.Small, s.Medium, s.Large, s.Max} }

// Parse returns the size that a name or a number stands for.
func (s Sizes) Parse(text string) (int, error) {
	for i, name := range SizeNames() {
		if strings.EqualFold(text, name) {
			return s.named()[i], nil
		}
	}
	if n, err := strconv.Atoi(text); err == nil && 1 <= n && n <= s.Most {
		return n, nil
	}
	return 0, fmt.Errorf("no size is %q: choose from %s, or 1 to %d %s", text, strings.Join(SizeNames(), ", "), s.Most, s.Unit)
}

// Input returns the input for a seed and a size, the same on every platform.
func (j Jury) Input(seed int64, size int) string {
	return j.Generate(rand.New(rand.NewPCG(uint64(seed), uint64(size))), size)
}

// Graded returns a whole set of tests: the edge cases, then random inputs from
// small to the statement's limit. The names are numbered in that order.
func (j Jury) Graded(seed int64) []Test {
	var tests []Test
	if j.Edges != nil {
		tests = j.Edges()
	}
	if j.Cramped != nil {
		random := rand.New(rand.NewPCG(uint64(seed), 1))
		for range 6 {
			tests = append(tests, Test{"random-cramped", j.Cramped(random)})
		}
	}
	seeds := rand.New(rand.NewPCG(uint64(seed), 0))
	for i, size := range j.Sizes.named() {
		for range 2 {
			tests = append(tests, Test{"random-" + SizeNames()[i], j.Input(seeds.Int64(), size)})
		}
	}
	for i := range tests {
		tests[i].Name = fmt.Sprintf("%02d-%s", i+1, tests[i].Name)
	}
	return tests
}
