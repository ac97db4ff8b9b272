package main

import "github.com/spf13/cobra"

// newRoot returns the command tree. Each command lives in the file named
// after it.
func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:           "puzzlelab",
		Short:         "A Go lab for contest puzzles",
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	for _, command := range commands() {
		root.AddCommand(command())
	}
	return root
}
