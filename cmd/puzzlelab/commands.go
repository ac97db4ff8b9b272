package main

import "github.com/spf13/cobra"

// commands lists the constructor of every command, sorted by name.
func commands() []func() *cobra.Command {
	return []func() *cobra.Command{
		analyzeCommand,
		checkCommand,
		convertCommand,
		debugCommand,
		genCommand,
		initCommand,
		judgeCommand,
		kernelCommand,
		lessonCommand,
		newCommand,
		replayCommand,
		runCommand,
		runMainCommand,
		sessionsCommand,
		showCommand,
		solveCommand,
		stressCommand,
		testCommand,
		traceCommand,
		versionCommand,
	}
}
