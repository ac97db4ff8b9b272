package vm

// Memory.
//
//	v1 = load p0*+8[p1]+16       one instruction: LoadWord, Slice, Pointer
//	store p0[p1][p2] = 0         Find, Slice, Frame; then StoreWordK, Slice, Address
//
// An instruction for memory starts from a root, indexes at most once, and then
// acts. There is an opcode for each combination. A longer path takes several
// instructions, which pass the address on in a variable of dispatch.

import (
	"reflect"
	"slices"
	"unsafe"

	"puzzlelab/cmd/puzzlelab/internal/engine/listing"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// A root is where an instruction starts. They are in the order of their opcodes.
type root opcode

const (
	inFrame    root = iota // the frame
	viaPointer             // what a slot points to
	viaTwo                 // what a field of that points to, as a captured variable is reached
	viaGlobal              // what a fixed place points to
	viaAddress             // where the instruction before has got to
	roots
)

// An indexing is how an instruction goes on from its root.
type indexing opcode

const (
	direct indexing = iota
	inSlice
	inArray
)

// A path is the part of a place that one instruction covers.
type path struct {
	root     root
	indexing indexing
	in       instr   // with the operands of both
	before   uintptr // bytes from the root to what is indexed
	after    uintptr // bytes from the element
}

// reach emits all but the last instruction on the way to a place, and returns the rest.
func (a *assembler) reach(place listing.Place) path {
	p := path{in: instr{b: offset(place.Root)}}
	if place.Root.IsShared() {
		p = path{root: viaGlobal, in: instr{p: unsafe.Pointer(new(place.Root.Shared))}}
		if len(place.Path) > 0 && place.Path[0].Kind == listing.Deref {
			p.in.p, place.Path = place.Root.Shared.Unsafe(), place.Path[1:]
		}
	}
	for _, turn := range place.Path {
		switch turn.Kind {
		case listing.Field:
			p.advance(turn.Offset)
		case listing.Deref:
			p = a.follow(p)
		default:
			p = a.index(p, turn)
		}
	}
	return p
}

func (p *path) advance(bytes uintptr) {
	if p.indexing == inSlice {
		p.after += bytes
	} else {
		p.before += bytes // an array's element lies that much further too
	}
}

func (a *assembler) follow(p path) path {
	switch {
	case p.indexing == direct && p.root == inFrame:
		return path{root: viaPointer, in: instr{b: p.in.b + uint32(p.before)}}
	case p.indexing == direct && p.root == viaPointer:
		return path{root: viaTwo, in: instr{b: p.in.b, k: uint64(p.before)}}
	}
	a.act(opFollowDirectFrame, p, 0)
	return path{root: viaAddress}
}

func (a *assembler) index(p path, turn listing.Turn) path {
	if p.indexing != direct {
		p = a.find(p)
	}
	if !fits(turn.Size) || !fits(uintptr(turn.Len)) {
		a.find(p)
		huge := instr{op: opIndexHuge, c: offset(turn.Index), k: uint64(turn.Size), flag: turn.Index.IsUnsigned(), addend: turn.Addend}
		if turn.Kind == listing.ArrayElement {
			huge.p = unsafe.Pointer(new(turn.Len))
		}
		a.emit(huge)
		return path{root: viaAddress}
	}
	p.indexing = inSlice
	if turn.Kind == listing.ArrayElement {
		p.indexing, p.in.g = inArray, uint32(turn.Len)
	}
	p.in.c, p.in.e, p.in.addend, p.in.flag = offset(turn.Index), uint32(turn.Size), turn.Addend, turn.Index.IsUnsigned()
	return p
}

func fits(n uintptr) bool { return uintptr(uint32(n)) == n }

// find emits the path, and returns the empty one that starts where it ends.
func (a *assembler) find(p path) path {
	if p != (path{root: viaAddress}) {
		a.act(opFindDirectFrame, p, 0)
	}
	return path{root: viaAddress}
}

// act emits the instruction for a path, given the first opcode of an action and its operand.
func (a *assembler) act(action opcode, p path, operand uint32) {
	if !fits(p.before) {
		a.act(opFindDirectFrame, path{root: p.root, in: p.in}, 0)
		a.emit(instr{op: opAdvance, k: uint64(p.before)})
		p.root, p.before = viaAddress, 0
	}
	in := p.in
	in.op, in.a, in.d = action+opcode(p.indexing)*opcode(roots)+opcode(p.root), operand, uint32(p.before)
	if p.root == inFrame {
		in.b, in.d = in.b+in.d, 0
	}
	if p.indexing == inSlice {
		in.g = uint32(p.after) // less than the element's size
	}
	a.emit(in)
}

// A shape is a layout that has instructions of its own.
type shape struct {
	size        uintptr
	pointers    uint64 // a bit for each word
	load, store opcode
}

var shapes = []shape{
	{1, 0, opLoadByteDirectFrame, opStoreByteDirectFrame},
	{4, 0, opLoadHalfDirectFrame, opStoreHalfDirectFrame},
	{8, 0, opLoadWordDirectFrame, opStoreWordDirectFrame},
	{8, 0b1, opLoadPointerDirectFrame, opStorePointerDirectFrame},
	{16, 0, opLoadTwoWordsDirectFrame, opStoreTwoWordsDirectFrame},
	{16, 0b01, opLoadStringDirectFrame, opStoreStringDirectFrame},
	{16, 0b11, opLoadInterfaceDirectFrame, opStoreInterfaceDirectFrame},
	{24, 0b001, opLoadSliceDirectFrame, opStoreSliceDirectFrame},
}

// shapeOf returns a shape without opcodes if t is not one of shapes.
func shapeOf(t *abi.Type) shape {
	s := shape{size: t.Size()}
	if s.size > 8*mostWords {
		return s
	}
	for i, pointer := range t.PointerWords() {
		if pointer {
			s.pointers |= 1 << i
		}
	}
	if i := slices.IndexFunc(shapes, func(known shape) bool { return known.size == s.size && known.pointers == s.pointers }); i >= 0 {
		return shapes[i]
	}
	return s
}

// blockOpcodes has the instructions for the other shapes, which start at the address.
type blockOpcodes struct{ twoBytes, plain, mixed, large opcode }

func (a *assembler) block(ops blockOpcodes, p path, t *abi.Type, slot uint32) {
	a.find(p)
	s := shapeOf(t)
	in := instr{op: ops.large, a: slot, e: uint32(s.size), k: s.pointers, p: unsafe.Pointer(t)}
	switch {
	case s.size == 0:
		return
	case s.size == 2:
		in.op = ops.twoBytes
	case s.size < 8 || s.size > 8*mostWords:
	case s.pointers == 0:
		in.op = ops.plain
	default:
		in.op = ops.mixed
	}
	a.emit(in)
}

func (a *assembler) move(dst, src *rt.Var) {
	switch {
	case listing.IsScalar(src) && src.IsShared():
		a.emit(instr{op: opSet, a: offset(dst), k: wordOf(src)})
	case src.Type.Size() < 8: // with its zeros
		a.act(opLoadWordDirectFrame, a.reach(listing.At(src)), offset(dst))
	default:
		a.load(dst, a.reach(listing.At(src)))
	}
}

func (a *assembler) load(dst *rt.Var, from path) {
	if op := shapeOf(dst.Type).load; op != 0 {
		a.act(op, from, offset(dst))
	} else {
		a.block(blockOpcodes{opLoadTwoBytes, opLoadPlain, opLoadMixed, opLoadLarge}, from, dst.Type, offset(dst))
	}
}

func (a *assembler) store(to path, src *rt.Var) {
	switch op := shapeOf(src.Type).store; {
	case src.IsShared():
		a.storeConstant(to, src.Type.Size(), wordOf(src))
	case op != 0:
		a.act(op, to, offset(src))
	default:
		a.block(blockOpcodes{opStoreTwoBytes, opStorePlain, opStoreMixed, opStoreLarge}, to, src.Type, offset(src))
	}
}

func (a *assembler) storeConstant(to path, size uintptr, word uint64) {
	switch {
	case size == 1:
		a.act(opStoreByteKDirectFrame, to, uint32(word))
	case size == 8 && word == uint64(int32(word)):
		a.act(opStoreWordKDirectFrame, to, uint32(word))
	default:
		a.find(to)
		a.emit(instr{op: opStoreOtherK, e: uint32(size), k: word})
	}
}

func (a *assembler) zero(at path, t *abi.Type) {
	switch size := t.Size(); {
	case !t.HasPointers() && slices.Contains([]uintptr{1, 2, 4, 8}, size):
		a.storeConstant(at, size, 0)
	case !t.HasPointers() && size == 16 && at.root == inFrame && at.indexing == direct:
		a.emit(instr{op: opZeroTwoWords, a: at.in.b + uint32(at.before)})
	default:
		a.block(blockOpcodes{0, opZeroPlain, opZeroMixed, opZeroLarge}, at, t, 0)
	}
}

func (a *assembler) append(e *listing.Entry) {
	if e.Dst.Offset != e.X.Offset {
		a.move(e.Dst, e.X)
	}
	elem := abi.Of(e.Dst.Type.Reflect().Elem())
	a.emit(instr{op: opExtend, a: offset(e.Dst), c: uint32(len(e.Args)), k: uint64(elem.Size()), p: unsafe.Pointer(elem)})
	for i, arg := range e.Args {
		if i > 0 {
			a.emit(instr{op: opAdvance, k: uint64(elem.Size())})
		}
		a.store(path{root: viaAddress}, arg)
	}
}

func (a *assembler) slice(e *listing.Entry) {
	in := instr{op: opSliceString, a: offset(e.Dst), b: offset(e.X), d: offset(e.X) + 8, p: opWord(e.Run)}
	if e.X.Type.Kind() == reflect.Slice {
		in.op, in.k = opSlice, uint64(e.X.Type.Reflect().Elem().Size())
	}
	if low := e.Args[0]; low != nil {
		in.c, in.flag = offset(low), true
	}
	if high := e.Args[1]; high != nil {
		in.d = offset(high)
	}
	a.emit(in)
}
