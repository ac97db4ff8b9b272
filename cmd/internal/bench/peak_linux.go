package main

import (
	"os"
	"syscall"
)

// peakMemory returns the bytes that a process, or the largest child that it
// waited for, held at most.
func peakMemory(state *os.ProcessState) int64 {
	return state.SysUsage().(*syscall.Rusage).Maxrss << 10
}
