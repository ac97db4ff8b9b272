package judge

import (
	"context"
	"fmt"
	"strings"
	"time"

	"puzzlelab/examples"
	"puzzlelab/puzzles/task"
)

// A Reference gives the right answers: a preset of the rules, or a teacher's
// own program.
type Reference struct {
	preset      task.Preset
	program     func(ctx context.Context, input string) (string, error) // or nil
	rulesDiffer bool                                                    // an answer has differed from the preset's
}

// Reference returns the reference that runs a program, or the preset itself if
// program is "". The program always uses the standard streams.
func (j *Judge) Reference(ctx context.Context, preset task.Preset, program string) (*Reference, error) {
	r := &Reference{preset: preset}
	if program == "" {
		return r, nil
	}
	s, err := j.Prepare(ctx, []string{program})
	if err != nil {
		return nil, err
	}
	// The limits are for students; a reference only must not hang the judge.
	lenient := *j
	lenient.Files = false
	lenient.Limits.Time, lenient.Limits.Memory = max(time.Minute, j.Limits.Time), max(2<<30, j.Limits.Memory)
	r.program = func(ctx context.Context, input string) (string, error) {
		o, err := lenient.execute(ctx, s, input)
		switch {
		case err != nil:
			return "", err
		case o.Verdict == Accepted:
			return o.Output, nil
		case o.Verdict == WrongAnswer && o.Why == lenient.silence():
			o.Why = "it printed nothing"
		}
		return "", fmt.Errorf("the reference %s failed: %s\nits input was:\n%s", program, oneLine(o.Why), strings.Join(excerpt(input, 10), "\n"))
	}
	return r, nil
}

// Case returns the case of an input, with the reference's answer.
func (r *Reference) Case(ctx context.Context, name, input string) (Case, error) {
	if r.program == nil {
		answer, err := r.preset.Solve(ctx, name, strings.NewReader(input))
		return Case{name, input, answer.Text, r.preset.Name}, err
	}
	answer, err := r.program(ctx, input)
	c := Case{name, input, answer, r.preset.Name}
	r.rulesDiffer = r.rulesDiffer || err == nil && !r.agrees(ctx, c)
	return r.dropPresetIfRulesDiffer(c), err
}

// agrees reports whether the preset gives a case's answer.
func (r *Reference) agrees(ctx context.Context, c Case) bool {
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
