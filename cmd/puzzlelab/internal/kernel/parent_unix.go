//go:build unix

package kernel

import (
	"errors"
	"os"
	"strconv"
	"syscall"
	"time"
)

// AwaitParent returns when the process that started this one has ended, or the
// Jupyter behind it has, if a wrapper stands between the two.
func AwaitParent() {
	parent := os.Getppid()
	jupyter, _ := strconv.Atoi(os.Getenv("JPY_PARENT_PID"))
	gone := func(pid int) bool { return errors.Is(syscall.Kill(pid, 0), syscall.ESRCH) }
	for os.Getppid() == parent && (jupyter <= 0 || !gone(jupyter)) {
		time.Sleep(250 * time.Millisecond)
	}
}
