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
	for hasEnded := watchParent(); !hasEnded(); {
		time.Sleep(250 * time.Millisecond)
	}
}

func watchParent() (hasEnded func() bool) {
	parent := os.Getppid()
	jupyter, _ := strconv.Atoi(os.Getenv("JPY_PARENT_PID"))
	exists := func() bool { return !errors.Is(syscall.Kill(jupyter, 0), syscall.ESRCH) }
	// In a container, Jupyter's number may belong to no process or to another one.
	// A parent that is outside it has the number 0.
	visible := jupyter > 0 && parent != 0 && exists()
	return func() bool { return os.Getppid() != parent || visible && !exists() }
}
