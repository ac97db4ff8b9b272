package main

import (
	"github.com/spf13/cobra"

	"puzzlelab/cmd/puzzlelab/internal/lesson"
	"puzzlelab/cmd/puzzlelab/internal/repl"
	"puzzlelab/cmd/puzzlelab/internal/session"
)

//go:generate go test -run TestLessonsPlayAsSaved|TestExampleNotebooks -update

func lessonCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lesson [NAME]",
		Short: "List the lessons, or play one step by step",
		Long: `Lesson plays a built-in lesson, or a Markdown file of your own with go code
blocks. Enter runs the next step. Anything else that you type runs in the same
session without losing the place, and the up arrow recalls a step to edit.
Blocks marked "go hint" and "go solution" stay hidden until you type :hint or
:solution, and the lesson ends by saying which exercises pass.

Piped input counts as typed, and when it ends the lesson plays to its end.`,
		Example: `  puzzlelab lesson
  puzzlelab lesson tour
  puzzlelab lesson week3.md
  puzzlelab lesson rama < /dev/null | less`,
		Args: argsAsInUse,
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return lesson.Names(), cobra.ShellCompDirectiveDefault
		},
	}
	limits := sessionFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return lesson.List(cmd.OutOrStdout())
		}
		n, err := lesson.Open(args[0])
		if err != nil {
			return err
		}
		if warning := n.Warning(); warning != nil {
			cmd.PrintErrln(warning)
		}
		player := new(lesson.Player)
		p := repl.Open(repl.Options{Session: *limits, Commands: func(*repl.Prompt) []session.Command {
			return player.Commands()
		}})
		defer p.Close()
		player.Stage = promptStage(p)
		finished, err := player.Play(cmd.Context(), args[0], n)
		if err != nil {
			return err
		}
		if finished {
			// The student may want to go on with what the lesson defined.
			if p.Interactive() {
				player.Farewell(finished)
			}
			p.Loop()
		}
		if p.Failed() && !p.Interactive() {
			return exitStatus(exitFailure)
		}
		return nil
	}
	return cmd
}

func promptStage(p *repl.Prompt) lesson.Stage {
	return lesson.Stage{Out: p, Display: p.Display, Run: p.Run, Pause: p.Pause, Keyboard: p.Interactive(), Quitting: p.Quitting}
}

// lessonAtPrompt returns :lesson, :hint and :solution.
func lessonAtPrompt(p *repl.Prompt) []session.Command {
	player := &lesson.Player{Stage: promptStage(p)}
	if !p.Interactive() {
		player.Pause = nil // the lines that follow :lesson are meant for after it
	}
	return player.Commands()
}
