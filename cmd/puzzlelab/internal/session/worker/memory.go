package worker

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"sync/atomic"
	"time"

	"puzzlelab/cmd/puzzlelab/internal/session/wire"
)

// watch looks after a running cell and leftover goroutines: their memory, their
// reads of the pipe behind os.Stdin, and their end.
func (w *worker) watch() {
	timer := time.NewTimer(0)
	for {
		select {
		case <-w.wake:
		case <-timer.C:
			if w.memory.exceeded() {
				w.stopAll(w.memory.err())
			}
			w.trackGoroutines(nil)
		}
		w.mu.Lock()
		active := w.job != nil || len(w.running) > 0
		w.mu.Unlock()
		switch {
		case w.in.feed():
			timer.Reset(time.Millisecond)
		case active:
			timer.Reset(10 * time.Millisecond)
		default:
			timer.Reset(time.Second)
		}
	}
}

// A memory holds cells to a limit on their heap and stacks.
type memory struct {
	limit int64
	// The ceiling is the limit, but for a while after a cell has been stopped:
	// its variables still hold their memory, and the cells that look at them or
	// let them go need a little room.
	ceiling atomic.Int64

	mu        sync.Mutex
	passed    bool       // and not yet settled
	collected chan int64 // the result of the collection under way
	before    int64      // in use when that began
}

func newMemory(limit int64) *memory {
	m := &memory{limit: limit}
	m.setCeiling(limit)
	return m
}

func (m *memory) setCeiling(n int64) {
	if m.ceiling.Swap(n) != n {
		debug.SetMemoryLimit(n)
	}
}

func (m *memory) err() error {
	return fmt.Errorf("memory limit of %s exceeded; --memory raises it", wire.FormatSize(m.limit))
}

// A gauge reads the memory in use, garbage included, without allocating.
type gauge []metrics.Sample

func newGauge() gauge {
	return gauge{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
}

func (g gauge) read() int64 {
	metrics.Read(g)
	return int64(g[0].Value.Uint64() + g[1].Value.Uint64())
}

func inUse() int64 { return newGauge().read() }

// exceeded reports whether what runs must be stopped.
func (m *memory) exceeded() (over bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.passed {
		return false // it has been told to stop
	}
	ceiling, now := m.ceiling.Load(), inUse()
	if m.collected == nil {
		if now > ceiling {
			m.collect(now)
		}
		return false
	}
	select {
	case live := <-m.collected:
		// A slice that grows is held twice while it is copied, and only once by
		// the time that the collector has run.
		held := min(live, now)
		over = m.before > ceiling && held > ceiling-ceiling/10 || m.before > ceiling+ceiling/4 && held > ceiling/2
		m.collected = nil
		m.setCeiling(min(ceiling, m.roomFor(live)))
	default:
		over = now > max(m.before, ceiling)+ceiling/2
	}
	m.passed = over
	return over
}

// collect finds out how much of what is in use is garbage. The watch goes on
// meanwhile, since memory can fill faster than it is collected.
func (m *memory) collect(now int64) {
	m.before, m.collected = now, make(chan int64, 1)
	go func(live chan<- int64) {
		runtime.GC()
		live <- inUse()
	}(m.collected)
}

// roomFor returns the ceiling that lets cells work beside what is held.
func (m *memory) roomFor(held int64) int64 { return max(m.limit, held+held/8+m.limit/4) }

// settle makes room after a cell that passed the limit, and reports whether the
// cell got that far unnoticed.
func (m *memory) settle() (unnoticed bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	noticed, ceiling, now := m.passed, m.ceiling.Load(), inUse()
	if !noticed && now <= ceiling {
		if ceiling > m.limit && m.collected == nil {
			m.collect(now) // the cell may have let the memory go
		}
		return false
	}
	debug.FreeOSMemory()
	held := inUse()
	if m.passed, m.collected = false, nil; noticed || held > ceiling {
		m.setCeiling(m.roomFor(held))
	}
	return !noticed && held > ceiling
}

// forgive makes room if leftover goroutines passed the limit, which is no fault
// of the job that comes next.
func (m *memory) forgive() {
	m.mu.Lock()
	passed := m.passed
	m.mu.Unlock()
	if passed {
		m.settle()
	}
}

// backstop ends the worker if memory grows far past the limit, as it can inside
// compiled code. Near the limit the collector holds up every goroutine that
// allocates, so this one must not.
func (m *memory) backstop(crashLog *os.File) {
	const slack = 512 << 20 // for what fills a small limit between two looks
	g, lastWords := newGauge(), fmt.Appendln(nil, "fatal error:", m.err())
	for g.read() < 3*m.ceiling.Load()+slack {
		time.Sleep(100 * time.Millisecond)
	}
	_, _ = crashLog.Write(lastWords) // there is nobody else to tell
	os.Exit(2)
}
