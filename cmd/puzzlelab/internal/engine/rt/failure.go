package rt

import (
	"fmt"
	"slices"
	"strings"
)

// A Site is a line of a script, within one of its functions.
type Site struct {
	Func string // such as "main.(*Worm).Eat"; empty for the statements of a cell
	File string
	Line int
}

// String returns the site as file:line.
func (s Site) String() string { return fmt.Sprintf("%s:%d", s.File, s.Line) }

// A Kind says why a script stopped early.
type Kind int

// The kinds of [Failure].
const (
	Panic     Kind = iota // a panic that nothing recovered
	Exit                  // os.Exit or log.Fatal
	Interrupt             // stopped from outside
	Overflow              // calls nested too deep, or one allocation past the memory limit
	Deadlock              // every goroutine waits for another
	Fatal                 // another error that ends a compiled program whatever it recovers
	Fault                 // a fault of the interpreter, not of the script
)

// A Failure is the reason why a script did not run to its end.
type Failure struct {
	Kind    Kind
	Message string // as Go words it, such as "panic: boom"
	Code    int    // the status with which the compiled program would exit
	Trace   []Site // the calls in progress, innermost first

	// Values are those of the variables that a panic's line names, as "offset = 12".
	Values []string

	// Tidied says that deferred calls have run since the panic. They may have changed
	// the variables of [Failure.Activations], but not the Values.
	Tidied bool

	snapshots []Snapshot
}

// Limits on the printed trace.
const (
	longestCycle = 8  // calls in a repeating group that is still folded
	shownEnds    = 12 // entries kept at each end of a trace that does not fold
)

// Error returns the message and the trace, with repeated calls folded.
func (f *Failure) Error() string {
	entries := f.withValues(fold(f.Trace))
	if hidden := len(entries) - 2*shownEnds; hidden > 1 {
		entries = slices.Replace(entries, shownEnds, shownEnds+hidden, "... more calls ...")
	}
	return strings.Join(append([]string{f.Message}, entries...), "\n    ")
}

// fold describes each call of a trace, and each run of repeats once.
func fold(trace []Site) []string {
	var entries []string
	for len(trace) > 0 {
		size, times := repeats(trace)
		for _, site := range trace[:size] {
			if site.Func == "" {
				entries = append(entries, "at "+site.String())
			} else {
				entries = append(entries, fmt.Sprintf("at %s in %s", site, site.Func))
			}
		}
		switch {
		case times > 1 && size == 1:
			entries = append(entries, fmt.Sprintf("... the same call %d more times", times-1))
		case times > 1:
			entries = append(entries, fmt.Sprintf("... the same %d calls %d more times", size, times-1))
		}
		trace = trace[size*times:]
	}
	return entries
}

// repeats finds the shortest group of calls that opens the trace at least
// three times running. Failing that, it returns the first call alone.
func repeats(trace []Site) (size, times int) {
	for size = 1; size <= longestCycle; size++ {
		end := size
		for end < len(trace) && trace[end] == trace[end-size] {
			end++
		}
		if end/size >= 3 {
			return size, end / size
		}
	}
	return 1, 1
}
