package judge

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"time"

	"puzzlelab/cmd/puzzlelab/internal/catalogue/kattis"

	"golang.org/x/sync/errgroup"
)

// A Sheet is a solution's outcome on each case.
type Sheet struct {
	Name     string
	Library  string // as in Solution
	Outcomes []Outcome
	Score    *kattis.Score // nil unless the round has points and every case a verdict
	Spared   int64         // bytes of the interpreter's own memory, which the outcomes leave out
}

// A Total sums up a Sheet.
type Total struct {
	Verdict Verdict // that of the first failure, or Accepted; JudgeError comes before any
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
		} else if t.Verdict == Accepted || o.Verdict == JudgeError {
			t.Verdict, t.Failure = o.Verdict, o
		}
	}
	return t
}

// A Round is the cases on which solutions are graded.
type Round struct {
	Cases   []Case
	Scoring *kattis.Scoring // nil if there are no points

	// EasiestFirst lets the judge give up on a solution that runs out of time
	// on each of the first few cases.
	EasiestFirst bool

	// FailFast ends a solution's round at its first failure.
	FailFast bool

	// StopAtTimeLimit ends it when it first runs out of time.
	StopAtTimeLimit bool
}

const patience = 3

// Grade runs a solution on every case, and calls each after each. With an error,
// the sheet has no verdict for the cases that were not reached.
func (j *Judge) Grade(ctx context.Context, s Solution, round Round, each func(Outcome)) (Sheet, error) {
	sheet := Sheet{Name: s.Name, Library: s.Library, Spared: s.spared}
	hung := 0
	for i, c := range round.Cases {
		if round.EasiestFirst && i == patience && hung == patience {
			sheet.skipRest(round, "not run: the easiest cases all ran out of time")
			break
		}
		o, err := j.run(ctx, s, c)
		if err != nil {
			sheet.skipRest(round, whyNotRun(ctx, err))
			return sheet, err
		}
		if o.Verdict == TimeLimit {
			hung++
		}
		if o.Verdict == Accepted {
			o.Output, o.Stderr = "", ""
		} else {
			o = j.explain(o)
		}
		sheet.Outcomes = append(sheet.Outcomes, o)
		each(o)
		if o.Verdict == JudgeError || round.FailFast && o.Verdict != Accepted || round.StopAtTimeLimit && hung > 0 {
			sheet.skipRest(round, "not run")
			break
		}
	}
	sheet.score(round)
	return sheet, nil
}

func whyNotRun(ctx context.Context, err error) string {
	if ctx.Err() != nil {
		return "not run: interrupted"
	}
	return err.Error()
}

// score gives the sheet its points, if the round has any and they can be known.
func (s *Sheet) score(round Round) {
	if round.Scoring == nil {
		return
	}
	results := map[string]kattis.Result{}
	for _, o := range s.Outcomes {
		if o.Verdict == NotRun || o.Verdict == JudgeError {
			return
		}
		results[o.Case.Name] = kattis.Result{Accepted: o.Verdict == Accepted, Points: o.points}
	}
	s.Score = new(round.Scoring.Score(results))
}

func (s *Sheet) skipRest(round Round, why string) { s.fill(round, Outcome{Verdict: NotRun, Why: why}) }

// fill gives one outcome to all the cases that have none.
func (s *Sheet) fill(round Round, o Outcome) {
	for _, o.Case = range round.Cases[len(s.Outcomes):] {
		s.Outcomes = append(s.Outcomes, o)
	}
}

// GradeClass grades the named solutions of a folder, jobs of them at a time. One
// that cannot be built or started does not stop the others. It calls done, from
// any goroutine, as each is finished. If ctx ends, it returns the error with a
// sheet for every solution, as far as each had got.
func (j *Judge) GradeClass(ctx context.Context, dir string, names []string, round Round, jobs int, done func()) ([]Sheet, error) {
	sheets := make([]Sheet, len(names))
	var group errgroup.Group
	group.SetLimit(jobs)
	for i, name := range names {
		group.Go(func() error {
			sheets[i] = j.gradeFile(ctx, name, filepath.Join(dir, name), round)
			if ctx.Err() == nil {
				done()
			}
			return ctx.Err()
		})
	}
	return sheets, group.Wait()
}

func (j *Judge) gradeFile(ctx context.Context, name, path string, round Round) Sheet {
	var s Solution
	path, err := filepath.Abs(path)
	err = cmp.Or(ctx.Err(), err)
	if err == nil {
		s, err = j.prepare(ctx, name, []string{path}, student)
	}
	if refusal, ok := errors.AsType[*BuildError](err); ok {
		return Refused(refusal, round)
	} else if err != nil {
		// The fault may be this machine's, so it earns no verdict.
		sheet := Sheet{Name: name, Library: s.Library}
		sheet.skipRest(round, whyNotRun(ctx, err))
		return sheet
	}
	s.apart = true
	sheet, _ := j.Grade(ctx, s, round, func(Outcome) {}) // the sheet tells of an error
	return sheet
}

// Refused returns the sheet of a solution that does not compile, or is not allowed.
func Refused(e *BuildError, round Round) Sheet {
	sheet := Sheet{Name: e.Name, Library: e.Library}
	o := Outcome{Verdict: RuntimeError, Why: e.why()}
	if !e.rule {
		o.Stderr = e.Messages
	}
	sheet.fill(round, o)
	sheet.score(round)
	return sheet
}

// HasVerdicts reports whether the solution was judged on any case.
func (s Sheet) HasVerdicts() bool { return s.Outcomes[0].Verdict != NotRun }

// wasRun reports whether the solution was started on the case.
func (o Outcome) wasRun() bool { return o.Time > 0 }

// smallestFailure returns the failed run with the shortest input among the cases
// that pass a test, or nil.
func (s Sheet) smallestFailure(among func(Case) bool) (smallest *Outcome) {
	for _, o := range s.Outcomes {
		if o.Verdict != Accepted && o.wasRun() && among(o.Case) && (smallest == nil || len(o.Case.Input) < len(smallest.Case.Input)) {
			smallest = &o
		}
	}
	return smallest
}
