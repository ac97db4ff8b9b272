//go:build unix

package confine

import (
	"errors"
	"fmt"
	"os/exec"
	"runtime"
	"sync"
	"syscall"
	"time"
)

// A group is a tree known by its process group, and by the system's list of
// processes. It misses a process that leaves both its group and its parent
// between two looks.
type group struct {
	cmd *exec.Cmd

	mu      sync.Mutex
	looked  time.Time
	members map[int]bool          // as of the last look
	times   map[int]time.Duration // of each process, live or ended
	used    usage
}

// A process is a row of the system's list.
type process struct {
	pid, parent, group int
	time               time.Duration
	memory             int64
	runnable           func() bool
}

func startGroup(cmd *exec.Cmd, stack int64) (tree, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := startWithStack(cmd, stack); err != nil {
		return nil, err
	}
	return &group{cmd: cmd, looked: time.Now(), times: map[int]time.Duration{}}, nil
}

func (g *group) wait() (ending, error) {
	err := g.cmd.Wait()
	g.kill()
	if _, ok := errors.AsType[*exec.ExitError](err); err != nil && !ok {
		return ending{}, err
	}
	state := g.cmd.ProcessState
	g.mu.Lock()
	defer g.mu.Unlock()
	end := endingOf(state.Sys().(syscall.WaitStatus), state.SysUsage().(*syscall.Rusage))
	end.time, end.memory = max(end.time, g.used.time), max(end.memory, g.used.memory)
	return end, nil
}

func (g *group) usage() usage {
	g.mu.Lock()
	defer g.mu.Unlock()
	if time.Since(g.looked) >= lookEvery {
		g.look()
	}
	return g.used
}

// look finds the members and adds up what they use.
func (g *group) look() {
	all := processes()
	g.looked = time.Now()
	members := map[int]bool{}
	var total int64
	runnable := false
	for grew := true; grew; {
		grew = false
		for _, p := range all {
			if !members[p.pid] && (p.group == g.cmd.Process.Pid || members[p.parent] || g.members[p.pid]) {
				members[p.pid], grew = true, true
				total += p.memory
				runnable = runnable || p.runnable()
				g.times[p.pid] = max(g.times[p.pid], p.time)
			}
		}
	}
	g.members = members
	g.used = usage{memory: max(g.used.memory, total), runnable: runnable}
	for _, spent := range g.times {
		g.used.time += spent
	}
}

func (g *group) kill() {
	g.mu.Lock()
	defer g.mu.Unlock()
	// These fail only for processes that are gone already, or are not ours to end.
	_ = syscall.Kill(-g.cmd.Process.Pid, syscall.SIGKILL)
	for pid := range g.members {
		_ = syscall.Kill(pid, syscall.SIGKILL)
	}
	g.members = nil
}

// ownPeak returns the peak memory in a child's usage, or 0 if the figure may
// not be the child's own: Linux starts a child's count at its parent's peak.
func ownPeak(child *syscall.Rusage) int64 {
	peak := int64(child.Maxrss) //nolint:unconvert // It has 32 bits on some systems.
	if runtime.GOOS == "darwin" {
		return peak // in bytes there, and in kilobytes elsewhere
	}
	if peak <<= 10; peak <= inheritedPeak() {
		return 0
	}
	return peak
}

func endingOf(status syscall.WaitStatus, used *syscall.Rusage) ending {
	spent := time.Duration(used.Utime.Nano() + used.Stime.Nano())
	return ending{crash(status), status.ExitStatus(), usage{time: spent, memory: ownPeak(used)}}
}

func crash(status syscall.WaitStatus) string {
	switch {
	case status.Signaled():
		return "signal: " + status.Signal().String()
	case status.ExitStatus() != 0:
		return fmt.Sprint("exit status ", status.ExitStatus())
	}
	return ""
}
