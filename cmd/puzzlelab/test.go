package main

import (
	"errors"
	"flag"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/spf13/cobra"

	"puzzlelab/cmd/puzzlelab/internal/engine/harness"
	"puzzlelab/cmd/puzzlelab/internal/testrun"
)

func testCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "test [FLAG...] [DIR|DIR/...]...",
		Short: "Run the tests of Go packages",
		Long: `Test runs the tests, examples and fuzz seeds in the _test.go files of each package,
as go test does, and with its flags, output and exit status. With no DIR it tests
the working folder. DIR/... means that folder and all below it.

  -v                  name each test, and show what passing ones log
  -run RE, -skip RE   choose tests by name; a slash leads to a subtest
  -bench RE           run these benchmarks too, each for -benchtime (1s, or 100x)
  -count N            run each N times
  -short              make testing.Short true
  -timeout D          stop a package's tests after D, and show the line (10m; 0 for never)
  -cover              say what share of the statements has run
  -coverprofile FILE  also save which ones, for an editor
  -failfast           start no test after one has failed
  -json               print events, for an editor

"puzzlelab help tests" has the other flags, and what differs from go test.`,
		Example: `  puzzlelab test
  puzzlelab test -v -run Bite ./worm
  puzzlelab test -cover ./...
  puzzlelab test -run '^$' -bench .`,
		DisableFlagParsing:    true, // go test spells its flags with one dash
		DisableFlagsInUseLine: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			flags, err := harness.ParseFlags(args)
			if errors.Is(err, flag.ErrHelp) {
				return cmd.Help()
			} else if err != nil {
				return usageError{err}
			}
			if err := checkProfileOutput(flags.CoverProfile); err != nil {
				return err
			}
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
			defer stop()
			switch err := testrun.Run(ctx, flags, os.Stdout, os.Stderr); {
			case errors.Is(err, testrun.ErrUnknownFlag):
				return usageError{err}
			case errors.Is(err, testrun.ErrFailed):
				return exitStatus(exitFailure)
			default:
				return err
			}
		},
	}
}

// checkProfileOutput keeps "-coverprofile a_test.go" from replacing the source.
func checkProfileOutput(path string) error {
	if filepath.Ext(path) == ".go" || filepath.Base(path) == "go.mod" {
		return usagef("-coverprofile would write over %s: name a file such as cover.out", path)
	}
	return nil
}
