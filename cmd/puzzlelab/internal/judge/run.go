package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/catalogue/kattis"
	"puzzlelab/cmd/puzzlelab/internal/judge/confine"
	"puzzlelab/examples"
	"puzzlelab/puzzles/scene"
	"puzzlelab/puzzles/textfile"
)

// run judges one run of a solution, leaving a wrong answer to a built-in puzzle
// unexplained.
func (j *Judge) run(ctx context.Context, s Solution, c Case) (Outcome, error) {
	o, err := j.execute(ctx, s, c)
	switch {
	case err != nil || o.Verdict != Accepted:
	case c.test != nil:
		err = j.validate(ctx, &o)
	case !examples.SameAnswer(o.Output, c.Answer):
		o.Verdict = WrongAnswer
	}
	o.Output = strings.TrimSpace(string(textfile.Decode([]byte(o.Output))))
	if o.Verdict == WrongAnswer && o.Output == "" && !j.Files && (o.Why == "" || c.test != nil && o.judgeMessage != "") {
		o.Why = j.silence(s, o)
	}
	return o, err
}

// validate lets the package rule on an output.
func (j *Judge) validate(ctx context.Context, o *Outcome) error {
	r, err := j.rule(ctx, o.Case, o.Output)
	o.points, o.judgeMessage, o.teamMessage = r.points, r.judgeMessage, r.teamMessage
	o.validated = len(j.Package.OutputValidators) > 0
	if fault, ok := errors.AsType[*TaskError](err); ok {
		o.Verdict, o.Why = JudgeError, fault.Error()
		return nil
	}
	if err == nil && !r.accepted {
		first, _, _ := strings.Cut(r.judgeMessage, "\n")
		o.Verdict, o.Why = WrongAnswer, clip(first)
	}
	return err
}

// silence explains an empty output.
func (j *Judge) silence(s Solution, o Outcome) string {
	if s.noFiles || j.Package != nil {
		return withCause("you gave no answer", o.Stderr)
	}
	return "you gave no answer; a solution that writes " + j.Task.Name + ".out needs --files"
}

// runFolder returns a fresh folder, with copies of what some others hold.
func (j *Judge) runFolder(copies ...string) (string, error) {
	dir, err := os.MkdirTemp(j.scratch, "run-")
	for _, from := range copies {
		if err == nil {
			err = copyTree(from, dir, func(data []byte) []byte { return data })
		}
	}
	return dir, err
}

// runWithInput runs a command with a text as its standard input.
func (j *Judge) runWithInput(ctx context.Context, c confine.Command, input string, limits confine.Limits) (res confine.Result, err error) {
	if c.Stdin, err = os.CreateTemp(j.scratch, "input-"); err != nil {
		return res, err
	}
	defer remove(c.Stdin.Name())
	defer func() { err = errors.Join(err, c.Stdin.Close()) }()
	if _, err := c.Stdin.WriteString(input); err != nil {
		return res, err
	}
	return confine.Run(ctx, c, limits)
}

// execute runs a solution on the input of a case, and accepts whatever it
// answers within the limits. The output is as it was written.
func (j *Judge) execute(ctx context.Context, s Solution, test Case) (o Outcome, err error) {
	o.Case = test
	own := cmp.Or(test.test, new(kattis.Case))
	dir, err := j.runFolder(s.files, own.Files)
	if err != nil {
		return o, err
	}
	defer remove(dir)
	inName, outName, stdin := j.Task.Name+".in", j.Task.Name+".out", withNewline(test.Input)
	c := confine.Command{Args: s.args}
	if j.Files || s.apart {
		c.Dir, c.Args = dir, anchored(s.args, inName, outName)
	}
	c.Args = slices.Concat(c.Args, own.Args)
	if j.Files || s.apart && j.Package == nil {
		if err := os.WriteFile(filepath.Join(dir, inName), []byte(stdin), 0o666); err != nil {
			return o, err
		}
	}
	if j.Files {
		c.OutputFile, stdin = func() int64 { _, size := findFile(dir, outName); return size }, ""
	}
	limits := j.Limits
	limits.Memory += s.spared
	res, err := j.runWithInput(ctx, c, stdin, limits)
	if err != nil {
		return o, fmt.Errorf("cannot run %s: %w", s.Name, err)
	}
	o = Outcome{Case: test, Verdict: Accepted, Time: res.Time, Memory: res.Memory, Stderr: s.shorten(res.Stderr)}
	if res.Memory > 0 && s.spared > 0 {
		o.Memory = max(res.Memory-s.spared, 100<<10) // 0 would mean "not measured"
	}
	switch {
	case res.Broke != confine.None:
		o.Verdict, o.Why = brokenLimit(res.Broke, j.Limits)
	case res.Crash != "":
		o.Verdict, o.Why = RuntimeError, withCause(res.Crash, o.Stderr)
	case j.Files:
		o.readOutputFile(dir, outName, len(res.Stdout) > 0)
	default:
		o.Output = string(res.Stdout)
	}
	return o, nil
}

func (o *Outcome) readOutputFile(dir, name string, printed bool) {
	path, _ := findFile(dir, name)
	text, err := os.ReadFile(path)
	switch {
	case path == "" && printed:
		o.Verdict, o.Why = WrongAnswer, "you printed an answer, but wrote no "+name
	case path == "":
		o.Verdict, o.Why = WrongAnswer, "you wrote no "+name
	case err != nil:
		o.Verdict, o.Why = WrongAnswer, "your "+name+" cannot be read"
	default:
		o.Output = string(text)
	}
}

// brokenLimit puts a broken limit in the judge's words.
func brokenLimit(broke confine.Limit, limits confine.Limits) (Verdict, string) {
	switch broke {
	case confine.Time:
		return TimeLimit, fmt.Sprint("still running after ", limits.Time)
	case confine.Waiting:
		return TimeLimit, fmt.Sprint("still asleep or waiting after ", limits.Waiting())
	case confine.Memory:
		return MemoryLimit, "used more than " + formatMemory(limits.Memory)
	}
	return WrongAnswer, "wrote more than " + formatMemory(limits.Output) + " of output"
}

// maxKept is the most of an output or a message that is kept for a report.
const maxKept = 16 << 10

// explain adds the picture to a failure, and the reason to a wrong answer. It
// keeps little, since a class has thousands of outcomes.
func (j *Judge) explain(o Outcome) Outcome {
	diagnose, c := j.Task.Jury.Diagnose, o.Case
	if diagnose != nil && o.Why == "" {
		o.Why = diagnose(c.preset, c.Input, c.Answer, o.Output).Why
	}
	if len(o.Output) > maxKept {
		o.Output = strings.Join(excerpt(o.Output, 12), "\n")
	}
	output := strings.Clone(o.Output)
	o.Output = output
	if diagnose != nil {
		o.picture = func() scene.Drawer { return diagnose(c.preset, c.Input, c.Answer, output).Picture }
	}
	return o
}

// draw returns the picture of a failure without its words, or nil.
func (o Outcome) draw() *scene.Picture {
	if o.picture == nil {
		return nil
	}
	drawer := o.picture()
	if drawer == nil {
		return nil
	}
	// The reason and the right answer are given beside it.
	bare := drawer.Draw()
	bare.Title, bare.Caption = "", ""
	return &bare
}

// anchored makes the paths among a command's words absolute, so that they hold
// in another folder. The names in local are left to mean files there.
func anchored(args []string, local ...string) []string {
	args = slices.Clone(args)
	for i, arg := range args {
		// A program's bare name is looked for on PATH, not here.
		if slices.Contains(local, arg) || i == 0 && filepath.Base(arg) == arg {
			continue
		}
		if _, err := os.Stat(arg); err == nil {
			if abs, err := filepath.Abs(arg); err == nil {
				args[i] = abs
			}
		}
	}
	return args
}

// findFile returns the path and size of a regular file in dir, or "". It does
// not mind upper case, as Windows does not and as Rama's statement does not.
func findFile(dir, name string) (path string, size int64) {
	entries, _ := os.ReadDir(dir) // the solution may have removed its folder
	for _, entry := range entries {
		if strings.EqualFold(entry.Name(), name) && entry.Type().IsRegular() {
			if info, err := entry.Info(); err == nil && info.Size() >= size {
				path, size = filepath.Join(dir, entry.Name()), info.Size()
			}
		}
	}
	return path, size
}
