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
	limit   int64
	reclaim func(enough func() bool) bool // the engine's, which is made once the limit is set

	// The ceiling is the limit, but for a while after a cell has been stopped:
	// its variables still hold their memory, and the cells that look at them or
	// let them go need a little room.
	ceiling atomic.Int64

	mu       sync.Mutex
	passed   bool // the limit has been passed, and settle has not run since
	lowering bool // a call of lower is under way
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
func (m *memory) exceeded() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	ceiling := m.ceiling.Load()
	if m.passed || inUse() <= ceiling {
		return false
	}
	// With less than a tenth to spare, a cell would do little but collect.
	m.passed = !m.reclaim(func() bool { return inUse() <= ceiling-ceiling/10 })
	return m.passed
}

// lower brings a raised ceiling down as far as what is still held allows.
func (m *memory) lower() {
	runtime.GC()
	m.mu.Lock()
	defer m.mu.Unlock()
	m.setCeiling(min(m.ceiling.Load(), m.roomFor(inUse())))
	m.lowering = false
}

// roomFor returns the ceiling that lets cells work beside what is held.
func (m *memory) roomFor(held int64) int64 { return max(m.limit, held+held/8+m.limit/4) }

// settle makes room after a cell that passed the limit, and reports whether the
// cell got that far unnoticed.
func (m *memory) settle() (unnoticed bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	noticed, ceiling := m.passed, m.ceiling.Load()
	fits := func() bool { return inUse() <= ceiling }
	if !noticed && (fits() || m.reclaim(fits)) {
		if ceiling > m.limit && !m.lowering {
			m.lowering = true
			go m.lower() // the cell may have let the memory go
		}
		return false
	}
	debug.FreeOSMemory()
	m.setCeiling(m.roomFor(inUse()))
	m.passed = false
	return !noticed
}

// settleLeftovers makes room if leftover goroutines passed the limit, which is no fault
// of the job that comes next.
func (m *memory) settleLeftovers() {
	m.mu.Lock()
	passed := m.passed
	m.mu.Unlock()
	if passed {
		m.settle()
	}
}

// exitFarPastLimit ends the worker if memory grows far past the limit, as it can inside
// compiled code. Near the limit the collector holds up every goroutine that
// allocates, so this one must not.
func (m *memory) exitFarPastLimit(crashLog *os.File) {
	const slack = 512 << 20 // for what fills a small limit between two looks
	g, message := newGauge(), fmt.Appendln(nil, "fatal error:", m.err())
	for g.read() < 3*m.ceiling.Load()+slack {
		time.Sleep(100 * time.Millisecond)
	}
	_, _ = crashLog.Write(message) // there is nobody else to tell
	os.Exit(2)
}
