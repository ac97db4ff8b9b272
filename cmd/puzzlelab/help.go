package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"puzzlelab/docs"
	"puzzlelab/stdlib/display"
)

// addManual makes the help command show the pages of the manual as well as the
// help of commands. A command wins over a page of the same name.
func addManual(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	help, _, _ := root.Find([]string{"help"}) // it has just been added
	help.Use = "help [COMMAND | TOPIC]"
	help.Short = "Show a command's help, or a page of the manual"
	help.Long = `Help shows how to use a command, or prints a page of the manual, which is built
in. With no argument it lists both.`
	help.Example = "  puzzlelab help start\n  puzzlelab help solve\n  puzzlelab help language | less"
	help.Args = cobra.ArbitraryArgs
	help.RunE = func(cmd *cobra.Command, args []string) error {
		command, _, unknown := root.Find(args)
		if unknown == nil {
			command.InitDefaultHelpFlag()
			return command.Help()
		}
		out := cmd.OutOrStdout()
		page, err := docs.Page(strings.Join(args, "-"), display.NewTerminal(nil, out).Options())
		if err != nil {
			return usagef("%v\n%v", strings.TrimSpace(unknown.Error()), err)
		}
		_, err = io.WriteString(out, page)
		return err
	}
	completeCommand := help.ValidArgsFunction
	help.ValidArgsFunction = func(cmd *cobra.Command, args []string, word string) ([]cobra.Completion, cobra.ShellCompDirective) {
		names, directive := completeCommand(cmd, args, word)
		for _, topic := range docs.Topics() {
			if len(args) == 0 && strings.HasPrefix(topic.Name, word) {
				names = append(names, cobra.CompletionWithDesc(topic.Name, topic.Title))
			}
		}
		return names, directive
	}
	commandHelp := root.HelpFunc()
	root.SetHelpFunc(func(cmd *cobra.Command, args []string) {
		commandHelp(cmd, args)
		if cmd == root || cmd == help {
			listTopics(cmd.OutOrStdout())
		}
	})
}

func listTopics(w io.Writer) {
	fmt.Fprintln(w, "\nThe manual, for \"puzzlelab help TOPIC\":")
	for _, topic := range docs.Topics() {
		fmt.Fprintf(w, "  %-16s %s\n", topic.Name, topic.Title)
	}
}
