package structure

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"

	"puzzlelab/stdlib/internal/peek"
)

// A Frame is the variables of one call.
type Frame struct {
	Name    string
	Vars    []Var
	Running bool // it is set off from the calls that wait for it
}

// A Var is a variable. If its Value is addressable, pointers to it are drawn
// as arrows to its row.
type Var struct {
	Name  string
	Value reflect.Value // the zero Value is a nil interface
}

// maxObjects is how many pointers, slices and maps are followed, nearest first.
const maxObjects = 128

const cutShort = "Long values are cut short."

// Take returns a snapshot of the frames and what they lead to. Its first objects
// are the frames, in order. It calls none of the user's methods, and follows no
// more pointers than it shows.
func Take(frames ...Frame) Snapshot { return TakeFrom(present{}, frames...) }

// TakeFrom is like [Take], but asks memory for the values.
func TakeFrom(memory Memory, frames ...Frame) Snapshot {
	t := newTaker(memory, frames, true)
	if t.sharesChildren() {
		t = newTaker(memory, frames, false)
	}
	return tidy(t.snapshot())
}

// A region is memory that a variable, a pointer or a slice stands for, or a map.
// Regions that overlap are joined, and each that is left becomes an object.
type region struct {
	start, end uintptr
	typ        reflect.Type       // of the value, or of an array's elements
	isArray    bool               // it is made of elements
	parts      map[uintptr][]leaf // of each element that is shown, by address; else of the value
	hasKids    bool               // as in splitter
	name       string             // of an array that is a variable, or of a closure
	rank       Rank
	frame      int // that it is a variable of, or -1
	object     int // that it became, or became part of
	firstRow   int // of a variable in its frame
}

// A taker finds the regions that some frames lead to.
type taker struct {
	memory  Memory
	frames  []Frame
	inline  bool // as in splitter
	regions []*region
	maps    map[uintptr]*region
	seen    map[visit]bool
	queue   []leaf
	notes   []string
}

// A visit is a pointer, slice or map that has been followed.
type visit struct {
	typ      reflect.Type
	address  uintptr
	len, cap int
}

func newTaker(memory Memory, frames []Frame, inline bool) *taker {
	t := &taker{memory: memory, frames: frames, inline: inline, maps: map[uintptr]*region{}, seen: map[visit]bool{}}
	for i, frame := range frames {
		for _, v := range frame.Vars {
			t.variable(i, v)
		}
	}
	for i := 0; i < len(t.queue) && len(t.seen) < maxObjects; i++ {
		t.follow(t.queue[i].target)
	}
	return t
}

func (t *taker) note(text string) {
	if !slices.Contains(t.notes, text) {
		t.notes = append(t.notes, text)
	}
}

func (t *taker) variable(frame int, v Var) {
	value := reflect.New(reflect.TypeFor[any]()).Elem()
	if v.Value.IsValid() {
		value = peek.Addressable(v.Value)
	}
	if value.Kind() == reflect.Array && value.Type().Size() > 0 {
		r := t.array(value.Slice(0, value.Len()))
		r.name, r.frame = v.Name, frame
		return
	}
	t.value(value, &splitter{memory: t.memory}, v.Name).frame = frame
}

func (t *taker) follow(v reflect.Value) {
	key := visit{typ: v.Type(), address: v.Pointer()}
	if v.Kind() == reflect.Slice {
		key.len, key.cap = v.Len(), v.Cap()
	}
	if t.seen[key] {
		return
	}
	t.seen[key] = true
	switch {
	case hasNoPlace(v) && t.maps[key.address] != nil:
	case hasNoPlace(v):
		s, r := &splitter{memory: t.memory}, &region{typ: v.Type(), frame: -1}
		if closure, ok := reflect.TypeAssert[*Closure](v); ok {
			s.splitClosure(closure)
			r.name = closure.Name
		} else {
			s.splitMap(v)
		}
		r.parts = map[uintptr][]leaf{0: t.keep(s)}
		t.maps[key.address], t.regions = r, append(t.regions, r)
	case v.Kind() == reflect.Slice:
		t.array(v)
	case v.Kind() == reflect.Pointer && v.Type().Elem().Kind() == reflect.Array:
		t.array(v.Elem().Slice(0, v.Elem().Len()))
	case v.Kind() == reflect.Pointer:
		t.value(v.Elem(), &splitter{memory: t.memory, owner: v.Type().Elem(), inline: t.inline}, "")
	}
}

// hasNoPlace reports whether v is a map or a closure, into which nothing can point.
func hasNoPlace(v reflect.Value) bool {
	return v.Kind() == reflect.Map || v.Type() == reflect.TypeFor[*Closure]()
}

// keep returns a splitter's leaves, and notes what they lead to.
func (t *taker) keep(s *splitter) []leaf {
	if s.cut {
		t.note(cutShort)
	}
	for _, l := range s.leaves {
		if l.target.IsValid() {
			t.queue = append(t.queue, l)
		}
	}
	return s.leaves
}

func (t *taker) value(v reflect.Value, s *splitter, name string) *region {
	s.split(v, name)
	start := v.UnsafeAddr()
	r := &region{start: start, end: start + v.Type().Size(), typ: v.Type(), parts: map[uintptr][]leaf{start: t.keep(s)}, hasKids: s.hasKids, frame: -1}
	r.rank = t.memory.Rank(v)
	t.regions = append(t.regions, r)
	return r
}

// array adds the array behind a slice. Of a long one it keeps the start, and the
// elements at which the length and the capacity end.
func (t *taker) array(slice reflect.Value) *region {
	element, all := slice.Type().Elem(), slice.Slice(0, slice.Cap())
	r := &region{start: slice.Pointer(), typ: element, isArray: true, parts: map[uintptr][]leaf{}, frame: -1}
	r.end = r.start + uintptr(all.Len())*element.Size()
	shown := min(all.Len(), maxElements)
	if all.Len() > maxElements {
		shown = min(slice.Len()+1, maxElements)
	}
	if slice.Len() > maxElements {
		shown = maxElements / 3
	}
	indexes := append(t.memory.Shown(slice, shown), max(slice.Len()-1, 0), all.Len()-1)
	slices.Sort(indexes)
	for _, i := range slices.Compact(indexes) {
		s := &splitter{memory: t.memory}
		s.split(all.Index(i), "")
		r.parts[all.Index(i).UnsafeAddr()] = t.keep(s)
	}
	t.regions = append(t.regions, r)
	return r
}

// sharesChildren reports whether a slice or map of children is also reached in
// another way, so that drawing it as part of its node would hide the sharing.
func (t *taker) sharesChildren() bool {
	owners := map[uintptr]uintptr{} // of each map, and of each element of a slice
	for _, r := range t.regions {
		for _, l := range r.parts[r.start] {
			if kind := l.collection.Kind(); kind != reflect.Slice && kind != reflect.Map {
				continue
			}
			address := l.slot.Address
			if l.collection.Kind() == reflect.Map {
				address = l.collection.Pointer()
			}
			owner, owned := owners[address]
			owners[address] = r.start
			if owned && owner != r.start || t.maps[address] != nil || slices.ContainsFunc(t.regions, func(other *region) bool { return other.holds(address) }) {
				return true
			}
		}
	}
	return false
}

func (r *region) holds(address uintptr) bool { return r.start <= address && address < r.end }

// join returns the regions that are not inside another, in the order in which
// they were found. Arrays that overlap become one.
func (t *taker) join() []*region {
	// Of two that are the same memory, a variable comes first, and then an array.
	rank := func(r *region) int {
		switch {
		case r.frame >= 0:
			return 0
		case r.isArray:
			return 1
		}
		return 2
	}
	sorted := slices.SortedStableFunc(slices.Values(t.regions), func(a, b *region) int {
		return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(b.end, a.end), cmp.Compare(rank(a), rank(b)))
	})
	inner := map[*region]bool{}
	var outer *region
	for _, r := range sorted {
		if outer == nil || !outer.holds(r.start) || r.frame >= 0 {
			outer = r
			continue
		}
		inner[r] = true
		if outer.isArray && r.typ.Size() == outer.typ.Size() && (r.start-outer.start)%outer.typ.Size() == 0 {
			outer.end = max(outer.end, r.end)
			for address, leaves := range r.parts {
				if outer.parts[address] == nil {
					outer.parts[address] = leaves
				}
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(t.regions), func(r *region) bool { return inner[r] })
}

func (t *taker) snapshot() Snapshot {
	var s Snapshot
	for _, frame := range t.frames {
		s.Objects = append(s.Objects, Object{Kind: Variables, Title: frame.Name, Columns: []Column{{}}, running: frame.Running})
	}
	t.regions = t.join()
	for _, r := range t.regions {
		if r.frame < 0 || r.isArray {
			r.object = len(s.Objects)
			s.Objects = append(s.Objects, r.outline())
		}
		switch {
		case r.frame < 0:
		case r.isArray:
			s.Objects[r.frame].Rows = append(s.Objects[r.frame].Rows, r.name)
		default:
			frame := &s.Objects[r.frame]
			r.object, r.firstRow = r.frame, len(frame.Rows)
			frame.Rows = append(frame.Rows, r.rows()...)
		}
	}
	for _, r := range t.regions {
		t.fill(&s.Objects[r.object], r)
		if r.frame >= 0 && r.isArray {
			column := &s.Objects[r.frame].Columns[0]
			column.Slots = append(column.Slots, Slot{Text: r.typeName(), To: &Ref{Object: r.object}, Role: Holds})
		}
	}
	s.Notes = t.notes
	return s
}

// rows returns the names of a region's leaves. Those of an array's elements may differ.
func (r *region) rows() []string {
	var names []string
	for _, address := range slices.Sorted(maps.Keys(r.parts)) {
		for _, l := range r.parts[address] {
			if !r.isArray || !slices.Contains(names, l.name) {
				names = append(names, l.name)
			}
		}
	}
	return names
}

// outline returns the object of a region, without its slots.
func (r *region) outline() Object {
	o := Object{Title: cmp.Or(r.name, r.typeName()), Rows: r.rows(), Columns: []Column{{}}, Rank: r.rank}
	switch {
	case r.isArray:
		o.Kind, o.Columns, o.element = Array, nil, cellKind(r.typ)
	case r.typ.Kind() == reflect.Map:
		o.isMap, o.element = true, cellKind(r.typ.Elem())
	case r.hasKids:
		o.Kind = TreeNode
	}
	return o
}

// cellKind returns the kind of a row's elements, or else of the type itself.
func cellKind(t reflect.Type) reflect.Kind {
	if t.Kind() == reflect.Array || t.Kind() == reflect.Slice {
		return t.Elem().Kind()
	}
	return t.Kind()
}

func (r *region) typeName() string {
	if r.isArray {
		return fmt.Sprintf("[%d]%s", r.index(r.end), peek.TypeName(r.typ))
	}
	return peek.TypeName(r.typ)
}

// index returns which element of an array holds an address.
func (r *region) index(address uintptr) int { return int((address - r.start) / r.typ.Size()) }

func (t *taker) fill(o *Object, r *region) {
	if !r.isArray {
		for _, l := range r.parts[r.start] {
			o.Columns[0].Slots = append(o.Columns[0].Slots, t.slot(l))
		}
		return
	}
	for _, address := range slices.Sorted(maps.Keys(r.parts)) {
		column := Column{Index: r.index(address), Slots: make([]Slot, len(o.Rows))}
		for _, l := range r.parts[address] {
			l.slot.Role = Data
			column.Slots[slices.Index(o.Rows, l.name)] = t.slot(l)
		}
		o.Columns = append(o.Columns, column)
	}
	if len(o.Columns) < r.index(r.end) {
		t.note(cutShort)
	}
}

// slot returns the slot of a leaf, with what it refers to.
func (t *taker) slot(l leaf) Slot {
	if !l.target.IsValid() {
		return l.slot
	}
	address := l.target.Pointer()
	r := t.maps[address]
	if !hasNoPlace(l.target) {
		r = t.regionAt(address)
	}
	if r == nil {
		t.note(fmt.Sprintf("Only the nearest %d values are shown; dots stand for the rest.", maxObjects))
		l.slot.Text += more
		return l.slot
	}
	l.slot.To = &Ref{Object: r.object}
	if !hasNoPlace(l.target) {
		l.slot.Text = r.locate(l.slot.To, l.target, l.slot.Text)
	}
	return l.slot
}

func (t *taker) regionAt(address uintptr) *region {
	for _, r := range t.regions {
		if r.holds(address) {
			return r
		}
	}
	return nil
}

// locate says in ref which part of the region a pointer or slice refers to, and
// returns the text for its slot, which names that part where an arrow cannot.
func (r *region) locate(ref *Ref, target reflect.Value, text string) string {
	address, size := target.Pointer(), target.Type().Elem().Size()
	isSlice, base, part := target.Kind() == reflect.Slice, r.start, ""
	if r.isArray {
		ref.Index = r.index(address)
		base += uintptr(ref.Index) * r.typ.Size()
		part = "[" + strconv.Itoa(ref.Index) + "]"
	}
	switch {
	case r.isArray && isSlice && size == r.typ.Size():
		ref.Len, ref.Cap = target.Len(), target.Cap()
		return text
	case !isSlice && size == r.end-r.start && (r.frame < 0 || r.isArray):
		return text
	}
	ref.Part, ref.Row = true, r.firstRow
	for row, l := range r.parts[base] {
		if l.slot.Address <= address && address < l.slot.Address+l.size {
			ref.Row += row
			part += l.partName(r.isArray, address, target.Type().Elem())
			break
		}
	}
	if isSlice {
		return text + " at " + part
	}
	return "&" + part
}

// partName names what starts at an address within a leaf and has that type.
func (l leaf) partName(inArray bool, address uintptr, t reflect.Type) string {
	name, size := l.name, t.Size()
	switch {
	case size > l.size || t.Kind() == reflect.Struct && t.NumField() == 1 && t.Field(0).Type == l.typ: // a struct or an array that starts with the leaf
		name = name[:max(lastSeparator(name), 0)]
	case size < l.size:
		name += fmt.Sprintf(" part %d", (address-l.slot.Address)/size)
	}
	if inArray && name != "" && name[0] != '[' {
		return "." + name
	}
	return name
}

func lastSeparator(path string) int {
	for i := len(path) - 1; i >= 0; i-- {
		if path[i] == '.' || path[i] == '[' {
			return i
		}
	}
	return -1
}
