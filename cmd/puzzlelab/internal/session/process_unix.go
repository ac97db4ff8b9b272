//go:build unix

package session

import "syscall"

// ownGroup keeps the terminal's Ctrl-C away from the worker.
func ownGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

// Suspend stops the worker, and what its cells have started, until the result is
// called. A worker is outside the group that the terminal's Ctrl-Z reaches.
func (s *Session) Suspend() (resume func()) {
	w := s.current()
	if !w.alive() {
		return func() {}
	}
	// Signalling fails only if the worker has ended.
	group := -w.cmd.Process.Pid
	_ = syscall.Kill(group, syscall.SIGSTOP)
	return func() { _ = syscall.Kill(group, syscall.SIGCONT) }
}
