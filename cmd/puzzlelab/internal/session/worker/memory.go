package worker

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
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
			if over, hopeless := w.memory.check(); hopeless {
				w.die(w.memory.err())
			} else if over {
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
	passed  atomic.Bool
}

// hopelessFactor is how far past the limit memory may grow, where no interrupt
// reaches, before the worker ends itself.
const hopelessFactor = 3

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

// inUse includes the garbage that has not been collected yet.
func inUse() int64 {
	samples := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
	metrics.Read(samples)
	return int64(samples[0].Value.Uint64() + samples[1].Value.Uint64())
}

// check reports whether what runs must be stopped, and whether that has been
// tried in vain.
func (m *memory) check() (over, hopeless bool) {
	ceiling, before := m.ceiling.Load(), inUse()
	if before <= ceiling {
		if before < m.limit/2 {
			m.setCeiling(m.limit)
		}
		return false, false
	}
	runtime.GC()
	live := inUse()
	// A slice that grows is held twice while it is copied, and only once by the
	// time that the collector has run.
	copying := before > ceiling+ceiling/4 && live > ceiling/2
	if live < ceiling-ceiling/10 && !copying {
		return false, false
	}
	return true, m.passed.Swap(true) && live > hopelessFactor*m.limit
}

// settle makes room after a cell that passed the limit.
func (m *memory) settle() {
	if m.passed.Swap(false) {
		debug.FreeOSMemory()
		m.setCeiling(min(max(m.limit, inUse()+m.limit/4), hopelessFactor*m.limit))
	}
}
