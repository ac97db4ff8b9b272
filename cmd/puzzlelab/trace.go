package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"

	"github.com/spf13/cobra"

	"puzzlelab/cmd/puzzlelab/internal/engine"
	"puzzlelab/cmd/puzzlelab/internal/engine/load"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
	"puzzlelab/cmd/puzzlelab/internal/tracing"
	"puzzlelab/puzzles/atomicfile"
	"puzzlelab/puzzles/scene/render"
	"puzzlelab/puzzles/textfile"
	"puzzlelab/stdlib/recording"
)

func traceCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "trace [FLAG...] FILE|DIR [-- ARG...]",
		Short: "Record a program's run, and show it step by step",
		Long: fmt.Sprintf(`Trace runs a program and records all that it does. After the program's own output,
it prints a row for each call and each statement, with what that changed.

With -o it writes a file instead. An .html page has every step and the call tree,
and goes forwards and backwards. A .gif is an animation. An .svg, .png or .txt file
shows the call tree, or with --step one step.

Recording stops after %d steps or %d MiB of values, and the program runs on.
Ctrl-C ends the program and keeps what was recorded. The exit status is the program's.
"puzzlelab help tracing" says more.`, recording.MaxSteps, recording.MaxBytes>>20),
		Example: `  puzzlelab trace gcd.go
  puzzlelab trace -o queens.html queens.go < board.in
  puzzlelab trace --step 40 -o table.png knapsack.go`,
		DisableFlagsInUseLine: true,
	}
	output := cmd.Flags().StringP("output", "o", "", "write the recording to `FILE`: .html, .gif, .svg, .png or .txt")
	step := cmd.Flags().Int("step", 0, "draw step `N`, counted from 1; a page opens there")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return usagef("name a file or a folder to trace")
		}
		format, err := checkTraceOutput(*output, args[0], *step, cmd.Flags().Changed("step"))
		if err != nil {
			return err
		}
		main, book, err := readRunnable(args[0])
		if err != nil {
			return err
		}
		if book != nil {
			return usagef("%s is a notebook; start one of its cells with :trace", args[0])
		}
		stdout := os.Stdout // the program may change the variable
		path, _ := filepath.Abs(*output)
		run, status, err := record(cmd.Context(), main, args)
		switch {
		case err != nil:
			return err
		case *output == "" && *step == 0:
			return cmp.Or(run.WriteRows(stdout), status)
		}
		file, err := run.Encode(cmd.Context(), format, filepath.Base(args[0]), *step)
		switch {
		case err != nil:
		case *output == "":
			_, err = stdout.Write(file)
		default:
			err = atomicfile.WriteFile(path, file)
		}
		return cmp.Or(err, status)
	}
	return cmd
}

// checkTraceOutput finds a mistake in -o or --step before a long run, not after it.
func checkTraceOutput(output, input string, step int, stepGiven bool) (render.Format, error) {
	if stepGiven && step < 1 {
		return "", usagef("--step counts from 1")
	}
	if err := checkOutput(output, input, "-"); err != nil || output == "" {
		return render.FormatText, err
	}
	format, err := render.FormatOf(output)
	if err != nil {
		return "", usagef("%v", err)
	}
	if format == render.FormatGIF && stepGiven {
		return "", usagef("a .gif shows the whole run, so it takes no --step")
	}
	if _, err := os.Stat(filepath.Dir(output)); err != nil {
		return "", textfile.PathError(output, err)
	}
	return format, nil
}

// record runs a program under a recorder. The status is how the program ended.
func record(ctx context.Context, main *load.Package, args []string) (run *recording.Recording, status, err error) {
	program, err := engine.Build(main)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return nil, nil, exitStatus(exitFailure)
	}
	stderr := os.Stderr
	recorder := tracing.NewRecorder(tracing.FileSource(program.FileText), func(notice string) { fmt.Fprintln(stderr, notice) })
	failure, status := runWatched(ctx, program, recorder, args, recorder.OutputOverrides())
	if failure != nil && failure.Kind != rt.Exit {
		return recorder.Finish(failure), status, nil
	}
	return recorder.Finish(nil), status, nil
}

// profile runs a program, and then reports on the standard error how often each line ran.
func profile(ctx context.Context, main *load.Package, args []string) error {
	program, err := engine.Build(main)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return exitStatus(exitFailure)
	}
	counts, stderr := tracing.NewProfile(), os.Stderr
	_, status := runWatched(ctx, program, counts, args, nil)
	fmt.Fprint(stderr, counts.Report(tracing.FileSource(program.FileText)))
	return status
}

// runWatched runs a program until it ends or is interrupted, and reports a failure.
func runWatched(ctx context.Context, program *engine.Program, w rt.Watcher, args []string, overrides map[string]any) (failure *rt.Failure, status error) {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	program.Watch(w)
	failure = program.Run(ctx, args, overrides)
	if failure == nil {
		return nil, nil
	}
	if failure.Kind != rt.Exit {
		fmt.Fprintln(os.Stderr, program.Quoted(failure))
	}
	if failure.Code == 0 {
		return failure, nil
	}
	return failure, exitStatus(failure.Code)
}
