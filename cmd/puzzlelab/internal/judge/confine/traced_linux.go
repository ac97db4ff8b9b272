package confine

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

func starters() []starter { return []starter{startTraced, startGroup} }

// A traced is a tree followed with ptrace, which stops a task only when it is
// born, gets a signal or ends. That gives two things that Linux offers an
// ordinary user in no other way. Every descendant is known, even a daemon.
// And a process's own peak can be read as it ends, whereas the peak in its
// rusage is never below that of puzzlelab, which would hide the difference
// between a solution of 2 MB and one of 15.
type traced struct {
	cmd *exec.Cmd

	mu     sync.Mutex
	tasks  map[int]bool // live threads; true while one has lent its memory to a vfork child
	killed bool
	peak   int64
}

const traceOptions = unix.PTRACE_O_EXITKILL | unix.PTRACE_O_TRACEEXIT | unix.PTRACE_O_TRACEEXEC |
	unix.PTRACE_O_TRACECLONE | unix.PTRACE_O_TRACEFORK | unix.PTRACE_O_TRACEVFORK | unix.PTRACE_O_TRACEVFORKDONE

// maxTasks ends a runaway fork loop before it fills the machine's process table.
const maxTasks = 1000

// startTraced ties the goroutine to its thread, which is the tracer, until
// wait returns.
func startTraced(cmd *exec.Cmd) (tree, error) {
	runtime.LockOSThread()
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Ptrace: true, Pdeathsig: syscall.SIGKILL}
	// The leak check of -fsanitize=address aborts under a tracer.
	cmd.Env = append(cmd.Environ(), "LSAN_OPTIONS=detect_leaks=0")
	if err := cmd.Start(); err != nil {
		runtime.UnlockOSThread()
		if errors.Is(err, syscall.EPERM) || errors.Is(err, syscall.ENOSYS) {
			return nil, errUnsuited
		}
		return nil, err
	}
	return &traced{cmd: cmd, tasks: map[int]bool{cmd.Process.Pid: false}}, nil
}

func (t *traced) wait() (end ending, err error) {
	defer runtime.UnlockOSThread()
	first := t.cmd.Process.Pid
	defer func() { err = errors.Join(err, t.cmd.Process.Release()) }()
	var forced string
	for started := false; ; started = true {
		tid, status, usage, waitErr := nextEvent()
		switch {
		case errors.Is(waitErr, syscall.ECHILD) && started:
			// The usage is a last resort, since it may be puzzlelab's own peak.
			end.crash, end.memory = cmp.Or(forced, end.crash), cmp.Or(t.memory(), end.memory)
			return end, err
		case waitErr != nil:
			t.kill()
			return end, os.NewSyscallError("wait4", waitErr)
		case !status.Stopped():
			t.forget(tid)
			if tid == first {
				end = ending{crash(status), time.Now(), ownPeak(&usage)}
				t.kill()
			}
			continue
		}
		execed := !started || status.TrapCause() == unix.PTRACE_EVENT_EXEC
		if execed && privileged(tid) || !started && syscall.PtraceSetOptions(tid, traceOptions) != nil && !t.wasKilled() {
			err = errUnsuited
			t.kill()
		}
		if t.note(tid, status.TrapCause()) > maxTasks {
			forced = fmt.Sprintf("more than %d processes and threads", maxTasks)
			t.kill()
		}
		signal := status.StopSignal()
		if execed || status.TrapCause() > 0 || signal == syscall.SIGSTOP {
			signal = 0 // the tracer's own doing, not meant for the program
		}
		_ = syscall.PtraceCont(tid, int(signal)) // fails if the task has been killed meanwhile
	}
}

// nextEvent waits for a task that this thread traces. The flags leave alone
// the children that the rest of the process is waiting for.
func nextEvent() (tid int, status syscall.WaitStatus, usage syscall.Rusage, err error) {
	for {
		tid, err = syscall.Wait4(-1, &status, unix.WCLONE|unix.WNOTHREAD, &usage)
		if !errors.Is(err, syscall.EINTR) {
			return tid, status, usage, err
		}
	}
}

// note records a stop of a task, and returns the number of tasks.
func (t *traced) note(tid, event int) int {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.tasks[tid] = event == unix.PTRACE_EVENT_VFORK
	switch event {
	case unix.PTRACE_EVENT_EXIT:
		t.peak = max(t.peak, field(procFile(tid, "status"), "VmHWM")<<10)
	case unix.PTRACE_EVENT_EXEC:
		// A thread that calls exec takes its leader's number, and no end is
		// reported for the old one.
		if old, err := syscall.PtraceGetEventMsg(tid); err == nil && int(old) != tid {
			delete(t.tasks, int(old))
		}
	}
	if t.killed && event != unix.PTRACE_EVENT_EXIT {
		_ = syscall.Kill(tid, syscall.SIGKILL) // born after the others were killed
	}
	return len(t.tasks)
}

func (t *traced) forget(tid int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	delete(t.tasks, tid)
}

func (t *traced) wasKilled() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.killed
}

func (t *traced) kill() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.killed = true
	for tid := range t.tasks {
		_ = syscall.Kill(tid, syscall.SIGKILL) // fails for one that is gone already
	}
}

func (t *traced) memory() int64 {
	t.mu.Lock()
	tasks := maps.Clone(t.tasks)
	t.mu.Unlock()
	var peak, together int64
	lent := map[int]bool{} // by process
	for tid, lending := range tasks {
		status := procFile(tid, "status")
		peak = max(peak, field(status, "VmHWM")<<10)
		pid := int(field(status, "Tgid"))
		lent[pid] = lent[pid] || lending
	}
	for pid, lending := range lent {
		if len(lent) > 1 && !lending {
			// Pss counts a page that forked processes share only once.
			together += field(procFile(pid, "smaps_rollup"), "Pss") << 10
		}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.peak = max(t.peak, peak, together)
	return t.peak
}

// privileged reports whether a task runs a program such as sudo or a snap's
// launcher, which does not get its privileges while it is traced.
func privileged(tid int) bool {
	exe := fmt.Sprintf("/proc/%d/exe", tid)
	if info, err := os.Stat(exe); err == nil && info.Mode()&(os.ModeSetuid|os.ModeSetgid) != 0 {
		return true
	}
	_, err := unix.Getxattr(exe, "security.capability", nil)
	return err == nil
}

// procFile returns a file of /proc/TID, or nothing if the task is gone.
func procFile(tid int, name string) []byte {
	data, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", tid, name))
	return data
}

// field returns the number on the line "name: 123 kB", or 0.
func field(file []byte, name string) int64 {
	_, rest, _ := bytes.Cut(file, []byte("\n"+name+":"))
	line, _, _ := bytes.Cut(rest, []byte("\n"))
	n, _ := strconv.ParseInt(string(bytes.Trim(line, " \tkB")), 10, 64)
	return n
}

// inheritedPeak returns the most that a child's count of memory can start at. It
// is not this process's own usage, which in turn starts at its parent's peak.
func inheritedPeak() int64 { return field(procFile(os.Getpid(), "status"), "VmHWM") << 10 }
