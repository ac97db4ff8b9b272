// Package rt is the compiled runtime that both tiers of the interpreter call.
//
// It keeps the goroutines of a script and the [Frame] of each call, and has an
// [Op] for what neither yaegi nor the VM does itself: allocation, interfaces,
// maps, channels, defer and the library. Each Op is built once, for its
// operands, and works on the frame of the running call. Values have their true
// types and layouts throughout, so they pass to and from compiled code as they
// are, and faults are the Go runtime's own.
package rt

import (
	"reflect"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// A Var is a variable or a constant of a function. A nil *Var is an operand that
// was left out.
//
// A value smaller than a word is followed by zeros up to a whole word, so an
// unsigned integer of any size can be read as a uint64.
type Var struct {
	Type   *abi.Type
	Offset uintptr // from the start of the frame; set once the whole function is lowered
	Shared abi.Ptr // where the value is, if all frames share it and none writes it
}

func (v *Var) given() bool { return v != nil }

// IsShared reports whether v lies outside the frame, as a constant does.
func (v *Var) IsShared() bool { return !v.Shared.IsNil() }

// An Op is one operation on the variables of a frame.
//
// The makers of the commonest are marked go:noinline. Once the compiler has
// inlined a function, it inlines nothing into the closure that this returns.
type Op func(*Frame)

// A Frame is the state of one call. It is the start of a block of memory that
// goes on with the call's variables: see [Layout].
type Frame struct {
	Code   *Code
	Caller *Frame // or, in a list of idle frames, the next one
	thread *thread

	Depth     int32  // how many calls are in progress, inlined ones too
	Site      int32  // the index in Code.Sites of the line that is running
	Resume    uint32 // for the VM: the call that the frame waits for
	inLibrary bool   // it waits for compiled code
}

// Addr returns the address of a variable.
func (f *Frame) Addr(v *Var) abi.Ptr {
	if v.IsShared() {
		return v.Shared
	}
	return abi.Addr(f).Add(v.Offset)
}

// value returns a variable as a settable value.
func (f *Frame) value(v *Var) reflect.Value { return v.Type.Value(f.Addr(v)) }

// as views a variable as a T.
func as[T any](f *Frame, v *Var) *T { return abi.At[T](f.Addr(v)) }

// where returns f's part of a trace, which is empty for code that the user did
// not write.
func (f *Frame) where() []Site { return f.Code.Sites[f.Site] }

// At makes f its goroutine's innermost frame, at the given site. The VM does not
// keep either up to date, so it calls At before anything that may look.
func (f *Frame) At(site int32) {
	t := f.thread
	t.top, f.Site = f, site
	if t.collections != collections.Load() {
		t.dropIdleFrames()
	}
}

// Innermost returns the frame that the calling goroutine is running.
func Innermost() *Frame { return current().top }

// Poll waits out a pause, and ends the goroutine if its job has stopped.
func (f *Frame) Poll() { f.thread.poll() }

// Stack returns the part of f's goroutine that the tiers work on.
func (f *Frame) Stack() *Stack { return &f.thread.Stack }
