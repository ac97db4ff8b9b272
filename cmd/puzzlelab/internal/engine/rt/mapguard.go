package rt

import (
	"sync"
	"sync/atomic"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// The Go runtime ends the process when it finds a map in use by two goroutines,
// and its report names only the interpreter. So once a script has goroutines,
// its map operations take a lock, and a script that meets a writer of its own
// map there is stopped with the runtime's words.

// A mapGuard serves all maps whose addresses fall to it.
type mapGuard struct {
	lock    sync.RWMutex
	written atomic.Uintptr // the map, while the lock is held for writing
}

const mapGuards = 61

// guardOf returns nil while there is no other goroutine to guard against.
func (f *Frame) guardOf(m abi.Ptr) *mapGuard {
	machine := f.thread.job.machine
	if machine.goroutines.Load() < 2 || m.IsNil() {
		return nil
	}
	return &machine.mapGuards[m.Uintptr()%mapGuards]
}

func (f *Frame) writeMap(m abi.Ptr) *mapGuard {
	g := f.guardOf(m)
	if g != nil {
		if g.written.Load() == m.Uintptr() {
			fatal("concurrent map writes")
		}
		g.lock.Lock()
		g.written.Store(m.Uintptr())
	}
	return g
}

func (g *mapGuard) endWrite() {
	g.written.Store(0)
	g.lock.Unlock()
}

func (f *Frame) readMap(m abi.Ptr, clash string) *mapGuard {
	g := f.guardOf(m)
	if g != nil {
		if g.written.Load() == m.Uintptr() {
			fatal("concurrent map " + clash)
		}
		g.lock.RLock()
	}
	return g
}

func (g *mapGuard) endRead() { g.lock.RUnlock() }
