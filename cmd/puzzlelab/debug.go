package main

import (
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/spf13/cobra"

	"puzzlelab/cmd/puzzlelab/internal/notebook"
	"puzzlelab/cmd/puzzlelab/internal/paths"
	"puzzlelab/cmd/puzzlelab/internal/repl"
	"puzzlelab/puzzles/textfile"
)

func debugCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "debug [--input FILE] FILE|DIR [ARG...]",
		Short: "Step through a Go program",
		Long: `Debug stops a program before its first statement, and reads commands from the
standard input: :step, :next, :out, :continue, :break LINE|FUNC [if COND], :where,
:up, :down, :locals and :quit. Anything else is Go, run in the chosen call. After a
panic, the calls stay open to look into. "puzzlelab help debugging" says more.

The program's own input comes from --input. Without that it is typed in a
terminal, and empty when the commands are piped. The exit status is the program's.`,
		Example: `  puzzlelab debug solution.go
  puzzlelab debug --input board.in .
  printf ':break gcd\n:continue\n:locals\n' | puzzlelab debug gcd.go`,
		DisableFlagsInUseLine: true,
	}
	cmd.Flags().SetInterspersed(false)
	inputName := cmd.Flags().String("input", "", "give the program `FILE` as its standard input")
	options := sessionFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return usagef("name a file or a folder to debug")
		}
		text, err := programText(args[0])
		if err != nil {
			return err
		}
		var input io.Reader
		if *inputName != "" {
			if paths.IsDir(*inputName) {
				return fmt.Errorf("%s: is a folder, and --input takes a file", *inputName)
			}
			file, err := os.Open(*inputName)
			if err != nil {
				return textfile.PathError(*inputName, err)
			}
			defer func() { _ = file.Close() }() // it is only read
			input = file
		}
		options.Args = args
		p := repl.Open(repl.Options{Session: *options})
		defer p.Close()
		if p.Interactive() {
			cmd.PrintErrln("puzzlelab debug: type :step, :next, :continue, Go or :help. Ctrl-D leaves.")
		} else if input == nil {
			input = new(missingInput)
		}
		status := p.Debug(args[0], text, input)
		if status == 0 && p.Failed() && !p.Interactive() {
			status = exitFailure
		}
		return exitStatus(status)
	}
	return cmd
}

// programText returns the text of a program's one file, or nil for a folder.
func programText(path string) ([]byte, error) {
	if paths.IsDir(path) {
		return nil, nil
	}
	file, err := notebook.ReadFile(path)
	if err == nil && file.Notebook != nil {
		err = fmt.Errorf("%s: this is a notebook, not a program; at the prompt, :load it and then use :debug CODE", path)
	}
	return file.Program, err
}

// missingInput is an empty input that says why it is.
type missingInput struct{ told sync.Once }

func (m *missingInput) Read([]byte) (int, error) {
	m.told.Do(func() { fmt.Fprintln(os.Stderr, "the program's input is empty; --input FILE gives it one") })
	return 0, io.EOF
}
