// Package vm runs hot code: it turns a [listing.Listing] into instructions for a
// register machine whose registers are the slots of the frame.
//
// The instructions run in two loops. The inner one, dispatch, is a single large
// switch that calls nothing, so that the compiler keeps its few variables in
// registers. It does arithmetic, memory, jumps and most calls of scripts'
// functions. For anything else it returns to the outer loop, execute, which does
// that one thing and goes back in.
//
// yaegi uses the same instructions for what it does not run itself: see [Fragment].
package vm

import (
	"sync"
	"sync/atomic"
	"unsafe"

	"puzzlelab/cmd/puzzlelab/internal/engine/listing"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

//go:generate go run ./generate

// A Function is a listing that the VM can run. It is an [rt.Body].
type Function struct {
	list *listing.Listing

	once     sync.Once
	hot      atomic.Bool
	program  *program
	patching sync.Mutex // held while program is set, or its guards are

	// The same listing with real calls for the inlined ones, for goroutines that
	// are still in the function when it is outdated.
	outdated func() *program
}

// New returns a function that is compiled when it is first needed.
func New(list *listing.Listing) *Function {
	return &Function{list: list, outdated: sync.OnceValue(func() *program { return assemble(list, list.Entries, nil) })}
}

// Hot reports whether the function has been compiled.
func (fn *Function) Hot() bool { return fn.hot.Load() }

// Promote compiles the function, unless that has been done.
func (fn *Function) Promote() { fn.once.Do(fn.compile) }

func (fn *Function) compile() {
	p := assemble(fn.list, improve(fn.list), fn)
	fn.patching.Lock()
	fn.program = p
	fn.patching.Unlock()
	if fn.list.Code.Outdated() {
		fn.Outdate()
	}
	atomic.StorePointer((*unsafe.Pointer)(unsafe.Pointer(&fn.list.Code.Entry)), unsafe.Pointer(p.start()))
	fn.hot.Store(true)
}

// Outdate makes the first instruction of each inlined call leave for the real call.
// A guard thus costs nothing until it is needed.
//
//go:norace
func (fn *Function) Outdate() {
	fn.patching.Lock()
	defer fn.patching.Unlock()
	if fn.program != nil {
		for guard := range fn.program.guards {
			guard.op = opOutdated
		}
	}
}

// Op returns the operation that runs the function from its beginning.
func (fn *Function) Op() rt.Op {
	fn.Promote()
	return fn.program.op()
}

// RunFrom runs the rest of a call that has reached the head of a loop.
func (fn *Function) RunFrom(f *rt.Frame, loop *listing.Label) {
	fn.Promote()
	execute(f, fn.program.labels[loop])
}

// Fragment returns an operation that does some entries of a listing, among which
// are no jumps and no return.
func Fragment(list *listing.Listing, entries []listing.Entry) rt.Op {
	return assemble(list, entries, nil).op()
}

// A program is instructions. The first only points to its Function, if it has one.
type program struct {
	instrs []instr
	labels map[*listing.Label]*instr
	guards map[*instr]*listing.Label // where each leads in Function.outdated
}

func (p *program) start() *instr { return &p.instrs[1] }

func (p *program) op() rt.Op {
	start := p.start()
	return func(f *rt.Frame) { execute(f, start) }
}

// functionOf returns the function of hot code.
func functionOf(code *rt.Code) *Function {
	header := (*instr)(unsafe.Add(code.Entry.Unsafe(), -int(instrSize)))
	return (*Function)(header.p)
}

// An instr is one instruction. generate/dispatch.tmpl says what its fields mean
// for each opcode; most are offsets in the frame.
type instr struct {
	op     opcode
	addend int8
	flag   bool
	site   int32

	a, b, c, d, e, g uint32

	k uint64
	p unsafe.Pointer
}

const instrSize = unsafe.Sizeof(instr{})

// An opcode says what an instruction does.
type opcode uint16

func (in *instr) next() *instr { return (*instr)(unsafe.Add(unsafe.Pointer(in), instrSize)) }

func pointerTo(p unsafe.Pointer) abi.Ptr { return abi.Addr((*byte)(p)) }
