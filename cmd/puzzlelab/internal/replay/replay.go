// Package replay runs the puzzles' replay scripts, which solve every example
// case through the interpreter.
package replay

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/engine"
	"puzzlelab/puzzles/textfile"
	"puzzlelab/scripts"
)

// All runs the script of each named puzzle in the folder dir, or in the current
// one for "", and prints PASS or FAIL. A script may exit or crash, so each gets
// a process: "puzzlelab replay --in-process PUZZLE", which calls [RunScript].
func All(ctx context.Context, dir string, puzzles []string, stdout, stderr io.Writer) (passed bool, err error) {
	if err := checkLabFolder(dir); err != nil {
		return false, err
	}
	self, err := os.Executable()
	if err != nil {
		return false, err
	}
	var failed []string
	for _, name := range puzzles {
		script := exec.CommandContext(ctx, self, "replay", "--in-process", name)
		script.Dir, script.Stdout, script.Stderr = dir, stdout, stderr
		err := script.Run()
		if exit, ok := errors.AsType[*exec.ExitError](err); ok {
			failed = append(failed, name)
			if !exit.Exited() {
				fmt.Fprintf(stderr, "%s: %v\n", name, exit)
			}
		} else if err != nil {
			return false, err
		}
	}
	verdict, listed := "PASS", puzzles
	if failed != nil {
		verdict, listed = "FAIL", failed
	}
	_, err = fmt.Fprintf(stdout, "%s: %s\n", verdict, strings.Join(listed, ", "))
	return failed == nil, err
}

// checkLabFolder refuses a folder that would quietly replay the built-in files.
func checkLabFolder(dir string) error {
	if dir == "" {
		return nil
	}
	for _, folder := range []string{"scripts", "examples"} {
		if _, err := os.Stat(filepath.Join(dir, folder)); err == nil {
			return nil
		}
	}
	return fmt.Errorf("%s: no scripts or examples folder is here; \"puzzlelab init\" makes them", dir)
}

// RunScript runs the current folder's script for a puzzle, or else the built-in
// one, in this process. It returns the script's exit status.
func RunScript(puzzle string, stderr io.Writer) (int, error) {
	name := filepath.Join("scripts", puzzle, "replay.go")
	src, err := textfile.ReadFile(name)
	if folder, statErr := os.Stat(filepath.Dir(name)); statErr != nil || !folder.IsDir() {
		src, err = fs.ReadFile(scripts.FS(), puzzle+"/replay.go")
	} else if errors.Is(err, fs.ErrNotExist) {
		fmt.Fprintf(stderr, "note: there is no %s, so the built-in one runs\n", name)
		src, err = fs.ReadFile(scripts.FS(), puzzle+"/replay.go")
	}
	if err != nil {
		return 0, err
	}
	return engine.RunProgram(name, src, nil), nil
}
