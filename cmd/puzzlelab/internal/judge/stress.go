package judge

import (
	"context"
	"crypto/sha256"
	"fmt"
	"time"

	"puzzlelab/puzzles/stress"
)

// A Hunt is a stress test of one solution.
type Hunt struct {
	Solution  Solution
	Reference *Reference
	Seed      int64
	Trials    int

	// Progress is called before each run, with the number of that run within
	// the search or within the shrinking.
	Progress func(run int, shrinking bool)
}

// shrinkTime is how long the user is kept waiting for a smaller input.
const shrinkTime = 30 * time.Second

// Stress returns how many trials passed and, if one failed, the outcome on the
// smallest input found that fails in the same way.
func (j *Judge) Stress(ctx context.Context, h Hunt) (passed int, failure *Outcome, err error) {
	runner, runs, shrinking := *j, 0, false
	var slowest time.Duration // of the runs that passed
	latest := map[Verdict]Outcome{}
	try := func(ctx context.Context, input string) (*stress.Failure, error) {
		runs++
		h.Progress(runs, shrinking)
		c, err := h.Reference.Case(ctx, "input", input)
		if err != nil {
			return nil, err
		}
		o, err := runner.run(ctx, h.Solution, c)
		if err != nil || o.Verdict == Accepted {
			slowest = max(slowest, o.Time)
			return nil, err
		}
		latest[o.Verdict] = o
		return &stress.Failure{Input: input, Kind: string(o.Verdict)}, nil
	}
	passed, f, err := stress.Search(ctx, j.Task.Jury, h.Seed, h.Trials, try)
	if f == nil || err != nil {
		return passed, nil, err
	}
	verdict := Verdict(f.Kind)
	first := latest[verdict]

	// Waiting out the full limit on every candidate would leave time for a
	// handful, so they get a shorter one and only the last gets it all.
	if verdict == TimeLimit {
		runner.Limits.Time = min(j.Limits.Time, max(250*time.Millisecond, 2*slowest))
	}
	runs, shrinking = 0, true
	hurry, cancel := context.WithTimeout(ctx, shrinkTime)
	defer cancel()
	stress.Shrink(hurry, j.Task.Jury, *f, try)
	o := latest[verdict] // Shrink takes every failure of this kind that it meets.
	if runner.Limits != j.Limits {
		if o, err = j.run(ctx, h.Solution, o.Case); o.Verdict != verdict {
			o = first
		}
	}
	if ctx.Err() != nil {
		return passed, nil, ctx.Err()
	}
	// Named after its contents, a saved case never takes the place of another.
	o.Case.Name = fmt.Sprintf("%s-%.4x", j.Task.Name, sha256.Sum256([]byte(o.Case.Input+"\x00"+o.Case.Answer)))
	o.Case = h.Reference.dropPresetIfRulesDiffer(o.Case)
	o = j.explain(o)
	return passed, &o, err
}
