package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/spf13/cobra"

	"puzzlelab/cmd/puzzlelab/internal/catalogue"
	"puzzlelab/cmd/puzzlelab/internal/judge"
	"puzzlelab/puzzles/atomicfile"
)

// judgeFlags are the flags of the judge command.
type judgeFlags struct {
	juryFlags
	cases, only, format, output string
	jobs                        int
	failFast                    bool
}

func judgeCommand() *cobra.Command {
	var f judgeFlags
	cmd := &cobra.Command{
		Use:   "judge PUZZLE [flags] -- COMMAND... | FILE | FOLDER",
		Short: "Judge a solution in any language, or a folder of them",
		Long: `Judge runs a solution on every case and gives each a verdict: AC (accepted),
WA (wrong answer), TLE (time limit), MLE (memory limit) or RE (run-time error).
It explains wrong answers and draws the smallest case that fails.

The solution is a command, which no shell sees, or a source file: .go runs in
the interpreter, and .cpp, .c, .pas, .py, .java and .js with the tools on PATH.
A folder of solutions gives one table.

Solutions run with your own rights: they can read and delete your files.`,
		Example: `  puzzlelab judge rama -- python3 rama.py
  puzzlelab judge connect4 solution.go
  puzzlelab judge joc10 --cases tests --files --time 75ms --memory 6144KB -- ./joc10
  puzzlelab judge rama class/ -o grades.csv`,
		Args:              puzzleAndCommand,
		ValidArgsFunction: completePuzzleThenFiles,
		RunE: func(cmd *cobra.Command, args []string) error {
			t, err := catalogue.FindBuiltIn(args[0])
			if err != nil {
				return usageError{err}
			}
			if err := f.check(); err != nil {
				return err
			}
			return f.with(cmd, t, func(ctx context.Context, j *judge.Judge, r *judge.Reference) error {
				return f.run(ctx, cmd, j, r, args[1:])
			})
		},
	}
	cmd.Flags().StringVar(&f.cases, "cases", "", "use the cases in the folder `DIR`, or one .in file, not the built-in ones")
	cmd.Flags().StringVar(&f.only, "only", "", "use only the cases whose name contains `TEXT`")
	cmd.Flags().BoolVar(&f.failFast, "fail-fast", false, "stop a solution at its first failure")
	cmd.Flags().StringVar(&f.format, "format", "table", "print the results as `FORMAT`: table, csv or json")
	cmd.Flags().StringVarP(&f.output, "output", "o", "", "also write the results to `FILE`, a .csv or .json")
	cmd.Flags().IntVarP(&f.jobs, "jobs", "j", 0, "judge `N` solutions of a folder at once (default: half the processors)")
	f.addReference(cmd)
	f.addLimits(cmd)
	completeFlag(cmd, "format", cobra.FixedCompletions([]string{"table", "csv", "json"}, cobra.ShellCompDirectiveNoFileComp))
	completeFlag(cmd, "only", cobra.NoFileCompletions)
	completeFlag(cmd, "jobs", cobra.NoFileCompletions)
	return cmd
}

func (f *judgeFlags) outputFormat() string {
	return strings.TrimPrefix(strings.ToLower(filepath.Ext(f.output)), ".")
}

// check finds the mistakes in the flags before any time is spent on judging.
func (f *judgeFlags) check() error {
	switch {
	case !slices.Contains([]string{"table", "csv", "json"}, f.format):
		return usagef("no format is named %q: choose from table, csv, json", f.format)
	case f.jobs < 0:
		return usagef("--jobs is %d, want at least 1", f.jobs)
	case f.output == "":
		return nil
	case f.outputFormat() != "csv" && f.outputFormat() != "json":
		return usagef("the name %s must end in .csv or .json", f.output)
	}
	if _, err := os.Stat(filepath.Dir(f.output)); err != nil {
		return fmt.Errorf("%s: there is no such folder", filepath.Dir(f.output))
	}
	return nil
}

func (f *judgeFlags) run(ctx context.Context, cmd *cobra.Command, j *judge.Judge, r *judge.Reference, command []string) error {
	round, err := f.round(ctx, cmd, j, r)
	if err != nil {
		return err
	}
	grade := f.gradeOne
	if info, err := os.Stat(command[0]); err == nil && info.IsDir() && len(command) == 1 {
		grade = f.gradeClass
	}
	table := io.Discard
	if f.format == "table" {
		table = cmd.OutOrStdout()
	}
	sheets, err := grade(ctx, cmd, table, j, round, command)
	if err != nil {
		return err
	}
	if f.output != "" {
		var file bytes.Buffer
		if err := writeSheets(&file, f.outputFormat(), j, sheets); err != nil {
			return err
		}
		data := file.Bytes()
		// Without the mark, Excel misreads the letters of names such as Ștefan.
		if f.outputFormat() == "csv" && bytes.ContainsFunc(data, func(r rune) bool { return r > 127 }) {
			data = append([]byte("\uFEFF"), data...)
		}
		if err := atomicfile.WriteFile(f.output, data); err != nil {
			return err
		}
	}
	if err := writeSheets(cmd.OutOrStdout(), f.format, j, sheets); err != nil {
		return err
	}
	if slices.ContainsFunc(sheets, func(s judge.Sheet) bool { return s.Total().Verdict != judge.Accepted }) {
		return exitStatus(exitFailure)
	}
	return nil
}

// round returns the cases that the flags choose.
func (f *judgeFlags) round(ctx context.Context, cmd *cobra.Command, j *judge.Judge, r *judge.Reference) (round judge.Round, err error) {
	round.FailFast = f.failFast
	var notes []string
	if cmd.Flag("cases").Changed {
		round.Cases, notes, err = judge.Load(ctx, j.Task, r, f.cases)
	} else {
		round.Cases, err = judge.Builtin(ctx, j.Task, r)
		round.EasiestFirst = f.only == ""
	}
	if err != nil {
		return round, err
	}
	for _, note := range notes {
		cmd.PrintErrln("note:", note)
	}
	round.Cases = slices.DeleteFunc(round.Cases, func(c judge.Case) bool { return !strings.Contains(c.Name, f.only) })
	if len(round.Cases) == 0 {
		return round, fmt.Errorf("no case has %q in its name", f.only)
	}
	return round, nil
}

func (f *judgeFlags) gradeOne(ctx context.Context, cmd *cobra.Command, table io.Writer, j *judge.Judge, round judge.Round, command []string) ([]judge.Sheet, error) {
	style := styleOf(cmd)
	s, err := j.Prepare(ctx, command)
	if refusal, ok := errors.AsType[*judge.BuildError](err); ok {
		_, err := fmt.Fprintln(table, judge.RuntimeError+":", refusal)
		return []judge.Sheet{judge.Refused(refusal, round)}, err
	} else if err != nil {
		return nil, err
	}
	// If the output has failed, the summary finds that out too.
	sheet, err := j.Grade(ctx, s, round, func(o judge.Outcome) { _, _ = fmt.Fprint(table, style.Line(round, o)) })
	if err != nil {
		return nil, err
	}
	_, err = fmt.Fprint(table, style.Summary(sheet))
	return []judge.Sheet{sheet}, err
}

func (f *judgeFlags) gradeClass(ctx context.Context, cmd *cobra.Command, table io.Writer, j *judge.Judge, round judge.Round, command []string) ([]judge.Sheet, error) {
	names, others, err := judge.FindSolutions(command[0])
	if err != nil {
		return nil, err
	}
	if others != nil {
		cmd.PrintErrln("note: left out, as neither source files nor programs:", judge.List(others))
	}
	jobs := f.jobs
	if jobs == 0 {
		jobs = max(1, runtime.GOMAXPROCS(0)/2) // more would slow each other into TLE
	}
	var p progress
	var done atomic.Int64
	p.show(false, "judged 0 of %d solutions", len(names))
	sheets, err := j.GradeClass(ctx, command[0], names, round, jobs, func() {
		p.show(false, "judged %d of %d solutions", done.Add(1), len(names))
	})
	p.clear()
	if err != nil {
		return nil, err
	}
	_, err = fmt.Fprint(table, styleOf(cmd).Table(sheets))
	return sheets, err
}

// writeSheets writes a gradebook. A table is printed as the judging goes on.
func writeSheets(w io.Writer, format string, j *judge.Judge, sheets []judge.Sheet) error {
	switch format {
	case "csv":
		return judge.WriteCSV(w, sheets)
	case "json":
		return j.WriteJSON(w, sheets)
	}
	return nil
}
