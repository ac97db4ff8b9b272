package main

import (
	"cmp"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"puzzlelab/cmd/puzzlelab/internal/engine"
	"puzzlelab/cmd/puzzlelab/internal/engine/assist"
	"puzzlelab/cmd/puzzlelab/internal/engine/load"
	"puzzlelab/cmd/puzzlelab/internal/notebook"
	"puzzlelab/cmd/puzzlelab/internal/paths"
	"puzzlelab/cmd/puzzlelab/internal/runner"
	"puzzlelab/puzzles/textfile"
)

func runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run [FLAG...] FILE|DIR [ARG...]",
		Short: "Run a Go program or a notebook",
		Long: `Run runs a Go program, or the cells of a notebook from top to bottom. A notebook
is an .ipynb file, Markdown with go code blocks, or Go with no package clause
and "// %%" between its cells. DIR is a program of several files: all the
Go files in that folder. "puzzlelab help packages" says how to import your own.

Flags come before FILE or DIR. Whatever follows it belongs to the program, as does the
standard input. A program exits as it would compiled. A notebook stops at the
first cell that fails, and exits 1.

With -o, a cell that did not run keeps the outputs that NOTEBOOK had for it. If
NOTEBOOK is edited during the run, it is left alone, and the results go to a new
file beside it.

The word "run" may be left out, so a script can start with the line
"#!/usr/bin/env puzzlelab".`,
		Example: `  puzzlelab run solution.go < board.in
  puzzlelab run . < board.in
  puzzlelab run --watch solution.go < board.in
  puzzlelab run --keep-going homework.ipynb
  puzzlelab run -o lesson.ipynb lesson.md`,
		DisableFlagsInUseLine: true,
	}
	flags := cmd.Flags()
	flags.SetInterspersed(false)
	keepGoing := flags.Bool("keep-going", false, "go on after a cell that fails")
	watching := flags.Bool("watch", false, "run again whenever a file of the program or the notebook is saved")
	output := flags.StringP("output", "o", "", "save the notebook with its outputs as `NOTEBOOK`")
	profiling := flags.Bool("profile", false, "count how often each line of a program runs, and report on stderr")
	limits := sessionFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return usagef("name a file or a folder to run")
		}
		path := args[0]
		if err := checkRunOutput(*output, path); err != nil {
			return err
		}
		if *watching {
			return watchFile(cmd, args, *output)
		}
		// Before the input is read, so that no edit falls between the two.
		target := runner.NewTarget(*output)
		program, book, err := readRunnable(path)
		if err != nil {
			return err
		}
		if book != nil && *profiling {
			return usagef("%s is a notebook; start one of its cells with :profile", path)
		}
		if book != nil {
			limits.Args = args
			return runNotebook(path, book, target, runner.Options{Session: *limits, KeepGoing: *keepGoing})
		}
		if *output != "" {
			return usagef("%s is a program, and -o saves a notebook; to save what it prints, use > %s", path, *output)
		}
		for _, name := range []string{"memory", "max-output"} {
			if flags.Changed(name) {
				return usagef("%s is a program, and --%s limits the cells of a notebook; judge runs a program under limits", path, name)
			}
		}
		if len(args) > 1 && assist.IsPartOf(program, args[1]) {
			fmt.Fprintf(os.Stderr, "note: %s is passed to %s as an argument; to run them as one program: puzzlelab run %s\n", args[1], path, filepath.Dir(path))
		}
		if *profiling {
			return profile(cmd.Context(), program, args)
		}
		if status := engine.RunPackage(program, args); status != 0 {
			return exitStatus(status)
		}
		return nil
	}
	return cmd
}

// readRunnable reads a program, which is a file or a folder, or else a notebook.
func readRunnable(path string) (*load.Package, *notebook.Notebook, error) {
	if paths.IsDir(path) {
		program, err := load.Folder(path)
		return program, nil, err
	}
	file, err := notebook.ReadFile(path)
	if err != nil || file.Notebook != nil {
		return nil, file.Notebook, err
	}
	return load.Script(path, file.Program), nil, nil
}

// checkRunOutput finds a mistake in -o before a long run, not after it.
func checkRunOutput(output, input string) error {
	if err := checkOutput("", input); err != nil || output == "" {
		return err
	}
	if err := cmp.Or(checkSameForm(output, input), checkOutput(output, "-")); err != nil {
		return err
	}
	if err := checkNotebookTarget(output); err != nil {
		return err
	}
	if _, err := os.Stat(filepath.Dir(output)); err != nil {
		return textfile.PathError(output, err)
	}
	return nil
}

func runNotebook(path string, n *notebook.Notebook, target *runner.Target, o runner.Options) error {
	if err := n.CheckWritable(); err != nil && target != nil {
		return err
	}
	if warning := n.Warning(); warning != nil {
		fmt.Fprintln(os.Stderr, warning)
	}
	code := n.Code()
	form, _ := notebook.FormOf(path)
	switch {
	case form == notebook.Markdown && len(code) == 0:
		return fmt.Errorf("%s: nothing to run: no code block starts with ```go", path)
	case form == notebook.Go && len(code) == 0:
		return fmt.Errorf("%s: nothing to run: the file has no code", path)
	}
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	defer signal.Stop(interrupts)
	o.Stdin, o.Stdout, o.Stderr = os.Stdin, os.Stdout, os.Stderr
	o.Interrupts, o.Record = interrupts, target != nil
	ok := runner.Notebook(n, o)
	if target != nil {
		if err := target.Save(n, os.Stderr); err != nil {
			return err
		}
	}
	if !ok {
		return exitStatus(exitFailure)
	}
	return nil
}

// watchFile gives each run a process of its own, since a program may exit.
func watchFile(cmd *cobra.Command, args []string, output string) error {
	in, inErr := os.Stat(args[0])
	out, outErr := os.Stat(output)
	if inErr == nil && outErr == nil && os.SameFile(in, out) {
		return usagef("with --watch, -o must name another file: each run would start the next")
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	return runner.Watch(ctx, args[0], slices.Concat([]string{self, "run"}, givenFlags(cmd, "watch"), []string{"--"}, args))
}

// givenFlags spells out the flags that the user gave, all but one, to pass them on.
func givenFlags(cmd *cobra.Command, except string) []string {
	var given []string
	cmd.Flags().Visit(func(f *pflag.Flag) {
		if f.Name != except {
			given = append(given, "--"+f.Name+"="+f.Value.String())
		}
	})
	return given
}
