// Package testrun is puzzlelab test. As under go test, each package gets a process
// of its own, several run at once, and their reports come in order.
package testrun

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"puzzlelab/cmd/puzzlelab/internal/engine"
	"puzzlelab/cmd/puzzlelab/internal/engine/harness"
	"puzzlelab/puzzles/atomicfile"
)

// The errors of [Run] that say how the tests went. The cause has been printed.
var (
	ErrFailed      = errors.New("the tests failed")
	ErrUnknownFlag = errors.New("no test defines one of the flags")
)

// A runner holds what the packages of one command share.
type runner struct {
	*harness.Flags
	stdout, stderr io.Writer
	self           string
	profiles       string // a folder for each package's coverage, or ""
	alone          bool   // one package runs at a time

	failed, unknownFlag atomic.Bool
}

// Run tests the packages that the flags name. Ending ctx interrupts the tests.
func Run(ctx context.Context, flags *harness.Flags, stdout, stderr io.Writer) error {
	targets, err := findTargets(flags.Operands)
	if err != nil {
		return err
	}
	r := &runner{Flags: flags, stdout: stdout, stderr: stderr}
	r.self, err = os.Executable()
	if err != nil {
		return err
	}
	if flags.CoverProfile != "" {
		r.profiles, err = os.MkdirTemp("", "puzzlelab-cover")
		if err != nil {
			return err
		}
		defer os.RemoveAll(r.profiles) //nolint:errcheck // the system clears its own folder in the end
	}
	r.testAll(ctx, targets)
	if flags.CoverProfile != "" {
		if err := r.joinProfiles(len(targets)); err != nil {
			return err
		}
	}
	if !r.failed.Load() && ctx.Err() == nil {
		return nil
	}
	if len(flags.Operands) > 0 && !flags.JSON {
		_, _ = fmt.Fprintln(stdout, "FAIL") // the exit status says so too
	}
	if r.unknownFlag.Load() {
		return ErrUnknownFlag
	}
	return ErrFailed
}

func (r *runner) testAll(ctx context.Context, targets []target) {
	limit := cmp.Or(r.Packages, runtime.GOMAXPROCS(0))
	if r.Bench != "" {
		limit = 1 // or they would slow each other down
	}
	r.alone = limit == 1 || len(targets) == 1
	places := make(chan struct{}, limit)
	var all sync.WaitGroup
	turn := make(chan struct{})
	close(turn)
	for i, t := range targets {
		places <- struct{}{}
		if ctx.Err() != nil || r.FailFast && r.failed.Load() {
			break
		}
		own, next := turn, make(chan struct{})
		turn = next
		all.Go(func() {
			defer close(next)
			if r.alone {
				<-own
			}
			finish := r.test(ctx, t, r.profile(i))
			<-places
			<-own
			finish()
		})
	}
	all.Wait()
}

func (r *runner) profile(i int) string {
	if r.profiles == "" {
		return ""
	}
	return filepath.Join(r.profiles, fmt.Sprint(i))
}

func (r *runner) joinProfiles(n int) error {
	joined := fmt.Appendln(nil, "mode:", r.CoverMode)
	for i := range n {
		text, _ := os.ReadFile(r.profile(i)) // a package that has crashed leaves none
		_, blocks, _ := bytes.Cut(text, []byte("\n"))
		joined = append(joined, blocks...)
	}
	return atomicfile.WriteFile(r.CoverProfile, joined)
}

// Times that a process gets beyond what it should need.
const (
	setupTime = time.Minute     // for init and TestMain, on top of -timeout, as under go test
	exitTime  = 2 * time.Second // to end after an interrupt, or to close its output
)

func (r *runner) command(ctx context.Context, t target, profile string) *exec.Cmd {
	o := order{target: t, Answer: true, Profile: profile}
	o.TestOptions = engine.TestOptions{SkipVet: r.Vet == "off", WaitOutDeadlocks: r.Given("timeout")}
	if r.Cover {
		o.CoverMode = r.CoverMode
	}
	if r.Timeout > 0 && r.Bench == "" {
		o.Limit = r.Timeout + setupTime
	}
	args := r.ForTests()
	if profile != "" {
		args = slices.Insert(args, 1, "-test.coverprofile="+profile)
	}
	encoded, _ := json.Marshal(o) // it holds only strings and numbers
	cmd := exec.CommandContext(ctx, r.self, args...)
	cmd.Env = append(os.Environ(), orderVariable+"="+string(encoded))
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.WaitDelay = exitTime
	return cmd
}

// test runs the process for one package. It returns what prints the rest of its report.
func (r *runner) test(ctx context.Context, t target, profile string) (finish func()) {
	cmd := r.command(ctx, t, profile)
	output, pipe := io.Pipe()
	cmd.Stdout, cmd.Stderr = pipe, pipe
	ended := make(chan error, 1)
	go func() {
		ended <- cmd.Run()
		_ = pipe.Close() // which cannot fail
	}()

	lines := bufio.NewReader(output)
	first, _ := lines.ReadBytes('\n')
	var h heading
	if json.Unmarshal(first, &h) != nil { // it has crashed, or never started
		rest, _ := io.ReadAll(lines)
		err := <-ended
		ended <- err
		h = heading{ImportPath: t.name(), Failed: "setup", Errors: fmt.Sprintf("%s%s%v", first, rest, err)}
	}
	report := r.newReport(h)
	start := time.Now()
	if _, err := io.Copy(report, lines); err != nil {
		_ = output.CloseWithError(err) // which ends a process that goes on printing
	}
	err := <-ended
	if errors.Is(err, exec.ErrWaitDelay) {
		err = nil // a child of the tests still has the pipe
	}
	elapsed := time.Since(start)
	if h.Failed != "" || err != nil && !h.NoTests {
		r.failed.Store(true)
	}
	if err != nil && r.Own != nil && bytes.HasPrefix(report.start, []byte("flag provided but not defined")) {
		r.unknownFlag.Store(true)
	}
	return func() { report.finish(err, elapsed) }
}
