package vm

import (
	"unsafe"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// A stop says why dispatch has returned, at the instruction that it returns.
type stop uint8

const (
	stopDone   stop = iota // the first frame has returned, or a fragment has ended
	stopStep               // p is an rt.Op
	stopCall               // a call that needs a new frame, or is not of hot code
	stopReturn             // with results too large for dispatch to copy
	stopAlert              // at a jump that is taken
	stopGrow               // an append has no room
	stopLoad               // the rest copy or clear a large value, whose type is p
	stopStore
	stopZero
	stopOutdated
	faultNil
	faultIndex
	faultDivide
	faultShift
)

// execute runs instructions from pc until the frame base returns.
//
//go:norace
//go:nocheckptr
func execute(base *rt.Frame, pc *instr) {
	f, stack := base, base.Stack()
	var address unsafe.Pointer
	for {
		var why stop
		var index, length int
		pc, f, address, why, index, length = dispatch(pc, f, address, stack, base)
		if why == stopDone {
			base.At(base.Site)
			return
		}
		f.At(pc.site)
		switch why {
		case stopStep:
			for {
				(*(*rt.Op)(unsafe.Pointer(&pc.p)))(f)
				pc = pc.next()
				if pc.op != opStep {
					break
				}
				f.Site = pc.site
			}
		case stopCall:
			pc, f = (*callSite)(pc.p).enter(pc, f)
		default:
			pc, f, address = handle(why, pc, f, address, index, length)
		}
	}
}

// handle does the rarer things. They are apart from execute so that it takes
// little of Go's stack, on which a deep recursion with defer has it many times.
//
//go:norace
//go:nocheckptr
func handle(why stop, pc *instr, f *rt.Frame, address unsafe.Pointer, index, length int) (*instr, *rt.Frame, unsafe.Pointer) {
	typ, slot := (*abi.Type)(pc.p), abi.Addr(f).Add(uintptr(pc.a))
	switch why {
	case stopReturn:
		caller := f.Caller
		pc = (*instr)(unsafe.Add(caller.Code.Entry.Unsafe(), caller.Resume))
		(*callSite)(pc.p).call.Return(caller, f)
		f = caller
	case stopAlert:
		f.Poll()
		return (*instr)(pc.p), f, nil
	case stopGrow:
		s := abi.At[abi.Slice](slot)
		*s = rt.Extend(*s, int(pc.c), typ)
		if typ.Size() > 0 {
			address = s.Data.Add(uintptr(s.Len-int(pc.c)) * typ.Size()).Unsafe()
		}
	case stopLoad:
		typ.Move(slot, pointerTo(address))
	case stopStore:
		typ.Move(pointerTo(address), slot)
	case stopZero:
		typ.Clear(pointerTo(address))
	case stopOutdated:
		fn := functionOf(f.Code)
		return fn.outdated().labels[fn.program.guards[pc]], f, nil
	case faultNil:
		rt.PanicNil()
	case faultIndex:
		rt.PanicIndex(index, length, pc.flag)
	case faultDivide:
		rt.PanicDivide()
	case faultShift:
		rt.PanicShift()
	}
	return pc.next(), f, address
}
