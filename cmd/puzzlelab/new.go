package main

import (
	"fmt"
	"path/filepath"
	"regexp"

	"github.com/spf13/cobra"

	"puzzlelab/cmd/puzzlelab/internal/catalogue"
	"puzzlelab/cmd/puzzlelab/internal/judge"
)

func newCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "new DIR",
		Short: "Write a small task to turn into your own",
		Long: `New writes a working task in the Kattis problem package format: a statement,
cases, a generator, validators, and a right and a wrong solution, all in Go.
Edit it into your own task; "puzzlelab help tasks" goes through the files.

Judge, stress, gen and solve take the folder as their PUZZLE, written with a slash.`,
		Example: `  puzzlelab new coins
  puzzlelab judge ./coins
  puzzlelab stress ./coins coins/submissions/wrong_answer/same_coin.go`,
		Args:              argsAsInUse,
		ValidArgsFunction: completeFolder,
		RunE: func(cmd *cobra.Command, args []string) error {
			dir := args[0]
			if dir == "" {
				return usagef("the folder's name is empty")
			}
			if err := catalogue.New(dir); err != nil {
				return err
			}
			if abs, _ := filepath.Abs(dir); !regexp.MustCompile(`^[a-z0-9]+$`).MatchString(filepath.Base(abs)) {
				cmd.PrintErrln("note: other judges of this format want a folder's name to hold only a-z and 0-9")
			}
			if !catalogue.IsFolder(dir) {
				dir = "./" + dir
			}
			_, err := fmt.Fprintf(cmd.OutOrStdout(), "Wrote a task. To check it:\n  %s\n", judge.CommandLine("puzzlelab", "judge", dir))
			return err
		},
	}
}
