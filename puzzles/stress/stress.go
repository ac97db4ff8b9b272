// Package stress looks for an input on which a solution is wrong, and shrinks
// it until the mistake is plain to see. It works on contest text, so it serves
// every puzzle and every kind of solution.
package stress

import (
	"context"
	"iter"
	"math/rand/v2"

	"puzzlelab/puzzles/task"
)

// Trials is how many inputs are tried unless the user says otherwise.
const Trials = 500

// A Failure is an input on which a solution went wrong.
type Failure struct {
	Input     string
	Want, Got string // the right answer and the solution's
	Kind      string // such as "WA" or "panic"; shrinking keeps to one kind
	Detail    string // what happened, where the answers do not tell
}

// A Try runs a solution on an input, and returns nil if it passes. An error
// means that the trial could not be judged.
type Try func(ctx context.Context, input string) (*Failure, error)

// Search tries n inputs made from seed, and stops at the first failure. It
// also returns how many passed.
func Search(ctx context.Context, jury task.Jury, seed int64, n int, try Try) (passed int, f *Failure, err error) {
	for input := range Inputs(jury, seed, n) {
		if err := ctx.Err(); err != nil {
			return passed, nil, err
		}
		if f, err := try(ctx, input); f != nil || err != nil {
			return passed, f, err
		}
		passed++
	}
	return passed, nil, nil
}

// Inputs returns n valid inputs. The jury's edge cases are spread among random
// ones, and both grow, so that a mistake is first met on a small input. Only
// the last few reach the statement's limit, since those are slow to run.
func Inputs(jury task.Jury, seed int64, n int) iter.Seq[string] {
	return func(yield func(string) bool) {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		var edges []task.Test
		if jury.Edges != nil {
			edges = jury.Edges()
		}
		edges = edges[:min(len(edges), max(n, 0)/2)]
		taken := 0
		for i := range n {
			var input string
			switch {
			case taken < (i+1)*len(edges)/n:
				input = edges[taken].Input
				taken++
			case jury.Cramped != nil && i%3 == 2 && i >= n/10 && i < n-n/10:
				input = jury.Cramped(random)
			default:
				input = jury.Generate(random, sizeAt(jury.Sizes, 100*(i+1)/n, random))
			}
			if !yield(input) {
				return
			}
		}
	}
}

// sizeAt picks a size for a trial that comes a given percentage into the run.
func sizeAt(s task.Sizes, percent int, random *rand.Rand) int {
	between := func(low, high int) int { return low + random.IntN(high-low+1) }
	switch {
	case percent < 25:
		return between(1, s.Small)
	case percent < 90:
		return between(s.Small, s.Medium)
	case percent < 99:
		return between(s.Medium, s.Large)
	}
	return s.Max
}
