package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"puzzlelab/cmd/puzzlelab/internal/catalogue"
	"puzzlelab/cmd/puzzlelab/internal/judge"
	"puzzlelab/puzzles/task"
	"puzzlelab/stdlib/display"
)

// juryFlags are the flags that gen, judge and stress share.
type juryFlags struct {
	rules, reference string
	time             timeFlag
	memory           memoryFlag
	files, compile   bool
}

// addReference adds the flags that say where right answers come from.
func (f *juryFlags) addReference(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.rules, "rules", "", "take the right answers from the preset `NAME` (default: the statement)")
	cmd.Flags().StringVar(&f.reference, "reference", "", "take the right answers from a script or program `FILE` of your own")
	completeFlag(cmd, "rules", completeRules)
}

// addLimits adds the flags that say how a solution is run.
func (f *juryFlags) addLimits(cmd *cobra.Command) {
	cmd.Flags().VarP(&f.time, "time", "t", "processor time limit of a run, as in 75ms or 2s (default: the task's, or 5s)")
	cmd.Flags().VarP(&f.memory, "memory", "m", "memory limit of a run, as in 6144KB or 64MB (default: the task's, or 256MB)")
	cmd.Flag("time").DefValue, cmd.Flag("memory").DefValue = "", "" // the help gives them
	cmd.Flags().BoolVar(&f.compile, "compile", false, "build Go with the installed toolchain, instead of interpreting it")
	cmd.Flags().BoolVar(&f.files, "files", false, "use PUZZLE.in and PUZZLE.out in a fresh folder, not stdin and stdout")
	completeFlag(cmd, "time", cobra.NoFileCompletions)
	completeFlag(cmd, "memory", cobra.NoFileCompletions)
}

// findPuzzle returns the puzzle that a PUZZLE argument names. A mistake inside a
// task's folder is bad input, not bad usage.
func findPuzzle(name string) (catalogue.Puzzle, error) {
	p, err := catalogue.Find(name)
	if err != nil && !catalogue.IsFolder(name) {
		err = usageError{err}
	}
	return p, err
}

// preset returns the rules that the flags choose, and the reference's program.
func (f *juryFlags) preset(p catalogue.Puzzle) (preset task.Preset, program string, err error) {
	rules, program := f.rules, f.reference
	if p.Package != nil && rules != "" {
		return preset, "", usagef("--rules is for the built-in puzzles")
	} else if p.Package != nil {
		return preset, program, nil
	}
	if rules == "" && slices.Contains(p.PresetNames(), program) {
		rules, program = program, ""
	}
	if preset, err = p.Preset(rules); err != nil {
		err = usageError{err}
	}
	return preset, program, err
}

// with calls work with a judge and a reference for the puzzle. Ctrl-C cancels
// the context, so that no solution or temporary file is left behind.
func (f *juryFlags) with(cmd *cobra.Command, p catalogue.Puzzle, work func(context.Context, *judge.Judge, *judge.Reference) error) error {
	preset, program, err := f.preset(p)
	if err != nil {
		return err
	}
	heard, stopListening := signal.NotifyContext(cmd.Context(), syscall.SIGPIPE, syscall.SIGHUP)
	defer stopListening()
	ctx, stop := signal.NotifyContext(heard, os.Interrupt, syscall.SIGTERM)
	defer stop()
	j, err := judge.New(p, judge.Options{Time: time.Duration(f.time), Memory: int64(f.memory), Files: f.files, Compile: f.compile, Note: note})
	if err != nil {
		return err
	}
	defer j.Close()
	reference, err := j.Reference(ctx, preset, program)
	if err == nil {
		err = work(ctx, j, reference)
	}
	switch {
	case err == nil:
		return nil
	case heard.Err() != nil || errors.Is(err, syscall.EPIPE): // as under "| head": nobody reads any more
		return exitStatus(exitFailure)
	case ctx.Err() == nil:
		return err
	}
	return errors.New("interrupted")
}

// readyToJudge builds a task's output validators and, if it has no time limit,
// gives it the one that its submissions call for.
func readyToJudge(ctx context.Context, j *judge.Judge) error {
	if err := j.BuildOutputValidators(ctx); err != nil {
		return err
	}
	var p progress
	defer p.clear()
	return j.SetTimeLimit(ctx, func(name string) { p.show(false, "timing %s", name) })
}

// puzzleAndCommand accepts the arguments PUZZLE -- COMMAND...
func puzzleAndCommand(cmd *cobra.Command, args []string) error {
	switch dash := cmd.ArgsLenAtDash(); {
	case len(args) == 0 || dash == 0:
		return missingPuzzle()
	case dash > 1:
		return fmt.Errorf("unexpected %q before --", args[1])
	case len(args) == 1:
		return errors.New("name the solution, as in: -- python3 solution.py")
	case dash < 0 && len(args) > 2:
		return errors.New("put -- before a command of several words; to judge several solutions, name their folder")
	}
	return nil
}

// changedFlags returns those of the named flags that the user set, as words of
// a command line.
func changedFlags(cmd *cobra.Command, names ...string) (words []string) {
	for _, name := range names {
		if flag := cmd.Flag(name); flag.Changed && flag.NoOptDefVal != "" {
			words = append(words, strings.TrimSuffix("--"+name+"="+flag.Value.String(), "="+flag.NoOptDefVal))
		} else if flag.Changed {
			words = append(words, "--"+name, flag.Value.String())
		}
	}
	return words
}

// styleOf returns the style of reports on a command's standard output.
func styleOf(cmd *cobra.Command) judge.Style {
	return judge.Style(display.NewTerminal(nil, cmd.OutOrStdout()).Options())
}

// A timeFlag is a positive duration, in seconds if it has no unit.
type timeFlag time.Duration

func (*timeFlag) Type() string     { return "TIME" }
func (t *timeFlag) String() string { return time.Duration(*t).String() }

func (t *timeFlag) Set(text string) error {
	d, err := time.ParseDuration(text)
	if err != nil {
		d, err = time.ParseDuration(text + "s")
	}
	if err != nil || d <= 0 {
		return errors.New("want a time above zero, such as 75ms or 2s")
	}
	*t = timeFlag(d)
	return nil
}
