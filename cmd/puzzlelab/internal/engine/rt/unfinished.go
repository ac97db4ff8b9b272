package rt

import "context"

// Script code stops at its next poll, but nothing can stop compiled code. So a
// job that has failed may still have goroutines inside library calls, and those
// can go on changing variables and files.

// Unfinished returns the library calls that keep goroutines of failed jobs
// running, for the jobs that were run with ctx. When there is none, those jobs
// can change nothing more. A call's name is empty if it is unknown.
func (m *Machine) Unfinished(ctx context.Context) (calls []LibraryCall) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for j := range m.jobs {
		if j.outer != ctx || !j.stopped.Load() {
			continue
		}
		for t, blocked := range j.threads {
			if blocked {
				continue
			}
			if call := t.lastCall.Load(); call != nil {
				calls = append(calls, *call)
			} else {
				calls = append(calls, LibraryCall{Site: t.origin})
			}
		}
	}
	return calls
}

// waitForSync is wait for a call of package sync. Such a call cannot be stopped
// and may never return, but it changes no data, so Unfinished leaves it out.
func (t *thread) waitForSync(block func()) {
	t.setBlocked(true)
	defer t.setBlocked(false)
	t.wait(block)
}

func (t *thread) setBlocked(blocked bool) {
	m := t.job.machine
	m.mu.Lock()
	defer m.mu.Unlock()
	// A goroutine that compiled code started is not listed.
	if _, listed := t.job.threads[t]; listed {
		t.job.threads[t] = blocked
	}
}
