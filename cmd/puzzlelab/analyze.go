package main

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"puzzlelab/cmd/puzzlelab/internal/analyze"
	"puzzlelab/puzzles/connect4"
	"puzzlelab/puzzles/textfile"
)

func analyzeCommand() *cobra.Command {
	job := analyze.Job{Rules: connect4.Standard(), Analyzer: new(connect4.Analyzer)}
	var outcome, columns, line, board bool
	memory := memoryFlag(connect4.DefaultAnalyzerMemory)
	cmd := &cobra.Command{
		Use:   "analyze [FILE]",
		Short: "Score Connect Four positions under perfect play",
		Long: `For each line of FILE (or stdin) that starts with Connect Four moves, such as
4453, analyze prints the moves and the score of the position when both players
play perfectly. Columns count from 1, and - is the empty board. A score or a
remark may follow the moves. In a table whose title line calls a column "moves",
that column is read.

The score is for the player to move: 0 for a draw, positive for a win and
negative for a loss. On the standard board it is 22 minus the number of discs
that the winner will have played, so a quicker win scores more.

A bad line is reported and skipped, and makes the exit status 1.`,
		Example: `  echo 4453 | puzzlelab analyze
  puzzlelab analyze --columns games.txt
  puzzlelab analyze --board examples/connect4/sample-2.in
  echo - | puzzlelab analyze --rows 5 --cols 6`,
		Args: argsAsInUse,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := checkAnalyzeFlags(job, memory); err != nil {
				return err
			}
			if err := checkOutput("", inputName(args)); err != nil {
				return err
			}
			job.Analyzer.Memory = int(memory)
			switch {
			case outcome:
				job.Question = analyze.Outcome
			case columns:
				job.Question = analyze.Columns
			case line:
				job.Question = analyze.Line
			}
			job.Stdout, job.Stderr = cmd.OutOrStdout(), cmd.ErrOrStderr()
			job.Terminal = term.IsTerminal(int(os.Stderr.Fd()))
			name, text := "stdin", cmd.InOrStdin()
			if inputName(args) != "-" {
				file, err := os.Open(args[0])
				if err != nil {
					return textfile.PathError(args[0], err)
				}
				defer func() { _ = file.Close() }()
				name, text = args[0], file
			}
			return runAnalysis(cmd, job, board, name, text)
		},
	}
	flags := cmd.Flags()
	flags.IntVar(&job.Analyzer.Threads, "threads", 0, "search with `N` threads (default: one for each core)")
	flags.Var(&memory, "memory", "remember positions in at most this much memory, as in 256MB or 2GB")
	flags.BoolVar(&outcome, "outcome", false, "print only win, draw or loss, which is quicker")
	flags.BoolVar(&columns, "columns", false, "print the score of each column, and - for a full one")
	flags.BoolVar(&line, "line", false, "print the best line after the score")
	flags.BoolVar(&board, "board", false, "read one board in the contest's format, with player 1 to move")
	flags.IntVar(&job.Rules.Rows, "rows", job.Rules.Rows, "play on a board of `N` rows")
	flags.IntVar(&job.Rules.Cols, "cols", job.Rules.Cols, "play on a board of `N` columns; past 9, put commas between moves")
	flags.IntVar(&job.Rules.Connect, "connect", job.Rules.Connect, "let `N` discs in a line win")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if outcome && (columns || line) || columns && line {
			return usagef("choose one of --outcome, --columns and --line")
		}
		return nil
	}
	return cmd
}

func checkAnalyzeFlags(job analyze.Job, memory memoryFlag) error {
	const least, most = connect4.MinAnalyzerMemory, connect4.MaxAnalyzerMemory
	if job.Analyzer.Threads < 0 {
		return usagef("--threads is %d, want a positive number", job.Analyzer.Threads)
	}
	if memory < least || memory > most {
		return usagef("--memory is %v, want %d to %d MiB", &memory, least>>20, most>>20)
	}
	empty, err := job.Rules.Empty()
	if err == nil {
		err = job.Analyzer.Accepts(empty)
	}
	if err != nil {
		return usageError{err}
	}
	return nil
}

func runAnalysis(cmd *cobra.Command, job analyze.Job, board bool, name string, text io.Reader) error {
	if board {
		b, err := job.Rules.Read(text)
		if err != nil {
			return err
		}
		if err := job.Board(cmd.Context(), b); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		return nil
	}
	bad, err := job.Games(cmd.Context(), name, text)
	if err == nil && bad > 0 {
		return exitStatus(exitFailure)
	}
	return err
}
