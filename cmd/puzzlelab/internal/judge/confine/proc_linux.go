package confine

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strconv"
	"time"
)

// lookEvery spaces the readings of the whole list of processes.
const lookEvery = 20 * time.Millisecond

// clockTick is the unit of the times in /proc, which is the same on every Linux
// that Go runs on.
const clockTick = 10 * time.Millisecond

// processes lists every process.
func processes() (all []process) {
	for _, pid := range numberedEntries("/proc") {
		if p, ok := readProcess(pid); ok {
			all = append(all, p)
		}
	}
	return all
}

// readProcess reads /proc/PID/stat, and reports whether the process was there.
func readProcess(pid int) (process, bool) {
	// The second field is a name in parentheses, which may hold anything.
	stat := procFile(pid, "stat")
	fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:])
	const parent, group, userTime, systemTime, pages = 4, 5, 14, 15, 24 // as proc(5) numbers them
	if len(fields) < pages-2 {
		return process{}, false
	}
	number := func(field int) int {
		n, _ := strconv.Atoi(string(fields[field-3]))
		return n
	}
	return process{
		pid: pid, parent: number(parent), group: number(group),
		time:   time.Duration(number(userTime)+number(systemTime)) * clockTick,
		memory: int64(number(pages)) * int64(os.Getpagesize()),
		runnable: func() bool {
			threads := numberedEntries(fmt.Sprintf("/proc/%d/task", pid))
			return slices.ContainsFunc(threads, func(tid int) bool { return isRunnable(procFile(tid, "status")) })
		},
	}, true
}

func numberedEntries(dir string) (numbers []int) {
	entries, _ := os.ReadDir(dir) // a process may have ended meanwhile
	for _, entry := range entries {
		if n, err := strconv.Atoi(entry.Name()); err == nil {
			numbers = append(numbers, n)
		}
	}
	return numbers
}

// isRunnable reports whether the status of a thread says that it runs, or waits
// only for a processor or for its tracer.
func isRunnable(status []byte) bool {
	return bytes.Contains(status, []byte("\nState:\tR")) || bytes.Contains(status, []byte("\nState:\tt"))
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
