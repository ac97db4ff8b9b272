package vm

// Calls.
//
// dispatch makes a call itself when the callee is hot and has an idle frame: it
// copies the arguments word by word, and goes on with the callee's instructions.
// The callee's return copies the results back. Nothing is put on Go's stack.

import (
	"sync/atomic"
	"unsafe"

	"puzzlelab/cmd/puzzlelab/internal/engine/listing"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// mostWords is the size of the largest value that dispatch copies word by word.
const mostWords = 32

// A move copies one word, from one block of memory to another.
type move struct{ to, from uint32 }

// moves copy some values. The collector must be told of the pointers.
type moves struct{ words, pointers []move }

func (m *moves) add(t *abi.Type, to, from uintptr) {
	for i, pointer := range t.PointerWords() {
		word := move{uint32(to) + 8*uint32(i), uint32(from) + 8*uint32(i)}
		if pointer {
			m.pointers = append(m.pointers, word)
		} else {
			m.words = append(m.words, word)
		}
	}
}

// A callSite is what the instruction of a call points to.
type callSite struct {
	fn            *rt.Func
	args, results moves
	dead          []uint32 // pointers to clear once the arguments are copied

	methods  atomic.Pointer[method]
	receiver uintptr // the offset of its slot in a method's frame
	call     *rt.Call
}

// A method is what one kind of interface value has called at a site.
type method struct {
	table    unsafe.Pointer // the first word of the interface value
	fn       *rt.Func
	direct   bool  // the second word is the receiver itself
	receiver moves // or else from what that word points to
	next     *method
}

func fitsInWords(vars []*rt.Var) bool {
	var size uintptr
	for _, v := range vars {
		size += rt.SlotSize(v.Type)
	}
	return size <= 8*mostWords
}

func (a *assembler) call(e *listing.Entry) {
	c := e.Call
	if a.function == nil {
		a.step(c.Run)
		return
	}
	site := &callSite{fn: c.Func, call: c}
	in := instr{op: opCall, d: uint32(max(1, len(a.list.Code.Sites[e.Site]))), e: uint32(uintptr(len(a.instrs)-1) * instrSize), p: unsafe.Pointer(site)}
	if c.Value != nil {
		in.op, in.b = opCallValue, offset(c.Value)
	}
	if c.Method != "" {
		in.op = opCallMethod
	}
	if !fitsInWords(c.Args) || !fitsInWords(c.Dead) {
		in.op = opCallLarge
	}
	at := rt.FirstSlot
	for _, result := range c.Results {
		if fitsInWords(c.Results) {
			site.results.add(result.Type, result.Offset, at)
		}
		in.a, at = offset(result), at+rt.SlotSize(result.Type)
	}
	if in.op != opCallLarge {
		site.planArguments(at)
	}
	a.emit(in)
}

// planArguments works out the moves of a call whose first parameter is at an offset.
func (s *callSite) planArguments(at uintptr) {
	args := s.call.Args
	if s.call.Receiver {
		args = append(args[1:len(args):len(args)], args[0])
	}
	for _, arg := range args {
		s.args.add(arg.Type, at, arg.Offset)
		at += rt.SlotSize(arg.Type)
	}
	s.receiver = at
	var dead moves
	for _, v := range s.call.Dead {
		dead.add(v.Type, v.Offset, 0)
	}
	for _, word := range dead.pointers {
		s.dead = append(s.dead, word.to)
	}
}

// leave assembles a return.
func (a *assembler) leave() {
	results := a.list.Code.Results
	switch {
	case !fitsInWords(results):
		a.emit(instr{op: opReturnLarge})
	case len(results) != 1 || rt.SlotSize(results[0].Type) != 8:
		a.emit(instr{op: opReturn})
	default:
		in, move := instr{op: opReturnWord, b: offset(results[0])}, opLoadWordDirectFrame
		if results[0].Type.HasPointers() {
			in.op, move = opReturnPointer, opLoadPointerDirectFrame
		}
		if last := a.last(); last.op == move && last.a == in.b {
			in.b = last.b
			a.dropLast()
		}
		a.emit(in)
	}
}

// enter makes a call that dispatch could not, and returns where to go on.
func (s *callSite) enter(pc *instr, f *rt.Frame) (*instr, *rt.Frame) {
	var receiver abi.Iface
	if s.call.Method != "" {
		receiver = *abi.At[abi.Iface](f.Addr(s.call.Value)) // which Start may drop
	}
	callee := s.call.Start(f)
	if callee == nil {
		return pc.next(), f
	}
	callee.Code.Body.Promote()
	if callee.Code.Deferred != nil { // catching a panic takes Go's stack
		s.call.Finish(f, callee)
		return pc.next(), f
	}
	if s.call.Method != "" {
		s.learn(f, receiver)
	}
	f.Resume = pc.e
	callee.Push()
	return abi.At[instr](callee.Code.Entry), callee
}

// learn lets dispatch find the method for interface values like v.
func (s *callSite) learn(f *rt.Frame, v abi.Iface) {
	table, first := *(*unsafe.Pointer)(unsafe.Pointer(&v)), s.methods.Load()
	for m := first; m != nil; m = m.next {
		if m.table == table {
			return
		}
	}
	dyn := s.call.Value.Type.Dynamic(v)
	target := s.call.MethodOf(f, dyn)
	m := &method{table: table, fn: target.Func, direct: dyn.HeldDirectly(), next: first}
	if target.Deref != nil {
		m.direct, dyn = false, abi.Of(dyn.Reflect().Elem())
	}
	if dyn.Size()%8 != 0 || dyn.Size() > 8*mostWords {
		return
	}
	m.receiver.add(dyn, s.receiver, 0)
	s.methods.CompareAndSwap(first, m)
}
