package abi

import (
	"reflect"
	"sync/atomic"
	"unsafe"
)

// A Handler is the body of a function made by reflect.MakeFunc.
type Handler = func(args []reflect.Value) []reflect.Value

// HandlerOf returns the body of a function that reflect.MakeFunc made.
// Calling it spares the copying of arguments and results.
func HandlerOf(fn reflect.Value) Handler {
	return (*madeFunc)((*value)(unsafe.Pointer(&fn)).pointer()).handler
}

func (v *value) pointer() unsafe.Pointer {
	if v.flags&valueInMemory != 0 {
		return *(*unsafe.Pointer)(v.ptr)
	}
	return v.ptr
}

// A Maker makes func values whose handler is one method of a *T, and
// recognises them again.
type Maker[T any] struct {
	bind       func(*T) Handler
	made, code uintptr
}

// NewMaker returns a Maker. The function bind must return a method value.
func NewMaker[T any](bind func(*T) Handler) Maker[T] {
	m := Maker[T]{bind: bind}
	sample := At[madeFunc](m.Make(reflect.TypeFor[func()](), new(T)))
	m.made, m.code = sample.code, sample.bound().code
	return m
}

func (f *madeFunc) bound() *boundMethod { return *At[*boundMethod](Addr(&f.handler)) }

// Make returns a func value of type t, as the word that represents it.
func (m *Maker[T]) Make(t reflect.Type, receiver *T) Ptr {
	fn := reflect.MakeFunc(t, m.bind(receiver))
	return Ptr{(*value)(unsafe.Pointer(&fn)).ptr}
}

// Receiver returns what a non-nil func value was made from, or nil if m did
// not make it.
func (m *Maker[T]) Receiver(fn Ptr) *T {
	if *At[uintptr](fn) != m.made || At[madeFunc](fn).bound().code != m.code {
		return nil
	}
	return (*T)(At[madeFunc](fn).bound().receiver)
}

// An Entry is a code address that compiled code can call as a method. A call
// through an interface carries no closure, so each method needs an address of
// its own. The assembly files hold a row of them, each of which jumps to the
// func value of the same index in targets. The zero Entry must not be called.
type Entry int

// MaxEntries is the length of that row.
const MaxEntries = 1 << 14

var (
	targets     [MaxEntries]unsafe.Pointer
	usedEntries atomic.Int64
)

// NewEntry returns an unused entry, or false if there is none left.
func NewEntry() (Entry, bool) {
	n := usedEntries.Add(1)
	return Entry(n), n < MaxEntries
}

// Point makes e call the func value fn, whose first parameter is the receiver.
func (e Entry) Point(fn Ptr) { atomic.StorePointer(&targets[e], fn.p) }

func (e Entry) offset() offset { return addReflectOff(entryAddress(int(e))) }

func entryAddress(i int) unsafe.Pointer

func entries()  //nolint:unused // only assembly uses it, but vet wants it declared
func dispatch() //nolint:unused // likewise

// Goroutine returns a number that no other running goroutine has.
func Goroutine() uintptr

// A Local is a value that belongs to a goroutine and is inherited by those
// that it starts. It takes the place of the profiler's labels, and reads as
// none. All users in a process must agree on T.
type Local[T any] struct {
	_     labels
	Value T
}

// CurrentLocal returns the calling goroutine's Local, or nil.
func CurrentLocal[T any]() *Local[T] { return (*Local[T])(getLabels()) }

// SetLocal makes l, which may be nil, the calling goroutine's Local.
func SetLocal[T any](l *Local[T]) { setLabels(unsafe.Pointer(l)) }
