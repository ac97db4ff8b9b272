package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"puzzlelab/cmd/puzzlelab/internal/catalogue/kattis"
	"puzzlelab/cmd/puzzlelab/internal/paths"
)

// A Trial is one of a package's own submissions, judged.
type Trial struct {
	Sheet
	Skipped string // why it was not run, or ""
	Unmet   string // how it falls short of what its folder says, or ""
}

// CheckData returns the faults of the package's files, and of its validators on
// its cases. It calls progress before each case.
func (j *Judge) CheckData(ctx context.Context, progress func(name string)) ([]string, error) {
	p := j.Package
	faults := slices.Clone(p.Faults)
	validators, err := j.inputValidators(ctx)
	if err != nil {
		return nil, err
	}
	for _, test := range slices.Concat(p.Cases, p.InvalidInputs, p.InvalidOutputs, p.ValidOutputs) {
		progress(test.Name)
		c, err := readPackageCase(test)
		if err != nil {
			return nil, err
		}
		why, err := j.rejection(ctx, c.Input, test)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", test.Input, err)
		}
		switch mustFail := slices.Contains(p.InvalidInputs, test); {
		case mustFail && why == "" && len(validators) == len(p.InputValidators):
			faults = append(faults, test.Input+": should be invalid, but no validator rejects it")
		case !mustFail && why != "":
			faults = append(faults, test.Input+": "+why)
		}
		fault, err := j.checkShownOutput(ctx, c)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", test.Input, err)
		}
		if fault != "" {
			faults = append(faults, fault)
		}
	}
	if p.Generator == "" {
		return faults, nil
	}
	progress("the generator")
	for _, size := range []int{1, j.Task.Jury.Sizes.Max} {
		_, err := j.Input(ctx, 1, size)
		if fault, ok := errors.AsType[*TaskError](err); ok {
			return append(faults, fault.What), nil
		} else if errors.Is(err, errCannotRun) {
			j.Notef("%v", err)
		} else if err != nil {
			return nil, err
		}
	}
	return faults, nil
}

// checkShownOutput gives the output validators a case's .out file, or the answer
// of a sample, which students take for a right output.
func (j *Judge) checkShownOutput(ctx context.Context, c Case) (fault string, err error) {
	path := c.test.Output
	if path == "" && c.test.FullFeedback && !paths.Exists(c.test.Answer+".statement") {
		path = c.test.Answer
	}
	if path == "" {
		return "", nil
	}
	output, err := readText(path)
	if err != nil {
		return "", err
	}
	r, err := j.rule(ctx, c, withNewline(output))
	switch mustFail := slices.Contains(j.Package.InvalidOutputs, c.test); {
	case err != nil:
	case mustFail && r.accepted:
		fault = path + ": should be a wrong output, but is accepted"
	case !mustFail && !r.accepted:
		fault = withCause(path+": should be a right output, but is rejected", r.judgeMessage)
	}
	return fault, err
}

// openTime stands in for the time limit while that is being worked out.
const openTime = time.Minute

// SetTimeLimit gives the judge a time limit if it has none, by timing the
// package's submissions that must finish in time. It calls progress before each.
func (j *Judge) SetTimeLimit(ctx context.Context, progress func(name string)) error {
	if j.Limits.Time > 0 {
		return nil
	}
	round, err := j.PackageRound()
	if err != nil {
		return err
	}
	open := *j
	open.Limits.Time = openTime
	var slowest time.Duration
	for _, sub := range j.Package.Submissions {
		bounding := Round{StopAtTimeLimit: true, Cases: slices.DeleteFunc(slices.Clone(round.Cases), func(c Case) bool { return !sub.BoundsTime(c.Name) })}
		if len(bounding.Cases) == 0 {
			continue
		}
		progress(sub.Name)
		t, err := open.try(ctx, sub, bounding)
		if err != nil {
			return err
		}
		for _, o := range t.Outcomes {
			if o.Verdict != TimeLimit {
				slowest = max(slowest, o.Time)
			}
		}
	}
	if slowest == 0 {
		j.Limits.Time = defaultTime
		j.Notef("the time limit is %v, since problem.yaml gives none and no accepted submission can be timed", j.Limits.Time)
		return nil
	}
	j.Limits.Time = j.Package.Limits.TimeFor(slowest)
	j.Notef("the time limit is %v, since problem.yaml gives none and the slowest submission that must be in time takes %s", j.Limits.Time, formatTime(slowest))
	return nil
}

// TrySubmissions judges each of the package's own submissions, and calls
// progress before each. If ctx ends, it returns the trials so far.
func (j *Judge) TrySubmissions(ctx context.Context, round Round, progress func(name string)) (trials []Trial, err error) {
	for _, sub := range j.Package.Submissions {
		progress(sub.Name)
		t, err := j.try(ctx, sub, round)
		if err != nil {
			return trials, err
		}
		trials = append(trials, t)
		for _, o := range t.Outcomes {
			if t.Unmet == "" && sub.BoundsTime(o.Case.Name) && 2*o.Time > j.Limits.Time {
				j.Notef("%s takes over half of the time limit, so a slower machine may fail right solutions", sub.Name)
			}
		}
	}
	return trials, nil
}

// submission builds one of the package's submissions, once.
func (j *Judge) submission(ctx context.Context, sub kattis.Submission) (Solution, error) {
	return j.shared.tools.get(sub.Path, func() (Solution, error) {
		return j.build(ctx, program{sub.Name, sub.Path, submission, sub.Language, sub.Entrypoint})
	})
}

func (j *Judge) try(ctx context.Context, sub kattis.Submission, round Round) (t Trial, err error) {
	t.Name = sub.Name
	if !sub.HasDemands() {
		t.Skipped = "neither its folder nor submissions.yaml says what verdict it should get"
		t.skipRest(round, t.Skipped)
		return t, nil
	}
	s, err := j.submission(ctx, sub)
	refusal, refused := errors.AsType[*BuildError](err)
	switch {
	case refused:
		return Trial{Sheet: Refused(refusal, round), Unmet: refusal.why()}, nil
	case errors.Is(err, errCannotRun):
		t.Skipped = err.Error()[len(fmt.Sprintf("%v %s: ", errCannotRun, sub.Path)):]
		t.skipRest(round, t.Skipped)
		return t, ctx.Err()
	case err != nil:
		return t, err
	}
	if t.Sheet, err = j.Grade(ctx, s, round, func(Outcome) {}); err != nil {
		return t, err
	}
	var runs []kattis.Run
	for _, o := range t.Outcomes {
		// The format counts too much memory as a run-time error.
		verdict := map[Verdict]string{MemoryLimit: "RTE", RuntimeError: "RTE"}[o.Verdict]
		runs = append(runs, kattis.Run{Case: o.Case.Name, Verdict: cmp.Or(verdict, string(o.Verdict)), Message: o.judgeMessage})
	}
	switch total := t.Total(); {
	case total.Verdict == JudgeError:
		t.Unmet = total.Failure.Case.Name + ": " + total.Failure.Why
	case t.Score != nil:
		t.Unmet = sub.Unmet(runs, round.Scoring, *t.Score)
	default:
		t.Unmet = sub.Unmet(runs, nil, kattis.Score{})
	}
	return t, nil
}
