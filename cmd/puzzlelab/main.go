// Puzzlelab is a Go lab for contest puzzles: a prompt, a script runner and a
// Jupyter kernel in one binary that needs no Go toolchain.
package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"puzzlelab/cmd/puzzlelab/internal/session"
	"puzzlelab/cmd/puzzlelab/internal/testrun"
)

// The exit statuses that every command shares.
const (
	exitFailure = 1 // bad input, a refused program, a failed cell or verdict
	exitUsage   = 2
)

// An exitStatus ends the process with that status and no message, for
// commands that have already said what went wrong.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

// A usageError is a mistake in the command line that a command finds itself.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func main() {
	session.ServeIfWorker()
	testrun.ServeIfTestBinary()
	os.Exit(execute(os.Args[1:]))
}

// execute runs a command line and returns the exit status.
func execute(args []string) int {
	root := newRoot()
	root.SetArgs(impliedRun(root, args))
	// Whatever cobra turns down before a command starts is bad usage.
	started := false
	root.PersistentPreRun = func(*cobra.Command, []string) { started = true }
	cmd, err := root.ExecuteC()
	if err == nil {
		return 0
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	if _, ok := errors.AsType[usageError](err); ok || !started {
		fmt.Fprintf(os.Stderr, "%s: %v\nSee '%[1]s --help'.\n", cmd.CommandPath(), err)
		return exitUsage
	}
	fmt.Fprintln(os.Stderr, err)
	return exitFailure
}
