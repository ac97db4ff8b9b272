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
	"syscall"
	"testing"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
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

// The bounds leave room for the race detector, and compare no two runs: the
// size of an idle Go program varies by several megabytes.
func TestPeakIsTheProgramsOwn(t *testing.T) {
	t.Cleanup(debug.FreeOSMemory)
	ballast := bytes.Repeat([]byte{1}, 90<<20)
	if peak := runTraced(t, "true").Memory; peak <= 0 || peak > 30<<20 {
		t.Errorf("true took %d KB", peak>>10)
	}
	// Behind a shell that forks, the peak is that of a grandchild.
	if peak := runTraced(t, "sh", "-c", "dd if=/dev/zero of=/dev/null bs=40M count=1 iflag=fullblock; true").Memory; peak < 38<<20 || peak > 70<<20 {
		t.Errorf("a buffer of 40 MB gave a peak of %d MB", peak>>20)
	}
	runtime.KeepAlive(ballast)
}

func TestStackMayTakeTheMemoryLimit(t *testing.T) {
	var own syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_STACK, &own); err != nil || own.Max < 1<<30 || own.Cur > 1<<30 {
		t.Skip("the stack's limit cannot be raised to 1 GB")
	}
	eachWay(t, func(t *testing.T, run func(Command, Limits) Result) {
		if got := run(Command{Args: []string{"sh", "-c", "ulimit -s"}}, roomy).Stdout; string(got) != "1048576\n" {
			t.Errorf("the stack may take %q KB", got)
		}
	})
}

// The program suspends its judge, as Ctrl-Z would, for longer than it may wait.
func TestSuspendedJudgeChargesNothing(t *testing.T) {
	if testing.Short() {
		t.Skip("takes two seconds")
	}
	t.Parallel()
	judge := bounded(t, actor()[0], "-test.run=^TestAsSuspendedJudge$")
	judge.Env = append(os.Environ(), "CONFINE_SUSPEND=1")
	if out, err := judge.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestAsSuspendedJudge(t *testing.T) {
	if os.Getenv("CONFINE_SUSPEND") == "" {
		t.Skip("a part of TestSuspendedJudgeChargesNothing")
	}
	limits := Limits{100 * time.Millisecond, roomy.Memory, roomy.Output}
	// Untraced, since a traced program could not go on to wake its tracer.
	res, err := run(t.Context(), startGroup, Command{Args: []string{"sh", "-c", "kill -STOP $PPID; sleep 2; kill -CONT $PPID; sleep 0.1"}}, limits)
	if err != nil || res.Broke != None {
		t.Errorf("broke limit %v, error %v", res.Broke, err)
	}
}

// A copy of the test binary forbids itself ptrace, as a container's policy may.
func TestTracingDenied(t *testing.T) {
	if testing.Short() {
		t.Skip("fills much memory")
	}
	policies := map[string]uint32{
		"EPERM":  unix.SECCOMP_RET_ERRNO | uint32(unix.EPERM),
		"EACCES": unix.SECCOMP_RET_ERRNO | uint32(unix.EACCES),
		"kill":   unix.SECCOMP_RET_KILL_PROCESS,
		"trap":   unix.SECCOMP_RET_TRAP,
	}
	if action, inCopy := policies[os.Getenv("CONFINE_POLICY")]; inCopy {
		denyTracing(t, action)
		for range 2 {
			res, err := Run(t.Context(), Command{Args: actor("fill", "100", "hang")}, Limits{roomy.Time, 60 << 20, roomy.Output})
			if err != nil || res.Broke != Memory {
				t.Errorf("broke limit %v, error %v", res.Broke, err)
			}
		}
		return
	}
	for name := range policies {
		self := bounded(t, actor()[0], "-test.run=^TestTracingDenied$")
		self.Dir, self.Env = t.TempDir(), append(os.Environ(), "CONFINE_POLICY="+name)
		if out, err := self.CombinedOutput(); err != nil {
			t.Errorf("%s: %v\n%s", name, err, out)
		}
	}
}

// denyTracing gives this goroutine's thread, and its children, a policy for ptrace.
func denyTracing(t *testing.T, action uint32) {
	runtime.LockOSThread()
	filter := []unix.SockFilter{
		{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS}, // the number of the call
		{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: unix.SYS_PTRACE, Jf: 1},
		{Code: unix.BPF_RET | unix.BPF_K, K: action},
		{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ALLOW},
	}
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		t.Skip(err)
	}
	if _, _, errno := unix.Syscall(unix.SYS_PRCTL, unix.PR_SET_SECCOMP, unix.SECCOMP_MODE_FILTER, uintptr(unsafe.Pointer(&program))); errno != 0 {
		t.Skip(errno)
	}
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
	if testing.Short() {
		t.Skip("starts a thousand processes")
	}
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
