package rt

import (
	"fmt"
	"reflect"
	"runtime"
	"sync"
	"sync/atomic"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// A Stack is what a goroutine needs to make calls.
type Stack struct {
	// Idle has lists of frames to use again, linked by Caller. Its length is a power
	// of two, and the low bits of Code.Number say which list a frame belongs to.
	Idle []*Frame

	MaxDepth int32
	Alerts   *atomic.Int64 // not 0 when the goroutine must call [Frame.Poll]

	// Interpreted holds yaegi's variables for the innermost call that it runs.
	Interpreted []reflect.Value

	noted       []notedCall // the calls that yaegi is running
	nested      int         // what the calls in progress count towards Options.MaxNested
	collections int64       // as it was when Idle was last emptied
}

// mostIdleLists bounds the length of Stack.Idle.
const mostIdleLists = 1 << 12

// collections counts garbage collections. Idle frames still point to what their
// last calls used, so a goroutine drops them whenever this has changed.
var collections atomic.Int64

var startCounting = sync.OnceFunc(func() { countCollection(struct{}{}) })

// countCollection has itself called again after the next collection.
func countCollection(struct{}) {
	collections.Add(1)
	runtime.AddCleanup(new(*byte), countCollection, struct{}{})
}

func (s *Stack) dropIdleFrames() {
	s.collections = collections.Load()
	clear(s.Idle)
	s.dropNotedPointers()
}

func (s *Stack) idleList(code *Code) **Frame { return &s.Idle[int(code.Number)&(len(s.Idle)-1)] }

// frame returns an unused frame for a call of fn.
func (t *thread) frame(fn *Func) *Frame {
	code := fn.Code()
	list := t.idleList(code)
	switch f := *list; {
	case f == nil:
	case f.Code == code:
		*list = f.Caller
		return f
	case len(t.Idle) < mostIdleLists: // two functions share the list
		t.Idle = make([]*Frame, 2*len(t.Idle))
	default:
		*list = nil
	}
	reserve(1, code.Frame.Size())
	f := abi.At[Frame](code.Frame.New())
	f.Code, f.thread = code, t
	return f
}

// release lets a frame be used again. Until then its results can still be read.
func (f *Frame) release() {
	list := f.thread.idleList(f.Code)
	f.Caller, *list = *list, f
}

// Push makes f its goroutine's innermost frame.
func (f *Frame) Push() {
	t := f.thread
	f.Caller, f.Depth, f.Site = t.top, 1, 0
	if f.Caller != nil {
		f.Depth = f.Caller.Depth + int32(max(1, len(f.Caller.where()))) // with the calls inlined there
	}
	if f.Depth > t.MaxDepth {
		t.overflow(int(t.MaxDepth))
	}
	t.top = f
}

func (t *thread) overflow(limit int) {
	t.abort(&Failure{Kind: Overflow, Code: crashed,
		Message: fmt.Sprintf("fatal error: stack overflow: calls nested more than %d deep", limit)})
}

// callbackNesting is what a call from compiled code counts towards
// Options.MaxNested, for the stack that the compiled code has used.
const callbackNesting = 8

// run runs the body on top of its goroutine's other frames, and returns the
// panic that it has not recovered, if any.
func (f *Frame) run() *panicking {
	t := f.thread
	nested, noted := t.nested, len(t.noted)
	if f.Code.Deferred.given() {
		t.nested++
	}
	if t.top != nil && t.top.inLibrary {
		t.nested += callbackNesting
	}
	if t.nested > t.maxNested {
		t.overflow(t.maxNested)
	}
	f.Push()
	returned := false // this is Frame.try, written out to save Go's stack
	defer f.exitUnless(&returned)
	f.catch(*f.Code.Run.Load())
	returned = true
	p := t.takeCaught()
	if p != nil {
		p = f.unwind(p)
	}
	t.top, t.nested = f.Caller, nested
	t.dropNotesFrom(noted)
	return p
}
