package judge

import (
	"context"
	"crypto/sha256"
	"fmt"
	"strings"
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

// A Find is a failure that a stress test found.
type Find struct {
	Outcome
	Reruns, Recurred int // how often its input was run again, and failed again
}

// Stress returns how many trials passed and, if one failed, the outcome on the
// smallest input found that fails in the same way.
func (j *Judge) Stress(ctx context.Context, h Hunt) (passed int, find *Find, err error) {
	runner, runs, shrinking := *j, 0, false
	jury, fault := j.jury(ctx)
	var slowest time.Duration // of the runs that passed
	latest := map[Verdict]Outcome{}
	try := func(ctx context.Context, input string) (*stress.Failure, error) {
		if *fault != nil {
			return nil, *fault
		}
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
		if o.Verdict == JudgeError {
			return nil, fmt.Errorf("%s\nthe input was:\n%s", o.Why, strings.Join(excerpt(input, 10), "\n"))
		}
		latest[o.Verdict] = o
		return &stress.Failure{Input: input, Kind: string(o.Verdict)}, nil
	}
	passed, f, err := stress.Search(ctx, jury, h.Seed, h.Trials, try)
	if f == nil || err != nil {
		return passed, nil, err
	}
	verdict := Verdict(f.Kind)
	first := latest[verdict]
	if err := j.checkReference(ctx, first); err != nil {
		return passed, nil, err
	}

	// Waiting out the full limit on every candidate would leave time for a
	// handful, so they get a shorter one and only the last gets it all.
	if verdict == TimeLimit {
		runner.Limits.Time = min(j.Limits.Time, max(250*time.Millisecond, 2*slowest))
	}
	runs, shrinking = 0, true
	hurry, cancel := context.WithTimeout(ctx, shrinkTime)
	defer cancel()
	jury, _ = j.jury(hurry)
	stress.Shrink(hurry, jury, *f, try)
	find, err = j.rerun(ctx, h.Solution, latest[verdict]) // Shrink takes every failure of this kind that it meets.
	if err == nil && find.Recurred == 0 && find.Case.Input != first.Case.Input {
		find, err = j.rerun(ctx, h.Solution, first)
	}
	if err != nil {
		return passed, nil, err
	}
	// Named after its contents, a saved case never takes the place of another.
	find.Case.Name = fmt.Sprintf("%s-%.4x", j.Task.Name, sha256.Sum256([]byte(find.Case.Input+"\x00"+find.Case.Answer)))
	find.Case = h.Reference.dropPresetIfRulesDiffer(find.Case)
	find.Outcome = j.explain(find.Outcome)
	return passed, find, nil
}

// checkReference finds a package whose validator rejects its own right answer,
// and so would fail any solution.
func (j *Judge) checkReference(ctx context.Context, o Outcome) error {
	if o.Case.test == nil || o.Verdict != WrongAnswer {
		return nil
	}
	r, err := j.rule(ctx, o.Case, o.Case.Answer)
	if err != nil || r.accepted {
		return err
	}
	return taskErrorf("%s\nthe input was:\n%s", withCause("its validator rejects the right solution's answer", r.judgeMessage), strings.Join(excerpt(o.Case.Input, 10), "\n"))
}

// rerun tries the input of a failure again, under the full limits.
func (j *Judge) rerun(ctx context.Context, s Solution, o Outcome) (*Find, error) {
	find := &Find{Outcome: o, Reruns: 8}
	if o.Verdict == TimeLimit {
		find.Reruns = 1 // each takes the whole limit
	}
	for range find.Reruns {
		again, err := j.run(ctx, s, o.Case)
		if err != nil {
			return nil, err
		}
		if again.Verdict == o.Verdict {
			find.Outcome = again
			find.Recurred++
		}
	}
	return find, nil
}
