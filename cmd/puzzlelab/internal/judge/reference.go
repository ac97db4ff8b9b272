package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"puzzlelab/cmd/puzzlelab/internal/catalogue/kattis"
	"puzzlelab/examples"
	"puzzlelab/puzzles/task"
	"puzzlelab/puzzles/textfile"
)

// A Reference gives the right answers: a preset of the rules, or a teacher's
// own program.
type Reference struct {
	preset      task.Preset
	program     func(ctx context.Context, c Case) (string, error) // or nil
	test        *kattis.Case                                      // the settings of a package's new cases, or nil
	rulesDiffer bool                                              // an answer has differed from the preset's
}

// Reference returns the reference that runs a program. For "" that is the preset
// itself, or a package's accepted submission. A program always uses the
// standard streams.
func (j *Judge) Reference(ctx context.Context, preset task.Preset, program string) (*Reference, error) {
	r := &Reference{preset: preset}
	// A package's own cases have their answers, so its submission may not be needed.
	build := sync.OnceValues(func() (Solution, error) { return j.acceptedSubmission(ctx) })
	if j.Package != nil {
		r.test = j.usualTest()
	}
	if program != "" {
		s, err := j.prepare(ctx, program, []string{program}, reference)
		if err != nil {
			return nil, err
		}
		build = func() (Solution, error) { return s, nil }
	} else if j.Package == nil {
		return r, nil
	}
	// The limits are for students; a reference only must not hang the judge.
	lenient := *j
	lenient.Files = false
	lenient.Limits.Time, lenient.Limits.Memory = max(time.Minute, j.Limits.Time), max(2<<30, j.Limits.Memory)
	if program == "" {
		lenient.Limits.Time = max(j.toolLimits().Time, 2*j.Limits.Time)
	}
	r.program = func(ctx context.Context, c Case) (string, error) {
		s, err := build()
		if err != nil {
			return "", err
		}
		o, err := lenient.execute(ctx, s, c)
		answer := string(textfile.Decode([]byte(o.Output)))
		if r.test == nil {
			answer = strings.TrimSpace(answer)
		}
		if err != nil || o.Verdict == Accepted && (answer != "" || r.test != nil) {
			return answer, err
		}
		what := fmt.Sprintf("%s failed: %s\nits input was:\n%s", s.Name, oneLine(cmp.Or(o.Why, "it printed nothing")), strings.Join(excerpt(c.Input, 10), "\n"))
		if program == "" {
			return "", &TaskError{what}
		}
		return "", errors.New("the reference " + what)
	}
	return r, nil
}

// acceptedSubmission returns the model solution, or else the first accepted
// submission, of those that can run here.
func (j *Judge) acceptedSubmission(ctx context.Context) (Solution, error) {
	cause := errors.New("there is none")
	for _, model := range []bool{true, false} {
		for _, sub := range j.Package.Submissions {
			if !sub.IsAccepted() || sub.IsModel != model {
				continue
			}
			s, err := j.submission(ctx, sub)
			if refusal, ok := errors.AsType[*BuildError](err); ok {
				return s, &TaskError{refusal.Error()}
			}
			if !errors.Is(err, errCannotRun) {
				return s, err
			}
			cause = err
		}
	}
	return Solution{}, fmt.Errorf("%s: right answers need a program in submissions/accepted: %w", j.Package.Dir, cause)
}

// Case returns the case of an input, with the reference's answer.
func (r *Reference) Case(ctx context.Context, name, input string) (c Case, err error) {
	c = r.newCase(name, input)
	if r.program == nil {
		answer, err := r.preset.Solve(ctx, name, strings.NewReader(input))
		c.Answer = answer.Text
		return c, err
	}
	c.Answer, err = r.program(ctx, c)
	r.rulesDiffer = r.rulesDiffer || err == nil && !r.agrees(ctx, c)
	return r.dropPresetIfRulesDiffer(c), err
}

func (r *Reference) newCase(name, input string) Case {
	return Case{Name: name, Input: input, preset: r.preset.Name, test: r.test}
}

// agrees reports whether the preset gives a case's answer. A package has no
// preset to disagree with.
func (r *Reference) agrees(ctx context.Context, c Case) bool {
	if r.test != nil {
		return true
	}
	own, err := r.preset.Solve(ctx, c.Name, strings.NewReader(c.Input))
	return err == nil && examples.SameAnswer(own.Text, c.Answer)
}

// dropPresetIfRulesDiffer clears c's preset once any right answer has differed
// from the preset's. The teacher then has rules of their own, and an explanation
// by the preset's rules would mislead even where the two happen to agree.
func (r *Reference) dropPresetIfRulesDiffer(c Case) Case {
	if r.rulesDiffer {
		c.preset = ""
	}
	return c
}
