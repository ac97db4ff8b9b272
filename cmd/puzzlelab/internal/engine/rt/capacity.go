package rt

import (
	"slices"
	"unicode/utf8"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// StackBuffer is how many bytes the compiler sets aside for a slice that does not
// escape. A string that is converted to runes gets that many runes.
const StackBuffer = 32

// UseStackBuffer gives a slice with no capacity that of the stack buffer, and
// then sets used.
func UseStackBuffer(slice, used *Var) Op {
	elem := elemOf(slice)
	return func(f *Frame) {
		if s := as[abi.Slice](f, slice); s.Cap == 0 && elem.Size() > 0 {
			n := int(StackBuffer / elem.Size())
			*s, *as[bool](f, used) = abi.Slice{Data: elem.NewArray(n), Cap: n}, true
		}
	}
}

// ConvertLocal converts a string to bytes or runes, with the capacity that the
// compiler gives a slice which does not escape.
func ConvertLocal(dst, x *Var, written bool) Op {
	switch {
	case elemOf(dst).Size() > 1:
		return unary(dst, x, func(s string) []rune {
			if utf8.RuneCountInString(s) > StackBuffer {
				return []rune(s)
			}
			return append(make([]rune, 0, StackBuffer), []rune(s)...)
		})
	case written:
		return unary(dst, x, func(s string) []byte {
			if len(s) > StackBuffer {
				return []byte(s)
			}
			return append(make([]byte, 0, StackBuffer), s...)
		})
	}
	// Bytes that are only read are those of the string itself.
	return unary(dst, x, func(s string) []byte { return []byte(s)[:len(s):len(s)] })
}

// ConvertConstant converts a constant string to bytes or runes with no spare capacity.
func ConvertConstant(dst, x *Var) Op {
	if elemOf(dst).Size() > 1 {
		return unary(dst, x, func(s string) []rune { return slices.Clip([]rune(s)) })
	}
	return unary(dst, x, func(s string) []byte { return slices.Clip([]byte(s)) })
}
