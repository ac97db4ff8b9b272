// Package judge runs solutions in any language over a puzzle's cases, and
// reports who is right and why the others are wrong.
package judge

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"puzzlelab/cmd/puzzlelab/internal/judge/confine"
	"puzzlelab/examples"
	"puzzlelab/puzzles/scene"
	"puzzlelab/puzzles/task"
	"puzzlelab/puzzles/textfile"
)

// A Verdict is the judgement of one run.
type Verdict string

// The verdicts.
const (
	Accepted     Verdict = "AC"
	WrongAnswer  Verdict = "WA"
	TimeLimit    Verdict = "TLE"
	MemoryLimit  Verdict = "MLE"
	RuntimeError Verdict = "RE"
	NotRun       Verdict = "-"
)

// An Outcome is what a solution did on one case.
type Outcome struct {
	Case    Case
	Verdict Verdict
	Time    time.Duration
	Memory  int64 // the peak in bytes, or 0 if it could not be measured
	Output  string
	Why     string // one line, for every verdict but Accepted
	Stderr  string
	Picture scene.Drawer // set by Judge.explain
}

// A Judge holds the terms on which solutions to a puzzle are run. It must be
// closed.
type Judge struct {
	Task   task.Task
	Limits confine.Limits
	Files  bool // use PUZZLE.in and PUZZLE.out, not the standard streams

	scratch string // holds compiled solutions and the folder of each run
}

// maxOutput is thousands of times the longest right answer.
const maxOutput = 1 << 20

// New returns a judge with limits on the time and the bytes of memory of a run.
func New(t task.Task, timeLimit time.Duration, memoryLimit int64) (*Judge, error) {
	scratch, err := os.MkdirTemp("", "puzzlelab-judge-")
	if err != nil {
		return nil, err
	}
	scratch, err = filepath.Abs(scratch)
	return &Judge{Task: t, Limits: confine.Limits{Time: timeLimit, Memory: memoryLimit, Output: maxOutput}, scratch: scratch}, err
}

// Close removes the judge's temporary files.
func (j *Judge) Close() { remove(j.scratch) }

// remove deletes a temporary folder. What a solution has made undeletable is
// left to the system, since it changes no verdict.
func remove(dir string) { _ = os.RemoveAll(dir) }

// run judges one run of a solution, leaving a wrong answer unexplained.
func (j *Judge) run(ctx context.Context, s Solution, c Case) (Outcome, error) {
	o, err := j.execute(ctx, s, c.Input)
	o.Case = c
	if o.Verdict == Accepted && !examples.SameAnswer(o.Output, c.Answer) {
		o.Verdict = WrongAnswer
	}
	return o, err
}

// execute runs a solution, and accepts whatever it answers within the limits.
func (j *Judge) execute(ctx context.Context, s Solution, input string) (o Outcome, err error) {
	dir, err := os.MkdirTemp(j.scratch, "run-")
	if err != nil {
		return o, err
	}
	defer remove(dir)
	inName, outName := j.Task.Name+".in", j.Task.Name+".out"
	if err := os.WriteFile(filepath.Join(dir, inName), []byte(input+"\n"), 0o666); err != nil {
		return o, err
	}
	c := confine.Command{Args: s.args}
	if j.Files || s.apart {
		c.Dir, c.Args = dir, anchored(s.args, inName, outName)
	}
	if j.Files {
		c.OutputFile = func() int64 { _, size := findFile(dir, outName); return size }
	} else {
		if c.Stdin, err = os.Open(filepath.Join(dir, inName)); err != nil {
			return o, err
		}
		defer func() { err = errors.Join(err, c.Stdin.Close()) }()
	}
	res, err := confine.Run(ctx, c, j.Limits)
	if err != nil {
		return o, fmt.Errorf("cannot run %s: %w", s.Name, err)
	}
	o = j.outcome(res, s)
	if o.Verdict != Accepted {
		return o, nil
	}
	path, _ := findFile(dir, outName)
	switch {
	case !j.Files && o.Output == "":
		o.Verdict, o.Why = WrongAnswer, j.silence()
	case j.Files && path == "" && o.Output != "":
		o.Verdict, o.Why = WrongAnswer, "you printed an answer, but wrote no "+outName
	case j.Files && path == "":
		o.Verdict, o.Why = WrongAnswer, "you wrote no "+outName
	case j.Files:
		text, err := textfile.ReadFile(path)
		if o.Output = strings.TrimSpace(string(text)); err != nil {
			o.Verdict, o.Why = WrongAnswer, "your "+outName+" cannot be read"
		}
	}
	return o, nil
}

func (j *Judge) silence() string {
	return "you gave no answer; a solution that writes " + j.Task.Name + ".out needs --files"
}

// outcome puts a run in the judge's words.
func (j *Judge) outcome(res confine.Result, s Solution) Outcome {
	o := Outcome{Verdict: Accepted, Time: res.Time, Memory: res.Memory, Stderr: s.shorten(res.Stderr)}
	switch {
	case res.Broke == confine.Time:
		o.Verdict, o.Why = TimeLimit, fmt.Sprint("still running after ", j.Limits.Time)
	case res.Broke == confine.Waiting:
		o.Verdict, o.Why = TimeLimit, fmt.Sprint("still asleep or waiting after ", j.Limits.Waiting())
	case res.Broke == confine.Memory:
		o.Verdict, o.Why = MemoryLimit, "used more than "+formatMemory(j.Limits.Memory)
	case res.Broke == confine.Output:
		o.Verdict, o.Why = WrongAnswer, "wrote more than "+formatMemory(j.Limits.Output)+" of output"
	case res.Crash != "":
		o.Verdict, o.Why = RuntimeError, withCause(res.Crash, o.Stderr)
	default:
		o.Output = strings.TrimSpace(string(textfile.Decode(res.Stdout)))
	}
	return o
}

// explain adds the picture to a failure, and the reason to a wrong answer.
func (j *Judge) explain(o Outcome) Outcome {
	d := j.Task.Jury.Diagnose(o.Case.preset, o.Case.Input, o.Case.Answer, o.Output)
	o.Picture = d.Picture
	if o.Why == "" {
		o.Why = d.Why
	}
	return o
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
