package main

import (
	"cmp"
	"slices"

	"github.com/spf13/cobra"

	"puzzlelab/cmd/puzzlelab/internal/catalogue"
	"puzzlelab/cmd/puzzlelab/internal/replay"
)

func replayCommand() *cobra.Command {
	var dir string
	var inProcess bool
	cmd := &cobra.Command{
		Use:   "replay [PUZZLE...]",
		Short: "Run the replay scripts over all the cases",
		Long: `Replay runs scripts/PUZZLE/replay.go through the interpreter for each puzzle
named, or for all. The script solves every case in examples/PUZZLE and prints a
line for each, with the expected and the actual answer where they differ. The
exit status is 1 if any case or script fails.

In a folder made by "puzzlelab init", replay uses your copies of the scripts and
cases; elsewhere it uses the built-in ones. To add a case, put NAME.in with
NAME.out or NAME.ok in examples/PUZZLE.`,
		Example: `  puzzlelab replay
  puzzlelab replay rama joc10
  puzzlelab init lab && puzzlelab replay --dir lab`,
		ValidArgs: catalogue.Names(),
		RunE: func(cmd *cobra.Command, args []string) error {
			names, err := chosenPuzzles(args)
			if err != nil {
				return usageError{err}
			}
			if inProcess {
				status, err := replay.RunScript(names[0], cmd.ErrOrStderr())
				return cmp.Or(err, error(exitStatus(status)))
			}
			passed, err := replay.All(cmd.Context(), dir, names, cmd.OutOrStdout(), cmd.ErrOrStderr())
			if err == nil && !passed {
				return exitStatus(exitFailure)
			}
			return err
		},
	}
	cmd.Flags().StringVar(&dir, "dir", "", "use the scripts and cases of the folder `DIR`, not the current one")
	cmd.Flags().BoolVar(&inProcess, "in-process", false, "run one puzzle's script in this process")
	cmd.Flag("in-process").Hidden = true
	completeFlag(cmd, "dir", completeFolder)
	return cmd
}

// chosenPuzzles returns the puzzles that args name, each once, or all for none.
func chosenPuzzles(args []string) ([]string, error) {
	if len(args) == 0 {
		return catalogue.Names(), nil
	}
	var names []string
	for _, arg := range args {
		t, err := catalogue.FindBuiltIn(arg)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(names, t.Name) {
			names = append(names, t.Name)
		}
	}
	return names, nil
}
