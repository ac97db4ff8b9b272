package vm

import (
	"fmt"
	"unsafe"

	"puzzlelab/cmd/puzzlelab/internal/engine/listing"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
)

// An assembler turns entries into instructions.
type assembler struct {
	list     *listing.Listing
	function *Function // nil if calls are to be made as steps
	site     int32

	instrs []instr
	fixed  int // instructions before this one may not be joined with a later one

	labels map[*listing.Label]int
	jumps  map[int]*listing.Label
	guards map[int]*listing.Label
}

func assemble(list *listing.Listing, entries []listing.Entry, function *Function) *program {
	a := &assembler{list: list, function: function, fixed: 1,
		labels: map[*listing.Label]int{}, jumps: map[int]*listing.Label{}, guards: map[int]*listing.Label{}}
	a.instrs = append(make([]instr, 0, len(entries)+2), instr{p: unsafe.Pointer(function)})
	for i := 0; i < len(entries); i++ {
		e := &entries[i]
		a.site = e.Site
		if i+1 < len(entries) && isTestOf(&entries[i+1], e) {
			a.compareAndJump(e, &entries[i+1])
			i++
		} else {
			a.entry(e)
		}
	}
	a.emit(instr{op: opLeave})
	p := &program{instrs: a.instrs, labels: map[*listing.Label]*instr{}, guards: map[*instr]*listing.Label{}}
	for label, at := range a.labels {
		p.labels[label] = &p.instrs[at]
	}
	for at, label := range a.jumps {
		p.instrs[at].p = unsafe.Pointer(p.labels[label])
	}
	for at, label := range a.guards {
		p.guards[&p.instrs[at]] = label
	}
	return p
}

func (a *assembler) entry(e *listing.Entry) {
	switch e.Op {
	case listing.Mark:
		a.mark(e.Label)
	case listing.Guard:
		a.fixed = len(a.instrs)
		if a.guards[a.fixed] == nil { // that of the outer call covers both
			a.guards[a.fixed] = e.Label
		}
	case listing.Jump, listing.JumpIfOutdated: // the latter is assembled only once the code is outdated
		a.jump(instr{op: opJump}, e.Label)
	case listing.JumpIf:
		a.jump(instr{op: opJumpIntNeK, b: offset(e.X)}, e.Label)
	case listing.JumpUnless:
		a.jump(instr{op: opJumpIntEqK, b: offset(e.X)}, e.Label)
	case listing.Return:
		a.leave()
	case listing.Move:
		a.move(e.Dst, e.X)
	case listing.Unary:
		a.unary(e)
	case listing.Binary:
		a.binary(e)
	case listing.Convert:
		a.convert(e)
	case listing.Min:
		a.emit(operands(opMin, e))
	case listing.Max:
		a.emit(operands(opMax, e))
	case listing.Sqrt:
		a.emit(instr{op: opSqrt, a: offset(e.Dst), b: offset(e.X)})
	case listing.Load:
		a.load(e.Dst, a.reach(e.Place))
	case listing.Store:
		a.store(a.reach(e.Place), e.X)
	case listing.Zero:
		a.zero(a.reach(e.Place), e.Type)
	case listing.Address:
		a.act(opAddressDirectFrame, a.reach(e.Place), offset(e.Dst))
	case listing.Check:
		a.act(opFindDirectFrame, a.reach(e.Place), 0)
	case listing.Append:
		a.append(e)
	case listing.Slice:
		a.slice(e)
	case listing.NextRune:
		a.emit(instr{op: opNextRune, a: offset(e.Results[0]), b: offset(e.Args[0]), c: offset(e.Results[1]), d: offset(e.Results[2]), p: opWord(e.Run)})
	case listing.Call:
		a.call(e)
	case listing.Step, listing.Panic, listing.Note:
		a.step(e.Run)
	default:
		panic(fmt.Sprintf("no instruction for operation %d", e.Op))
	}
}

func (a *assembler) mark(label *listing.Label) {
	if a.guards[len(a.instrs)] != nil { // jumps to the label must not meet the guard
		a.emit(instr{op: opNothing})
	}
	a.fixed = len(a.instrs)
	a.labels[label] = a.fixed
}

func (a *assembler) emit(in instr) {
	in.site = a.site
	a.instrs = append(a.instrs, in)
}

func (a *assembler) jump(in instr, to *listing.Label) {
	a.jumps[len(a.instrs)] = to
	a.emit(in)
}

func (a *assembler) step(op rt.Op) { a.emit(instr{op: opStep, p: opWord(op)}) }

func opWord(op rt.Op) unsafe.Pointer { return *(*unsafe.Pointer)(unsafe.Pointer(&op)) }

// last returns the instruction that the next may be joined with, or one that does nothing.
func (a *assembler) last() instr {
	if len(a.instrs) <= a.fixed {
		return instr{op: opNothing}
	}
	return a.instrs[len(a.instrs)-1]
}

func (a *assembler) dropLast() { a.instrs = a.instrs[:len(a.instrs)-1] }

func offset(v *rt.Var) uint32 { return uint32(v.Offset) }
