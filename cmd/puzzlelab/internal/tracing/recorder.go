package tracing

import (
	"reflect"
	"slices"
	"strings"
	"sync"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
	"puzzlelab/stdlib/recording"
)

// A Recorder is an [rt.MemoryWatcher] that makes a recording. The run's output
// should be written to it as well.
type Recorder struct {
	to     *recording.Recorder
	source Source

	mu        sync.Mutex
	functions map[*rt.Outline]*recording.Function
	visited   map[point]bool          // whose globals have been named
	returned  map[*rt.Stack]*rt.Frame // the frame to which the user's code has just returned
}

type point struct {
	code *rt.Code
	site int32
}

// NewRecorder returns a recorder that calls stopped with a notice if it passes a limit.
func NewRecorder(source Source, stopped func(notice string)) *Recorder {
	host := recording.Host{Stopped: stopped, Closure: func(fn reflect.Value) (string, []recording.Var) {
		name, captured := rt.CapturedBy(fn)
		return shortName(name), vars(captured)
	}}
	return &Recorder{
		to: recording.New(host), source: source,
		functions: map[*rt.Outline]*recording.Function{}, visited: map[point]bool{}, returned: map[*rt.Stack]*rt.Frame{},
	}
}

// Finish ends the recording. The error is the run's, and may be nil.
func (r *Recorder) Finish(err error) *recording.Recording {
	if err == nil {
		return r.to.Finish("")
	}
	message, _, _ := strings.Cut(err.Error(), "\n")
	return r.to.Finish(message)
}

// Write takes the run's output.
func (r *Recorder) Write(text []byte) (int, error) { return r.to.Write(text) }

func frame(f *rt.Frame) recording.Frame {
	return recording.Frame{Goroutine: f.Stack(), Depth: int(f.Depth)}
}

func vars(variables []rt.Variable) []recording.Var {
	list := make([]recording.Var, 0, len(variables))
	for _, v := range variables {
		if v.Value.IsValid() {
			list = append(list, recording.Var{Name: v.Name, Value: v.Value, Param: v.Param, Captured: v.Captured})
		}
	}
	return list
}

// isOn reports whether recording goes on. If so, it has named the package-level
// variables of the line that f is at.
func (r *Recorder) isOn(f *rt.Frame) bool {
	if r.to.Stopped() {
		return false
	}
	r.mu.Lock()
	visited := r.visited[point{f.Code, f.Site}]
	if !visited {
		r.visited[point{f.Code, f.Site}] = true
	}
	r.mu.Unlock()
	if visited {
		return true
	}
	call, _ := f.Activation()
	for _, v := range vars(f.Code.Inspector.Named(rt.Snapshot{Frame: f, Site: f.Site})) {
		if !slices.ContainsFunc(call.Variables, func(local rt.Variable) bool { return local.Name == v.Name }) {
			r.to.Global(v)
		}
	}
	return true
}

func (r *Recorder) function(o *rt.Outline) *recording.Function {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.functions[o] == nil {
		first, lines := r.source.lines(o)
		r.functions[o] = &recording.Function{Name: r.source.name(o), Value: shortName(o.Func), Site: recording.Site{File: o.File, Line: first}, Lines: lines}
	}
	return r.functions[o]
}

// Enter records the start of a call.
func (r *Recorder) Enter(f *rt.Frame) {
	if o := f.Code.Outline; r.isOn(f) && (o.Func != "" || len(o.Runs) > 0) {
		call, _ := f.Activation()
		r.to.Enter(frame(f), r.function(o), vars(call.Variables))
	}
}

// Statement records the start of a statement.
func (r *Recorder) Statement(f *rt.Frame, s *rt.Statement) {
	if r.isOn(f) {
		call, _ := f.Activation()
		r.to.Statement(frame(f), recording.Site{File: s.File, Line: s.Line}, vars(call.Variables))
	}
}

// Leave records a return.
func (r *Recorder) Leave(f *rt.Frame, results []reflect.Value) {
	if f.Code.Outline.IsLoopBody {
		results = nil // whether the loop goes on, which the user has not written
	}
	if !r.to.Stopped() {
		r.swapReturned(f, f.DirectCaller())
		r.to.Leave(frame(f), results)
	}
}

func (r *Recorder) swapReturned(f, to *rt.Frame) (old *rt.Frame) {
	r.mu.Lock()
	defer r.mu.Unlock()
	old, r.returned[f.Stack()] = r.returned[f.Stack()], to
	return old
}

// Read records a load.
func (r *Recorder) Read(f *rt.Frame, v reflect.Value) {
	if r.isOn(f) {
		r.to.Read(frame(f), v)
	}
}

// Wrote records a store.
func (r *Recorder) Wrote(f *rt.Frame, v reflect.Value) {
	if r.isOn(f) {
		r.to.Wrote(frame(f), v)
	}
}

// Passed records what an operation did to its operands.
func (r *Recorder) Passed(f *rt.Frame, operation string, operands []reflect.Value) {
	if !r.isOn(f) {
		return
	}
	switch operation, name, _ := strings.Cut(operation, " "); operation {
	case "define":
		if name != "" {
			r.to.Global(recording.Var{Name: name, Value: operands[0].Elem()})
			r.to.Wrote(frame(f), operands[0].Elem())
		}
	case "append":
		r.to.Appended(frame(f), operands[0], operands[len(operands)-1].Len()-operands[0].Len())
	case "lookup", "update", "delete":
		r.to.Keyed(frame(f), operands[0], operands[1], operation != "lookup")
	case "copy":
		r.to.Passed(frame(f), operands[:1])
	case "result":
		r.to.Returned(frame(f), operands[0])
	case "calling":
		r.swapReturned(f, nil)
	case "call":
		if wasWatched := r.swapReturned(f, nil) == f; !wasWatched {
			r.to.Passed(frame(f), operands)
		}
	default:
		r.to.Passed(frame(f), operands)
	}
}
