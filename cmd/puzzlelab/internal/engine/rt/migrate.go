package rt

import (
	"maps"
	"reflect"
	"strings"
	"sync"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// Migrate updates every interface value that the globals can reach, after a
// cell has given a type new methods. The Go runtime remembers for ever that a
// type lacked a method, so the type is made anew, with the same layout.
// The function successor returns what replaces a type, or the type itself.
func Migrate(globals []*Global, successor func(*abi.Type) *abi.Type) {
	m := migration{successor: successor, seen: map[region]bool{}, relevant: map[*abi.Type]bool{}, fields: map[reflect.Type][]field{}}
	for _, g := range globals {
		m.enqueue(g.Type, g.storage, 1)
	}
	for len(m.queue) > 0 {
		r := m.queue[len(m.queue)-1]
		m.queue = m.queue[:len(m.queue)-1]
		for i := range r.count {
			m.visit(r.typ, r.start.Add(uintptr(i)*r.typ.Size()))
		}
	}
}

// A region is values of one type side by side.
type region struct {
	typ   *abi.Type
	start abi.Ptr
	count int
}

type migration struct {
	successor func(*abi.Type) *abi.Type
	queue     []region
	seen      map[region]bool
	relevant  map[*abi.Type]bool       // the answers of leadsToInterface
	fields    map[reflect.Type][]field // of each struct, those that lead to an interface
}

type field struct {
	typ    *abi.Type
	offset uintptr
}

// firstVisit reports whether a region is new and worth a look.
func (m *migration) firstVisit(r region) bool {
	if r.start.IsNil() || !m.leadsToInterface(r.typ) || m.seen[r] {
		return false
	}
	m.seen[r] = true
	return true
}

func (m *migration) enqueue(t *abi.Type, start abi.Ptr, count int) {
	if r := (region{t, start, count}); m.firstVisit(r) {
		m.queue = append(m.queue, r)
	}
}

// leadsToInterface reports whether an interface may be reached from a t.
func (m *migration) leadsToInterface(t *abi.Type) bool {
	leads, known := m.relevant[t]
	if !known {
		leads = reachesInterface(t.Reflect(), map[reflect.Type]bool{})
		m.relevant[t] = leads
	}
	return leads
}

// reachesInterface searches the types that t is made of and points to, apart
// from those already searched. A func counts, for the variables that it captures.
func reachesInterface(t reflect.Type, searched map[reflect.Type]bool) bool {
	if searched[t] {
		return false
	}
	searched[t] = true
	switch t.Kind() {
	case reflect.Interface, reflect.Func:
		return true
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Chan:
		return reachesInterface(t.Elem(), searched)
	case reflect.Map:
		return reachesInterface(t.Key(), searched) || reachesInterface(t.Elem(), searched)
	case reflect.Struct:
		for field := range t.Fields() {
			if reachesInterface(field.Type, searched) {
				return true
			}
		}
	}
	return false
}

// visit updates the t at p, and queues what it points to.
func (m *migration) visit(t *abi.Type, p abi.Ptr) {
	if !m.leadsToInterface(t) {
		return
	}
	switch typ := t.Reflect(); typ.Kind() {
	case reflect.Pointer:
		m.enqueue(abi.Of(typ.Elem()), *abi.At[abi.Ptr](p), 1)
	case reflect.Slice:
		s := abi.At[abi.Slice](p)
		m.enqueue(abi.Of(typ.Elem()), s.Data, s.Cap)
	case reflect.Array:
		for i := range typ.Len() {
			m.visit(abi.Of(typ.Elem()), p.Add(uintptr(i)*typ.Elem().Size()))
		}
	case reflect.Struct:
		m.visitStruct(typ, p)
	case reflect.Interface:
		m.visitInterface(t, abi.At[abi.Iface](p))
	case reflect.Func:
		m.visitClosure(*abi.At[abi.Ptr](p))
	case reflect.Map:
		if m.firstVisit(region{t, *abi.At[abi.Ptr](p), 0}) {
			m.visitMap(t.Value(p))
		}
	case reflect.Chan:
		buffer := abi.Buffer(*abi.At[abi.Ptr](p))
		m.enqueue(abi.Of(typ.Elem()), buffer.Data, buffer.Len)
	}
}

func (m *migration) visitStruct(t reflect.Type, p abi.Ptr) {
	switch {
	case t == reflect.TypeFor[sync.Map]():
		entries := abi.At[sync.Map](p)
		if !m.firstVisit(region{abi.Of(t), p, 0}) {
			return
		}
		for key, elem := range maps.Collect(entries.Range) {
			entries.Delete(key)
			m.visit(abi.Of(reflect.TypeFor[any]()), abi.Addr(&key))
			m.visit(abi.Of(reflect.TypeFor[any]()), abi.Addr(&elem))
			entries.Store(key, elem)
		}
	case t.PkgPath() == "sync/atomic" && strings.HasPrefix(t.Name(), "Pointer["):
		m.visit(abi.Of(t.Field(0).Type.Elem()), p) // the first field is a [0]*T
	default:
		for _, f := range m.fieldsOf(t) {
			m.visit(f.typ, p.Add(f.offset))
		}
	}
}

func (m *migration) fieldsOf(t reflect.Type) []field {
	if m.fields[t] == nil {
		for f := range t.Fields() {
			if typ := abi.Of(f.Type); m.leadsToInterface(typ) {
				m.fields[t] = append(m.fields[t], field{typ, f.Offset})
			}
		}
	}
	return m.fields[t]
}

func (m *migration) visitInterface(t *abi.Type, v *abi.Iface) {
	dyn := t.Dynamic(*v)
	if dyn == nil {
		return
	}
	next := m.successor(dyn)
	if moved, ok := t.Holding(next, *v); ok && moved != *v {
		*v = moved
	}
	if p := next.Unbox(v); next.Size() == 8 {
		m.visit(next, p) // perhaps within v, which may be a passing copy
	} else {
		m.enqueue(next, p, 1)
	}
}

func (m *migration) visitClosure(fn abi.Ptr) {
	if c := closureOf(fn); c != nil {
		for _, v := range c.captured {
			m.enqueue(m.successor(v.Type), fn.Add(v.Offset), 1)
		}
	}
}

// updated returns a copy of v with its interfaces updated, and whether any changed.
func (m *migration) updated(v reflect.Value) (reflect.Value, bool) {
	t := abi.Of(v.Type())
	before, after := t.New(), t.New()
	abi.Store(before, v)
	t.Move(after, before)
	m.visit(t, after)
	for i := range t.Size() {
		if *abi.At[byte](before.Add(i)) != *abi.At[byte](after.Add(i)) {
			return t.Value(after), true
		}
	}
	return v, false
}

func (m *migration) visitMap(v reflect.Value) {
	var changes [][3]reflect.Value
	for key, elem := range v.Seq2() {
		newKey, keyChanged := m.updated(key)
		newElem, elemChanged := m.updated(elem)
		if keyChanged || elemChanged {
			changes = append(changes, [3]reflect.Value{key, newKey, newElem})
		}
	}
	for _, change := range changes {
		v.SetMapIndex(change[0], reflect.Value{})
		v.SetMapIndex(change[1], change[2])
	}
}
