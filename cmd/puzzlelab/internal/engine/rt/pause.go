package rt

import (
	"context"
	"maps"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// A pause holds a machine's goroutines at their next poll.
type pause struct {
	one  sync.Mutex // at a time
	over atomic.Pointer[chan struct{}]
	held atomic.Int64 // goroutines that wait for it to be over
}

// Reclaim collects garbage, and reports whether enough is then true of the
// memory in use.
//
// Script code pauses meanwhile. Whatever is allocated during a collection
// survives it, so a script that ran on would make its garbage look alive.
func (m *Machine) Reclaim(enough func() bool) bool {
	m.pause.one.Lock()
	defer m.pause.one.Unlock()
	over := make(chan struct{})
	m.pause.over.Store(&over)
	defer close(over)

	m.mu.Lock()
	jobs := slices.Collect(maps.Keys(m.jobs))
	m.mu.Unlock()
	for _, j := range jobs {
		j.alerts.Add(1)
		defer j.alerts.Add(-1)
	}
	for range 2 { // a goroutine may drop its idle frames only after the first has begun
		if runtime.GC(); enough() {
			return true
		}
	}
	return false
}

// wait returns once no pause is under way, or ctx has ended.
func (p *pause) wait(ctx context.Context) {
	if over := p.over.Load(); over != nil {
		p.held.Add(1)
		defer p.held.Add(-1)
		select {
		case <-*over:
		case <-ctx.Done():
		}
	}
}
