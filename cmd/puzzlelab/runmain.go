package main

import (
	"cmp"
	"os"

	"github.com/spf13/cobra"

	"puzzlelab/cmd/puzzlelab/internal/notebook"
	"puzzlelab/cmd/puzzlelab/internal/runner"
)

// runMainCommand is how the judge runs a notebook that defines main.
func runMainCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "run-main NOTEBOOK [ARG...]", Hidden: true, Args: cobra.MinimumNArgs(1)}
	cmd.Flags().SetInterspersed(false)
	check := cmd.Flags().Bool("check", false, "only report why main cannot be called")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		file, err := notebook.ReadFile(args[0])
		switch {
		case err != nil:
			return err
		case file.Notebook == nil:
			return usagef("%s is no notebook", args[0])
		case *check:
			return runner.CheckMain(args[0], file.Notebook)
		}
		os.Args = args
		status, err := runner.Main(args[0], file.Notebook)
		return cmp.Or(err, error(exitStatus(status)))
	}
	return cmd
}
