package rt

import (
	"context"
	"time"
)

// timeGuards tell the search for deadlocks of every timer, and make sleeping
// and the timers' goroutines part of the job.
func (m *Machine) timeGuards() map[string]any {
	a := &m.activity
	newTicker := func(d time.Duration) *time.Ticker {
		ticker := time.NewTicker(d)
		a.tickers.Store(ticker, true)
		return ticker
	}
	withDeadline := func(parent context.Context, at time.Time, cause error) (context.Context, context.CancelFunc) {
		ctx, cancel := context.WithDeadlineCause(parent, at, cause)
		a.alarms.Store(ctx, nil)
		context.AfterFunc(ctx, func() { a.alarms.Delete(ctx) })
		return ctx, cancel
	}
	return map[string]any{
		"time.Sleep":         sleep,
		"time.AfterFunc":     m.afterFunc,
		"time.After":         func(d time.Duration) <-chan time.Time { a.timers.extend(d); return time.After(d) },
		"time.NewTimer":      func(d time.Duration) *time.Timer { a.timers.extend(d); return time.NewTimer(d) },
		"(*time.Timer).Stop": func(t *time.Timer) bool { defer a.alarms.Delete(t); return t.Stop() },
		"(*time.Timer).Reset": func(t *time.Timer, d time.Duration) bool {
			if t.C == nil {
				a.alarms.Store(t, current().job)
			} else {
				a.timers.extend(d)
			}
			return t.Reset(d)
		},

		"time.NewTicker": newTicker,
		"time.Tick": func(d time.Duration) <-chan time.Time {
			if d <= 0 {
				return nil
			}
			return newTicker(d).C
		},
		"(*time.Ticker).Stop":  func(t *time.Ticker) { t.Stop(); a.tickers.Delete(t) },
		"(*time.Ticker).Reset": func(t *time.Ticker, d time.Duration) { t.Reset(d); a.tickers.Store(t, true) },

		"context.AfterFunc":         func(ctx context.Context, f func()) func() bool { return context.AfterFunc(ctx, watched(f)) },
		"context.WithDeadlineCause": withDeadline,
		"context.WithDeadline": func(parent context.Context, at time.Time) (context.Context, context.CancelFunc) {
			return withDeadline(parent, at, nil)
		},
		"context.WithTimeout": func(parent context.Context, d time.Duration) (context.Context, context.CancelFunc) {
			return withDeadline(parent, time.Now().Add(d), nil)
		},
		"context.WithTimeoutCause": func(parent context.Context, d time.Duration, cause error) (context.Context, context.CancelFunc) {
			return withDeadline(parent, time.Now().Add(d), cause)
		},
	}
}

func sleep(d time.Duration) {
	timer := time.NewTimer(d)
	defer timer.Stop()
	select {
	case <-timer.C:
	case <-currentContext().Done():
	}
}

func (m *Machine) afterFunc(d time.Duration, f func()) *time.Timer {
	var timer *time.Timer
	start := watched(f)
	m.mu.Lock() // which start needs too, so the timer cannot end before it is noted
	defer m.mu.Unlock()
	timer = time.AfterFunc(d, func() {
		start()
		m.activity.alarms.Delete(timer)
	})
	m.activity.alarms.Store(timer, current().job)
	return timer
}

// watched returns a function that runs f on a goroutine of the calling job.
func watched(f func()) func() {
	job, origin := current().job, current().where()
	return func() { job.spawn(origin, f, nil) }
}
