package rt

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log"
	"runtime/debug"
	"strings"
	"sync"
	"time"
)

// guards returns the library functions that scripts must not call as they are:
// they would end the process, start a goroutine that nothing watches, take all
// memory at once, or wait where neither an interrupt nor the search for deadlocks can see.
func (m *Machine) guards() map[string]any {
	return map[string]any{
		"os.Exit":               exit,
		"log.Fatal":             func(v ...any) { log.Print(v...); exit(1) },
		"log.Fatalf":            func(format string, v ...any) { log.Printf(format, v...); exit(1) },
		"log.Fatalln":           func(v ...any) { log.Println(v...); exit(1) },
		"(*log.Logger).Fatal":   func(l *log.Logger, v ...any) { l.Print(v...); exit(1) },
		"(*log.Logger).Fatalf":  func(l *log.Logger, format string, v ...any) { l.Printf(format, v...); exit(1) },
		"(*log.Logger).Fatalln": func(l *log.Logger, v ...any) { l.Println(v...); exit(1) },

		"runtime.NumGoroutine": func() int { live, _ := m.census(); return live },
		"(*sync.WaitGroup).Go": goInGroup,
		"context.AfterFunc":    func(ctx context.Context, f func()) func() bool { return context.AfterFunc(ctx, watched(f)) },
		"time.AfterFunc":       m.afterFunc,
		"(*time.Timer).Reset": func(t *time.Timer, d time.Duration) bool {
			m.activity.expect(d)
			return t.Reset(d)
		},
		"context.WithTimeout": func(parent context.Context, d time.Duration) (context.Context, context.CancelFunc) {
			return m.withDeadline(parent, time.Now().Add(d), nil)
		},
		"context.WithTimeoutCause": func(parent context.Context, d time.Duration, cause error) (context.Context, context.CancelFunc) {
			return m.withDeadline(parent, time.Now().Add(d), cause)
		},
		"context.WithDeadline": func(parent context.Context, at time.Time) (context.Context, context.CancelFunc) {
			return m.withDeadline(parent, at, nil)
		},
		"context.WithDeadlineCause": m.withDeadline,

		"strings.Repeat": func(s string, n int) string { reserve(n, uintptr(len(s))); return strings.Repeat(s, n) },
		"bytes.Repeat":   func(b []byte, n int) []byte { reserve(n, uintptr(len(b))); return bytes.Repeat(b, n) },

		"time.Sleep":              sleep,
		"(*sync.Mutex).Lock":      func(mu *sync.Mutex) { lock(mu.TryLock, mu.Lock, mu.Unlock) },
		"(*sync.RWMutex).Lock":    func(mu *sync.RWMutex) { lock(mu.TryLock, mu.Lock, mu.Unlock) },
		"(*sync.RWMutex).RLock":   func(mu *sync.RWMutex) { lock(mu.TryRLock, mu.RLock, mu.RUnlock) },
		"(*sync.Mutex).Unlock":    func(mu *sync.Mutex) { unlock(mu, mu.Unlock, "unlock of unlocked mutex") },
		"(*sync.RWMutex).Unlock":  func(mu *sync.RWMutex) { unlock(mu, mu.Unlock, "Unlock of unlocked RWMutex") },
		"(*sync.RWMutex).RUnlock": func(mu *sync.RWMutex) { unlock(mu, mu.RUnlock, "RUnlock of unlocked RWMutex") },
		"(*sync.WaitGroup).Wait":  func(wg *sync.WaitGroup) { current().wait(wg.Wait) },
		"(*sync.Cond).Wait":       func(c *sync.Cond) { current().wait(c.Wait) },
		"(*io.PipeReader).Read": func(r *io.PipeReader, b []byte) (n int, err error) {
			current().wait(func() { n, err = r.Read(b) })
			return n, err
		},
		"(*io.PipeWriter).Write": func(w *io.PipeWriter, b []byte) (n int, err error) {
			current().wait(func() { n, err = w.Write(b) })
			return n, err
		},
	}
}

func exit(code int) {
	Abort(&Failure{Kind: Exit, Code: code, Message: fmt.Sprint("exit status ", code)})
}

func (m *Machine) withDeadline(parent context.Context, at time.Time, cause error) (context.Context, context.CancelFunc) {
	m.activity.expect(time.Until(at))
	return context.WithDeadlineCause(parent, at, cause)
}

func (m *Machine) afterFunc(d time.Duration, f func()) *time.Timer {
	m.activity.expect(d)
	m.mu.Lock()
	defer m.mu.Unlock()
	if name, due := current().job.name, time.Now().Add(d); due.After(m.timers[name]) {
		m.timers[name] = due
	}
	return time.AfterFunc(d, watched(f))
}

// watched returns a function that runs f on a goroutine of the calling job.
func watched(f func()) func() {
	job, origin := current().job, current().where()
	return func() { job.spawn(origin, f, nil) }
}

func goInGroup(wg *sync.WaitGroup, f func()) {
	wg.Add(1)
	current().job.spawn(current().where(), f, wg.Done)
}

func sleep(d time.Duration) {
	timer := time.NewTimer(d)
	defer timer.Stop()
	select {
	case <-timer.C:
	case <-currentContext().Done():
	}
}

func lock(try func() bool, acquire, release func()) {
	if try() {
		return
	}
	t := current()
	t.wait(acquire)
	if t.job.stopped.Load() {
		release()
	}
}

// unlock releases a lock. The Go runtime would end the process if it were free.
func unlock(mu interface {
	sync.Locker
	TryLock() bool
}, release func(), complaint string) {
	if mu.TryLock() {
		mu.Unlock()
		Abort(&Failure{Kind: Fatal, Code: crashed, Message: "fatal error: sync: " + complaint})
	}
	release()
}

// Bounds on the size of one allocation, in bytes.
const (
	smallAllocation   = 16 << 20
	largestAllocation = 1 << 48 // past this, Go panics instead
	addressableMemory = 1 << 40
)

// reserve stops the script if n values of that size cannot fit in memory. The
// Go runtime would end the process.
func reserve(n int, size uintptr) {
	bytes := float64(n) * float64(size)
	if bytes < smallAllocation || bytes > largestAllocation {
		return
	}
	if limit := min(debug.SetMemoryLimit(-1), addressableMemory-1); bytes > float64(limit) {
		Abort(&Failure{Kind: Overflow, Code: crashed, Message: fmt.Sprintf(
			"fatal error: out of memory: %.0f MiB at once is past the memory limit of %d MiB", bytes/(1<<20), limit>>20)})
	}
}
