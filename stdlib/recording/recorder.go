package recording

import (
	"fmt"
	"reflect"
	"slices"
	"sort"
	"sync"
	"sync/atomic"
	"unsafe"
)

// The limits of a recording. Past one, it stops and the run goes on.
const (
	MaxSteps = 250_000
	MaxBytes = 128 << 20 // of the log, and of the values that are kept from the collector

	maxWork   = 4 << 30 // bytes compared, in search of what library calls have changed
	maxOutput = 1 << 20 // bytes, past which output is left out
)

// A Var is a variable of the running code.
type Var struct {
	Name     string
	Value    reflect.Value // addressable, and at the same address as long as it lives
	Param    bool
	Captured bool // it belongs to a function round this one
}

// A Frame identifies a call in progress.
type Frame struct {
	Goroutine any // any comparable value
	Depth     int // greater than its caller's
}

// A Host tells a recorder what only the interpreter knows.
type Host struct {
	// Closure describes a func value. The name is empty if it is not the user's.
	Closure func(fn reflect.Value) (name string, captured []Var)

	// Stopped is called with the notice when a limit is passed.
	Stopped func(notice string)
}

// A Recorder makes a recording. Its methods may be called from any goroutine. It
// only reads the values that it is given, and calls none of their methods.
type Recorder struct {
	host    Host
	stopped atomic.Bool

	mu sync.Mutex
	*Recording
	goroutines map[any]*goroutine
	functions  map[*Function]bool
	siteIndex  map[Site]int32
	byAddress  []*global // sorted
	tracker
}

type goroutine struct {
	number int
	top    *call
}

// New returns a recorder that has seen nothing.
func New(host Host) *Recorder {
	return &Recorder{
		host: host, goroutines: map[any]*goroutine{}, functions: map[*Function]bool{}, siteIndex: map[Site]int32{}, tracker: newTracker(),
		Recording: &Recording{
			shadow: shadow{pages: map[uintptr]*page{}}, layouts: layouts{}, source: map[Site]string{},
			maps: map[unsafe.Pointer]*trackedMap{}, entries: map[unsafe.Pointer]*entry{}, closures: map[unsafe.Pointer]*closure{},
		},
	}
}

// Stopped reports whether the recorder has passed a limit or finished.
func (r *Recorder) Stopped() bool { return r.stopped.Load() }

// record does one piece of recording, unless that has stopped.
func (r *Recorder) record(work func()) {
	if r.Stopped() {
		return
	}
	if notice := r.locked(work); notice != "" {
		r.host.Stopped(notice)
	}
}

func (r *Recorder) locked(work func()) (notice string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.Stopped() {
		return ""
	}
	work()
	r.followAll()
	switch {
	case len(r.steps) > MaxSteps:
		return r.stop("which is the limit")
	case r.full():
		return r.stop(fmt.Sprintf("since its values take more than %d MiB", MaxBytes>>20))
	case r.work > maxWork:
		return r.stop("since it keeps passing large values to the library")
	}
	return ""
}

func (r *Recorder) full() bool {
	log := len(r.shadow.log)*int(unsafe.Sizeof(change{})) + len(r.touches)*int(unsafe.Sizeof(touch{}))
	return r.held+log+len(r.kept)*wordSize > MaxBytes
}

// stop ends the recording before its last step, which may be only half recorded.
func (r *Recorder) stop(why string) string {
	r.stopped.Store(true)
	n := max(len(r.steps)-1, 0)
	changes, touches, output := r.ends(n)
	r.seek(n)
	r.steps, r.shadow.log, r.touches, r.output = r.steps[:n], r.shadow.log[:changes], r.touches[:touches], r.output[:output]
	r.calls = slices.DeleteFunc(r.calls, func(c *call) bool { return c.first >= n })
	for _, c := range r.calls {
		if c.latest >= n {
			c.latest, c.returned, c.results = n-1, false, nil
		}
	}
	r.notice = fmt.Sprintf("Recording stopped after %d steps, %s; the program ran on.", n, why)
	return r.notice
}

// Finish ends the recording. The failure is how the run ended, if not well.
func (r *Recorder) Finish(failure string) *Recording {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.stopped.Store(true)
	r.failure, r.tracker = failure, tracker{}
	r.joinRegions()
	return r.Recording
}

// Global names a package-level variable, which is shown once it has been used.
func (r *Recorder) Global(v Var) {
	r.record(func() {
		g := &global{variable{place: r.layouts.placeOf(v.Value), name: v.Name}, -1}
		after := r.globalAfter(g.start())
		if g.size > 0 && (after == 0 || r.byAddress[after-1].p != g.p) {
			r.globals, r.byAddress = append(r.globals, g), slices.Insert(r.byAddress, after, g)
		}
	})
}

// globalAfter returns the index in byAddress of the first global that starts after an address.
func (r *Recorder) globalAfter(address uintptr) int {
	return sort.Search(len(r.byAddress), func(i int) bool { return r.byAddress[i].start() > address })
}

// useGlobal begins to show the global that holds p, if there is one, and returns it.
func (r *Recorder) useGlobal(p place) (g *global, isFirstUse bool) {
	i := r.globalAfter(p.start()) - 1
	if i < 0 || !r.byAddress[i].holds(p) {
		return nil, false
	}
	g = r.byAddress[i]
	isFirstUse = g.since < 0
	if isFirstUse {
		g.since = max(len(r.steps)-1, 0)
		r.declare(g.place)
		r.held -= int(g.size) // the program keeps it anyway
	}
	return g, isFirstUse
}

// A Function is one of the user's.
type Function struct {
	Name  string   // empty for the statements of a cell
	Value string   // the name that [Host.Closure] gives its func values
	Site           // of its first line
	Lines []string // its source, from there on
}

// Enter notes that a call begins.
func (r *Recorder) Enter(f Frame, fn *Function, vars []Var) {
	r.record(func() {
		if !r.functions[fn] {
			r.functions[fn] = true
			for n, line := range fn.Lines {
				r.source[Site{fn.File, fn.Line + n}] = line
			}
		}
		g := r.goroutines[f.Goroutine]
		if g == nil {
			g = &goroutine{number: len(r.goroutines)}
			r.goroutines[f.Goroutine] = g
		}
		for g.top != nil && g.top.depth >= f.Depth { // a panic has ended it
			g.top = g.top.caller
		}
		c := &call{name: fn.Name, number: len(r.calls), goroutine: g.number, depth: f.Depth, site: r.site(fn.Site), caller: g.top, first: len(r.steps)}
		if c.caller != nil {
			c.from = c.caller.latest
		}
		g.top, r.calls = c, append(r.calls, c)
		s := r.begin(step{call: c, site: c.site, enters: true})
		s.scope, _ = r.scope(nil, vars)
		for i, v := range s.scope.list() {
			if vars[i].Param {
				c.params = append(c.params, v)
			}
		}
		if key := captorKey(fn.Value, vars); key != "" && r.captors[key] != nil {
			c.closure = &r.captors[key].holder
			r.declare(c.closure.place)
		}
	})
}

// Statement notes that a statement is about to run, with these variables in scope.
func (r *Recorder) Statement(f Frame, site Site, vars []Var) {
	r.record(func() {
		c := r.callOf(f)
		if c == nil {
			return
		}
		// The variables that are new here were declared by the statement before.
		scope, added := r.scope(r.steps[c.latest].scope, vars)
		if added > 0 {
			s := r.resume(c)
			s.scope = scope
			list := scope.list()
			for _, v := range list[len(list)-added:] {
				r.touches = append(r.touches, touch{place: v.place, wrote: true})
			}
		}
		if c.name == "" && c.latest == len(r.steps)-1 && r.steps[c.latest].enters {
			s := &r.steps[c.latest] // a cell has no first line to stop at
			s.enters, s.site = false, r.site(site)
			return
		}
		r.begin(step{call: c, scope: scope, site: r.site(site)})
	})
}

// Leave notes that a call returns.
func (r *Recorder) Leave(f Frame, results []reflect.Value) {
	r.record(func() {
		c := r.callOf(f)
		if c == nil {
			return
		}
		r.goroutines[f.Goroutine].top, c.returned = c.caller, true
		if len(results) == 0 && c.latest != len(r.steps)-1 && (c.name == "" || c.caller == nil) {
			return // the end of the run needs no step of its own
		}
		r.resume(c).returns = true
		for _, v := range results {
			result := r.copyOf(v)
			r.declare(result)
			c.results = append(c.results, result)
		}
	})
}

// Read notes a load of an addressable value.
func (r *Recorder) Read(f Frame, v reflect.Value) {
	r.in(f, func(s *step) {
		p := r.layouts.placeOf(v)
		changes := len(r.shadow.log)
		g, isFirstUse := r.useGlobal(p)
		if isFirstUse {
			r.followAll()
			changes = len(r.shadow.log)
			s.copied = int32(changes) - s.changes
		}
		r.update(p, false) // a library call that is still running may have changed it
		isVariable := g != nil && g.place == p
		for v := s.scope; v != nil && !isVariable; v = v.before {
			isVariable = v.place == p
		}
		if !isVariable {
			r.touches = append(r.touches, touch{place: p, isNews: len(r.shadow.log) > changes})
		}
	})
}

// Wrote notes a store to an addressable value.
func (r *Recorder) Wrote(f Frame, v reflect.Value) {
	r.in(f, func(*step) { r.wrote(r.layouts.placeOf(v)) })
}

func (r *Recorder) wrote(p place) {
	r.useGlobal(p)
	r.update(p, false)
	r.touches = append(r.touches, touch{place: p, wrote: true})
}

// Appended notes that n elements have been appended to a slice, which is as it was before.
func (r *Recorder) Appended(f Frame, slice reflect.Value, n int) {
	if n == 0 || slice.Len()+n > slice.Cap() {
		return // a new array is noticed when it is stored
	}
	r.in(f, func(*step) {
		added := r.target(slice).element(slice.Len())
		added.count = n
		r.wrote(added)
	})
}

// Passed notes that code which is not watched may have changed what its operands lead to.
func (r *Recorder) Passed(f Frame, operands []reflect.Value) {
	r.search(f, func() {
		for _, v := range operands {
			r.recheck(v)
		}
	})
}

// Returned notes that code which is not watched has returned a slice. If its array is
// known, that code may have appended to it, beyond the length of any operand.
func (r *Recorder) Returned(f Frame, slice reflect.Value) {
	r.search(f, func() {
		if all := r.target(slice.Slice(0, slice.Cap())); r.known[all.end()] != 0 {
			r.recheck(slice)
		}
	})
}

// search looks for changes that a call has made, and gives it a step only if there are any.
func (r *Recorder) search(f Frame, look func()) {
	r.record(func() {
		c := r.callOf(f)
		if c == nil {
			return
		}
		changes, touches := len(r.shadow.log), len(r.touches)
		look()
		r.followAll()
		if len(r.shadow.log) > changes && c.latest != len(r.steps)-1 {
			s := r.resume(c)
			s.changes, s.touches = int32(changes), int32(touches)
		}
	})
}

// Write notes output of the run.
func (r *Recorder) Write(text []byte) (int, error) {
	r.record(func() { r.output = append(r.output, text[:min(len(text), maxOutput-len(r.output))]...) })
	return len(text), nil
}

// in records something that a call does.
func (r *Recorder) in(f Frame, work func(*step)) {
	r.record(func() {
		if c := r.callOf(f); c != nil {
			work(r.resume(c))
		}
	})
}

// callOf returns the call of a frame, which is then its goroutine's innermost.
func (r *Recorder) callOf(f Frame) *call {
	g := r.goroutines[f.Goroutine]
	if g == nil {
		return nil
	}
	for g.top != nil && g.top.depth > f.Depth { // a panic has ended it
		g.top = g.top.caller
	}
	if g.top == nil || g.top.depth != f.Depth {
		return nil
	}
	return g.top
}

func (r *Recorder) begin(s step) *step {
	r.followAll()
	s.changes, s.touches, s.output = int32(len(r.shadow.log)), int32(len(r.touches)), int32(len(r.output))
	s.call.latest, r.steps = len(r.steps), append(r.steps, s)
	return &r.steps[len(r.steps)-1]
}

// resume returns the step that a call is taking, which is a new one if another call
// has run meanwhile.
func (r *Recorder) resume(c *call) *step {
	last := &r.steps[c.latest]
	if c.latest == len(r.steps)-1 {
		return last
	}
	last.continues = true
	return r.begin(step{call: c, scope: last.scope, site: last.site, resumes: true})
}

// scope returns a list of variables that shares what it can with an earlier one,
// and how many at its end are new.
func (r *Recorder) scope(earlier *variable, vars []Var) (scope *variable, added int) {
	old := earlier.list()
	for i, v := range vars {
		p := r.layouts.placeOf(v.Value)
		if added == 0 && i < len(old) && old[i].place == p && old[i].name == v.Name {
			scope = old[i]
			continue
		}
		scope, added = &variable{p, v.Name, scope, v.Captured}, added+1
		r.held += int(unsafe.Sizeof(variable{}))
		r.pending = append(r.pending, pending{p, isVariable})
	}
	return scope, added
}

func (r *Recorder) site(s Site) int32 {
	i, ok := r.siteIndex[s]
	if ok {
		return i
	}
	i = int32(len(r.sites))
	r.siteIndex[s], r.sites = i, append(r.sites, s)
	return i
}
