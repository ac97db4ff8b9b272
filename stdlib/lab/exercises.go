package lab

import (
	"context"
	"fmt"
	"math"
	"strings"
	"sync"

	"puzzlelab/stdlib/apart"
)

// Exercises calls the check of each exercise, and says which pass. A check is a
// function that calls [Stress] or [StressWith], and it passes if they all do.
// Their own reports are not shown. A nil stands for an exercise with no check.
//
//	lab.Exercises(check1, check2, check3)
func Exercises(checks ...func()) { ExercisesContext(context.Background(), checks...) }

// ExercisesContext is like Exercises, but stops when ctx ends.
func ExercisesContext(ctx context.Context, checks ...func()) {
	passed := 0
	var lines []string
	for i, check := range checks {
		verdict := verdictOf(ctx, check)
		if ctx.Err() != nil {
			return
		}
		if verdict == passes {
			passed++
		}
		lines = append(lines, fmt.Sprintf("exercise %d %s", i+1, verdict))
	}
	Show(strings.Join(append(lines, fmt.Sprintf("%d of %d exercises pass", passed, len(checks))), "\n"))
}

const passes = "passes"

// A score collects the verdicts of one check.
type score struct {
	tests int
	why   string // the first failed
}

// scoring holds the score of the check that Exercises is calling, if any. It is
// process-wide because a compiled check gives Stress no context.
var scoring struct {
	sync.Mutex
	*score
}

func setScore(s *score) (before *score) {
	scoring.Lock()
	defer scoring.Unlock()
	before, scoring.score = scoring.score, s
	return before
}

// tally adds a verdict to the score, with why a test failed or "" if it passed.
// It returns false if no score is being kept.
func tally(why string) bool {
	scoring.Lock()
	defer scoring.Unlock()
	if scoring.score == nil {
		return false
	}
	scoring.tests++
	if scoring.why == "" {
		scoring.why = why
	}
	return true
}

func verdictOf(ctx context.Context, check func()) string {
	s := new(score)
	var failure *apart.Failure
	if check != nil {
		outer := setScore(s)
		failure = apart.Call(ctx, math.MaxInt64, check)
		setScore(outer)
	}
	switch {
	case failure != nil:
		s.why = failure.Message
	case s.tests == 0:
		return "has no check"
	case s.why == "":
		return passes
	}
	why, _, _ := strings.Cut(s.why, "\n")
	return "fails: " + why
}
