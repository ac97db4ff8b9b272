package rt

import (
	"runtime/metrics"
	"sync/atomic"
	"time"
)

// The Go runtime reports a deadlock only when the whole process is asleep, and
// then ends it. So a machine keeps its own count of the goroutines that wait.

const deadlockTick = 25 * time.Millisecond

// activity is what tells a machine that is stuck from one that is busy.
type activity struct {
	events   atomic.Int64              // goroutines started, ended or woken
	deadline atomic.Pointer[time.Time] // of the last timer that may wake a goroutine
}

// expect notes a timer that fires after d.
func (a *activity) expect(d time.Duration) {
	at := time.Now().Add(d).Add(2 * deadlockTick)
	for {
		old := a.deadline.Load()
		if old != nil && old.After(at) || a.deadline.CompareAndSwap(old, &at) {
			return
		}
	}
}

// wait calls block, which only another goroutine can end.
func (t *thread) wait(block func()) {
	t.job.waiting.Add(1)
	defer func() {
		t.job.machine.activity.events.Add(1)
		t.job.waiting.Add(-1)
	}()
	block()
}

// A deadlockWatch looks at a machine once a tick.
type deadlockWatch struct {
	events int64
	ticks  int // in a row on which all goroutines waited and none had stirred
}

func (w *deadlockWatch) stuck(m *Machine) bool {
	events, deadline := m.activity.events.Load(), m.activity.deadline.Load()
	timerDue := deadline != nil && time.Now().Before(*deadline)
	if live, waiting := m.census(); events != w.events || timerDue || waiting < live || !nothingRunnable() {
		w.events, w.ticks = events, 0
		return false
	}
	w.ticks++
	return w.ticks >= 3
}

// census counts the goroutines of the jobs that have not stopped.
func (m *Machine) census() (live, waiting int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for j := range m.jobs {
		if !j.stopped.Load() {
			live += j.live
			waiting += int(j.waiting.Load())
		}
	}
	return live, waiting
}

// nothingRunnable rules out a goroutine that has been woken but, on a busy
// computer, has yet to run.
func nothingRunnable() bool {
	samples := []metrics.Sample{{Name: "/sched/goroutines/runnable:goroutines"}, {Name: "/sched/goroutines/running:goroutines"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64() == 0 && samples[1].Value.Uint64() <= 1
}
