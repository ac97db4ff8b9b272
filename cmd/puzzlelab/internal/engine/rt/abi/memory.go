package abi

import (
	"reflect"
	"runtime"
	"unsafe"
)

// A Ptr is the address of a value whose type the caller knows.
type Ptr struct{ p unsafe.Pointer }

// Addr returns p as a Ptr.
func Addr[T any](p *T) Ptr { return Ptr{unsafe.Pointer(p)} }

// AddrOf returns the address of an addressable value.
func AddrOf(v reflect.Value) Ptr { return Ptr{(*value)(unsafe.Pointer(&v)).ptr} }

// At views the memory at p as a T, which must have the layout of what is there.
func At[T any](p Ptr) *T { return (*T)(p.p) }

// Add returns the address n bytes on, which must be within the same variable.
func (p Ptr) Add(n uintptr) Ptr { return Ptr{unsafe.Add(p.p, n)} }

// Unsafe returns p as the standard library's pointer to anything.
func (p Ptr) Unsafe() unsafe.Pointer { return p.p }

// Uintptr returns p as a number.
func (p Ptr) Uintptr() uintptr { return uintptr(p.p) }

// IsNil reports whether p is the nil pointer.
func (p Ptr) IsNil() bool { return p.p == nil }

// Of returns the descriptor of t.
func Of(t reflect.Type) *Type { return (*Type)((*Iface)(unsafe.Pointer(&t)).data) }

// Reflect is the inverse of [Of].
func (t *Type) Reflect() reflect.Type {
	var v any
	(*Iface)(unsafe.Pointer(&v)).tab = unsafe.Pointer(t)
	return reflect.TypeOf(v)
}

// Kind returns the kind of t.
func (t *Type) Kind() reflect.Kind { return reflect.Kind(t.kind) }

// HasPointers reports whether a t can refer to other memory.
func (t *Type) HasPointers() bool { return t.ptrBytes != 0 }

// Hash returns a number that types with the same name and parts share.
func (t *Type) Hash() uint32 { return t.hash }

// Size returns the size of a t in bytes.
func (t *Type) Size() uintptr { return t.size }

// New allocates a zero t.
func (t *Type) New() Ptr { return Ptr{unsafeNew(t)} }

// NewArray allocates n zero values of type t.
func (t *Type) NewArray(n int) Ptr { return Ptr{unsafeNewArray(t, n)} }

// Clone allocates a copy of the t at p.
func (t *Type) Clone(p Ptr) Ptr {
	clone := t.New()
	t.Move(clone, p)
	return clone
}

// Move copies a t from src to dst.
func (t *Type) Move(dst, src Ptr) {
	switch {
	case t.size == 8 && t.ptrBytes == 0:
		*At[uint64](dst) = *At[uint64](src)
	case t.size == 8:
		*At[Ptr](dst) = *At[Ptr](src)
	case t.size == 1:
		*At[uint8](dst) = *At[uint8](src)
	case t.size == 16 && t.ptrBytes == 0:
		*At[[2]uint64](dst) = *At[[2]uint64](src)
	case t.size == 24 && t.ptrBytes == 8:
		*At[Slice](dst) = *At[Slice](src)
	case t.size == 16 && t.ptrBytes == 8:
		*At[string](dst) = *At[string](src)
	case t.size == 4:
		*At[[4]byte](dst) = *At[[4]byte](src)
	default:
		typedmemmove(t, dst.p, src.p)
	}
}

// Clear zeroes the t at p.
func (t *Type) Clear(p Ptr) {
	if t.size == 8 && t.ptrBytes == 0 {
		*At[uint64](p) = 0
	} else {
		typedmemclr(t, p.p)
	}
}

// Equal reports whether two values of a comparable type are equal.
func (t *Type) Equal(a, b Ptr) bool { return t.equal(a.p, b.p) }

// Value returns the t at p as a settable value.
func (t *Type) Value(p Ptr) reflect.Value {
	v := value{t, p.p, uintptr(t.kind) | valueInMemory}
	return *(*reflect.Value)(unsafe.Pointer(&v))
}

// Store copies v to p.
func Store(p Ptr, v reflect.Value) { (*value)(unsafe.Pointer(&v)).typ.Value(p).Set(v) }

// Grow returns s, a slice of t, with n more elements in a larger array, as
// append does. The caller must set them.
func (t *Type) Grow(s Slice, n int) Slice { return growslice(s.Data.p, s.Len+n, s.Cap, n, t) }

// Copy is the built-in copy on two slices of t.
func (t *Type) Copy(dst, src Slice) int { return typedslicecopy(t, dst, src) }

// PointerWords says which words of a t hold pointers. It is meant for small types.
func (t *Type) PointerWords() []bool {
	words := make([]bool, (t.size+7)/8)
	markPointers(t.Reflect(), words)
	return words
}

func markPointers(t reflect.Type, words []bool) {
	if !Of(t).HasPointers() {
		return
	}
	switch t.Kind() {
	case reflect.Array:
		for i := range uintptr(t.Len()) {
			markPointers(t.Elem(), words[i*t.Elem().Size()/8:])
		}
	case reflect.Struct:
		for field := range t.Fields() {
			markPointers(field.Type, words[field.Offset/8:])
		}
	case reflect.Interface:
		words[0], words[1] = true, true
	default:
		words[0] = true
	}
}

// HeldDirectly reports whether an interface holds a t itself, and not a pointer to it.
func (t *Type) HeldDirectly() bool { return t.flags&directInIface != 0 }

func (t *Type) hasMethods() bool { return len(partOf[ifacePart](t).methods) > 0 }

// Dynamic returns the type of the value that v holds, or nil, given that v is
// of the interface type t.
func (t *Type) Dynamic(v Iface) *Type {
	if v.tab != nil && t.hasMethods() {
		return (*itab)(v.tab).typ
	}
	return (*Type)(v.tab)
}

// Holding returns v as a value of the interface type t, with the dynamic type
// dyn. It reports false if dyn lacks a method.
func (t *Type) Holding(dyn *Type, v Iface) (Iface, bool) {
	if !t.hasMethods() {
		return Iface{unsafe.Pointer(dyn), v.data}, true
	}
	if tab := getitab(t, dyn, true); tab != nil {
		return Iface{unsafe.Pointer(tab), v.data}, true
	}
	return Iface{}, false
}

// Box returns an interface like v, of dynamic type t, with a copy of the t at p.
func (t *Type) Box(v Iface, p Ptr) Iface {
	if t.flags&directInIface != 0 {
		return Iface{v.tab, At[Ptr](p).p}
	}
	return Iface{v.tab, t.Clone(p).p}
}

// Unbox returns the address of the t that v holds.
func (t *Type) Unbox(v *Iface) Ptr {
	if t.flags&directInIface != 0 {
		return Addr(&v.data)
	}
	return Ptr{v.data}
}

// FailAssertion panics as the failed assertion of want does on a value of the
// interface type t and the dynamic type dyn.
func (t *Type) FailAssertion(dyn, want *Type) {
	if want.Kind() == reflect.Interface {
		if dyn != nil {
			getitab(want, dyn, false) // names the missing method
		}
		t = nil
	}
	panic((*runtime.TypeAssertionError)(unsafe.Pointer(&assertionError{iface: t, concrete: dyn, asserted: want})))
}

// Pointer returns what a value of a pointer type points to.
func Pointer(v reflect.Value) Ptr { return Ptr{v.UnsafePointer()} }

// Buffer returns the whole ring of elements behind a channel, which may be nil.
func Buffer(ch Ptr) Slice {
	if ch.IsNil() {
		return Slice{}
	}
	c := At[channel](ch)
	return Slice{c.buffer, c.capacity, c.capacity}
}
