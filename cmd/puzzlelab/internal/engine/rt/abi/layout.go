// Package abi holds what puzzlelab knows of how the Go runtime lays out types,
// interfaces, functions and goroutine labels. Its callers get unchecked access
// to memory, and must know the type of what they touch.
//
// It exists so that a script's types can be real ones, with names and methods,
// which reflect alone cannot make. Compiled code then needs no help to print,
// sort or marshal a script's values.
//
// This file lists what is assumed of every supported release of Go, and
// layout_go126.go and layout_go127.go what differs between them. The tests check
// each assumption against the compiler. A later release fails to build.
package abi

import "unsafe"

// A Type is the runtime's descriptor of a type: what a reflect.Type points to.
type Type struct {
	size       uintptr
	ptrBytes   uintptr // length of the prefix that can hold pointers
	hash       uint32
	flags      uint8
	align      uint8
	fieldAlign uint8
	kind       uint8
	equal      func(a, b unsafe.Pointer) bool
	gcData     *byte
	str        offset
	ptrToThis  offset
}

// Bits of Type.flags.
const (
	hasMethodTable = 1 << 0
	extraStar      = 1 << 1 // str starts with a star that is no part of the name
	isNamed        = 1 << 2
	plainMemory    = 1 << 3 // values are equal when their bytes are
	directInIface  = 1 << 5 // an interface holds the value, not a pointer to it
)

// An offset stands for a pointer to a name, a type or code. Those of types
// made at run time are handed out by addReflectOff.
type offset int32

// A name is a byte of flags and a length-prefixed text, followed by a tag and
// a package path if the flags say so.
type name *byte

// Bits of a name's first byte.
const (
	nameExported = 1 << 0
	nameHasTag   = 1 << 1
	nameHasPkg   = 1 << 2
	nameEmbedded = 1 << 3
)

// What follows the Type in the descriptor of each kind.
//
//nolint:unused // the runtime reads the fields
type (
	elemPart  struct{ elem *Type } // pointers and slices
	arrayPart struct {
		elem, slice *Type
		length      uintptr
	}
	chanPart struct {
		elem *Type
		dir  int
	}
	funcPart   struct{ in, out uint16 } // the parameters' types follow the methodTable
	structPart struct {
		pkgPath name
		fields  []structField
	}
	structField struct {
		name   name
		typ    *Type
		offset uintptr
	}
	ifacePart struct {
		pkgPath name
		methods []ifaceMethod
	}
	ifaceMethod struct{ name, typ offset }
)

// A methodTable follows the part of a named type, or one with methods.
type methodTable struct {
	pkgPath         offset
	count, exported uint16
	start           uint32 // distance from here to the first method
	_               uint32
}

// A method has code for two callers: an interface passes the receiver as its
// data word, and reflect's Method.Func passes it as declared.
type method struct{ name, typ, viaIface, direct offset }

// An Iface is an interface value.
type Iface struct {
	tab  unsafe.Pointer // a *Type in an interface without methods, or else an *itab
	data unsafe.Pointer
}

type itab struct{ iface, typ *Type }

// A Slice is a slice value.
type Slice struct {
	Data     Ptr
	Len, Cap int
}

// channel is the start of what a channel points to.
type channel struct {
	_, capacity int
	buffer      Ptr
}

// value is a reflect.Value. Its flags start with the kind.
type value struct {
	typ   *Type
	ptr   unsafe.Pointer
	flags uintptr
}

const valueInMemory = 1<<7 | 1<<8 // indirect and addressable

// madeFunc is what a result of reflect.MakeFunc points to.
type madeFunc struct {
	code    uintptr
	_       unsafe.Pointer
	_       uintptr
	_       [2]uint8
	typ     *Type
	handler Handler
}

// assertionError is a runtime.TypeAssertionError.
type assertionError struct {
	iface, concrete, asserted *Type
	_                         string
}

// labels is what the profiler expects behind a goroutine's label pointer.
type labels struct{ _ []struct{ _, _ string } }

// The runtime keeps these names and signatures for outside packages.

//go:linkname addReflectOff reflect.addReflectOff
func addReflectOff(p unsafe.Pointer) offset

//go:linkname unsafeNew reflect.unsafe_New
func unsafeNew(t *Type) unsafe.Pointer

//go:linkname unsafeNewArray reflect.unsafe_NewArray
func unsafeNewArray(t *Type, n int) unsafe.Pointer

//go:linkname typedmemmove reflect.typedmemmove
func typedmemmove(t *Type, dst, src unsafe.Pointer)

//go:linkname typedmemclr reflect.typedmemclr
func typedmemclr(t *Type, p unsafe.Pointer)

//go:linkname getitab runtime.getitab
func getitab(iface, t *Type, canFail bool) *itab

//go:linkname mapaccess runtime.mapaccess2
func mapaccess(t *Type, m, key unsafe.Pointer) (unsafe.Pointer, bool)

//go:linkname mapassign runtime.mapassign
func mapassign(t *Type, m, key unsafe.Pointer) unsafe.Pointer

//go:linkname mapaccess32 runtime.mapaccess2_fast32
func mapaccess32(t *Type, m unsafe.Pointer, key uint32) (unsafe.Pointer, bool)

//go:linkname mapaccess64 runtime.mapaccess2_fast64
func mapaccess64(t *Type, m unsafe.Pointer, key uint64) (unsafe.Pointer, bool)

//go:linkname mapaccessString runtime.mapaccess2_faststr
func mapaccessString(t *Type, m unsafe.Pointer, key string) (unsafe.Pointer, bool)

//go:linkname mapassign32 runtime.mapassign_fast32
func mapassign32(t *Type, m unsafe.Pointer, key uint32) unsafe.Pointer

//go:linkname mapassign64 runtime.mapassign_fast64
func mapassign64(t *Type, m unsafe.Pointer, key uint64) unsafe.Pointer

//go:linkname mapassignString runtime.mapassign_faststr
func mapassignString(t *Type, m unsafe.Pointer, key string) unsafe.Pointer

//go:linkname growslice runtime.growslice
func growslice(old unsafe.Pointer, newLen, oldCap, added int, elem *Type) Slice

//go:linkname typedslicecopy reflect.typedslicecopy
func typedslicecopy(elem *Type, dst, src Slice) int

//go:linkname getLabels runtime/pprof.runtime_getProfLabel
func getLabels() unsafe.Pointer

//go:linkname setLabels runtime/pprof.runtime_setProfLabel
func setLabels(p unsafe.Pointer)
