package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"puzzlelab/cmd/puzzlelab/internal/session"
	"puzzlelab/cmd/puzzlelab/internal/session/store"
)

func sessionsCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "sessions",
		Short: "List the sessions that --resume can bring back",
		Long: `Sessions lists the earlier sessions of the prompt, each with the time and folder
of its last cell, and its first cells. "puzzlelab --resume N" brings back number N,
and "puzzlelab --resume" number 1.`,
		Example:           "  puzzlelab sessions\n  puzzlelab --resume 2",
		Args:              argsAsInUse,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			dir, err := store.Dir()
			if err != nil {
				return err
			}
			list, unreadable := session.ListEarlier(dir)
			if len(list) == 0 && unreadable == nil {
				cmd.PrintErrln(session.ErrNoJournal)
			}
			var b strings.Builder
			for i, e := range list {
				describeSession(&b, i+1, e)
			}
			_, err = fmt.Fprint(cmd.OutOrStdout(), b.String())
			return errors.Join(unreadable, err)
		},
	}
}

func describeSession(b *strings.Builder, number int, e session.Earlier) {
	const cellsShown = 3
	facts := fmt.Sprint(len(e.Cells), " cells")
	if len(e.Cells) == 1 {
		facts = "1 cell"
	}
	if e.Piped {
		facts += ", piped"
	}
	if e.Open {
		facts += ", still open"
	}
	fmt.Fprintf(b, "%2d  %s  %s  (%s)\n", number, e.Active.Format(session.TimeLayout), e.Dir, facts)
	for _, line := range e.Cells[:min(len(e.Cells), cellsShown)] {
		fmt.Fprintf(b, "      %s\n", line)
	}
}

// A resumeFlag is the number of the session to bring back, or 0 for none. It also
// takes the values of a flag that is true or false.
type resumeFlag int

func (*resumeFlag) Type() string     { return "N" }
func (f *resumeFlag) String() string { return strconv.Itoa(int(*f)) }

func (f *resumeFlag) Set(text string) error {
	if wanted, err := strconv.ParseBool(text); err == nil {
		text = map[bool]string{false: "0", true: "1"}[wanted]
	}
	n, err := strconv.ParseUint(text, 10, 16)
	if err != nil {
		return errors.New(`want a number that "puzzlelab sessions" lists`)
	}
	*f = resumeFlag(n)
	return nil
}

// joinResume turns "--resume 2" into "--resume=2", the only form in which a flag
// that may stand alone can take a value. What follows a command or a file is left alone.
func joinResume(root *cobra.Command, args []string) []string {
	i := slices.Index(args, "--resume")
	if i < 0 || i+1 == len(args) || strings.Trim(args[i+1], "0123456789") != "" {
		return args
	}
	if command, _, err := root.Find(args[:i]); err != nil || command != root {
		return args
	}
	return slices.Concat(args[:i], []string{"--resume=" + args[i+1]}, args[i+2:])
}
