package rt

import (
	"io"
	"sync"
)

// syncGuards tell the search for deadlocks of every wait, and catch the misuse
// of locks for which the Go runtime would end the process.
func syncGuards() map[string]any {
	return map[string]any{
		"(*sync.Mutex).Lock":    func(mu *sync.Mutex) { lock(mu.TryLock, mu.Lock, mu.Unlock) },
		"(*sync.RWMutex).Lock":  func(mu *sync.RWMutex) { lock(mu.TryLock, mu.Lock, mu.Unlock) },
		"(*sync.RWMutex).RLock": func(mu *sync.RWMutex) { lock(mu.TryRLock, mu.RLock, mu.RUnlock) },

		"(*sync.Mutex).Unlock": func(mu *sync.Mutex) { mustBeLocked(mu); mu.Unlock() },
		"(*sync.RWMutex).Unlock": func(mu *sync.RWMutex) {
			mustBeHeld(mu.TryRLock, mu.RUnlock, "Unlock of unlocked RWMutex")
			mu.Unlock()
		},
		"(*sync.RWMutex).RUnlock": func(mu *sync.RWMutex) {
			mustBeHeld(mu.TryLock, mu.Unlock, "RUnlock of unlocked RWMutex")
			mu.RUnlock()
		},

		"(*sync.Cond).Wait": func(c *sync.Cond) {
			if mu, ok := c.L.(*sync.Mutex); ok {
				mustBeLocked(mu)
			}
			current().wait(c.Wait)
		},
		"(*sync.Once).Do": func(once *sync.Once, f func()) {
			t := current()
			t.wait(func() {
				once.Do(func() {
					t.job.waiting.Add(-1)
					defer t.job.waiting.Add(1)
					f()
				})
			})
		},
		"(*sync.WaitGroup).Wait": func(wg *sync.WaitGroup) { current().wait(wg.Wait) },
		"(*sync.WaitGroup).Go": func(wg *sync.WaitGroup, f func()) {
			wg.Add(1)
			current().job.spawn(current().where(), f, wg.Done)
		},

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

func lock(try func() bool, acquire, release func()) {
	if try() {
		return
	}
	t := current()
	t.wait(acquire)
	if t.job.stopped.Load() { // it was left behind, and must not keep the lock
		release()
	}
}

func mustBeLocked(mu *sync.Mutex) { mustBeHeld(mu.TryLock, mu.Unlock, "unlock of unlocked mutex") }

// mustBeHeld stops the script if a lock can be taken.
func mustBeHeld(try func() bool, release func(), complaint string) {
	if try() {
		release()
		fatal("sync: " + complaint)
	}
}
