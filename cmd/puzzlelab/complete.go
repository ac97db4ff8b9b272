package main

import (
	"github.com/spf13/cobra"

	"puzzlelab/cmd/puzzlelab/internal/catalogue"
)

// completeFlag says how the shell completes the value of a flag.
func completeFlag(cmd *cobra.Command, name string, f cobra.CompletionFunc) {
	if err := cmd.RegisterFlagCompletionFunc(name, f); err != nil {
		panic(err) // the flag is not declared, or is completed already
	}
}

// completePuzzleOnly completes a command whose one argument is a puzzle.
func completePuzzleOnly(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var names []cobra.Completion
	if len(args) == 0 {
		for _, t := range catalogue.BuiltIn() {
			names = append(names, cobra.CompletionWithDesc(t.Name, t.Title))
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

// completePuzzleThenFiles completes a puzzle, and after it the names of files.
func completePuzzleThenFiles(cmd *cobra.Command, args []string, word string) ([]cobra.Completion, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveDefault
	}
	return completePuzzleOnly(cmd, args, word)
}

// completeRules completes the presets of the puzzle that is the first argument.
func completeRules(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var names []cobra.Completion
	if len(args) > 0 {
		t, _ := catalogue.FindBuiltIn(args[0]) // an unknown puzzle has no presets
		for _, preset := range t.Presets {
			names = append(names, cobra.CompletionWithDesc(preset.Name, preset.Summary))
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

func completeFolder(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return nil, cobra.ShellCompDirectiveFilterDirs
}
