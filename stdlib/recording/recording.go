// Package recording keeps all that a run of the user's code did, so that it can be
// shown step by step, forwards and backwards. It knows nothing of the interpreter,
// which tells a [Recorder] of each statement, load and store.
//
// A recording stores changes, not copies. It has one shadow of the memory that the
// run touched, and a log of the words that changed in it. Going to a step applies
// or undoes part of that log. Whatever the run pointed to is kept from the garbage
// collector, so an address means the same value, of the same type, at every step.
//
//	recorder.go          statements and calls, as they happen
//	track.go, maps.go    the values that they lead to
//	shadow.go            the shadow and its log
//	layout.go            how each type is tracked
//	regions.go           which values share memory
//	past.go              values as they were at a step
//	rows.go              what a step changed, in words
//	calls.go             the call tree
//	repeats.go           the calls that repeat another
//	lists.go             where the nodes of lists go in a picture
//	memory.go            one step, as package structure asks about it
//	picture.go           one step as a picture
//	page.go, export.go   all steps as a web page, which the scripts in page/ draw
package recording

import (
	"fmt"
	"reflect"
	"sync"
	"unsafe"

	"puzzlelab/puzzles/scene"
	"puzzlelab/stdlib/structure"
)

// A Site is a line of the user's code.
type Site struct {
	File string
	Line int
}

// String returns the site as file:line.
func (s Site) String() string { return fmt.Sprintf("%s:%d", s.File, s.Line) }

// A Recording is a run that has ended. Its methods may be called from any goroutine.
type Recording struct {
	mu      sync.Mutex // guards the place of the shadow, and the layouts
	shadow  shadow
	layouts layouts

	steps   []step
	touches []touch
	calls   []*call // in the order in which they began
	globals []*global
	output  []byte
	sites   []Site
	source  map[Site]string

	regions  []place // all that variables, pointers and slices have stood for
	maps     map[unsafe.Pointer]*trackedMap
	entries  map[unsafe.Pointer]*entry // by the address of the value
	closures map[unsafe.Pointer]*closure
	kept     []unsafe.Pointer // every pointer that the shadow has held

	notice  string // why recording stopped early
	failure string // why the run did

	// Each of these is made when it is first needed.
	tree  *callTree
	ranks map[uintptr]structure.Rank
}

// A step is a statement, or the part of one before or after a call. It stands for
// the moment when that has run.
type step struct {
	call  *call
	scope *variable // the last in scope
	site  int32

	// Where its parts of the log, the touches and the output begin.
	changes, touches, output int32

	// How many of its changes it took to copy the globals that it was the first to use.
	// A statement loads its operands before it assigns, so its own writes follow those.
	copied int32

	enters    bool // it is the start of its call, and no statement
	resumes   bool // it goes on with the statement of its call's previous step
	continues bool // its call's next step resumes it
	returns   bool
}

// A call is one call of a function of the user's.
type call struct {
	name      string // empty for the statements of a cell
	number    int    // its place in Recording.calls
	goroutine int    // counted from 0
	depth     int    // as the interpreter counts it
	site      int32  // of the function's first line
	caller    *call
	from      int // the caller's last step before it
	first     int // step
	latest    int
	params    []*variable
	closure   *variable // holds the func value that is called, if that has captured something
	results   []place
	returned  bool
}

// A variable is in a list that leads to those declared before it, so that scopes
// share what they have in common.
type variable struct {
	place
	name     string
	before   *variable
	captured bool
}

// list returns the variables of a scope in the order of their declarations.
func (v *variable) list() []*variable {
	n := 0
	for each := v; each != nil; each = each.before {
		n++
	}
	list := make([]*variable, n)
	for ; v != nil; v = v.before {
		n--
		list[n] = v
	}
	return list
}

// A global is a package-level variable. It is shown from the step that first uses it.
type global struct {
	variable
	since int // -1 while it is unused
}

// A closure is a func value of the user's.
type closure struct {
	name     string
	captured []*variable
	holder   variable // of the recorder's own, with the func value in it
}

// A place is some values of one type that lie one after another.
type place struct {
	p unsafe.Pointer
	*layout
	count int
}

func (p place) start() uintptr { return uintptr(p.p) }
func (p place) end() uintptr   { return uintptr(p.p) + uintptr(p.count)*p.size }

func (p place) holds(q place) bool    { return p.start() <= q.start() && q.end() <= p.end() }
func (p place) overlaps(q place) bool { return p.start() < q.end() && q.start() < p.end() }

// element returns the ith value of a place.
func (p place) element(i int) place { return place{unsafe.Add(p.p, uintptr(i)*p.size), p.layout, 1} }

// elements returns the elements of an array.
func (p place) elements() place { return place{p.p, p.elem, p.typ.Len()} }

func (p place) field(f field) place { return place{unsafe.Add(p.p, f.offset), f.layout, 1} }

// real returns the first value where it lies, which need not hold what it did.
func (p place) real() reflect.Value { return reflect.NewAt(p.typ, p.p).Elem() }

// A touch is a load or a store.
type touch struct {
	place
	wrote  bool
	isNews bool // it read what the shadow did not have yet
}

// Len returns the number of steps.
func (r *Recording) Len() int { return len(r.steps) }

// Notice says why the recording stopped before the run did, if it did.
func (r *Recording) Notice() string { return r.notice }

// Trace returns the steps, which are drawn only when they are looked at.
func (r *Recording) Trace() scene.Trace {
	return func(yield func(scene.Step) bool) {
		for i := range r.steps {
			if !yield(scene.Step{Number: i + 1, State: moment{r, i}}) {
				return
			}
		}
	}
}

// A moment is one step of a recording.
type moment struct {
	recording *Recording
	step      int
}

// Draw returns the picture of the step.
func (m moment) Draw() scene.Picture { return m.recording.Step(m.step + 1) }

// ends returns where the parts of the steps before step n end.
func (r *Recording) ends(n int) (changes, touches, output int) {
	if n < len(r.steps) {
		return int(r.steps[n].changes), int(r.steps[n].touches), int(r.steps[n].output)
	}
	return len(r.shadow.log), len(r.touches), len(r.output)
}

// seek puts the shadow as it was after n steps.
func (r *Recording) seek(n int) {
	changes, _, _ := r.ends(n)
	r.shadow.seek(changes)
}

// seekBefore puts the shadow as step i found the run's values.
func (r *Recording) seekBefore(i int) { r.shadow.seek(int(r.steps[i].changes + r.steps[i].copied)) }

func (r *Recording) touchesOf(i int) []touch {
	_, end, _ := r.ends(i + 1)
	return r.touches[r.steps[i].touches:end]
}

func (r *Recording) outputOf(i int) []byte {
	_, _, end := r.ends(i + 1)
	return r.output[r.steps[i].output:end]
}

// globalsAt returns the globals that step i shows. Of two with one name, the later
// has replaced the earlier.
func (r *Recording) globalsAt(i int) []*variable {
	var list []*variable
	index := map[string]int{}
	for _, g := range r.globals {
		if g.since < 0 || g.since > i {
			continue
		}
		if at, ok := index[g.name]; ok {
			list[at] = &g.variable
			continue
		}
		index[g.name], list = len(list), append(list, &g.variable)
	}
	return list
}
