package rt

import (
	"reflect"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

func elemOf(v Var) *abi.Type { return abi.Of(v.Type.Reflect().Elem()) }

// MakeSlice is make for a slice.
func MakeSlice(dst, length, capacity Var) Op {
	elem := elemOf(dst)
	return func(f *Frame) {
		n, c := *as[int](f, length), *as[int](f, capacity)
		checkMake(n, c, elem.Size())
		reserve(c, elem.Size())
		*as[abi.Slice](f, dst) = abi.Slice{Data: elem.NewArray(c), Len: n, Cap: c}
	}
}

// Bounds are the indexes of a slice expression. Any may be left out.
type Bounds struct{ Low, High, Max Var }

// cut applies the bounds to s, whose elements have the given size.
func (b *Bounds) cut(f *Frame, s abi.Slice, size uintptr, limit string) abi.Slice {
	low, high, most := 0, s.Len, s.Cap
	if b.Low.given() {
		low = *as[int](f, b.Low)
	}
	if b.High.given() {
		high = *as[int](f, b.High)
	}
	if b.Max.given() {
		most = *as[int](f, b.Max)
	}
	if uint(most) > uint(s.Cap) || uint(high) > uint(most) || uint(low) > uint(high) {
		b.fail(low, high, most, limit, s.Cap)
	}
	if low < most { // an empty slice must not point past its array
		s.Data = s.Data.Add(uintptr(low) * size)
	}
	return abi.Slice{Data: s.Data, Len: high - low, Cap: most - low}
}

// Slice slices a slice, a string or a pointer to an array.
func Slice(dst, x Var, b Bounds) Op {
	if x.Type.Kind() == reflect.String {
		return func(f *Frame) {
			s := as[sequence](f, x)
			part := b.cut(f, abi.Slice{Data: s.data, Len: s.len, Cap: s.len}, 1, "length")
			*as[sequence](f, dst) = sequence{part.Data, part.Len}
		}
	}
	size := elemOf(dst).Size()
	if x.Type.Kind() == reflect.Slice {
		return func(f *Frame) { *as[abi.Slice](f, dst) = b.cut(f, *as[abi.Slice](f, x), size, "capacity") }
	}
	n := x.Type.Reflect().Elem().Len()
	return func(f *Frame) {
		*as[abi.Slice](f, dst) = b.cut(f, abi.Slice{Data: notNil(*as[abi.Ptr](f, x)), Len: n, Cap: n}, size, "length")
	}
}

// SliceToArray converts a slice to a pointer to an array.
func SliceToArray(dst, x Var) Op {
	n := dst.Type.Reflect().Elem().Len()
	return func(f *Frame) {
		s := as[abi.Slice](f, x)
		if s.Len < n {
			panic(runtimeErrorf("cannot convert slice with length %d to array or pointer to array with length %d", s.Len, n))
		}
		*as[abi.Ptr](f, dst) = s.Data
	}
}

// extend sets dst to s with n more elements, and returns the first one's address.
func extend(f *Frame, dst, s Var, n int, size uintptr) abi.Ptr {
	out := as[abi.Slice](f, dst)
	*out = *as[abi.Slice](f, s)
	if n > out.Cap-out.Len {
		if out.Len+n < 0 || float64(out.Len+n)*float64(size) > largestAllocation {
			panic(runtimeErrorf("growslice: len out of range"))
		}
		reserve(out.Len+n, size)
		f.value(dst).Grow(n)
	}
	out.Len += n
	return out.Data.Add(uintptr(out.Len-n) * size)
}

// AppendEach is append with listed elements.
func AppendEach(dst, s Var, elems []Var) Op {
	size := elemOf(dst).Size()
	return func(f *Frame) {
		first := extend(f, dst, s, len(elems), size)
		for i, elem := range elems {
			elem.Type.Move(first.Add(uintptr(i)*size), f.addr(elem))
		}
	}
}

// AppendAll is append with a slice or string and dots.
func AppendAll(dst, s, more Var) Op {
	size := elemOf(dst).Size()
	return func(f *Frame) {
		from := *as[sequence](f, more)
		if from.len == 0 {
			*as[abi.Slice](f, dst) = *as[abi.Slice](f, s)
			return
		}
		copyElems(dst.Type, sequence{extend(f, dst, s, from.len, size), from.len}, from)
	}
}

// Copy is the built-in copy. The count may be left out.
func Copy(count, dst, src Var) Op {
	return func(f *Frame) {
		n := copyElems(dst.Type, *as[sequence](f, dst), *as[sequence](f, src))
		if count.given() {
			*as[int](f, count) = n
		}
	}
}

// copyElems copies between two runs of the elements of the slice type t.
func copyElems(t *abi.Type, dst, src sequence) int {
	pair := [2]abi.Slice{{Data: dst.data, Len: dst.len, Cap: dst.len}, {Data: src.data, Len: src.len, Cap: src.len}}
	return reflect.Copy(t.Value(abi.Addr(&pair[0])), t.Value(abi.Addr(&pair[1])))
}

// Len is the built-in len of a string, slice, map or channel.
//
//go:noinline
func Len(dst, x Var) Op {
	if kind := x.Type.Kind(); kind == reflect.String || kind == reflect.Slice {
		return func(f *Frame) { *as[int](f, dst) = as[sequence](f, x).len }
	}
	return func(f *Frame) { *as[int](f, dst) = f.value(x).Len() }
}

// Cap is the built-in cap of a slice or channel.
func Cap(dst, x Var) Op {
	return func(f *Frame) { *as[int](f, dst) = f.value(x).Cap() }
}

// Clear is the built-in clear.
func Clear(x Var) Op {
	return func(f *Frame) { f.value(x).Clear() }
}
