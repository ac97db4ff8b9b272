package abi

// Go passes arguments and results in registers: each integer, pointer or float
// within a value takes the next register of its sort. So a function can be
// called through any func type that uses at least the same registers, which
// costs a tenth of reflect.Call. src/cmd/compile/abi-internal.md in Go's source
// has the rules.

import (
	"math"
	"reflect"
	"unsafe"
)

// How many registers are used here. amd64 has 9 for integers, and arm64 more.
const (
	intRegisters   = 9
	floatRegisters = 3
)

// A Part is the piece of a value that travels in one register.
type Part struct {
	Value   int     // which argument or result
	Offset  uintptr // within that value
	Size    uintptr
	Pointer bool
}

// Registers says how a list of values travels.
type Registers struct{ Ints, Floats []Part }

// InRegisters assigns registers to values of the given types. It reports false
// if one of them would be passed in memory.
func InRegisters(types []*Type) (r Registers, ok bool) {
	for i, t := range types {
		if t.size == 0 || !r.add(t.Reflect(), i, 0) {
			return r, false
		}
	}
	return r, len(r.Ints) <= intRegisters && len(r.Floats) <= floatRegisters
}

func (r *Registers) add(t reflect.Type, value int, offset uintptr) bool {
	words := func(pointers ...bool) {
		for i, pointer := range pointers {
			r.Ints = append(r.Ints, Part{value, offset + uintptr(i)*8, 8, pointer})
		}
	}
	switch t.Kind() {
	case reflect.Float32, reflect.Float64:
		r.Floats = append(r.Floats, Part{value, offset, t.Size(), false})
	case reflect.Complex64, reflect.Complex128:
		half := t.Size() / 2
		r.Floats = append(r.Floats, Part{value, offset, half, false}, Part{value, offset + half, half, false})
	case reflect.Pointer, reflect.UnsafePointer, reflect.Map, reflect.Chan, reflect.Func:
		words(true)
	case reflect.String:
		words(true, false)
	case reflect.Slice:
		words(true, false, false)
	case reflect.Interface:
		words(true, true)
	case reflect.Array:
		return t.Len() == 0 || t.Len() == 1 && r.add(t.Elem(), value, offset)
	case reflect.Struct:
		for field := range t.Fields() {
			if !r.add(field.Type, value, offset+field.Offset) {
				return false
			}
		}
	default:
		r.Ints = append(r.Ints, Part{value, offset, t.Size(), false})
	}
	return true
}

// MostInRegisters bounds the number of values that [InRegisters] accepts.
const MostInRegisters = intRegisters + floatRegisters

type everyRegister = func(a, b, c, d, e, f, g, h, i uint64, x, y, z float64) (
	ra, rb, rc, rd, re, rf, rg, rh, ri uint64, rx, ry, rz float64)

// CallInRegisters calls the func value fn with the values at args, and stores
// its results at results, unless that is empty.
//
// The collector does not see pointers that are held as numbers. The arguments
// stay alive where they are, and the results are stored with no call between,
// so that no collection can look at this goroutine's stack in the meantime.
//
//go:norace
//go:nocheckptr
func CallInRegisters(fn Ptr, in, out *Registers, args, results []Ptr) {
	var w [intRegisters]uint64
	var x [floatRegisters]float64
	for i, part := range in.Ints {
		w[i] = load(args[part.Value].Add(part.Offset), part.Size)
	}
	for i, part := range in.Floats {
		x[i] = math.Float64frombits(load(args[part.Value].Add(part.Offset), part.Size))
	}
	call := *(*everyRegister)(unsafe.Pointer(&fn))
	w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7], w[8], x[0], x[1], x[2] =
		call(w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7], w[8], x[0], x[1], x[2])
	if len(results) == 0 {
		return
	}
	for i, part := range out.Ints {
		if part.Pointer {
			*(*unsafe.Pointer)(unsafe.Add(results[part.Value].p, part.Offset)) = *(*unsafe.Pointer)(unsafe.Pointer(&w[i]))
		}
	}
	for i, part := range out.Ints {
		if !part.Pointer {
			store(results[part.Value].Add(part.Offset), part.Size, w[i])
		}
	}
	for i, part := range out.Floats {
		store(results[part.Value].Add(part.Offset), part.Size, math.Float64bits(x[i]))
	}
}

func load(p Ptr, size uintptr) uint64 {
	switch size {
	case 8:
		return *(*uint64)(p.p)
	case 4:
		return uint64(*(*uint32)(p.p))
	case 2:
		return uint64(*(*uint16)(p.p))
	}
	return uint64(*(*uint8)(p.p))
}

func store(p Ptr, size uintptr, word uint64) {
	switch size {
	case 8:
		*(*uint64)(p.p) = word
	case 4:
		*(*uint32)(p.p) = uint32(word)
	case 2:
		*(*uint16)(p.p) = uint16(word)
	default:
		*(*uint8)(p.p) = uint8(word)
	}
}

// Words is a call whose arguments and results each fill, or are alone in, the
// words of one block of memory, and travel in integer registers.
type Words struct {
	Args    [intRegisters]uint32 // offsets in the block; 0 for a register that is not used
	Results []Part               // with offsets in the block
}

type intRegistersOnly = func(a, b, c, d, e, f, g, h, i uint64) (ra, rb, rc, rd, re, rf, rg, rh, ri uint64)

// Call is a quicker [CallInRegisters].
//
//go:norace
//go:nocheckptr
func (w *Words) Call(fn, block Ptr) {
	p, a := block.p, &w.Args
	var r [intRegisters]uint64
	r[0], r[1], r[2], r[3], r[4], r[5], r[6], r[7], r[8] = (*(*intRegistersOnly)(unsafe.Pointer(&fn)))(
		word(p, a[0]), word(p, a[1]), word(p, a[2]), word(p, a[3]), word(p, a[4]), word(p, a[5]), word(p, a[6]), word(p, a[7]), word(p, a[8]))
	for i := range w.Results {
		if part := &w.Results[i]; part.Pointer {
			*(*unsafe.Pointer)(unsafe.Add(p, part.Offset)) = *(*unsafe.Pointer)(unsafe.Pointer(&r[i]))
		} else {
			*(*uint64)(unsafe.Add(p, part.Offset)) = r[i] & (math.MaxUint64 >> ((64 - 8*part.Size) & 63))
		}
	}
}

func word(block unsafe.Pointer, offset uint32) uint64 { return *(*uint64)(unsafe.Add(block, offset)) }
