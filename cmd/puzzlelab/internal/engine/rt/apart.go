package rt

import (
	"context"

	"puzzlelab/stdlib/apart"
)

// withHost lets the library code that gets ctx call a script's function as a
// job of its own, which can fail or be stopped while the calling job goes on.
func (m *Machine) withHost(ctx context.Context, name string) context.Context {
	return apart.WithHost(ctx, func(ctx context.Context, f func()) *apart.Failure {
		failure := m.Run(ctx, name, f)
		if failure == nil {
			return nil
		}
		told := &apart.Failure{Message: failure.Message}
		switch failure.Kind {
		case Panic: // the calls of the other kinds may hold all the memory there is
			told.Report = func() []string { return m.report(failure) }
		case Interrupt:
			told.Kind = apart.Interrupted
		case Overflow:
			told.Kind = apart.Overflowed
		}
		if len(failure.Trace) > 0 {
			site := failure.Trace[0]
			told.Place = site.String()
			if site.Func != "" {
				told.Place += " in " + site.Func
			}
		}
		return told
	})
}

// report returns the failing line and its values, for a failure that the library shows.
func (m *Machine) report(failure *Failure) []string {
	if m.options.Reported != nil {
		m.options.Reported(failure)
	}
	if m.options.Source == nil {
		return failure.Values
	}
	return failure.Quoted(m.options.Source).Values
}
