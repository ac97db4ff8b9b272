//go:build unix

package session

import (
	"context"
	"os/exec"
	"syscall"
)

// shell returns a command that, when ctx ends, is killed with all that it has
// started. It has no terminal, so that it cannot wait for keys that the prompt gets.
func shell(ctx context.Context, command string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "/bin/sh", "-c", command)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	return cmd
}
