package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"puzzlelab/examples"
	"puzzlelab/puzzles/textfile"
	"puzzlelab/scripts"
)

func initCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "init DIR",
		Short: "Copy the built-in scripts, examples and lessons out for editing",
		Long: `Init copies the built-in scripts and lessons to DIR/scripts, and the cases and
notebooks to DIR/examples. It creates DIR if need be.

It overwrites nothing. Running it again brings back only the files that are
missing, so to undo your edits to a file, delete it first.`,
		Example: `  puzzlelab init lab
  cd lab
  puzzlelab run scripts/rama/torus.go
  puzzlelab replay`,
		Args:              argsAsInUse,
		ValidArgsFunction: completeFolder,
		RunE: func(cmd *cobra.Command, args []string) error {
			if args[0] == "" {
				return usagef("the folder's name is empty; write . for the current folder")
			}
			var c copier
			if err := c.copyTree(examples.FS(), filepath.Join(args[0], "examples")); err != nil {
				return err
			}
			if err := c.copyTree(scripts.FS(), filepath.Join(args[0], "scripts")); err != nil {
				return err
			}
			if err := c.addGoMod(args[0]); err != nil {
				return err
			}
			files := "files"
			if c.written == 1 {
				files = "file"
			}
			_, err := fmt.Fprintf(cmd.OutOrStdout(), "%s: %d %s written, %d already there and kept\n", args[0], c.written, files, c.kept)
			return err
		},
	}
}

// A copier copies the files that are missing. Unlike os.CopyFS, it goes on
// past those that are not.
type copier struct{ written, kept int }

func (c *copier) copyTree(from fs.FS, to string) error {
	return fs.WalkDir(from, ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(to, filepath.FromSlash(name))
		switch {
		case err != nil:
		case entry.IsDir():
			err = os.MkdirAll(path, 0o777)
		default:
			err = c.copyFile(from, name, path)
		}
		if err != nil {
			return textfile.PathError(path, err)
		}
		return nil
	})
}

func (c *copier) copyFile(from fs.FS, name, path string) error {
	data, err := fs.ReadFile(from, name)
	if err != nil {
		return err
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		c.kept++
		return nil
	} else if err != nil {
		return err
	}
	_, err = f.Write(data)
	err = errors.Join(err, f.Close())
	if err != nil {
		_ = os.Remove(path) // Or the next run would keep half a file.
		return err
	}
	c.written++
	return nil
}
