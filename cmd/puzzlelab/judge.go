package main

import (
	"cmp"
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
	"puzzlelab/cmd/puzzlelab/internal/paths"
)

// judgeFlags are the flags of the judge command.
type judgeFlags struct {
	juryFlags
	cases, only, format, output, feedback string
	jobs                                  int
	failFast, noLibrary, showSecret       bool
}

func judgeCommand() *cobra.Command {
	var f judgeFlags
	cmd := &cobra.Command{
		Use:   "judge PUZZLE [flags] [-- COMMAND... | FILE | FOLDER]",
		Short: "Judge a solution in any language, or a folder of them",
		Long: `Judge runs a solution on every case and gives each a verdict: AC (accepted),
WA (wrong answer), TLE (time limit), MLE (memory limit) or RE (run-time error).
It explains wrong answers and draws the smallest case that fails.

The solution is a command, which no shell sees, or a source file: .go runs in
the interpreter, as does a notebook that defines main; .cpp, .c, .pas, .rs, .py,
.java, .js, .php and .rb run with the tools on PATH. A folder of solutions gives
one table.

PUZZLE may be the folder of a task of your own, written with a slash. With no
solution, judge then checks the task itself; see "puzzlelab help tasks".

Solutions run with your own rights: they can read and delete your files.`,
		Example: `  puzzlelab judge rama -- python3 rama.py
  puzzlelab judge connect4 solution.go
  puzzlelab judge joc10 --cases tests --files --time 75ms --memory 6144KB -- ./joc10
  puzzlelab judge rama class/ -o grades.csv
  puzzlelab judge ./coins
  puzzlelab judge ./coins class/ --no-library --feedback pages`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 1 && cmd.ArgsLenAtDash() < 0 && (catalogue.IsFolder(args[0]) || paths.IsDir(args[0])) {
				return nil
			}
			return puzzleAndCommand(cmd, args)
		},
		ValidArgsFunction: completePuzzleThenFiles,
		RunE: func(cmd *cobra.Command, args []string) error {
			t, err := findPuzzle(args[0])
			if err != nil {
				return err
			}
			if len(args) == 1 && t.Package == nil {
				return usageError{puzzleAndCommand(cmd, args)}
			}
			if err := f.check(); err != nil {
				return err
			}
			return f.with(cmd, t, func(ctx context.Context, j *judge.Judge, r *judge.Reference) error {
				j.NoLibrary = f.noLibrary
				if j.Package != nil {
					for _, text := range j.Package.Notes {
						j.Notef("%s", text)
					}
				}
				if len(args) == 1 {
					return f.checkTask(ctx, cmd, j)
				}
				return f.run(ctx, cmd, j, r, args[1:])
			})
		},
	}
	cmd.Flags().StringVar(&f.cases, "cases", "", "use the cases in and below the folder `DIR`, or one .in file, not the puzzle's own")
	cmd.Flags().StringVar(&f.only, "only", "", "use only the cases whose name contains `TEXT`")
	cmd.Flags().BoolVar(&f.failFast, "fail-fast", false, "stop a solution at its first failure")
	cmd.Flags().StringVar(&f.format, "format", "table", "print the results as `FORMAT`: table, csv or json")
	cmd.Flags().StringVarP(&f.output, "output", "o", "", "also write the results to `FILE`, a .csv or .json")
	cmd.Flags().IntVarP(&f.jobs, "jobs", "j", 0, "judge `N` solutions of a folder at once (default: half the processors)")
	cmd.Flags().StringVar(&f.feedback, "feedback", "", "write a page for each solution's author in the folder `DIR`")
	cmd.Flags().BoolVar(&f.showSecret, "show-secret", false, "let those pages show a secret case")
	cmd.Flags().BoolVar(&f.noLibrary, "no-library", false, "refuse a solution that imports one of puzzlelab's puzzles")
	completeFlag(cmd, "feedback", completeFolder)
	f.addReference(cmd)
	f.addLimits(cmd)
	completeFlag(cmd, "format", cobra.FixedCompletions([]string{"table", "csv", "json"}, cobra.ShellCompDirectiveNoFileComp))
	completeFlag(cmd, "only", cobra.NoFileCompletions)
	completeFlag(cmd, "jobs", cobra.NoFileCompletions)
	return cmd
}

// check finds the mistakes in the flags before any time is spent on judging.
func (f *judgeFlags) check() error {
	_, knownEnding := judge.GradebookFormat(f.output)
	_, feedbackErr := os.Stat(f.feedback)
	switch {
	case !slices.Contains([]string{"table", "csv", "json"}, f.format):
		return usagef("no format is named %q: choose from table, csv, json", f.format)
	case f.jobs < 0:
		return usagef("--jobs is %d, want at least 1", f.jobs)
	case f.showSecret && f.feedback == "":
		return usagef("--show-secret goes with --feedback")
	case feedbackErr == nil && !paths.IsDir(f.feedback):
		return fmt.Errorf("%s: not a folder", f.feedback)
	case f.output == "":
		return nil
	case !knownEnding:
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
	isClass := len(command) == 1 && paths.IsDir(command[0]) && !judge.IsOneProgram(command[0])
	names, sources := []string{strings.Join(command, " ")}, command
	if isClass {
		var others []string
		if names, others, err = judge.FindSolutions(command[0]); err != nil {
			return err
		}
		j.NoteLeftOut(others)
		sources = nil
		for _, name := range names {
			sources = append(sources, filepath.Join(command[0], name))
		}
	}
	var pages []string
	for _, name := range names {
		if f.feedback != "" {
			pages = append(pages, judge.FeedbackPath(f.feedback, name, isClass))
		}
	}
	if err := f.checkOutputs(round, slices.Concat(judge.SourceFiles(sources), j.TaskPrograms()), pages); err != nil {
		return err
	}
	if err := readyToJudge(ctx, j); err != nil {
		return err
	}

	book := judge.Gradebook{Judge: j, Round: round}
	var stopped error // the results so far are written all the same
	if isClass {
		book.Sheets, stopped = f.gradeClass(ctx, cmd, j, round, command[0], names)
	} else {
		book.Sheets, stopped = f.gradeOne(ctx, cmd, j, round, command)
	}
	if stopped != nil && !slices.ContainsFunc(book.Sheets, judge.Sheet.HasVerdicts) {
		return stopped
	}
	if err := cmp.Or(f.writeBook(cmd, book), f.writePages(book, pages), stopped); err != nil {
		return err
	}
	if slices.ContainsFunc(book.Sheets, func(s judge.Sheet) bool { return s.Total().Verdict != judge.Accepted }) {
		return exitStatus(exitFailure)
	}
	return nil
}

// checkOutputs refuses to write the results or a page over a source file or a case.
func (f *judgeFlags) checkOutputs(round judge.Round, sources, pages []string) error {
	// Among a command's words, "-" is no file of ours.
	inputs := slices.DeleteFunc(append(sources, f.reference), func(word string) bool { return word == "-" })
	for _, c := range round.Cases {
		inputs = append(inputs, c.Files()...)
	}
	for _, output := range append(pages, f.output, "-") {
		if err := checkOutput(output, inputs...); err != nil {
			return err
		}
	}
	return nil
}

// round returns the cases that the flags choose.
func (f *judgeFlags) round(ctx context.Context, cmd *cobra.Command, j *judge.Judge, r *judge.Reference) (round judge.Round, err error) {
	switch {
	case cmd.Flag("cases").Changed:
		round.Cases, err = j.Load(ctx, r, f.cases)
	case j.Package != nil && f.reference != "":
		err = usagef("the task's cases have their answers, so --reference goes with --cases")
	case j.Package != nil:
		round, err = j.PackageRound()
	default:
		round.Cases, err = judge.Builtin(ctx, j.Task, r)
		round.EasiestFirst = f.only == ""
	}
	if err != nil {
		return round, err
	}
	round.FailFast = f.failFast
	if f.only != "" {
		round.Scoring = nil // points need every case
	}
	round.Cases = slices.DeleteFunc(round.Cases, func(c judge.Case) bool { return !strings.Contains(c.Name, f.only) })
	if len(round.Cases) == 0 {
		return round, fmt.Errorf("no case has %q in its name", f.only)
	}
	return round, nil
}

// table returns where the report for people goes.
func (f *judgeFlags) table(cmd *cobra.Command) io.Writer {
	if f.format == "table" {
		return cmd.OutOrStdout()
	}
	return io.Discard
}

func (f *judgeFlags) gradeOne(ctx context.Context, cmd *cobra.Command, j *judge.Judge, round judge.Round, command []string) ([]judge.Sheet, error) {
	style, table := styleOf(cmd), f.table(cmd)
	s, err := j.Prepare(ctx, command)
	if refusal, ok := errors.AsType[*judge.BuildError](err); ok {
		_, err := fmt.Fprintln(table, judge.RuntimeError+":", refusal)
		return []judge.Sheet{judge.Refused(refusal, round)}, err
	} else if err != nil {
		return nil, err
	}
	line := style.Lines(round)
	// If the output has failed, the summary finds that out too.
	sheet, stopped := j.Grade(ctx, s, round, func(o judge.Outcome) { _, _ = fmt.Fprint(table, line(o)) })
	if sheet.HasVerdicts() {
		_, err = fmt.Fprint(table, style.Summary(round, sheet))
	}
	return []judge.Sheet{sheet}, cmp.Or(stopped, err)
}

func (f *judgeFlags) gradeClass(ctx context.Context, cmd *cobra.Command, j *judge.Judge, round judge.Round, dir string, names []string) ([]judge.Sheet, error) {
	jobs := f.jobs
	if jobs == 0 {
		jobs = max(1, runtime.GOMAXPROCS(0)/2) // more would share caches, and slow each other
	}
	var p progress
	var done atomic.Int64
	p.show(false, "judged 0 of %d solutions", len(names))
	sheets, stopped := j.GradeClass(ctx, dir, names, round, jobs, func() {
		p.show(false, "judged %d of %d solutions", done.Add(1), len(names))
	})
	p.clear()
	_, err := fmt.Fprint(f.table(cmd), styleOf(cmd).Table(round, sheets))
	return sheets, cmp.Or(stopped, err)
}

// writeBook writes the results in the forms that -o and --format ask for. A
// table has been printed already.
func (f *judgeFlags) writeBook(cmd *cobra.Command, book judge.Gradebook) error {
	if f.output != "" {
		if err := book.Save(f.output); err != nil {
			return err
		}
	}
	if f.format == "table" {
		return nil
	}
	return book.Write(cmd.OutOrStdout(), f.format)
}

// writePages writes the feedback of each solution that has been judged.
func (f *judgeFlags) writePages(book judge.Gradebook, pages []string) error {
	written := 0
	for i, path := range pages {
		if !book.Sheets[i].HasVerdicts() {
			continue
		}
		if err := book.SaveFeedback(path, book.Sheets[i], f.showSecret); err != nil {
			return err
		}
		written++
	}
	if written > 0 && !f.showSecret && slices.ContainsFunc(book.Round.Cases, func(c judge.Case) bool { return c.Secret }) {
		note("the feedback shows no case but the samples; --show-secret lets it")
	}
	return nil
}
