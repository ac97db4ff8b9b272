package rt

import (
	"reflect"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

func elemOf(v *Var) *abi.Type { return abi.Of(v.Type.Reflect().Elem()) }

// MakeSlice is make for a slice.
//
//go:noinline
func MakeSlice(dst, length, capacity *Var) Op {
	elem := elemOf(dst)
	return func(f *Frame) {
		n, c := *as[int](f, length), *as[int](f, capacity)
		if uint(n) > uint(c) || uint(c) >= smallAllocation || elem.Size() >= smallAllocation {
			checkMake(n, c, elem.Size())
		}
		reserve(c, elem.Size())
		*as[abi.Slice](f, dst) = abi.Slice{Data: elem.NewArray(c), Len: n, Cap: c}
	}
}

// Bounds are the indexes of a slice expression. Any may be left out.
type Bounds struct{ Low, High, Max *Var }

// cut applies the bounds to s, whose elements have the given size.
func (b *Bounds) cut(f *Frame, s abi.Slice, size uintptr, isSlice bool) abi.Slice {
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
		b.fail(low, high, most, s.Cap, isSlice)
	}
	if low < most { // an empty slice must not point past its array
		s.Data = s.Data.Add(uintptr(low) * size)
	}
	return abi.Slice{Data: s.Data, Len: high - low, Cap: most - low}
}

// Slice slices a slice, a string or a pointer to an array.
//
//go:noinline
func Slice(dst, x *Var, b Bounds) Op {
	if x.Type.Kind() == reflect.String {
		return func(f *Frame) {
			s := as[sequence](f, x)
			part := b.cut(f, abi.Slice{Data: s.data, Len: s.len, Cap: s.len}, 1, false)
			*as[sequence](f, dst) = sequence{part.Data, part.Len}
		}
	}
	size := elemOf(dst).Size()
	if x.Type.Kind() == reflect.Slice {
		return func(f *Frame) { *as[abi.Slice](f, dst) = b.cut(f, *as[abi.Slice](f, x), size, true) }
	}
	n := x.Type.Reflect().Elem().Len()
	return func(f *Frame) {
		*as[abi.Slice](f, dst) = b.cut(f, abi.Slice{Data: notNil(*as[abi.Ptr](f, x)), Len: n, Cap: n}, size, false)
	}
}

// SliceToArray converts a slice to a pointer to an array.
func SliceToArray(dst, x *Var) Op {
	n := dst.Type.Reflect().Elem().Len()
	return func(f *Frame) {
		s := as[abi.Slice](f, x)
		if s.Len < n {
			panic(boundsError(func() { _ = [2]int(oneInt[:tooLarge-1]) }, n, s.Len, true))
		}
		*as[abi.Ptr](f, dst) = s.Data
	}
}

// Extend returns s with n more elements, which the caller must set.
func Extend(s abi.Slice, n int, elem *abi.Type) abi.Slice {
	if n <= s.Cap-s.Len {
		s.Len += n
		return s
	}
	reserve(s.Len+n, elem.Size())
	return elem.Grow(s, n)
}

// AppendAll is append with a slice or string and dots.
//
//go:noinline
func AppendAll(dst, s, more *Var) Op {
	elem := elemOf(dst)
	return func(f *Frame) {
		from := *as[sequence](f, more)
		out := Extend(*as[abi.Slice](f, s), from.len, elem)
		if from.len > 0 {
			end := out.Data.Add(uintptr(out.Len-from.len) * elem.Size())
			elem.Copy(abi.Slice{Data: end, Len: from.len}, abi.Slice{Data: from.data, Len: from.len})
		}
		*as[abi.Slice](f, dst) = out
	}
}

// Copy is the built-in copy. The count may be left out.
//
//go:noinline
func Copy(count, dst, src *Var) Op {
	elem := elemOf(dst)
	return func(f *Frame) {
		from := as[sequence](f, src)
		n := elem.Copy(*as[abi.Slice](f, dst), abi.Slice{Data: from.data, Len: from.len})
		if count.given() {
			*as[int](f, count) = n
		}
	}
}

// Len is the built-in len of a map or channel.
func Len(dst, x *Var) Op {
	return func(f *Frame) { *as[int](f, dst) = f.value(x).Len() }
}

// Cap is the built-in cap of a channel.
func Cap(dst, x *Var) Op {
	return func(f *Frame) { *as[int](f, dst) = f.value(x).Cap() }
}

// Clear is the built-in clear.
func Clear(x *Var) Op {
	return func(f *Frame) { f.value(x).Clear() }
}
