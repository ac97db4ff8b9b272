//go:build unix

package confine

import (
	"errors"
	"fmt"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"time"
)

// A group is a tree known by its process group, and by what ps says of its
// descendants. It misses a process that leaves both its group and its parent
// between two looks.
type group struct {
	cmd *exec.Cmd

	mu      sync.Mutex
	looked  time.Time
	members map[int]bool // as of the last look
	peak    int64
}

// lookEvery spaces the runs of ps, which are costly.
const lookEvery = 100 * time.Millisecond

func startGroup(cmd *exec.Cmd) (tree, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return &group{cmd: cmd, looked: time.Now()}, nil
}

func (g *group) wait() (ending, error) {
	err := g.cmd.Wait()
	at := time.Now()
	g.kill()
	if _, ok := errors.AsType[*exec.ExitError](err); err != nil && !ok {
		return ending{}, err
	}
	state := g.cmd.ProcessState
	g.mu.Lock()
	defer g.mu.Unlock()
	peak := max(g.peak, ownPeak(state.SysUsage().(*syscall.Rusage)))
	return ending{crash(state.Sys().(syscall.WaitStatus)), at, peak}, nil
}

func (g *group) memory() int64 {
	g.mu.Lock()
	defer g.mu.Unlock()
	if time.Since(g.looked) >= lookEvery {
		g.look()
	}
	return g.peak
}

// look finds the members and adds up their memory. Without ps, only the
// process group is known, and memory only at the end.
func (g *group) look() {
	out, _ := exec.Command("/bin/ps", "-A", "-o", "pid=", "-o", "ppid=", "-o", "pgid=", "-o", "rss=").Output()
	g.looked = time.Now()
	type process struct{ pid, parent, group, kb int }
	var all []process
	for line := range strings.Lines(string(out)) {
		var p process
		if _, err := fmt.Sscan(line, &p.pid, &p.parent, &p.group, &p.kb); err == nil {
			all = append(all, p)
		}
	}
	members := map[int]bool{}
	var total int64
	for grew := true; grew; {
		grew = false
		for _, p := range all {
			if !members[p.pid] && (p.group == g.cmd.Process.Pid || members[p.parent] || g.members[p.pid]) {
				members[p.pid], grew = true, true
				total += int64(p.kb) << 10
			}
		}
	}
	g.members, g.peak = members, max(g.peak, total)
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

func crash(status syscall.WaitStatus) string {
	switch {
	case status.Signaled():
		return "signal: " + status.Signal().String()
	case status.ExitStatus() != 0:
		return fmt.Sprint("exit status ", status.ExitStatus())
	}
	return ""
}
