package abi

import (
	"reflect"
	"unsafe"
)

// A MapAccess reads and writes the maps of one type, by the runtime's quicker
// entry points where the compiler would use those.
type MapAccess struct {
	typ *Type
	key reflect.Kind // Uint64, Uint32 or String; Invalid for any other
}

// largestInlineElem is the size past which a map keeps elements behind pointers.
const largestInlineElem = 128

// Access returns the access to maps of type t.
func (t *Type) Access() MapAccess {
	access, key := MapAccess{typ: t}, Of(t.Reflect().Key())
	plain := key.flags&plainMemory != 0 && !key.HasPointers()
	switch {
	case t.Reflect().Elem().Size() > largestInlineElem:
	case key.Kind() == reflect.String:
		access.key = reflect.String
	case plain && key.size == 8:
		access.key = reflect.Uint64
	case plain && key.size == 4:
		access.key = reflect.Uint32
	}
	return access
}

// Lookup returns the address of a key's element in the map m. For a missing
// key that address must not be used.
func (a *MapAccess) Lookup(m, key Ptr) (elem Ptr, ok bool) {
	switch a.key {
	case reflect.Uint64:
		elem.p, ok = mapaccess64(a.typ, m.p, *At[uint64](key))
	case reflect.Uint32:
		elem.p, ok = mapaccess32(a.typ, m.p, *At[uint32](key))
	case reflect.String:
		elem.p, ok = mapaccessString(a.typ, m.p, *At[string](key))
	default:
		elem.p, ok = mapaccess(a.typ, m.p, key.p)
	}
	return elem, ok
}

// Assign adds a key to the map m and returns its element's address.
func (a *MapAccess) Assign(m, key Ptr) Ptr {
	switch a.key {
	case reflect.Uint64:
		return Ptr{mapassign64(a.typ, m.p, *At[uint64](key))}
	case reflect.Uint32:
		return Ptr{mapassign32(a.typ, m.p, *At[uint32](key))}
	case reflect.String:
		return Ptr{mapassignString(a.typ, m.p, *At[string](key))}
	}
	return Ptr{mapassign(a.typ, m.p, key.p)}
}

// MarkIfPlain gives a struct type that reflect has just made what the
// compiler would: if its values are equal when their bytes are, they are hashed
// and compared as bytes, and not part by part. No map may have it as key yet.
func MarkIfPlain(made reflect.Type) reflect.Type {
	t := Of(made)
	if t.flags&plainMemory != 0 || t.size == 0 || !isPlain(made) {
		return made
	}
	size := int(t.size)
	t.flags |= plainMemory
	switch size {
	case 8:
		t.equal = func(a, b unsafe.Pointer) bool { return *(*[8]byte)(a) == *(*[8]byte)(b) }
	case 16:
		t.equal = func(a, b unsafe.Pointer) bool { return *(*[16]byte)(a) == *(*[16]byte)(b) }
	default:
		t.equal = func(a, b unsafe.Pointer) bool {
			return unsafe.String((*byte)(a), size) == unsafe.String((*byte)(b), size)
		}
	}
	return made
}

// isPlain reports whether a struct has only plain parts, with no gaps.
func isPlain(t reflect.Type) bool {
	var end uintptr
	for field := range t.Fields() {
		if field.Name == "_" || field.Offset != end || Of(field.Type).flags&plainMemory == 0 {
			return false
		}
		end += field.Type.Size()
	}
	return end == t.Size()
}
