//go:build unix

package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"testing/fstest"
	"time"
)

// A runningFile is "puzzlelab run" at work on a file that the test may save again.
type runningFile struct {
	t      *testing.T
	path   string
	cmd    *exec.Cmd
	output *bufio.Scanner
}

func startRun(t *testing.T, source, stdin string, flags ...string) *runningFile {
	return startRunOf(t, filepath.Join(t.TempDir(), "x.go"), source, stdin, flags...)
}

func startRunOf(t *testing.T, path, source, stdin string, flags ...string) *runningFile {
	r := &runningFile{t: t, path: path}
	r.save(source)
	read, write, err := os.Pipe()
	r.must(err)
	r.must(read.SetReadDeadline(time.Now().Add(time.Minute)))
	r.cmd = exec.CommandContext(t.Context(), "puzzlelab", append(append([]string{"run"}, flags...), r.path, "arg")...)
	r.cmd.Cancel = func() error { return r.cmd.Process.Signal(syscall.SIGTERM) }
	r.cmd.Stdin, r.cmd.Stdout, r.cmd.Stderr = strings.NewReader(stdin), write, write
	r.must(r.cmd.Start())
	r.must(write.Close())
	t.Cleanup(func() { r.must(read.Close()) })
	r.output = bufio.NewScanner(read)
	return r
}

func (r *runningFile) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// save replaces the file by renaming, as many editors do.
func (r *runningFile) save(source string) {
	r.must(os.WriteFile(r.path+"~", []byte(source), 0o600))
	r.must(os.Rename(r.path+"~", r.path))
}

func (r *runningFile) await(text string) {
	r.t.Helper()
	var seen []string
	for r.output.Scan() {
		seen = append(seen, r.output.Text())
		if strings.Contains(r.output.Text(), text) {
			return
		}
	}
	r.t.Fatalf("%q never came, only %q", text, seen)
}

// finish returns the rest of the output. That ends only when every process that
// could write it has gone.
func (r *runningFile) finish(status int) (rest string) {
	r.t.Helper()
	for r.output.Scan() {
		rest += r.output.Text() + "\n"
	}
	r.must(r.output.Err())
	if err := r.cmd.Wait(); r.cmd.ProcessState.ExitCode() != status {
		r.t.Errorf("%v, want status %d", err, status)
	}
	return rest
}

func TestWatchRerunsWithTheSameInput(t *testing.T) {
	program := func(body string) string {
		return fmt.Sprintf("package main\nimport (\"fmt\"; \"os\")\nfunc main() { var n int; fmt.Scan(&n); fmt.Print(os.Args[1:]); %s }", body)
	}
	r := startRun(t, program("fmt.Println(n); os.Exit(3)"), "21", "--watch")
	r.await("[arg]21")
	r.await("exit status 3")
	r.save(program("nosuch()"))
	r.await("undefined: nosuch")
	r.save(program("fmt.Println(n + 1); for {}"))
	r.await("[arg]22")
	r.save(program("fmt.Println(n * 2); for {}"))
	r.await("[arg]42")
	r.must(r.cmd.Process.Signal(os.Interrupt))
	r.finish(0)
}

func TestWatchFollowsImportedPackages(t *testing.T) {
	dir := t.TempDir()
	err := os.CopyFS(dir, fstest.MapFS{
		"go.mod":       {Data: []byte("module m\ngo 1.26\n")},
		"word/word.go": {Data: []byte("package word\nconst Text = \"first\"\n")},
	})
	if err != nil {
		t.Fatal(err)
	}
	r := startRunOf(t, filepath.Join(dir, "main.go"), "package main\nimport \"m/word\"\nfunc main() { println(word.Text) }", "", "--watch")
	r.await("first")
	r.must(os.WriteFile(filepath.Join(dir, "word", "more.go"), []byte("package word\nconst Text = 2\n"), 0o666))
	r.await("Text redeclared")
	r.must(os.WriteFile(filepath.Join(dir, "word", "more.go"), []byte("package word\nfunc init() { println(\"second\") }\n"), 0o666))
	r.await("second")
	r.must(r.cmd.Process.Signal(os.Interrupt))
	r.finish(0)
}

func TestCtrlCEndsANotebookUnlessItKeepsGoing(t *testing.T) {
	const cells = "x := 41; fmt.Println(\"looping\"); for {}\n// %%\nx + 1"
	for _, keepGoing := range []bool{false, true} {
		r := startRun(t, cells, "", fmt.Sprint("--keep-going=", keepGoing))
		r.await("looping")
		r.must(r.cmd.Process.Signal(os.Interrupt))
		r.await("interrupted")
		if rest := r.finish(1); strings.HasSuffix(rest, "42\n") != keepGoing {
			t.Errorf("with --keep-going=%t the rest is %q", keepGoing, rest)
		}
	}
}

func TestInterruptedRunKeepsTheOutputsOfLaterCells(t *testing.T) {
	const cells = `{"nbformat": 4, "cells": [
		{"cell_type": "code", "source": "fmt.Println(\"looping\"); for {}"},
		{"cell_type": "code", "source": "6 * 7", "execution_count": 9,
		 "outputs": [{"output_type": "stream", "name": "stdout", "text": "hard-won"}]}]}`
	path := filepath.Join(t.TempDir(), "a.ipynb")
	r := startRunOf(t, path, cells, "", "-o", path)
	r.await("looping")
	r.must(r.cmd.Process.Signal(os.Interrupt))
	r.finish(1)
	saved, err := os.ReadFile(path)
	r.must(err)
	for _, want := range []string{"interrupted", "hard-won", `"execution_count": 9`} {
		if !strings.Contains(string(saved), want) {
			t.Errorf("%s is missing from\n%s", want, saved)
		}
	}
}
