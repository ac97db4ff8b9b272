package main

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"puzzlelab/cmd/puzzlelab/internal/judge"
	"puzzlelab/puzzles/stress"
)

func stressCommand() *cobra.Command {
	var (
		jury juryFlags
		hunt judge.Hunt
		save string
	)
	cmd := &cobra.Command{
		Use:   "stress PUZZLE [flags] -- COMMAND... | FILE",
		Short: "Find and shrink an input on which a solution is wrong",
		Long: `Stress runs a solution on random and edge inputs that keep the statement's
promises. At the first failure it shrinks the input, draws it, saves it as a
case and prints the command that repeats it.

The solution is named as for judge, and likewise runs with your own rights.
With --reference, the right answers come from a script with your own rules.
A task of your own, written as ./DIR, brings its generator and its solution.`,
		Example: `  puzzlelab stress rama -- python3 rama.py
  puzzlelab stress rama --rules pascal --seed 2 -- ./rama
  puzzlelab stress connect4 --reference three.go solution.go`,
		Args:              puzzleAndCommand,
		ValidArgsFunction: completePuzzleThenFiles,
		RunE: func(cmd *cobra.Command, args []string) error {
			t, err := findPuzzle(args[0])
			if err != nil {
				return err
			}
			if hunt.Trials < 1 || hunt.Trials > maxTrials {
				return usagef("--trials is %d, want 1 to %d", hunt.Trials, maxTrials)
			}
			return jury.with(cmd, t, func(ctx context.Context, j *judge.Judge, r *judge.Reference) error {
				hunt.Reference = r
				return runStress(ctx, cmd, j, hunt, args[0], args[1:], save)
			})
		},
	}
	cmd.Flags().Int64Var(&hunt.Seed, "seed", 1, "make the inputs from seed `N`")
	cmd.Flags().IntVarP(&hunt.Trials, "trials", "n", stress.Trials, "try `N` inputs")
	cmd.Flags().StringVar(&save, "save", "failures", "save the failing case in the folder `DIR`")
	jury.addReference(cmd)
	jury.addLimits(cmd)
	completeFlag(cmd, "seed", cobra.NoFileCompletions)
	completeFlag(cmd, "trials", cobra.NoFileCompletions)
	completeFlag(cmd, "save", completeFolder)
	return cmd
}

const maxTrials = 1_000_000_000

func runStress(ctx context.Context, cmd *cobra.Command, j *judge.Judge, hunt judge.Hunt, puzzle string, command []string, save string) (err error) {
	if hunt.Solution, err = j.Prepare(ctx, command); err != nil {
		return err
	}
	if err := readyToJudge(ctx, j); err != nil {
		return err
	}
	var p progress
	hunt.Progress = func(run int, shrinking bool) {
		if shrinking {
			p.show(run == 1, "found a failure; shrinking it, run %d", run)
		} else {
			p.show(run%max(100, hunt.Trials/10) == 0, "trial %d of %d", run, hunt.Trials)
		}
	}
	passed, failure, err := j.Stress(ctx, hunt)
	p.clear()
	if err != nil {
		return err
	}
	out, style := cmd.OutOrStdout(), styleOf(cmd)
	if failure == nil {
		_, err := fmt.Fprintf(out, "%s: passed %d of %d trials (seed %d)\n", judge.Accepted, passed, hunt.Trials, hunt.Seed)
		return err
	}
	if _, err := fmt.Fprint(out, style.Heading(failure.Outcome, passed+1, hunt.Seed), style.Evidence(failure.Outcome), failure.Doubt()); err != nil {
		return err
	}
	if err := judge.Save(save, failure.Case); err != nil {
		return err
	}
	path := filepath.Join(save, failure.Case.Name+".in")
	repeat := slices.Concat([]string{"puzzlelab", "judge", puzzle, "--cases", path},
		changedFlags(cmd, "rules", "reference", "time", "memory", "files", "compile"), []string{"--"}, command)
	if _, err := fmt.Fprintf(out, "\nSaved the case. To repeat it:\n  %s\n", judge.CommandLine(repeat...)); err != nil {
		return err
	}
	return exitStatus(exitFailure)
}
