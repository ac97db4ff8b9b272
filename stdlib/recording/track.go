package recording

import (
	"reflect"
	"slices"
	"unsafe"
)

// A tracker is what a recorder needs to keep the shadow true.
//
// A store is copied to the shadow. When it puts a pointer there, what that leads
// to is copied too, unless it has been before. Later stores keep it up to date,
// apart from those of library code, so the operands of a library call are compared
// with the shadow when it returns.
type tracker struct {
	pending []pending
	known   map[uintptr]uintptr // for the end of each region, its lowest start
	strings map[uintptr]bool    // the starts and ends of long strings that have been counted
	captors map[string]*closure // by captorKey
	checked map[uintptr]bool    // what the current recheck has been through
	held    int                 // bytes kept from the collector
	work    int                 // bytes compared
}

// captorKey tells one closure from another by its function and the addresses of what it
// has captured, since a call knows those but not its func value. It is empty if there are none.
func captorKey(name string, vars []Var) string {
	var addresses []uintptr
	for _, v := range vars {
		if v.Captured {
			addresses = append(addresses, v.Value.UnsafeAddr())
		}
	}
	if addresses == nil {
		return ""
	}
	slices.Sort(addresses)
	return name + string(bytesAt(unsafe.Pointer(&addresses[0]), uintptr(len(addresses))*wordSize))
}

// A pending is a place that is waiting to be copied, so that a long list does not
// nest calls as deep as it is long.
type pending struct {
	place
	why reason
}

type reason int

const (
	isReached  reason = iota // a pointer or a slice leads to it
	isVariable               // it has come into scope
	isLibrarys               // it is part of a library's value, which may have changed
)

// pointerWork is what following a pointer again counts as, in bytes compared.
const pointerWork = 512

func newTracker() tracker {
	return tracker{known: map[uintptr]uintptr{}, strings: map[uintptr]bool{}, captors: map[string]*closure{}, checked: map[uintptr]bool{}}
}

func (r *Recorder) followAll() {
	for len(r.pending) > 0 && !r.full() {
		next := r.pending[len(r.pending)-1]
		r.pending = r.pending[:len(r.pending)-1]
		if next.why == isVariable {
			r.declare(next.place)
			continue
		}
		r.useGlobal(next.place)
		isNew := r.addRegion(next.place)
		if isNew || next.why == isLibrarys {
			r.update(next.place, next.why == isLibrarys)
		}
	}
	if len(r.checked) > 0 {
		r.checked = map[uintptr]bool{}
	}
}

// addRegion notes that a place is part of the run, and reports whether that is news.
func (r *Recorder) addRegion(p place) bool {
	start, ok := r.known[p.end()]
	if p.start() == p.end() || p.opaque || ok && start <= p.start() {
		return false
	}
	r.known[p.end()], r.regions = p.start(), append(r.regions, p)
	r.held += int(p.end()-p.start()) + 2*int(unsafe.Sizeof(p))
	return true
}

// declare begins to track a variable.
func (r *Recorder) declare(p place) {
	r.addRegion(p)
	held := r.held
	r.held -= int(p.size) // which must not keep a large global from being copied
	r.update(p, false)
	r.held = max(r.held+int(p.size), held)
}

// copyOf returns the place of a copy of v.
func (r *Recorder) copyOf(v reflect.Value) place {
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	return r.layouts.placeOf(copied)
}

// update brings the shadow of a place up to date. If deep is set, what it leads to
// is looked at again as well, as far as that is a library's.
func (r *Recorder) update(p place, deep bool) {
	size := p.end() - p.start()
	r.work += int(size)
	switch {
	case size == 0 || p.opaque || r.full():
	case (!deep || p.plain) && r.shadow.matches(p.start(), bytesAt(p.p, size)):
	case p.plain:
		for done := uintptr(0); done < size && !r.full(); done += pageSize {
			part := bytesAt(unsafe.Add(p.p, done), min(pageSize, size-done))
			if !r.shadow.matches(p.start()+done, part) {
				r.shadow.store(p.start()+done, part)
			}
		}
	case p.count > 1:
		for i := range p.count {
			r.update(p.element(i), deep)
		}
	case p.kind == reflect.Array:
		r.update(p.elements(), deep)
	case p.kind == reflect.Struct:
		for _, f := range p.fields {
			r.update(p.field(f), deep)
		}
	default:
		// The copy keeps what it points to alive, whatever other goroutines do.
		copied := r.copyOf(p.real())
		r.shadow.store(p.start(), bytesAt(copied.p, size))
		r.follow(copied, deep)
	}
}

// pointerIn returns the pointer that a string, slice, interface or other reference holds.
func pointerIn(p place) unsafe.Pointer {
	if p.kind == reflect.Interface {
		return (*[2]unsafe.Pointer)(p.p)[1]
	}
	return *(*unsafe.Pointer)(p.p)
}

// target returns what a pointer points to, or the elements of a slice.
func (r *Recording) target(v reflect.Value) place {
	p := place{v.UnsafePointer(), r.layouts.of(v.Type().Elem()), 1}
	switch {
	case v.IsNil():
		p.count = 0
	case v.Kind() == reflect.Slice:
		p.count = v.Len()
	}
	return p
}

// unbox returns the value in an interface that is not nil. Nothing changes it.
func (r *Recording) unbox(iface place) place {
	v := iface.real().Elem()
	if l := r.layouts.of(v.Type()); l.size > wordSize || l.plain {
		return place{pointerIn(iface), l, 1}
	}
	// It is one pointer, which lies in the interface itself.
	return place{unsafe.Add(iface.p, wordSize), r.layouts.of(v.Type()), 1}
}

// follow tracks what a reference leads to. The reference is the recorder's own copy.
func (r *Recorder) follow(ref place, deep bool) {
	pointer, v := pointerIn(ref), ref.real()
	if pointer == nil {
		return
	}
	if !deep || r.known[uintptr(pointer)] == 0 {
		r.kept = append(r.kept, pointer)
	}
	switch ref.kind {
	case reflect.String:
		r.countString(uintptr(pointer), v.Len())
	case reflect.Pointer, reflect.Slice:
		to, why := r.target(v), isReached
		if ref.kind == reflect.Slice {
			to.count = v.Cap()
		}
		if deep && (to.library || ref.kind == reflect.Slice) && !r.checked[to.start()] {
			r.checked[to.start()], why = true, isLibrarys
			r.work += pointerWork
		}
		r.pending = append(r.pending, pending{to, why})
	case reflect.Map:
		if r.maps[pointer] == nil || deep && !r.checked[uintptr(pointer)] {
			r.checked[uintptr(pointer)] = true
			r.updateMap(v)
		}
	case reflect.Interface:
		r.followBoxed(r.unbox(ref), deep)
	case reflect.Func:
		r.followClosure(pointer, v)
	}
}

func (r *Recorder) followBoxed(boxed place, deep bool) {
	switch {
	case boxed.opaque || boxed.size == 0:
	case boxed.kind == reflect.Pointer || boxed.kind == reflect.Map || boxed.kind == reflect.Func || boxed.kind == reflect.Slice:
		r.follow(boxed, deep)
	case boxed.size == wordSize && boxed.kind == reflect.Struct && !boxed.plain:
		for _, f := range boxed.fields {
			r.followBoxed(boxed.field(f), deep)
		}
	case boxed.size == wordSize && boxed.kind == reflect.Array && !boxed.plain:
		r.followBoxed(boxed.elements(), deep)
	case boxed.kind == reflect.Struct || boxed.kind == reflect.Array:
		r.pending = append(r.pending, pending{boxed, isReached})
	}
}

// countString counts a long string as held, unless it is cut from one that has been.
func (r *Recorder) countString(start uintptr, n int) {
	const short = 64
	if n <= short {
		return
	}
	if end := start + uintptr(n); !r.strings[start] && !r.strings[end] {
		r.held += n
	}
	r.strings[start], r.strings[start+uintptr(n)] = true, true
}

func (r *Recorder) followClosure(pointer unsafe.Pointer, fn reflect.Value) {
	if _, known := r.closures[pointer]; known {
		return
	}
	r.closures[pointer] = nil
	name, captured := r.host.Closure(fn)
	if name != "" {
		scope, _ := r.scope(nil, captured)
		c := &closure{name, scope.list(), variable{place: r.copyOf(fn), name: "captured"}}
		r.closures[pointer], r.captors[captorKey(name, captured)] = c, c
	}
}

// recheck finds what a library call has changed through one of its operands. Past
// the first pointer it looks only into a library's own values: the library gets at
// the user's by calling their methods, or else the change is found at the next load.
func (r *Recorder) recheck(v reflect.Value) {
	switch v.Kind() {
	case reflect.Interface:
		if !v.IsNil() {
			r.recheck(v.Elem())
		}
	case reflect.Map:
		if !v.IsNil() && r.maps[v.UnsafePointer()] != nil {
			r.updateMap(v)
		}
	case reflect.Pointer, reflect.Slice:
		to := r.target(v)
		if v.Kind() == reflect.Slice && to.kind == reflect.Interface { // as fmt.Scan takes
			for i := range v.Len() {
				if element := v.Index(i).Elem(); element.Kind() == reflect.Pointer {
					r.recheck(element)
				}
			}
		}
		r.recheckPlace(to)
	}
}

// recheckPlace updates a place, and marks as written the elements from the first
// that has changed to the last.
func (r *Recorder) recheckPlace(p place) {
	if p.opaque || p.start() == p.end() {
		return
	}
	changes := len(r.shadow.log)
	same := func(i int) bool { return r.shadow.matches(p.element(i).start(), bytesAt(p.element(i).p, p.size)) }
	if !p.library && r.shadow.matches(p.start(), bytesAt(p.p, p.end()-p.start())) {
		r.work += int(p.end() - p.start())
		return
	}
	for p.count > 1 && !p.library && same(p.count-1) {
		p.count--
	}
	for p.count > 1 && !p.library && same(0) {
		p = place{p.element(1).p, p.layout, p.count - 1}
	}
	r.useGlobal(p)
	r.update(p, p.library)
	r.followAll()
	if len(r.shadow.log) > changes {
		r.touches = append(r.touches, touch{place: p, wrote: true})
	}
}
