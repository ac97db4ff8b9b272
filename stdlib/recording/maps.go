package recording

import (
	"reflect"
	"slices"
	"unsafe"

	"puzzlelab/stdlib/internal/peek"
)

// A trackedMap has an entry for each key that a map has ever had. The elements of a
// map have no fixed address, so each entry has a place of its own, which is stored
// to whenever the element changes.
type trackedMap struct {
	typ     reflect.Type
	byKey   map[any]*entry
	entries []*entry
	sorted  bool
}

type entry struct {
	of      unsafe.Pointer // the map
	key     reflect.Value
	value   place
	present place // a bool
	round   int   // of updateMap, in which the key was last found
}

// entrySize is about what an entry takes beside its value.
const entrySize = 256

// Keyed notes that a map's element has been read, or else set or deleted.
func (r *Recorder) Keyed(f Frame, m, key reflect.Value, wrote bool) {
	if m.IsNil() {
		return
	}
	r.in(f, func(*step) {
		changes := len(r.shadow.log)
		if r.maps[m.UnsafePointer()] == nil {
			r.updateMap(m)
		}
		value := m.MapIndex(key)
		e := r.maps[m.UnsafePointer()].byKey[key.Interface()]
		switch {
		case e == nil && value.IsValid():
			e = r.addEntry(m, key)
		case e == nil:
			return
		}
		r.setEntry(e, value)
		r.touches = append(r.touches, touch{place: e.value, wrote: wrote, isNews: !wrote && len(r.shadow.log) > changes})
	})
}

func (r *Recorder) addEntry(m, key reflect.Value) *entry {
	tracked := r.maps[m.UnsafePointer()]
	e := &entry{
		of: m.UnsafePointer(), key: r.copyOf(key).real(),
		present: r.copyOf(reflect.ValueOf(false)), value: r.copyOf(reflect.Zero(m.Type().Elem())),
	}
	if e.value.size == 0 { // as in a set: it needs an address of its own, to be marked
		e.value = place{e.present.p, e.value.layout, 1}
	}
	tracked.byKey[e.key.Interface()], tracked.entries = e, append(tracked.entries, e)
	r.entries[e.value.p] = e
	r.addRegion(e.value)
	r.addRegion(e.present)
	r.held += entrySize
	return e
}

// setEntry stores an element, which is invalid if there is none, and reports whether
// that changed anything.
func (r *Recorder) setEntry(e *entry, value reflect.Value) bool {
	changes := len(r.shadow.log)
	e.present.real().SetBool(value.IsValid())
	if value.IsValid() {
		e.value.real().Set(value)
	}
	r.update(e.present, false)
	r.update(e.value, false)
	return len(r.shadow.log) > changes
}

// updateMap compares a whole map with its entries.
func (r *Recorder) updateMap(m reflect.Value) {
	tracked := r.maps[m.UnsafePointer()]
	isNew := tracked == nil
	if isNew {
		tracked = &trackedMap{typ: m.Type(), byKey: map[any]*entry{}}
		r.maps[m.UnsafePointer()] = tracked
	}
	r.work += pointerWork * (1 + len(tracked.entries))
	round := r.work
	set := func(e *entry, value reflect.Value) {
		if changed := r.setEntry(e, value); changed && !isNew {
			r.touches = append(r.touches, touch{place: e.value, wrote: true})
		}
	}
	for it := m.MapRange(); it.Next() && !r.full(); {
		e := tracked.byKey[it.Key().Interface()]
		if e == nil {
			e = r.addEntry(m, it.Key())
		}
		e.round = round
		set(e, it.Value())
	}
	for _, e := range tracked.entries {
		if e.round != round {
			set(e, reflect.Value{})
		}
	}
}

// inOrder returns the entries in the order of their keys.
func (m *trackedMap) inOrder() []*entry {
	if !m.sorted {
		m.sorted = true
		slices.SortStableFunc(m.entries, func(a, b *entry) int { return peek.Compare(a.key, b.key) })
	}
	return m.entries
}
