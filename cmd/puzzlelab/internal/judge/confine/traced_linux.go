package confine

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"runtime"
	"sync"
	"sync/atomic"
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
	tasks  map[int]bool          // live threads; true while one has lent its memory to a vfork child
	times  map[int]time.Duration // of each process, live or ended
	killed bool
	peak   int64
}

const traceOptions = unix.PTRACE_O_EXITKILL | unix.PTRACE_O_TRACEEXIT | unix.PTRACE_O_TRACEEXEC |
	unix.PTRACE_O_TRACECLONE | unix.PTRACE_O_TRACEFORK | unix.PTRACE_O_TRACEVFORK | unix.PTRACE_O_TRACEVFORKDONE

// maxTasks ends a runaway fork loop before it fills the machine's process table.
const maxTasks = 1000

// tracingKills is set once this machine's policy has killed a child for asking
// to be traced. Each such death may be logged, so it is not tried again.
var tracingKills atomic.Bool

// startTraced ties the goroutine to its thread, which is the tracer, until
// wait returns.
func startTraced(cmd *exec.Cmd, stack int64) (tree, error) {
	if tracingKills.Load() {
		return nil, errUnsuited
	}
	runtime.LockOSThread()
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Ptrace: true, Pdeathsig: syscall.SIGKILL}
	// The leak check of -fsanitize=address aborts under a tracer.
	cmd.Env = append(cmd.Environ(), "LSAN_OPTIONS=detect_leaks=0")
	if err := startWithStack(cmd, stack); err != nil {
		runtime.UnlockOSThread()
		// A policy may refuse tracing with any error. If the program itself is
		// at fault, the next way of starting it says so.
		return nil, errUnsuited
	}
	return &traced{cmd: cmd, tasks: map[int]bool{cmd.Process.Pid: false}, times: map[int]time.Duration{}}, nil
}

func (t *traced) wait() (end ending, err error) {
	defer runtime.UnlockOSThread()
	first := t.cmd.Process.Pid
	defer func() { _ = t.cmd.Process.Release() }() // fails only after Wait
	var forced string
	for started := false; ; started = true {
		tid, status, usage, waitErr := nextEvent()
		switch {
		case errors.Is(waitErr, syscall.ECHILD) && started:
			used := t.usage()
			// The first process's own figures are finer for time, but miss the
			// children that it did not wait for. Its peak may be puzzlelab's.
			end.time, end.memory = max(end.time, used.time), cmp.Or(used.memory, end.memory)
			end.crash = cmp.Or(forced, end.crash)
			return end, err
		case errors.Is(waitErr, syscall.ECHILD):
			// The child never became traced, so it died of asking to be.
			_ = t.cmd.Wait()
			tracingKills.Store(true)
			return end, errUnsuited
		case waitErr != nil:
			t.kill()
			return end, os.NewSyscallError("wait4", waitErr)
		case !status.Stopped():
			t.forget(tid)
			if tid == first {
				end = endingOf(status, &usage)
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
		status := procFile(tid, "status")
		t.peak = max(t.peak, field(status, "VmHWM")<<10)
		t.noteTime(int(field(status, "Tgid")))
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

// noteTime records the time that a process has used. The caller holds t.mu.
func (t *traced) noteTime(pid int) {
	if p, ok := readProcess(pid); ok {
		t.times[pid] = max(t.times[pid], p.time)
	}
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

func (t *traced) usage() (used usage) {
	t.mu.Lock()
	tasks := maps.Clone(t.tasks)
	t.mu.Unlock()
	var peak, together int64
	lent := map[int]bool{} // by process
	for tid, lending := range tasks {
		status := procFile(tid, "status")
		peak = max(peak, field(status, "VmHWM")<<10)
		used.runnable = used.runnable || isRunnable(status)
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
	for pid := range lent {
		t.noteTime(pid)
	}
	for _, spent := range t.times {
		used.time += spent
	}
	used.memory = t.peak
	return used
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
