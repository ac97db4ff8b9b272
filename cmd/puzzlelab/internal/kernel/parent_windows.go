package kernel

import "os"

// AwaitParent returns when the process that started this one has ended.
func AwaitParent() {
	// Unlike Unix, Windows lets a process wait for any other.
	if parent, err := os.FindProcess(os.Getppid()); err == nil {
		if _, err := parent.Wait(); err == nil {
			return
		}
	}
	select {} // a parent that cannot be watched is no reason to stop
}
