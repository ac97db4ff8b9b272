package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"puzzlelab/cmd/puzzlelab/internal/engine"
	"puzzlelab/cmd/puzzlelab/internal/engine/load"
	"puzzlelab/cmd/puzzlelab/internal/notebook"
	"puzzlelab/cmd/puzzlelab/internal/paths"
	"puzzlelab/cmd/puzzlelab/internal/session"
)

func checkCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "check FILE|DIR...",
		Short: "Report a program's or notebook's errors without running it",
		Long: `Check reports every compile error, and every use of something that puzzlelab
does not support, as file:line:col: message. It runs nothing, and prints nothing
if all is well.

A program is held to the compiler's rules. The cells of a notebook are held to
the looser rules of the prompt, each after those above it and the files that
they :load. DIR is the package in that folder, with its tests, and DIR/... is
every package at or below it.`,
		Example: "  puzzlelab check solution.go\n  puzzlelab check ./...\n  puzzlelab check homework/*.ipynb",
		Args:    argsAsInUse,
		RunE: func(cmd *cobra.Command, paths []string) error {
			var errs []error
			for _, path := range paths {
				errs = append(errs, checkPath(cmd, path))
			}
			return errors.Join(errs...)
		},
	}
}

func checkPath(cmd *cobra.Command, path string) error {
	if !paths.IsDir(path) && !strings.HasSuffix(path, "...") {
		return checkFile(cmd, path)
	}
	dirs, err := load.Folders(path)
	if err != nil {
		return err
	}
	return engine.CheckFolders(dirs)
}

func checkFile(cmd *cobra.Command, path string) error {
	file, err := notebook.ReadFile(path)
	if err != nil {
		return err
	}
	if file.Notebook == nil {
		return engine.Check(path, file.Program)
	}
	if warning := file.Notebook.Warning(); warning != nil {
		cmd.PrintErrln(warning)
	}
	return session.Check(file.Notebook)
}
