package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"
)

type verdict string

const (
	right   verdict = "right"
	refused verdict = "refused"
	wrong   verdict = "wrong"

	asCompiled verdict = "as compiled" // not the expected output, but that of the compiled program
	tooNew     verdict = "too new"     // refused for using what a later release of Go added
)

type result struct {
	verdict verdict
	detail  string
}

// limitNotice is what trace adds to the standard error of a long run.
var limitNotice = regexp.MustCompile(`Recording stopped after .*; the program ran on\.\n`)

// A runner tries programs on one puzzlelab binary.
type runner struct {
	binary   string
	builtBy  string        // the release of Go that built the binary, such as go1.27.3
	limit    time.Duration // for one program
	recorded bool          // programs run under puzzlelab trace
	stepped  bool          // or under puzzlelab debug
}

func (r runner) runAll(programs []program) []result {
	results := make([]result, len(programs))
	slots := make(chan struct{}, runtime.NumCPU())
	var wg sync.WaitGroup
	for i, p := range programs {
		slots <- struct{}{}
		wg.Go(func() {
			results[i] = r.runInNewFolder(p)
			<-slots
		})
	}
	wg.Wait()
	return results
}

func (r runner) runInNewFolder(p program) result {
	dir, err := os.MkdirTemp("", "conform")
	if err != nil {
		return result{wrong, err.Error()}
	}
	defer os.RemoveAll(dir) //nolint:errcheck // a leftover folder does not change the verdict
	if err := os.WriteFile(filepath.Join(dir, "main.go"), p.source, 0o644); err != nil {
		return result{wrong, err.Error()}
	}
	return r.run(dir, p)
}

func (r runner) run(dir string, p program) result {
	if p.rejectAt > 0 {
		if message, ok := r.refusal(dir, p); !ok || !strings.Contains(message, fmt.Sprintf("main.go:%d:", p.rejectAt)) {
			return result{wrong, fmt.Sprintf("not rejected at line %d: %q", p.rejectAt, message)}
		}
		return result{verdict: right}
	}
	args := []string{"run"}
	if p.cells {
		args = append(args, "--keep-going")
	} else if r.recorded {
		args = []string{"trace", "-o", "recording.html"}
	}
	if r.stepped && !p.cells {
		return r.step(dir, p)
	}
	stdout, stderr, err := r.execute(dir, p, args...)
	if r.recorded && p.stderrToo {
		stdout = limitNotice.ReplaceAllString(stdout, "")
	}
	if err == nil || p.cells && exitedWithOne(err) {
		if normal(stdout, p.unordered) != normal(p.want, p.unordered) {
			return r.compareWithCompiled(dir, p, stdout)
		}
		return result{verdict: right}
	}
	first, _, _ := strings.Cut(strings.TrimSpace(stderr), "\n")
	detail := err.Error() + ": " + first
	message, isRefused := r.refusal(dir, p)
	switch {
	case !isRefused || p.cells:
		return result{wrong, detail}
	case p.fromNewerGo && isRefusedAsNew(message):
		return result{tooNew, detail}
	}
	return result{refused, detail}
}

// step compares a program that is stepped through with the same program run plainly.
// Stops go to the standard error, so that is left out.
func (r runner) step(dir string, p program) result {
	p.stderrToo = false
	want, _, err := r.execute(dir, p, "run")
	if err != nil {
		return result{wrong, "the plain run: " + err.Error()}
	}
	if err := os.WriteFile(filepath.Join(dir, "main.in"), p.stdin, 0o644); err != nil {
		return result{wrong, err.Error()}
	}
	p.stdin = []byte(strings.Repeat(strings.Repeat(":step\n", 7)+":next\n", 125) + ":continue\n")
	got, stops, err := r.execute(dir, p, "debug", "--input", "main.in")
	switch {
	case err != nil:
		return result{wrong, err.Error() + ": " + stops[max(len(stops)-150, 0):]}
	case normal(got, p.unordered) != normal(want, p.unordered):
		return result{wrong, "the output differs from that of the plain run"}
	}
	return result{verdict: right}
}

// refusal reports whether the check command turns p down and says where.
// A crash of the check itself is no refusal.
func (r runner) refusal(dir string, p program) (message string, ok bool) {
	_, message, err := r.execute(dir, p, "check")
	return message, exitedWithOne(err) && strings.Contains(message, "main.go:")
}

func exitedWithOne(err error) bool {
	exit, ok := errors.AsType[*exec.ExitError](err)
	return ok && exit.ExitCode() == 1
}

func (r runner) execute(dir string, p program, args ...string) (stdout, stderr string, err error) {
	return r.executeCommand(dir, p, r.binary, append(args, "main.go")...)
}

func (r runner) executeCommand(dir string, p program, command string, args ...string) (stdout, stderr string, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), r.limit)
	defer cancel()
	out, errs := new(bytes.Buffer), new(bytes.Buffer)
	if p.stderrToo {
		errs = out
	}
	cmd := exec.CommandContext(ctx, command, args...)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = dir, bytes.NewReader(p.stdin), out, errs
	cmd.WaitDelay = time.Second
	err = cmd.Run()
	return out.String(), errs.String(), err
}

// normal drops the differences that go test ignores in an example's output.
func normal(text string, unordered bool) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " \t")
	}
	if unordered {
		slices.Sort(lines)
	}
	return strings.Join(lines, "\n")
}
