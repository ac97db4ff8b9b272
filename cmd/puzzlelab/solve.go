package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"puzzlelab/cmd/puzzlelab/internal/catalogue"
	"puzzlelab/cmd/puzzlelab/internal/judge"
	"puzzlelab/puzzles/atomicfile"
	"puzzlelab/puzzles/task"
	"puzzlelab/puzzles/textfile"
)

func solveCommand() *cobra.Command {
	var rules, output string
	var explain bool
	cmd := &cobra.Command{
		Use:   "solve PUZZLE [FILE]",
		Short: "Turn a contest input into the contest's output",
		Long: `Solve reads one input from FILE, or from stdin if FILE is missing or "-", and
prints its answer. A valid input that has no winner gives "none". A mistake in
the input is reported with its line and column, and the exit status is 1.
A task of your own, written as ./DIR, is solved by its accepted submission.

The puzzles and their rules, the default first:
` + presetHelp(),
		Example: `  puzzlelab solve connect4 board.in
  puzzlelab solve rama --rules pascal rama.in -o rama.out
  puzzlelab gen joc10 --seed 7 | puzzlelab solve joc10 --explain`,
		Args:              argsAsInUse,
		ValidArgsFunction: completePuzzleThenFiles,
		RunE: func(cmd *cobra.Command, args []string) error {
			if catalogue.IsFolder(args[0]) {
				return solveOwn(cmd, args, output)
			}
			t, preset, err := findPreset(args[0], rules)
			if err != nil {
				return err
			}
			if err := checkOutput(output, inputName(args[1:])); err != nil {
				return err
			}
			solve := preset.Solve
			if explain {
				solve = explaining(preset, cmd.OutOrStdout())
			}
			answer, err := solveInput(cmd, args[1:], hintingAtOthers(t, solve))
			if err != nil {
				return err
			}
			for _, note := range answer.Notes {
				cmd.PrintErrln("note:", note)
			}
			return writeResult(cmd, output, answer.Text+"\n")
		},
	}
	cmd.Flags().StringVar(&rules, "rules", "", "play by the preset `NAME`")
	cmd.Flags().StringVarP(&output, "output", "o", "", "write the answer to `FILE`, which an error leaves as it was")
	cmd.Flags().BoolVar(&explain, "explain", false, "first print the steps that lead to the answer")
	completeFlag(cmd, "rules", completeRules)
	return cmd
}

// writeResult writes a text to the file that -o names, or to stdout.
func writeResult(cmd *cobra.Command, output, text string) error {
	if output != "" && output != "-" {
		return atomicfile.WriteFile(output, []byte(text))
	}
	_, err := fmt.Fprint(cmd.OutOrStdout(), text)
	return err
}

// solveOwn answers an input of a task's folder with its accepted submission.
func solveOwn(cmd *cobra.Command, args []string, output string) error {
	if misplaced := changedFlags(cmd, "rules", "explain"); misplaced != nil {
		return usagef("%s is for the built-in puzzles", misplaced[0])
	}
	p, err := findPuzzle(args[0])
	if err != nil {
		return err
	}
	// The input is read before Ctrl-C is caught, so that it still ends the typing.
	input, err := solveInput(cmd, args[1:], func(_ context.Context, name string, r io.Reader) (task.Answer, error) {
		text, err := judge.ReadInput(name, r)
		return task.Answer{Text: text}, err
	})
	if err != nil {
		return err
	}
	return new(juryFlags).with(cmd, p, func(ctx context.Context, j *judge.Judge, r *judge.Reference) error {
		name := inputName(args[1:])
		if err := checkOutput(output, append(j.TaskPrograms(), name)...); err != nil {
			return err
		}
		if name == "-" {
			name = "stdin"
		}
		switch why, err := j.CheckInput(ctx, input.Text); {
		case err != nil:
			return err
		case why != "":
			return fmt.Errorf("%s: %s", name, why)
		}
		c, err := r.Case(ctx, name, input.Text)
		if err != nil {
			return err
		}
		return writeResult(cmd, output, c.Answer)
	})
}

// findPreset returns the puzzle and the rules that a command line names.
func findPreset(puzzle, rules string) (task.Task, task.Preset, error) {
	t, err := catalogue.FindBuiltIn(puzzle)
	if err != nil {
		return t, task.Preset{}, usageError{err}
	}
	preset, err := t.Preset(rules)
	if err != nil {
		return t, preset, usageError{err}
	}
	return t, preset, nil
}

// presetHelp lists every puzzle with its presets.
func presetHelp() string {
	var text strings.Builder
	for _, t := range catalogue.BuiltIn() {
		fmt.Fprintf(&text, "\n  %-9s %s", t.Name, t.Title)
		for _, preset := range t.Presets {
			fmt.Fprintf(&text, "\n      %-10s %s", preset.Name, preset.Summary)
		}
	}
	return text.String()
}

type solveFunc = func(ctx context.Context, name string, r io.Reader) (task.Answer, error)

// solveInput solves the file that args name, or stdin.
func solveInput(cmd *cobra.Command, args []string, solve solveFunc) (task.Answer, error) {
	if inputName(args) == "-" {
		if term.IsTerminal(int(os.Stdin.Fd())) {
			cmd.PrintErrln("Type or paste the input, then Ctrl-D (on Windows, Ctrl-Z and Enter).")
		}
		return solve(cmd.Context(), "stdin", cmd.InOrStdin())
	}
	f, err := os.Open(args[0])
	if err != nil {
		return task.Answer{}, textfile.PathError(args[0], err)
	}
	defer func() { _ = f.Close() }() // The file was only read.
	return solve(cmd.Context(), args[0], f)
}

// explaining returns a way to solve that also prints the trace to w.
func explaining(preset task.Preset, w io.Writer) solveFunc {
	return func(ctx context.Context, name string, r io.Reader) (task.Answer, error) {
		answer, trace, err := preset.Explain(ctx, name, r)
		if err != nil {
			return answer, err
		}
		out := bufio.NewWriter(w)
		for step := range trace {
			if _, err := fmt.Fprintf(out, "%3d. %s\n", step.Number, step.Sentence); err != nil {
				return answer, err
			}
		}
		return answer, out.Flush()
	}
}
