package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"puzzlelab/cmd/puzzlelab/internal/engine"
	"puzzlelab/puzzles"
	"puzzlelab/puzzles/textfile"
	"puzzlelab/scripts"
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
		ValidArgs: puzzles.Names(),
		RunE: func(cmd *cobra.Command, args []string) error {
			names, err := chosenPuzzles(args)
			if err != nil {
				return usageError{err}
			}
			if inProcess {
				return runReplayScript(cmd, names[0])
			}
			if err := checkLabFolder(dir); err != nil {
				return err
			}
			return replayAll(cmd, dir, names)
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
		return puzzles.Names(), nil
	}
	var names []string
	for _, arg := range args {
		t, err := puzzles.Find(arg)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(names, t.Name) {
			names = append(names, t.Name)
		}
	}
	return names, nil
}

// checkLabFolder refuses a --dir that would quietly replay the built-in files.
func checkLabFolder(dir string) error {
	if dir == "" {
		return nil
	}
	for _, folder := range []string{"scripts", "examples"} {
		if _, err := os.Stat(filepath.Join(dir, folder)); err == nil {
			return nil
		}
	}
	return fmt.Errorf("%s: no scripts or examples folder is here; \"puzzlelab init\" makes them", dir)
}

// replayAll gives each script a process, since a script may exit or crash.
func replayAll(cmd *cobra.Command, dir string, names []string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	var failed []string
	for _, name := range names {
		script := exec.CommandContext(cmd.Context(), self, "replay", "--in-process", name)
		script.Dir, script.Stdout, script.Stderr = dir, cmd.OutOrStdout(), cmd.ErrOrStderr()
		err := script.Run()
		if exit, ok := errors.AsType[*exec.ExitError](err); ok {
			failed = append(failed, name)
			if !exit.Exited() {
				cmd.PrintErrf("%s: %v\n", name, exit)
			}
		} else if err != nil {
			return err
		}
	}
	verdict, listed := "PASS", names
	if failed != nil {
		verdict, listed = "FAIL", failed
	}
	if _, err := fmt.Fprintf(cmd.OutOrStdout(), "%s: %s\n", verdict, strings.Join(listed, ", ")); err != nil || failed == nil {
		return err
	}
	return exitStatus(exitFailure)
}

// runReplayScript runs the current folder's script, or else the built-in one.
func runReplayScript(cmd *cobra.Command, puzzle string) error {
	name := filepath.Join("scripts", puzzle, "replay.go")
	src, err := textfile.ReadFile(name)
	if folder, statErr := os.Stat(filepath.Dir(name)); statErr != nil || !folder.IsDir() {
		src, err = fs.ReadFile(scripts.FS(), puzzle+"/replay.go")
	} else if errors.Is(err, fs.ErrNotExist) {
		cmd.PrintErrf("note: there is no %s, so the built-in one runs\n", name)
		src, err = fs.ReadFile(scripts.FS(), puzzle+"/replay.go")
	}
	if err != nil {
		return err
	}
	return exitStatus(engine.RunProgram(name, src, nil))
}
