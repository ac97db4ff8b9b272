package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/spf13/cobra"

	"puzzlelab/cmd/puzzlelab/internal/catalogue"
	"puzzlelab/cmd/puzzlelab/internal/judge"
	"puzzlelab/puzzles/task"
)

func genCommand() *cobra.Command {
	var (
		jury              juryFlags
		seed              int64
		size, output, set string
	)
	cmd := &cobra.Command{
		Use:   "gen PUZZLE",
		Short: "Print a valid input, or write a graded set of cases",
		Long: `Gen prints a random input that keeps the limits and promises of the puzzle's
statement. A seed and a size give the same input on every system.

With --set it writes a folder of .in and .out files instead: every ending and
edge case, then random inputs from small to the statement's limit.

A size is small, medium, large or max, or a number:
` + sizeHelp(),
		Example: `  puzzlelab gen rama --seed 7
  puzzlelab gen joc10 --seed 7 --size max -o big.in
  puzzlelab gen connect4 --seed 7 --size 11
  puzzlelab gen rama --seed 7 --set tests`,
		Args:              argsAsInUse,
		ValidArgsFunction: completePuzzleOnly,
		RunE: func(cmd *cobra.Command, args []string) error {
			t, err := findPuzzle(args[0])
			if err != nil {
				return err
			}
			if misplaced := changedFlags(cmd, "rules", "reference"); set == "" && misplaced != nil {
				return usagef("%s chooses the answers, so it goes with --set", misplaced[0])
			}
			if misplaced := changedFlags(cmd, "size", "output"); set != "" && misplaced != nil {
				return usagef("%s is for a single input, and does not go with --set", misplaced[0])
			}
			n := 0
			if cmd.Flag("size").Changed {
				if n, err = t.Jury.Sizes.Parse(size); err != nil {
					return usageError{err}
				}
			}
			if !cmd.Flag("seed").Changed {
				seed = rand.Int64N(1e9)
				cmd.PrintErrln("seed", seed)
			}
			if set == "" && t.Package == nil { // no program runs, so no judge is needed
				return writeResult(cmd, output, t.Jury.Input(seed, n)+"\n")
			}
			return jury.with(cmd, t, func(ctx context.Context, j *judge.Judge, r *judge.Reference) error {
				if set != "" {
					return writeSet(ctx, cmd, j, r, seed, set)
				}
				return writeInput(ctx, cmd, j, seed, n, output)
			})
		},
	}
	cmd.Flags().Int64Var(&seed, "seed", 0, "seed `N` (default: a fresh one, shown on stderr)")
	cmd.Flags().StringVar(&size, "size", "", "`SIZE` of the input (default: a modest one)")
	cmd.Flags().StringVarP(&output, "output", "o", "", "write the input to `FILE`")
	cmd.Flags().StringVar(&set, "set", "", "write a graded set of cases to the folder `DIR`")
	jury.addReference(cmd)
	completeFlag(cmd, "seed", cobra.NoFileCompletions)
	completeFlag(cmd, "size", cobra.FixedCompletions(task.SizeNames(), cobra.ShellCompDirectiveNoFileComp))
	completeFlag(cmd, "set", completeFolder)
	return cmd
}

func writeSet(ctx context.Context, cmd *cobra.Command, j *judge.Judge, r *judge.Reference, seed int64, dir string) error {
	tests, err := j.Graded(ctx, seed)
	if err != nil {
		return err
	}
	cases, err := r.Cases(ctx, tests)
	if err != nil {
		return err
	}
	if err := judge.Save(dir, cases...); err != nil {
		return err
	}
	cmd.PrintErrf("wrote %d cases to %s\n", len(cases), dir)
	return nil
}

func writeInput(ctx context.Context, cmd *cobra.Command, j *judge.Judge, seed int64, size int, output string) error {
	if err := checkOutput(output, j.TaskPrograms()...); err != nil {
		return err
	}
	input, err := j.Input(ctx, seed, size)
	if err != nil {
		return err
	}
	return writeResult(cmd, output, input)
}

func sizeHelp() string {
	var lines []string
	for _, t := range catalogue.BuiltIn() {
		s := t.Jury.Sizes
		line := fmt.Sprintf("  %-9s 1 to %d %s", t.Name, s.Max, s.Unit)
		if s.Most > s.Max {
			line += fmt.Sprintf(", or up to %d to go beyond the statement", s.Most)
		}
		lines = append(lines, line)
	}
	lines = append(lines, fmt.Sprintf("  %-9s 1 to %d, which is passed to the task's own generator", "./DIR", catalogue.OwnSizes().Max))
	return strings.Join(lines, "\n")
}
