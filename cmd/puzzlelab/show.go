package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"syscall"

	"github.com/spf13/cobra"

	"puzzlelab/puzzles/atomicfile"
	"puzzlelab/puzzles/scene/render"
	"puzzlelab/puzzles/task"
	"puzzlelab/stdlib/display"
)

// maxShownSteps is enough to step through every stage of a contest's Joc10.
const maxShownSteps = 10_000

func showCommand() *cobra.Command {
	var rules, output string
	cmd := &cobra.Command{
		Use:   "show PUZZLE [FILE]",
		Short: "Step through a game, or save it as a picture",
		Long: `Show solves the input in FILE, or on stdin if FILE is missing or "-", and lets
you step through the game: the arrow keys go back and forth, Home and End jump,
p plays and q leaves. Without a terminal it prints the steps one under another.
The answer comes last.

With -o it saves a picture instead, in the format that the name ends in:

  .svg .png .txt   the last step
  .gif             an animation
  .html            a page for the projector, with a slider, arrow keys and captions

Of a long game only evenly spaced steps are shown, and the picture says so.`,
		Example: `  puzzlelab show connect4 examples/connect4/sample-2.in
  puzzlelab show rama --rules pascal rama.in -o worm.gif
  puzzlelab gen joc10 --seed 7 | puzzlelab show joc10 -o race.html`,
		Args:              argsAsInUse,
		ValidArgsFunction: completePuzzleThenFiles,
		RunE: func(cmd *cobra.Command, args []string) error {
			t, preset, err := findPreset(args[0], rules)
			if err != nil {
				return err
			}
			var format render.Format
			if cmd.Flags().Changed("output") {
				format, err = render.FormatOf(output)
				if err != nil {
					return usageError{err}
				}
			}
			if err := checkOutput(output, inputName(args[1:])); err != nil {
				return err
			}
			var film render.Film
			var title string
			record := func(ctx context.Context, name string, r io.Reader) (task.Answer, error) {
				answer, trace, err := preset.Explain(ctx, name, r)
				if err == nil {
					film, err = render.Record(ctx, trace, maxShownSteps)
				}
				title = t.Name + ": " + filepath.Base(name)
				return answer, err
			}
			answer, err := solveInput(cmd, args[1:], hintingAtOthers(t, record))
			if err != nil {
				return err
			}
			for _, note := range answer.Notes {
				cmd.PrintErrln("note:", note)
			}
			if format == "" {
				return playFilm(cmd, film, answer, inputName(args[1:]) == "-")
			}
			file, err := film.Encode(cmd.Context(), format, title)
			if err != nil {
				return err
			}
			return atomicfile.WriteFile(output, file)
		},
	}
	cmd.Flags().StringVar(&rules, "rules", "", "play by the preset `NAME`")
	cmd.Flags().StringVarP(&output, "output", "o", "", "save a picture in `FILE`, which an error leaves as it was")
	completeFlag(cmd, "rules", completeRules)
	return cmd
}

func playFilm(cmd *cobra.Command, film render.Film, answer task.Answer, usedStdin bool) error {
	keyboard := os.Stdin
	if usedStdin {
		name := "/dev/tty"
		if runtime.GOOS == "windows" {
			name = "CONIN$"
		}
		if tty, err := os.OpenFile(name, os.O_RDWR, 0); err == nil {
			defer func() { _ = tty.Close() }() // It was only read.
			keyboard = tty
		}
	}
	terminal, ctx := display.NewTerminal(keyboard, cmd.OutOrStdout()), cmd.Context()
	if terminal.Options().Height > 0 {
		// A signal must not leave the terminal raw and without its cursor.
		var stop func()
		ctx, stop = signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
		defer stop()
	}
	if err := terminal.Play(ctx, film); err != nil {
		return err
	}
	_, err := fmt.Fprintf(terminal, "\n%s\n", answer.Text)
	return err
}
