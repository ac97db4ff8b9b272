package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"puzzlelab/cmd/puzzlelab/internal/judge"
	"puzzlelab/stdlib/display"
)

// checkTask is judge with no solution: it checks a task's files, and that each
// of its submissions gets the verdict of its folder.
func (f *judgeFlags) checkTask(ctx context.Context, cmd *cobra.Command, j *judge.Judge) error {
	if misplaced := changedFlags(cmd, "cases", "only", "fail-fast", "feedback", "reference"); misplaced != nil {
		return usagef("%s goes with a solution to judge", misplaced[0])
	}
	round, err := j.PackageRound()
	if err != nil {
		return err
	}
	if err := f.checkOutputs(round, nil, nil); err != nil {
		return err
	}
	var p progress
	defer p.clear()
	faults, err := j.CheckData(ctx, func(name string) { p.show(false, "checking %s", name) })
	p.clear()
	if err != nil {
		return err
	}
	for _, fault := range faults {
		cmd.PrintErrln(display.Inert(fault))
	}
	if err := readyToJudge(ctx, j); err != nil {
		return err
	}
	trials, stopped := j.TrySubmissions(ctx, round, func(name string) { p.show(false, "judging %s", name) })
	p.clear()
	if stopped != nil && trials == nil {
		return stopped
	}
	book := judge.Gradebook{Judge: j, Round: round}
	for _, t := range trials {
		book.Sheets = append(book.Sheets, t.Sheet)
		if t.Unmet != "" && f.format != "table" {
			cmd.PrintErrf("%s: %s\n", t.Name, display.Inert(t.Unmet))
		}
	}
	summary := fmt.Sprintf("cases: %d; faults in the task's files: %d\n", len(round.Cases), len(faults))
	if _, err := fmt.Fprint(f.table(cmd), styleOf(cmd).Trials(round, trials), summary); err != nil {
		return err
	}
	if err := cmp.Or(f.writeBook(cmd, book), stopped); err != nil {
		return err
	}
	if len(faults) > 0 || slices.ContainsFunc(trials, func(t judge.Trial) bool { return t.Unmet != "" }) {
		return exitStatus(exitFailure)
	}
	return nil
}
