package structure

import (
	"fmt"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/mattn/go-runewidth"

	"puzzlelab/stdlib/internal/peek"
)

// A leaf is a part of a value that gets a slot of its own.
type leaf struct {
	name       string // its path within the value, such as "Pos.X"
	slot       Slot   // complete but for To
	size       uintptr
	typ        reflect.Type
	target     reflect.Value // the pointer, slice or map to follow; zero if there is none
	collection reflect.Value // the slice or map of children that it is an element of, if any
}

// How much of one value is shown.
const (
	maxElements = 32 // of an array, a slice or a map
	maxLeaves   = 64 // of a struct
	maxText     = 40 // columns
	shortText   = 20 // columns, up to which a struct or array inside another takes one slot
)

// more stands for what was left out.
const more = "..."

// A splitter splits one value into leaves. It reads values by their kinds, so
// it calls none of the user's methods.
type splitter struct {
	memory  Memory
	owner   reflect.Type // of the value, whose pointers to its own type make a list or a tree
	inline  bool         // a slice or map of children is shown as part of the node
	leaves  []leaf
	hasKids bool // it has such a slice, array or map, even an empty one
	cut     bool
}

// split adds the leaves of an addressable value.
func (s *splitter) split(v reflect.Value, name string) {
	if len(s.leaves) >= maxLeaves {
		s.cut = true
		return
	}
	if s.addClosure(v, name) {
		return
	}
	if text, ok := plainText(s.memory, v); ok && (isAtom(v) || s.memory.Hides(v.Type()) || name != "" && len(text) <= shortText) {
		s.add(v, name, text)
		return
	}
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			field, path := peek.Field(v, i), strings.TrimPrefix(name+"."+v.Type().Field(i).Name, ".")
			if !s.children(field, path) {
				s.split(field, path)
			}
		}
	case reflect.Array:
		shown := s.memory.Shown(v.Slice(0, v.Len()), min(v.Len(), maxElements))
		for _, i := range shown {
			s.split(v.Index(i), fmt.Sprintf("%s[%d]", name, i))
		}
		s.countRest(name, v.Len()-len(shown))
	default:
		s.reference(v, name)
	}
}

func (s *splitter) add(v reflect.Value, name, text string) *leaf {
	s.cut = s.cut || runewidth.StringWidth(text) > maxText && v.Kind() == reflect.String
	if v.Kind() == reflect.String {
		text = runewidth.Truncate(text, maxText, more)
	}
	slot := Slot{Text: text, Address: v.UnsafeAddr(), Mark: s.memory.Mark(v)}
	s.leaves = append(s.leaves, leaf{name: name, slot: slot, size: v.Type().Size(), typ: v.Type()})
	return &s.leaves[len(s.leaves)-1]
}

func (s *splitter) countRest(name string, n int) {
	if n > 0 {
		s.cut = true
		s.leaves = append(s.leaves, leaf{name: name + more, slot: Slot{Text: fmt.Sprint(n, " more")}})
	}
}

// reference adds the leaf of a pointer, a slice, a map or an interface.
func (s *splitter) reference(v reflect.Value, name string) *leaf {
	l := s.add(v, name, "")
	v = s.memory.Load(v)
	if s.linksToOwner(v.Type()) {
		l.slot.Role = Child
	}
	if v.Kind() == reflect.Interface && !v.IsNil() {
		v = peek.Addressable(v.Elem())
		// What a node holds in place of a child is a leaf of its tree, and gets a box.
		isLeaf := l.slot.Role == Child && v.Kind() != reflect.Pointer && v.Type().Size() > 0
		if text, ok := plainText(s.memory, v); ok && !isLeaf && (isAtom(v) || s.memory.Hides(v.Type()) || len(text) <= shortText) {
			l.slot.Text = runewidth.Truncate(text, 2*maxText, more)
			return l
		}
		if isLeaf || v.Kind() == reflect.Struct || v.Kind() == reflect.Array {
			v = v.Addr()
		}
	}
	switch {
	case v.IsNil():
		l.slot.Text = "nil"
	case v.Kind() == reflect.Slice:
		l.slot.Text = fmt.Sprintf("len %d cap %d", v.Len(), v.Cap())
		if v.Cap() > 0 && v.Type().Elem().Size() > 0 {
			l.target = v
		}
	case v.Kind() == reflect.Pointer && s.memory.Hides(v.Type().Elem()):
		l.slot.Text = peek.TypeName(v.Type())
	case v.Kind() == reflect.Pointer && v.Type().Elem().Size() == 0:
		l.slot.Text = "&" + peek.TypeName(v.Type().Elem()) + "{}"
	default:
		l.target = v
	}
	return l
}

// linksToOwner reports whether a value of type t can lead to another node.
func (s *splitter) linksToOwner(t reflect.Type) bool {
	if s.owner == nil || s.owner.Kind() != reflect.Struct {
		return false
	}
	if t.Kind() == reflect.Interface {
		return t.NumMethod() > 0 && reflect.PointerTo(s.owner).Implements(t)
	}
	return t.Kind() == reflect.Pointer && t.Elem() == s.owner
}

// children adds a leaf for each node that a slice, array or map points to, and
// reports whether v is such a collection.
func (s *splitter) children(v reflect.Value, name string) bool {
	kind := v.Kind()
	if kind != reflect.Array && kind != reflect.Slice && kind != reflect.Map || !s.inline || !s.linksToOwner(v.Type().Elem()) {
		return false
	}
	if kind == reflect.Map && holdsReferences(v.Type().Key()) {
		return false
	}
	s.hasKids = true
	if kind != reflect.Array {
		v = s.memory.Load(v)
	}
	found := 0
	child := func(key string, element reflect.Value) {
		if s.memory.Load(element).IsNil() {
			return
		}
		found++
		if found <= maxElements {
			l := s.reference(peek.Addressable(element), name+"["+key+"]")
			l.slot.Key, l.collection = key, v
		}
	}
	if kind == reflect.Map {
		entries, all := s.memory.Entries(v)
		for _, entry := range entries {
			child(KeyText(entry.Key), entry.Value)
		}
		found = min(found, maxElements)
		s.countRest(name, all-len(entries))
	} else {
		for i := range v.Len() {
			child(strconv.Itoa(i), v.Index(i))
		}
	}
	s.countRest(name, found-maxElements)
	return true
}

// addClosure adds the leaf of a func value of which the memory knows more than
// its type, and reports whether v is one.
func (s *splitter) addClosure(v reflect.Value, name string) bool {
	if v.Kind() != reflect.Func {
		return false
	}
	switch closure := s.memory.Closure(v); {
	case closure == nil:
		return false
	case len(closure.Own) > 0:
		s.add(v, name, "").target = reflect.ValueOf(closure)
	case len(closure.Shared) > 0:
		s.add(v, name, runewidth.Truncate("func using "+strings.Join(closure.Shared, ", "), maxText, more))
	default:
		s.add(v, name, closure.Name)
	}
	return true
}

func (s *splitter) splitClosure(c *Closure) {
	for _, v := range c.Own {
		s.split(v.Value, v.Name)
	}
	if len(c.Shared) > 0 {
		s.leaves = append(s.leaves, leaf{name: "also uses", slot: Slot{Text: runewidth.Truncate(strings.Join(c.Shared, ", "), maxText, more)}})
	}
}

func (s *splitter) splitMap(m reflect.Value) {
	entries, all := s.memory.Entries(m)
	for i, entry := range entries {
		name := ""
		if holdsReferences(m.Type().Key()) && !isAtom(unwrap(entry.Key)) {
			s.split(peek.Addressable(entry.Key), fmt.Sprint("key ", i+1))
			name = fmt.Sprint("value ", i+1)
		} else {
			name = KeyText(entry.Key)
		}
		s.split(peek.Addressable(entry.Value), name)
	}
	s.countRest("", all-len(entries))
}

func unwrap(v reflect.Value) reflect.Value {
	if v.Kind() == reflect.Interface && !v.IsNil() {
		return v.Elem()
	}
	return v
}

// KeyText writes the key of a map. One that is a byte or a rune is most likely a letter.
func KeyText(key reflect.Value) string {
	key = unwrap(key)
	switch {
	case key.Type() == reflect.TypeFor[rune]() && unicode.IsPrint(rune(key.Int())):
		return strconv.QuoteRune(rune(key.Int()))
	case key.Type() == reflect.TypeFor[byte]() && ' ' <= key.Uint() && key.Uint() <= '~':
		return strconv.QuoteRune(rune(key.Uint()))
	}
	text, ok := plainText(present{}, peek.Addressable(key))
	if !ok {
		return peek.TypeName(key.Type())
	}
	return runewidth.Truncate(text, maxText, more)
}

func holdsReferences(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map, reflect.Interface:
		return true
	case reflect.Array:
		return holdsReferences(t.Elem())
	case reflect.Struct:
		return slices.ContainsFunc(slices.Collect(t.Fields()), func(f reflect.StructField) bool { return holdsReferences(f.Type) })
	}
	return false
}

// isAtom reports whether v is never split.
func isAtom(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Struct:
		return v.NumField() == 0 || DescribesItself(v.Type())
	case reflect.Array:
		return v.Len() == 0
	case reflect.Pointer, reflect.Slice, reflect.Map, reflect.Interface:
		return false
	}
	return true
}

// DescribesItself reports whether t is a library type whose insides would mean
// little, and whose String method calls nothing of the user's.
func DescribesItself(t reflect.Type) bool {
	switch t {
	case reflect.TypeFor[time.Time](), reflect.TypeFor[time.Duration](), reflect.TypeFor[strings.Builder](),
		reflect.TypeFor[big.Int](), reflect.TypeFor[big.Rat](), reflect.TypeFor[big.Float]():
		return true
	}
	return peek.InPuzzles(t.PkgPath()) && t.Kind() != reflect.Interface && t.Implements(reflect.TypeFor[fmt.Stringer]())
}

// PlainText writes an addressable value that needs no arrow, unless it is a long array.
func PlainText(v reflect.Value) (text string, ok bool) { return plainText(present{}, v) }

func plainText(memory Memory, v reflect.Value) (text string, ok bool) {
	if memory.Hides(v.Type()) {
		return peek.TypeName(v.Type()), true
	}
	if kind := v.Kind(); kind != reflect.Struct && kind != reflect.Array || DescribesItself(v.Type()) {
		v = memory.Load(v)
	}
	if v.Type() == reflect.TypeFor[strings.Builder]() {
		builder, _ := reflect.TypeAssert[*strings.Builder](v.Addr())
		return plainText(present{}, reflect.ValueOf(builder.String()))
	}
	if DescribesItself(v.Type()) {
		stringer, _ := reflect.TypeAssert[fmt.Stringer](v.Addr())
		return runewidth.Truncate(strings.ReplaceAll(strings.TrimSpace(stringer.String()), "\n", " / "), 2*maxText, more), true
	}
	var parts []string
	switch {
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10), true
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10), true
	case v.CanFloat():
		return strconv.FormatFloat(v.Float(), 'g', -1, v.Type().Bits()), true
	case v.CanComplex():
		return strconv.FormatComplex(v.Complex(), 'g', -1, v.Type().Bits()), true
	}
	switch v.Kind() {
	case reflect.Bool:
		return strconv.FormatBool(v.Bool()), true
	case reflect.String:
		return strconv.Quote(v.String()[:min(v.Len(), 8*maxText)]), true
	case reflect.Func, reflect.Chan, reflect.UnsafePointer:
		if v.IsNil() {
			return "nil", true
		}
		return runewidth.Truncate(peek.TypeName(v.Type()), maxText, more), true
	case reflect.Struct:
		for i := range v.NumField() {
			part, ok := plainText(memory, peek.Field(v, i))
			if !ok {
				return "", false
			}
			parts = append(parts, part)
		}
		return "{" + strings.Join(parts, " ") + "}", true
	case reflect.Array:
		for i := range v.Len() {
			part, ok := plainText(memory, v.Index(i))
			if !ok || v.Len() > shortText {
				return "", false
			}
			parts = append(parts, part)
		}
		return "[" + strings.Join(parts, " ") + "]", true
	}
	return "", false
}
