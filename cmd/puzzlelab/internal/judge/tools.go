package judge

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"puzzlelab/cmd/puzzlelab/internal/catalogue/kattis"
	"puzzlelab/cmd/puzzlelab/internal/judge/confine"
	"puzzlelab/puzzles/textfile"
)

// The exit statuses by which a validator gives its judgement.
const (
	statusValid   = 42
	statusInvalid = 43
)

// A TaskError is a failure of one of a task's own programs.
type TaskError struct{ What string }

func (e *TaskError) Error() string { return "the task is at fault, not the solution: " + e.What }

func taskErrorf(format string, args ...any) error { return &TaskError{fmt.Sprintf(format, args...)} }

// TaskPrograms returns the files of the package's programs and its problem.yaml,
// which no output may replace.
func (j *Judge) TaskPrograms() []string {
	p := j.Package
	if p == nil {
		return nil
	}
	paths := slices.Concat(p.InputValidators, p.OutputValidators, []string{p.Generator, filepath.Join(p.Dir, "problem.yaml")})
	for _, sub := range p.Submissions {
		paths = append(paths, sub.Path)
	}
	return filesBelow(paths...)
}

// toolLimits are the limits of a task's validators and generator.
func (j *Judge) toolLimits() confine.Limits {
	limits := confine.Limits{Time: 20 * time.Second, Memory: max(2<<30, j.Limits.Memory), Output: maxCaseFile}
	if j.Package != nil {
		limits.Time = cmp.Or(j.Package.Limits.ValidationTime, limits.Time)
		limits.Memory = cmp.Or(j.Package.Limits.ValidationMemory, limits.Memory)
	}
	return limits
}

// tool returns a validator or generator of the package, which is built once.
func (j *Judge) tool(ctx context.Context, path string) (Solution, error) {
	return j.shared.tools.get(path, func() (Solution, error) {
		s, err := j.build(ctx, program{name: path, path: path, role: taskTool})
		if refusal, ok := errors.AsType[*BuildError](err); ok {
			err = &TaskError{refusal.Error()}
		}
		return s, err
	})
}

// runTool runs a validator or the generator. Breaking a limit is a TaskError;
// what its exit status means is left to the caller.
func (j *Judge) runTool(ctx context.Context, path, stdin, files string, args ...string) (confine.Result, error) {
	s, err := j.tool(ctx, path)
	if err != nil {
		return confine.Result{}, err
	}
	dir, err := j.runFolder(s.files, files)
	if err != nil {
		return confine.Result{}, err
	}
	defer remove(dir)
	limits := j.toolLimits()
	res, err := j.runWithInput(ctx, confine.Command{Args: slices.Concat(s.args, args), Dir: dir}, stdin, limits)
	if err != nil {
		return res, fmt.Errorf("cannot run %s: %w", path, err)
	}
	res.Stderr = []byte(s.shorten(res.Stderr))
	if res.Broke != confine.None {
		_, why := brokenLimit(res.Broke, limits)
		return res, taskErrorf("%s: %s", path, why)
	}
	return res, nil
}

// BuildOutputValidators finds out whether the package's outputs can be judged here.
func (j *Judge) BuildOutputValidators(ctx context.Context) error {
	if j.Package == nil {
		return nil
	}
	for _, path := range j.Package.OutputValidators {
		if _, err := j.tool(ctx, path); err != nil {
			return err
		}
	}
	return nil
}

// inputValidators returns those that can run here, and notes the others.
func (j *Judge) inputValidators(ctx context.Context) (paths []string, err error) {
	for _, path := range j.Package.InputValidators {
		switch _, err := j.tool(ctx, path); {
		case errors.Is(err, errCannotRun):
			j.Notef("%v, so that validator is skipped", err)
		case err != nil:
			return nil, err
		default:
			paths = append(paths, path)
		}
	}
	return paths, nil
}

// rejection returns why an input validator turns down the input of a case, or "".
func (j *Judge) rejection(ctx context.Context, input string, test *kattis.Case) (string, error) {
	validators, err := j.inputValidators(ctx)
	if err != nil {
		return "", err
	}
	for _, path := range validators {
		res, err := j.runTool(ctx, path, withNewline(input), test.Files, slices.Concat(test.InputArgs.For(filepath.Base(path)), test.Args)...)
		if err != nil {
			return "", err
		}
		what := path + " rejects it"
		if res.Status != statusInvalid {
			what = fmt.Sprintf("%s ends with %s, where 42 means valid", path, cmp.Or(res.Crash, "exit status 0"))
		}
		if res.Status != statusValid {
			return withCause(what, cmp.Or(string(res.Stderr), string(res.Stdout))), nil
		}
	}
	return "", nil
}

// CheckInput returns why the package's validators turn down a new input, or "".
// It is enough that the input would be valid in one of the groups.
func (j *Judge) CheckInput(ctx context.Context, input string) (why string, err error) {
	tried := map[string]bool{}
	for _, test := range slices.Backward(append([]*kattis.Case{j.usualTest()}, j.Package.Cases...)) {
		key := fmt.Sprint(test.InputArgs)
		if tried[key] {
			continue
		}
		tried[key] = true
		rejection, err := j.rejection(ctx, input, test)
		if rejection == "" {
			return "", err
		}
		why = cmp.Or(why, rejection)
	}
	return why, nil
}

// usualTest returns the settings for an input that is not among the package's
// cases: those of the last case, which is usually in the group of full size.
func (j *Judge) usualTest() *kattis.Case {
	test := new(kattis.Case)
	if cases := j.Package.Cases; len(cases) > 0 {
		last := cases[len(cases)-1]
		test.Settings, test.Files, test.Hint = last.Settings, last.Files, ""
	}
	return test
}

// A ruling is what a package's output validators make of an output.
type ruling struct {
	accepted                  bool
	points                    float64
	judgeMessage, teamMessage string
}

// rule judges an output. A class gives the same outputs again and again, and the
// format lets a judge assume that a validator rules the same each time.
func (j *Judge) rule(ctx context.Context, c Case, output string) (ruling, error) {
	if len(j.Package.OutputValidators) == 0 {
		comparison, err := kattis.ParseComparison(c.test.OutputArgsFor(""))
		if why := comparison.Difference(withNewline(c.Answer), output); why != "" || err != nil {
			return ruling{judgeMessage: why}, err
		}
		points, err := c.test.Points(nil, nil)
		if err != nil {
			err = taskErrorf("the default validator %v", err)
		}
		return ruling{accepted: true, points: points}, err
	}
	validate := func() (r ruling, err error) {
		for _, path := range j.Package.OutputValidators {
			if r, err = j.runOutputValidator(ctx, path, c, output); err != nil || !r.accepted {
				break
			}
		}
		return r, err
	}
	if c.test.Name == "" { // not one of the package's cases
		return validate()
	}
	return j.shared.rulings.get(fmt.Sprintf("%s %x", c.Name, sha256.Sum256([]byte(output))), validate)
}

func (j *Judge) runOutputValidator(ctx context.Context, path string, c Case, output string) (ruling, error) {
	dir, err := j.runFolder()
	if err != nil {
		return ruling{}, err
	}
	defer remove(dir)
	input, answer, feedback := filepath.Join(dir, "case.in"), filepath.Join(dir, "case.ans"), filepath.Join(dir, "feedback")
	if err := errors.Join(os.WriteFile(input, []byte(withNewline(c.Input)), 0o666), os.WriteFile(answer, []byte(withNewline(c.Answer)), 0o666), os.Mkdir(feedback, 0o777)); err != nil {
		return ruling{}, err
	}
	args := append([]string{input, answer, feedback + string(filepath.Separator)}, c.test.OutputArgsFor(filepath.Base(path))...)
	res, err := j.runTool(ctx, path, output, "", args...)
	if err != nil {
		return ruling{}, err
	}
	if res.Status != statusValid && res.Status != statusInvalid {
		what := fmt.Sprintf("%s ends with %s, not 42 or 43", path, cmp.Or(res.Crash, "exit status 0"))
		return ruling{}, &TaskError{withCause(what, string(res.Stderr))}
	}
	written := func(name string) []byte {
		if _, err := regularFile(filepath.Join(feedback, name)); err != nil {
			return nil
		}
		text, _ := textfile.ReadFile(filepath.Join(feedback, name))
		return append([]byte{}, text[:min(len(text), maxKept)]...)
	}
	r := ruling{accepted: res.Status == statusValid,
		judgeMessage: strings.TrimSpace(string(written("judgemessage.txt"))), teamMessage: strings.TrimSpace(string(written("teammessage.txt")))}
	if !r.accepted {
		r.judgeMessage = cmp.Or(r.judgeMessage, r.teamMessage, strings.TrimSpace(string(res.Stderr)), "the validator rejects your answer")
		return r, nil
	}
	if r.points, err = c.test.Points(written("score.txt"), written("score_multiplier.txt")); err != nil {
		return r, taskErrorf("%s %v", path, err)
	}
	return r, nil
}
