package rt

import (
	"runtime/metrics"
	"sync"
	"sync/atomic"
	"time"
)

// The Go runtime reports a deadlock only when the whole process is asleep, and
// then ends it. So a machine keeps its own count of the goroutines that wait.

const deadlockTick = 25 * time.Millisecond

// activity is what tells a machine that is stuck from one that is busy.
type activity struct {
	events       atomic.Int64 // goroutines started, ended or woken
	awaitingTime atomic.Int64 // goroutines that wait on a channel of time.Time
	holds        atomic.Int64 // see [Goroutine.Hold]

	alarms  sync.Map // each pending context with a deadline, and time.AfterFunc with its job
	timers  deadline // of those that only send the time
	tickers sync.Map // those that have not been stopped
}

// A deadline is when the last of some timers is due.
type deadline struct{ at atomic.Pointer[time.Time] }

// extend notes a timer that fires after d.
func (l *deadline) extend(d time.Duration) {
	at := time.Now().Add(d).Add(2 * deadlockTick)
	for {
		old := l.at.Load()
		if old != nil && old.After(at) || l.at.CompareAndSwap(old, &at) {
			return
		}
	}
}

func (l *deadline) pending() bool {
	at := l.at.Load()
	return at != nil && time.Now().Before(*at)
}

// timerDue reports whether time alone may yet wake a goroutine.
func (a *activity) timerDue() bool {
	return hasEntries(&a.alarms) || a.awaitingTime.Load() > 0 && (hasEntries(&a.tickers) || a.timers.pending())
}

func hasEntries(m *sync.Map) bool {
	for range m.Range {
		return true
	}
	return false
}

// wait calls block, which only another goroutine can end.
func (t *thread) wait(block func()) {
	t.job.waiting.Add(1)
	defer t.endWait()
	block()
}

// Wait calls block, during which g counts as waiting for another goroutine.
func (g Goroutine) Wait(block func()) { g.t.wait(block) }

// Hold says that a debugger keeps goroutines waiting, until the result is called.
// Meanwhile only a job of [Machine.RunAside] can be deadlocked.
func (g Goroutine) Hold() (over func()) {
	holds := &g.t.job.machine.activity.holds
	holds.Add(1)
	return func() { holds.Add(-1) }
}

func (j *job) deadlockMessage() string {
	switch {
	case j.aside:
		return "this would wait for ever: every other goroutine is stopped or asleep"
	case j.machine.goroutines.Load() == 0:
		return "fatal error: no goroutines (main called runtime.Goexit) - deadlock!"
	}
	return "fatal error: all goroutines are asleep - deadlock!"
}

func (t *thread) endWait() {
	t.job.machine.activity.events.Add(1)
	t.job.waiting.Add(-1)
}

// A deadlockWatch looks at a machine once a tick.
type deadlockWatch struct {
	events int64
	ticks  int // in a row on which all goroutines waited and none had stirred
}

func (w *deadlockWatch) stuck(j *job) bool {
	m := j.machine
	events, held := m.activity.events.Load(), !j.aside && m.activity.holds.Load() > 0
	if live, waiting := m.census(); held || events != w.events || m.activity.timerDue() || waiting < live || !nothingRunnable() {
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
			live += len(j.threads)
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
