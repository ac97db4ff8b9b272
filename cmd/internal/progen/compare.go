package main

import (
	"context"
	"errors"
	"fmt"
	"go/format"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const timeLimit = time.Minute

// A behaviour is what we compare of two runs.
type behaviour struct {
	stdout  string
	status  int
	message string // the line of standard error that says why it failed
}

func observe(command string, args ...string) (behaviour, error) {
	ctx, cancel := context.WithTimeout(context.Background(), timeLimit)
	defer cancel()
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(ctx, command, args...)
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &stdout, &stderr, time.Second
	err := cmd.Run()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		return behaviour{}, err
	}
	// encoding/json overflows the stack on a cycle of embedded pointers, and the
	// runtime's first lines about that are sizes and addresses.
	var message string
	for message = range strings.SplitSeq(strings.TrimSpace(stderr.String()), "\n") {
		if !strings.HasPrefix(message, "runtime: ") {
			break
		}
	}
	return behaviour{stdout.String(), cmd.ProcessState.ExitCode(), message}, nil
}

// difference describes the first way in which got is not want, or returns "".
func difference(got, want behaviour) string {
	gotLines, wantLines := strings.Split(got.stdout, "\n"), strings.Split(want.stdout, "\n")
	// The last piece is no whole line: a run that ends early is better described by its message.
	for i := range min(len(gotLines), len(wantLines)) - 1 {
		if gotLines[i] != wantLines[i] {
			return fmt.Sprintf("line %d is %q, want %q", i+1, gotLines[i], wantLines[i])
		}
	}
	if got.status != want.status || got.message != want.message {
		return fmt.Sprintf("exit status %d and %q, want %d and %q", got.status, got.message, want.status, want.message)
	}
	if got.stdout != want.stdout {
		return fmt.Sprintf("printed %d bytes, want %d", len(got.stdout), len(want.stdout))
	}
	return ""
}

// compile builds the programs in dir as one binary, which runs the one whose
// seed is its argument. Linking once is what makes a large batch affordable.
func compile(dir string, programs []program) (binary string, err error) {
	var source, cases strings.Builder
	source.WriteString(prelude)
	for _, p := range programs {
		source.WriteString(p.decls + "\n")
		fmt.Fprintf(&cases, "case \"%d\":\n%s()\n", p.seed, p.entry())
	}
	fmt.Fprintf(&source, "func main() {\nswitch os.Args[1] {\n%s}\n}\n", &cases)
	if err := os.WriteFile(filepath.Join(dir, "batch.go"), []byte(source.String()), 0o644); err != nil {
		return "", err
	}
	// Optimising only costs time, and inlining crashes Go 1.26 on a few of these
	// programs. With -trimpath, a second run of the same seeds finds them cached.
	cmd := exec.Command("go", "build", "-trimpath", "-gcflags=-N -l -dwarf=false", "-ldflags=-w", "-o", "batch.exe", "batch.go")
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("the compiler rejects a generated program: %w\n%s", err, out)
	}
	return filepath.Join(dir, "batch.exe"), nil
}

// A mismatch is a program on which puzzlelab and the compiler disagree.
type mismatch struct {
	seed         uint64
	source, want []byte
	detail       string
}

// compare runs each program compiled and through a command of puzzlelab, working in dir.
func compare(command []string, dir string, programs []program) ([]mismatch, error) {
	binary, err := compile(dir, programs)
	if err != nil {
		return nil, err
	}
	var found []mismatch
	file := filepath.Join(dir, "main.go")
	for _, p := range programs {
		source, err := format.Source([]byte(p.source()))
		if err == nil {
			err = os.WriteFile(file, source, 0o644)
		}
		want, errCompiled := observe(binary, fmt.Sprint(p.seed))
		got, errInterpreted := observe(command[0], slices.Concat(command[1:], []string{file})...)
		if err := errors.Join(err, errCompiled, errInterpreted); err != nil {
			return nil, err
		}
		if detail := difference(got, want); detail != "" {
			found = append(found, mismatch{p.seed, source, []byte(want.stdout), detail})
		}
	}
	return found, nil
}
