package session

import "syscall"

// ownGroup keeps the console's Ctrl-C away from the worker.
func ownGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}
