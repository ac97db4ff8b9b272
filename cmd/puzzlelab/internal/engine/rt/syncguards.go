package rt

import (
	"context"
	"errors"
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
			current().waitForSync(c.Wait)
		},
		"(*sync.Once).Do": func(once *sync.Once, f func()) {
			t := current()
			t.waitForSync(func() {
				once.Do(func() {
					t.setBlocked(false)
					t.job.waiting.Add(-1)
					defer t.job.waiting.Add(1)
					f()
				})
			})
		},
		"(*sync.WaitGroup).Wait": func(wg *sync.WaitGroup) { current().waitForSync(wg.Wait) },
		"(*sync.WaitGroup).Go": func(wg *sync.WaitGroup, f func()) {
			wg.Add(1)
			current().job.spawn(current().where(), f, wg.Done)
		},

		"(*io.PipeReader).Read": func(r *io.PipeReader, b []byte) (n int, err error) {
			waitForPipe(r.CloseWithError, func() { n, err = r.Read(b) })
			return n, err
		},
		"(*io.PipeWriter).Write": func(w *io.PipeWriter, b []byte) (n int, err error) {
			waitForPipe(w.CloseWithError, func() { n, err = w.Write(b) })
			return n, err
		},
	}
}

// waitForPipe makes a call on an io.Pipe. If the job stops meanwhile, it closes
// the pipe, or the call would take part in a later cell's read or write.
func waitForPipe(closeWith func(error) error, call func()) {
	t := current()
	defer context.AfterFunc(t.job.ctx, func() {
		_ = closeWith(errors.New("the cell that used this pipe was stopped")) // it returns nil
	})()
	t.wait(call)
}

func lock(try func() bool, acquire, release func()) {
	if try() {
		return
	}
	t := current()
	t.waitForSync(acquire)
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
