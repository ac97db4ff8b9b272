//go:build unix

package session

import "syscall"

// ownGroup keeps the terminal's Ctrl-C away from the worker.
func ownGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }
