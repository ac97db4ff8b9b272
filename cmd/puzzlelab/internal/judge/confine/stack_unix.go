//go:build unix

package confine

import (
	"math"
	"os/exec"
	"sync"
	"syscall"
)

// starting is held while this process has a child's limit on the stack.
var starting sync.Mutex

// startWithStack starts cmd with leave to grow its stack to size bytes, or to as
// much as the system allows. The limit must be in place before the program is
// loaded, and package exec can only pass on this process's own.
func startWithStack(cmd *exec.Cmd, size int64) error {
	starting.Lock()
	defer starting.Unlock()
	var own syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_STACK, &own); err != nil {
		return err
	}
	raised := own
	raised.Cur = max(own.Cur, min(own.Max, uint64(size)&^0xffff)) // macOS wants whole pages
	// A system that refuses leaves the usual stack, which is better than no run.
	_ = syscall.Setrlimit(syscall.RLIMIT_STACK, &raised)
	defer func() { _ = syscall.Setrlimit(syscall.RLIMIT_STACK, &own) }()
	return cmd.Start()
}

// MaxStack returns the most bytes of stack that a program can be given.
func MaxStack() int64 {
	var own syscall.Rlimit
	_ = syscall.Getrlimit(syscall.RLIMIT_STACK, &own) // 0 is a safe answer
	return int64(min(own.Max, math.MaxInt64))
}
