package judge

import (
	"context"
	"errors"
	"path/filepath"
	"time"

	"golang.org/x/sync/errgroup"
)

// A Sheet is a solution's outcome on each case.
type Sheet struct {
	Name     string
	Outcomes []Outcome
}

// A Total sums up a Sheet.
type Total struct {
	Verdict Verdict // that of the first failure, or Accepted
	Passed  int
	Time    time.Duration // of the slowest case
	Memory  int64         // of the hungriest
	Failure Outcome       // the first, if there is one
}

// Total returns the sum of the sheet.
func (s Sheet) Total() Total {
	t := Total{Verdict: Accepted}
	for _, o := range s.Outcomes {
		t.Time, t.Memory = max(t.Time, o.Time), max(t.Memory, o.Memory)
		if o.Verdict == Accepted {
			t.Passed++
		} else if t.Verdict == Accepted {
			t.Verdict, t.Failure = o.Verdict, o
		}
	}
	return t
}

// A Round is the cases on which solutions are graded.
type Round struct {
	Cases []Case

	// EasiestFirst lets the judge give up on a solution that runs out of time
	// on each of the first few cases.
	EasiestFirst bool

	// FailFast ends a solution's round at its first failure.
	FailFast bool
}

const patience = 3

// Grade runs a solution on every case, and calls each after each.
func (j *Judge) Grade(ctx context.Context, s Solution, round Round, each func(Outcome)) (Sheet, error) {
	sheet := Sheet{Name: s.Name}
	hung := 0
	for i, c := range round.Cases {
		if round.EasiestFirst && i == patience && hung == patience {
			sheet.fill(round, Outcome{Verdict: NotRun, Why: "not run: the easiest cases all ran out of time"})
			break
		}
		o, err := j.run(ctx, s, c)
		if err != nil {
			return sheet, err
		}
		if o.Verdict == TimeLimit {
			hung++
		}
		if o.Verdict != Accepted {
			o = j.explain(o)
		}
		sheet.Outcomes = append(sheet.Outcomes, o)
		each(o)
		if round.FailFast && o.Verdict != Accepted {
			sheet.fill(round, Outcome{Verdict: NotRun, Why: "not run"})
			break
		}
	}
	return sheet, nil
}

// fill gives one outcome to all the cases that have none.
func (s *Sheet) fill(round Round, o Outcome) {
	for _, o.Case = range round.Cases[len(s.Outcomes):] {
		s.Outcomes = append(s.Outcomes, o)
	}
}

// GradeClass grades the named files of a folder, jobs of them at a time. A
// solution that cannot be built or started does not stop the others. It calls
// done, from any goroutine, as each is finished.
func (j *Judge) GradeClass(ctx context.Context, dir string, names []string, round Round, jobs int, done func()) ([]Sheet, error) {
	sheets := make([]Sheet, len(names))
	var group errgroup.Group
	group.SetLimit(jobs)
	for i, name := range names {
		group.Go(func() error {
			path, err := filepath.Abs(filepath.Join(dir, name))
			if err != nil {
				return err
			}
			sheets[i] = j.gradeFile(ctx, name, path, round)
			done()
			return ctx.Err()
		})
	}
	return sheets, group.Wait()
}

func (j *Judge) gradeFile(ctx context.Context, name, path string, round Round) Sheet {
	sheet := Sheet{Name: name}
	s, err := j.prepare(ctx, name, []string{path})
	if err == nil {
		s.apart = true
		sheet, err = j.Grade(ctx, s, round, func(Outcome) {})
	}
	if refusal, ok := errors.AsType[*BuildError](err); ok {
		return Refused(refusal, round)
	} else if err != nil {
		// The fault may be this machine's, so it earns no verdict.
		sheet.fill(round, Outcome{Verdict: NotRun, Why: err.Error()})
	}
	return sheet
}

// Refused returns the sheet of a solution that does not compile.
func Refused(e *BuildError, round Round) Sheet {
	sheet := Sheet{Name: e.Name}
	sheet.fill(round, Outcome{Verdict: RuntimeError, Why: withCause("does not compile", e.Messages), Stderr: e.Messages})
	return sheet
}
