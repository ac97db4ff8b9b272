package recording

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/mattn/go-runewidth"

	"puzzlelab/puzzles/scene"
	"puzzlelab/stdlib/internal/peek"
	"puzzlelab/stdlib/structure"
)

// load returns a copy of what the shadow has for a value that is no struct or array.
// The collector is not told of the pointer that is copied, but all such are kept.
func (r *Recording) load(p place) place {
	copied := place{reflect.New(p.typ).UnsafePointer(), p.layout, 1}
	r.shadow.load(bytesAt(copied.p, p.size), p.start())
	return copied
}

// A view is a value to look at: one in the shadow, or one that never changes.
type view struct {
	place
	fixed bool
}

func (r *Recording) read(v view) place {
	if v.fixed {
		return v.place
	}
	return r.load(v.place)
}

func (r *Recording) has(e *entry) bool { return r.load(e.present).real().Bool() }

// A cloner makes a library's value anew as it was, so that its methods can be called.
type cloner struct {
	*Recording
	clones map[place]reflect.Value
	visit  func(place) // is told of each part that is read from the shadow; may be nil
}

func (r *Recording) clone(v view, visit func(place)) reflect.Value {
	c := cloner{r, map[place]reflect.Value{}, visit}
	to := reflect.New(v.typ)
	c.clones[v.place] = to
	c.fill(r.layouts.placeOf(to.Elem()), v)
	return to.Elem()
}

// fill leaves out funcs and the user's values in interfaces, whose code must not run.
func (c cloner) fill(to place, from view) {
	switch {
	case from.opaque || from.start() == from.end():
	case from.plain && from.fixed:
		copy(bytesAt(to.p, to.end()-to.start()), bytesAt(from.p, from.end()-from.start()))
	case from.plain:
		c.note(from)
		c.shadow.load(bytesAt(to.p, to.end()-to.start()), from.start())
	case from.count > 1:
		for i := range from.count {
			c.fill(to.element(i), view{from.element(i), from.fixed})
		}
	case from.kind == reflect.Array:
		c.fill(to.elements(), view{from.elements(), from.fixed})
	case from.kind == reflect.Struct:
		for _, f := range from.fields {
			c.fill(to.field(f), view{from.field(f), from.fixed})
		}
	default:
		c.note(from)
		c.fillReference(to.real(), c.read(from))
	}
}

func (c cloner) note(v view) {
	if c.visit != nil && !v.fixed {
		c.visit(v.place)
	}
}

func (c cloner) fillReference(to reflect.Value, ref place) {
	switch v := ref.real(); {
	case pointerIn(ref) == nil || ref.kind == reflect.Func:
	case ref.kind == reflect.Pointer && !ref.elem.opaque:
		target := c.target(v)
		if _, done := c.clones[target]; !done {
			c.clones[target] = reflect.New(target.typ)
			c.fill(c.target(c.clones[target]), view{place: target})
		}
		to.Set(c.clones[target])
	case ref.kind == reflect.Slice:
		to.Set(reflect.MakeSlice(ref.typ, v.Len(), v.Len()))
		c.fill(c.target(to), view{place: c.target(v)})
	case ref.kind == reflect.Map:
		to.Set(reflect.MakeMap(ref.typ))
		for _, e := range c.maps[pointerIn(ref)].entries {
			c.note(view{place: e.present})
			if c.has(e) {
				value := reflect.New(e.value.typ)
				c.fill(c.target(value), view{place: e.value})
				to.SetMapIndex(e.key, value.Elem())
			}
		}
	case ref.kind == reflect.Interface:
		if boxed := c.unbox(ref); boxed.library || boxed.kind == reflect.Pointer && boxed.elem.library {
			value := reflect.New(boxed.typ)
			c.fill(c.target(value), view{boxed, true})
			to.Set(value.Elem())
		}
	default:
		to.Set(v)
	}
}

// wholeText writes a clone of a value that the library can describe.
func wholeText(v reflect.Value) (text string) {
	defer func() {
		if recover() != nil { // a value that is half made
			text = peek.TypeName(v.Type())
		}
	}()
	if !structure.DescribesItself(v.Type()) {
		return peek.TypeName(v.Type())
	}
	text, _ = structure.PlainText(v)
	return text
}

// drawing draws a clone of a puzzle's value, unless it is half made.
func drawing(v reflect.Value) (p scene.Picture) {
	defer func() { _ = recover() }()
	drawer, _ := reflect.TypeAssert[scene.Drawer](v.Addr())
	return drawer.Draw()
}

// A brief is some values on one line, which is cut short when room runs out.
type brief struct {
	*Recording
	text     strings.Builder
	room     int
	pointers []unsafe.Pointer // that are being followed
	numbers  map[string]int   // if set, a puzzle's value that has no room is given a number, by its text
}

// brief writes the values of a place, in about so many characters.
func (r *Recording) brief(p place, room int) string {
	return (&brief{Recording: r, room: room}).of(p)
}

func (b *brief) of(p place) string {
	if p.count > 1 {
		b.list(view{place: p})
	} else {
		b.value(view{place: p})
	}
	return b.text.String()
}

// parts writes n things between brackets, as many as there is room for.
func (b *brief) parts(opening, closing string, n int, part func(int)) {
	b.text.WriteString(opening)
	for i := range n {
		if i > 0 {
			b.text.WriteByte(' ')
		}
		if b.text.Len() >= b.room {
			b.text.WriteString("...")
			break
		}
		part(i)
	}
	b.text.WriteString(closing)
}

func (b *brief) list(v view) {
	b.parts("[", "]", v.count, func(i int) { b.value(view{v.element(i), v.fixed}) })
}

func (b *brief) value(v view) {
	switch {
	case v.opaque:
		b.text.WriteString(peek.TypeName(v.typ))
	case v.whole:
		b.whole(v)
	case v.kind == reflect.Array:
		b.list(view{v.elements(), v.fixed})
	case v.kind == reflect.Struct && isTreeNode(v.layout):
		b.treeNode(v)
	case v.kind == reflect.Struct:
		b.parts("{", "}", len(v.fields), func(i int) { b.value(view{v.field(v.fields[i]), v.fixed}) })
	default:
		b.leaf(b.read(v))
	}
}

func (b *brief) whole(v view) {
	clone := b.clone(v, nil)
	text := wholeText(clone)
	stringer, isStringer := reflect.TypeAssert[fmt.Stringer](clone)
	switch {
	case !v.drawn:
		b.text.WriteString(runewidth.Truncate(text, b.room, "..."))
	case len(text) > b.room && b.numbers != nil && isStringer && text != peek.TypeName(v.typ):
		all := stringer.String()
		b.numbers[all] = cmp.Or(b.numbers[all], len(b.numbers)+1)
		fmt.Fprintf(&b.text, "%s#%d", v.typ.Name(), b.numbers[all])
	default: // the start of a board says little
		b.text.WriteString(text)
	}
}

// leadsToChildren reports whether a field points to others of its struct's type.
func leadsToChildren(f field, owner *layout) bool {
	l := f.layout
	if l.kind == reflect.Slice || l.kind == reflect.Array || l.kind == reflect.Map {
		l = l.elem
	}
	return l.kind == reflect.Pointer && l.elem == owner
}

// isTreeNode reports whether a struct can point to several others of its type.
func isTreeNode(l *layout) bool {
	links := slices.DeleteFunc(slices.Clone(l.fields), func(f field) bool { return !leadsToChildren(f, l) })
	return len(links) > 1 || len(links) == 1 && links[0].kind != reflect.Pointer
}

// treeNode writes a node's own values, since a tree on one line cannot be read.
func (b *brief) treeNode(v view) {
	own := slices.DeleteFunc(slices.Clone(v.fields), func(f field) bool { return leadsToChildren(f, v.layout) })
	closing := " ...}"
	if len(own) == 0 {
		closing = "...}"
	}
	b.parts("{", closing, len(own), func(i int) { b.value(view{v.field(own[i]), v.fixed}) })
}

func (b *brief) leaf(p place) {
	switch v := p.real(); {
	case p.plain || p.kind == reflect.String || p.kind == reflect.Chan || p.kind == reflect.UnsafePointer:
		text, _ := structure.PlainText(v)
		b.text.WriteString(runewidth.Truncate(text, max(b.room-b.text.Len(), 12), "..."))
	case v.IsNil():
		b.text.WriteString("nil")
	case p.kind == reflect.Slice:
		b.list(view{place: b.target(v)})
	case p.kind == reflect.Map:
		b.entriesOf(b.maps[pointerIn(p)])
	case p.kind == reflect.Interface:
		b.value(view{b.unbox(p), true})
	case p.kind == reflect.Func:
		b.text.WriteString(b.funcName(pointerIn(p)))
	case slices.Contains(b.pointers, pointerIn(p)) || len(b.pointers) > 0 && b.text.Len()+2*len(b.pointers) >= b.room:
		b.text.WriteString("&...")
	default:
		b.text.WriteByte('&')
		b.pointers = append(b.pointers, pointerIn(p))
		b.value(view{place: b.target(v)})
		b.pointers = b.pointers[:len(b.pointers)-1]
	}
}

func (b *brief) entriesOf(m *trackedMap) {
	var present []*entry
	for _, e := range m.inOrder() {
		if len(present) > b.room {
			break
		}
		if b.has(e) {
			present = append(present, e)
		}
	}
	b.parts("map[", "]", len(present), func(i int) {
		b.text.WriteString(structure.KeyText(present[i].key) + ":")
		b.value(view{place: present[i].value})
	})
}

func (r *Recording) funcName(fn unsafe.Pointer) string {
	if c := r.closures[fn]; c != nil {
		return "func " + c.name
	}
	return "func"
}
