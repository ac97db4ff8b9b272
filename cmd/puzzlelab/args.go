package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"puzzlelab/cmd/puzzlelab/internal/catalogue"
)

// argsAsInUse checks the number of arguments against the command's Use line,
// in which [WORD] is optional and WORD... may be repeated.
func argsAsInUse(cmd *cobra.Command, args []string) error {
	words := strings.Fields(cmd.Use)[1:]
	usage := strings.Join(append([]string{cmd.CommandPath()}, words...), " ")
	switch n := len(args); {
	case n > len(words) && !strings.Contains(cmd.Use, "..."):
		return fmt.Errorf("unexpected %q; the usage is: %s", args[len(words)], usage)
	case n >= len(words) || strings.HasPrefix(words[n], "["):
		return nil
	case words[n] == "PUZZLE":
		return missingPuzzle()
	default:
		return fmt.Errorf("missing %s; the usage is: %s", strings.TrimSuffix(words[n], "..."), usage)
	}
}

func missingPuzzle() error {
	return fmt.Errorf("name a puzzle: %s", strings.Join(catalogue.Names(), ", "))
}

// tightenBuiltIns makes cobra's own commands, which would print their help and
// succeed, treat an unknown topic or shell as bad usage.
func tightenBuiltIns(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Args = func(_ *cobra.Command, args []string) error {
				_, _, err := root.Find(args)
				return err
			}
		case "completion":
			cmd.Args = cobra.ArbitraryArgs
			cmd.RunE = func(*cobra.Command, []string) error {
				return usagef("name a shell: bash, fish, powershell or zsh")
			}
		}
	}
}
