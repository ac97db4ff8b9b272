package confine

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"testing"
	"time"
)

func runTraced(t *testing.T, args ...string) Result {
	t.Helper()
	res, err := run(t.Context(), startTraced, Command{Args: args}, roomy)
	if errors.Is(err, errUnsuited) {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	return res
}

// wantGone fails unless the process whose number begins out ends.
func wantGone(t *testing.T, out []byte) {
	t.Helper()
	first, _, _ := strings.Cut(string(out), "\n")
	pid, err := strconv.Atoi(first)
	if err != nil {
		t.Fatal(err)
	}
	for range 1000 {
		if field(procFile(pid, "status"), "VmRSS") == 0 {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
	t.Errorf("process %d is still running", pid)
}

func TestChildrenEndWithTheProgram(t *testing.T) {
	eachWay(t, func(t *testing.T, run func(Command, Limits) Result) {
		for _, then := range []string{"exit", "flood"} {
			wantGone(t, run(Command{Args: actor("parent", then)}, roomy).Stdout)
		}
	})
}

func TestDaemonEndsWithTheProgram(t *testing.T) {
	if _, err := exec.LookPath("setsid"); err != nil {
		t.Skip(err)
	}
	res := runTraced(t, "sh", "-c", `echo $(setsid -f sh -c 'echo $$; exec sleep 60 >&-')`)
	wantGone(t, res.Stdout)
}

func TestPeakIsTheProgramsOwn(t *testing.T) {
	t.Cleanup(debug.FreeOSMemory) // or a second run would raise the peak that children start at
	ballast := bytes.Repeat([]byte{1}, 90<<20)
	if peak := runTraced(t, "true").Memory; peak < 100<<10 || peak > 8<<20 {
		t.Errorf("true took %d KB", peak>>10)
	}
	idle := runTraced(t, actor("exit")...).Memory
	// Behind a shell that forks, the peak is that of a grandchild.
	busy := runTraced(t, append([]string{"sh", "-c", `"$@"; true`, "sh"}, actor("fill", "20", "exit")...)...).Memory
	if more := (busy - idle) >> 20; more < 17 || more > 70 {
		t.Errorf("filling 20 MB raised the peak by %d MB", more)
	}
	runtime.KeepAlive(ballast)
}

func TestSignalsReachTheProgram(t *testing.T) {
	if res := runTraced(t, "sh", "-c", "kill -SEGV $$"); res.Crash != "signal: segmentation fault" {
		t.Errorf("crash %q", res.Crash)
	}
	if res := runTraced(t, "sh", "-c", "trap 'echo caught' USR1; kill -USR1 $$"); string(res.Stdout) != "caught\n" {
		t.Errorf("printed %q", res.Stdout)
	}
}

func TestTooManyProcesses(t *testing.T) {
	// Subshells that block on opening a pipe are the cheapest processes to make.
	fifo := filepath.Join(t.TempDir(), "fifo")
	res := runTraced(t, "sh", "-c", `mkfifo "$0"; i=0; while [ $i -lt 1100 ]; do read x <"$0" & i=$((i+1)); done`, fifo)
	if !strings.Contains(res.Crash, "more than 1000 processes") {
		t.Errorf("crash %q", res.Crash)
	}
}

func TestPrivilegedProgramRunsUntraced(t *testing.T) {
	cat, err := os.ReadFile("/bin/cat")
	if err != nil {
		t.Skip(err)
	}
	name := filepath.Join(t.TempDir(), "cat")
	if err := errors.Join(os.WriteFile(name, cat, 0o700), os.Chmod(name, 0o700|os.ModeSetuid)); err != nil {
		t.Fatal(err)
	}
	res, err := Run(t.Context(), Command{Args: []string{name, "/proc/self/status"}}, roomy)
	if err != nil || !bytes.Contains(res.Stdout, []byte("TracerPid:\t0\n")) {
		t.Errorf("error %v, status:\n%s", err, res.Stdout)
	}
}
