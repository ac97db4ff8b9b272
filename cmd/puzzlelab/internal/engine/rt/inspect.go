package rt

// Looking at the variables of calls.
//
// A slot is used again as soon as its value is dead, so the frame alone knows
// few of a call's variables. While yaegi runs a call, it also notes each value
// that a variable is given. The VM notes nothing, and loses no time.

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/engine/brief"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
	"puzzlelab/stdlib/display"
)

// An Inspector knows where a function's variables are at each of its sites.
type Inspector interface {
	// Activations returns the user's calls that a frame stands for, innermost
	// first. There are several if calls were inlined.
	Activations(s Snapshot) []Activation

	// Named returns the variables that the line names, package-level ones too.
	Named(s Snapshot) []Variable

	// Captured returns the function's name and the variables of one of its closures.
	Captured(c *Closure) (name string, vars []Variable)
}

// A Snapshot is a frame at one of its sites.
type Snapshot struct {
	Frame *Frame
	Site  int32
	Notes []reflect.Value // by the index given to [Note]; invalid, or missing, if not known
}

// A notedCall is a call that yaegi is running.
type notedCall struct {
	frame *Frame
	notes []reflect.Value
}

// KeepNotes makes [Note] work for f, until the call ends or [Frame.DropNotes].
func (f *Frame) KeepNotes() { f.thread.noted = append(f.thread.noted, notedCall{frame: f}) }

// DropNotes forgets them, since what runs next will not keep them up to date.
func (f *Frame) DropNotes() { f.thread.dropNotesFrom(len(f.thread.noted) - 1) }

func (s *Stack) dropNotesFrom(i int) {
	if i < len(s.noted) {
		clear(s.noted[i:])
		s.noted = s.noted[:i]
	}
}

// dropNotedPointers lets go of the memory that only notes keep alive.
func (s *Stack) dropNotedPointers() {
	for _, call := range s.noted {
		for i, note := range call.notes {
			if note.IsValid() && abi.Of(note.Type()).HasPointers() {
				call.notes[i] = reflect.Value{}
			}
		}
	}
}

// Note keeps a copy of v, if notes are kept for the running call.
func Note(index int, v *Var) Op {
	return func(f *Frame) {
		noted := f.thread.noted
		if len(noted) == 0 || noted[len(noted)-1].frame != f {
			return
		}
		call := &noted[len(noted)-1]
		if missing := index + 1 - len(call.notes); missing > 0 {
			call.notes = append(call.notes, make([]reflect.Value, missing)...)
		}
		call.notes[index] = v.Type.Value(v.Type.Clone(f.Addr(v)))
	}
}

// mostSnapshots is how many of the innermost frames a failure keeps.
const mostSnapshots = 100

// snapshots adds the frames from the innermost down to, but without, end.
func (t *thread) snapshots(list []Snapshot, end *Frame) []Snapshot {
	for f := t.top; f != end && len(list) < mostSnapshots; f = f.Caller {
		s := Snapshot{Frame: f, Site: f.Site}
		for _, call := range slices.Backward(t.noted) {
			if call.frame == f {
				s.Notes = call.notes
				break
			}
		}
		list = append(list, s)
	}
	return list
}

// Activation returns the call that f stands for under a [Watcher]. It reports
// false for code that the user did not write.
//
// A debugger may ask while f's goroutine is in a library call, with nothing to
// order the two. Whichever site it then reads is one that the call has reached.
//
//go:norace
func (f *Frame) Activation() (Activation, bool) {
	calls := f.Code.Inspector.Activations(Snapshot{Frame: f, Site: f.Site})
	if len(calls) == 0 {
		return Activation{}, false
	}
	return calls[0], true
}

// CapturedBy returns the name of a script's func value and the variables that it
// has captured. The name is empty for compiled code and for nil. It must be called
// from within [Machine.Run], since the function may have to be lowered.
func CapturedBy(fn reflect.Value) (name string, vars []Variable) {
	c := closureOf(abi.FuncValue(fn))
	if c == nil {
		return "", nil
	}
	if len(c.captured) == 0 && c.Func.Declared != nil { // lowering it would fail if it no longer compiles
		return c.Func.Declared().Func, nil
	}
	return c.Func.Code().Inspector.Captured(c)
}

// Activations returns the innermost calls that were in progress at the failure.
func (f *Failure) Activations() (calls []Activation) {
	for _, s := range f.snapshots {
		calls = append(calls, s.Frame.Code.Inspector.Activations(s)...)
	}
	return calls
}

// Limits on the values that are shown under a failing line.
const (
	mostValues   = 8
	longestValue = 60 // bytes
)

// mostWorded is how many panics of a job have their values worded ahead of a deferred
// call. Code that recovers from more than that is not slowed, and shows no values.
const mostWorded = 100

// valuesBeforeDeferred is valuesAt for a panic that may yet be recovered from.
func (j *job) valuesBeforeDeferred(snapshots []Snapshot) []string {
	if j.worded.Add(1) > mostWorded {
		return nil
	}
	defer func() { _ = recover() }() // a value that another goroutine has half written must not fail the script
	return valuesAt(snapshots)
}

// valuesAt words the variables that the first line of a trace names.
func valuesAt(snapshots []Snapshot) (lines []string) {
	first := slices.IndexFunc(snapshots, func(s Snapshot) bool { return len(s.Frame.Code.Sites[s.Site]) > 0 })
	if first < 0 {
		return nil
	}
	alone := snapshots[first].Frame.thread.job.machine.goroutines.Load() < 2
	for _, v := range snapshots[first].Frame.Code.Inspector.Named(snapshots[first]) {
		// To read a map that another goroutine is writing would end the process.
		if v.Value.IsValid() && v.Value.Kind() != reflect.Func && len(lines) < mostValues && (alone || !mayHoldMap(v.Value.Type(), 0)) {
			lines = append(lines, v.Name+" = "+brief.Of(v.Value, longestValue))
		}
	}
	return lines
}

func mayHoldMap(t reflect.Type, depth int) bool {
	switch t.Kind() {
	case reflect.Map, reflect.Interface:
		return true
	case reflect.Pointer, reflect.Slice, reflect.Array:
		return depth > 4 || mayHoldMap(t.Elem(), depth+1)
	case reflect.Struct:
		for field := range t.Fields() {
			if mayHoldMap(field.Type, depth+1) {
				return true
			}
		}
	}
	return false
}

// Quoted returns a copy of the failure whose Values, if it has any, begin with the
// line that names them.
func (f *Failure) Quoted(source func(Site) (string, bool)) *Failure {
	quoted := *f
	if len(f.Values) == 0 || len(f.Trace) == 0 {
		return &quoted
	}
	if text, ok := source(f.Trace[0]); ok {
		quoted.Values = append([]string{fmt.Sprintf("%.200s", display.Inert(strings.TrimSpace(text)))}, f.Values...)
	}
	return &quoted
}

// withValues puts the values under the first entry of a trace.
func (f *Failure) withValues(entries []string) []string {
	if len(entries) > 0 && len(f.Values) > 0 {
		entries[0] += "\n        " + strings.Join(f.Values, "\n        ")
	}
	return entries
}
