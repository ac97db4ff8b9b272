package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"puzzlelab/cmd/puzzlelab/internal/notebook"
	"puzzlelab/cmd/puzzlelab/internal/repl"
)

// newRoot returns the command tree, whose root is the prompt. Each other
// command lives in the file named after it.
func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "puzzlelab",
		Short: "A Go lab for contest puzzles",
		Long: `Puzzlelab is a Go lab for contest puzzles: Connect Four, Rama and Joc10.

With no command it opens the prompt, where :help lists what you can do. Piped
input is read the same way, without banner, prompts or colour; the exit status is
then 1 if any input failed. "puzzlelab FILE.go" is short for "puzzlelab run FILE.go".`,
		Example: `  puzzlelab                           open the prompt
  puzzlelab --resume                  bring the last session back
  puzzlelab lesson tour               take the tour
  puzzlelab solve connect4 board.in   answer a contest input
  puzzlelab script.go                 run a Go program
  echo 'rama.Sample(1)' | puzzlelab`,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	var resume resumeFlag
	root.Flags().VarPF(&resume, "resume", "", `bring back the last session, or number N of "puzzlelab sessions"`).NoOptDefVal = "1"
	version := root.Flags().Bool("version", false, "print the build")
	options := sessionFlags(root)
	root.RunE = func(cmd *cobra.Command, _ []string) error {
		if *version {
			_, err := fmt.Fprintln(cmd.OutOrStdout(), versionLine())
			return err
		}
		p := repl.Open(repl.Options{Session: *options, Commands: lessonAtPrompt, Journal: true})
		defer p.Close()
		if p.Interactive() {
			cmd.PrintErrln("puzzlelab: type Go, :help or :lesson tour. Tab completes, and Ctrl-D leaves.")
		}
		if resume > 0 {
			if err := p.Resume(int(resume)); err != nil {
				return fmt.Errorf("cannot resume: %w", err)
			}
		}
		p.Loop()
		if p.Failed() && !p.Interactive() {
			return exitStatus(exitFailure)
		}
		return nil
	}
	for _, command := range commands() {
		root.AddCommand(command())
	}
	tightenBuiltIns(root)
	addManual(root)
	return root
}

// impliedRun puts "run" before a command line that names a file ahead of any
// command. A script with a "#!" line may have any name, and comes first.
func impliedRun(root *cobra.Command, args []string) []string {
	args = joinResume(root, args)
	for i, arg := range args {
		if slices.ContainsFunc(root.Commands(), func(c *cobra.Command) bool { return c.Name() == arg || c.HasAlias(arg) }) {
			break
		}
		if strings.HasPrefix(arg, "-") {
			continue
		}
		_, runnable := notebook.FormOf(arg)
		if info, err := os.Stat(arg); runnable || i == 0 && (filepath.Base(arg) != arg || err == nil && !info.IsDir()) {
			return append([]string{"run"}, args...)
		}
		if i == 0 { // a mistyped command
			break
		}
	}
	return args
}
