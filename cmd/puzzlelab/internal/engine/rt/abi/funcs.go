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

// FuncValue returns the word that stands for a func.
func FuncValue(fn reflect.Value) Ptr { return Ptr{(*value)(unsafe.Pointer(&fn)).pointer()} }

// A Forwarder starts a block of memory whose address is a func value. A call of
// it goes on to another func value, so the rest of the block is free for other
// use, and [ForwarderCode] tells such a block from any other func value.
type Forwarder struct {
	code uintptr
	to   Ptr
}

// ForwarderCode is the first word of every [Forwarder].
var ForwarderCode = forwardAddress()

// ForwardTo returns a Forwarder whose calls go to the func value fn.
func ForwardTo(fn Ptr) Forwarder { return Forwarder{ForwarderCode, fn} }

func forwardAddress() uintptr
func forward() //nolint:unused // only assembly uses it, but vet wants it declared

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
