package rt

import (
	"cmp"
	"go/token"
	"reflect"
	"unicode/utf8"
)

type number interface {
	int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64 | float32 | float64
}

// byKind picks what suits a kind of number. Its size and sign are all that matter.
func byKind[T any](kind reflect.Kind, i8, i16, i32, i64, u8, u16, u32, u64, f32, f64 T) T {
	return [...]T{
		reflect.Int: i64, reflect.Int8: i8, reflect.Int16: i16, reflect.Int32: i32, reflect.Int64: i64,
		reflect.Uint: u64, reflect.Uint8: u8, reflect.Uint16: u16, reflect.Uint32: u32, reflect.Uint64: u64,
		reflect.Uintptr: u64, reflect.Float32: f32, reflect.Float64: f64,
	}[kind]
}

// Convert converts between numbers, or between strings and bytes or runes.
// An integer that becomes a string has 64 bits.
func Convert(dst, x *Var) Op {
	from, to := x.Type.Kind(), dst.Type.Kind()
	switch {
	case from == reflect.Complex64:
		return unary(dst, x, func(c complex64) complex128 { return complex128(c) })
	case from == reflect.Complex128:
		return unary(dst, x, func(c complex128) complex64 { return complex64(c) })
	case from == reflect.String && elemOf(dst).Size() == 1:
		return unary(dst, x, func(s string) []byte { return []byte(s) })
	case from == reflect.String:
		return unary(dst, x, func(s string) []rune { return []rune(s) })
	case from == reflect.Slice && elemOf(x).Size() == 1:
		return unary(dst, x, func(b []byte) string { return string(b) })
	case from == reflect.Slice:
		return unary(dst, x, func(r []rune) string { return string(r) })
	case to == reflect.String:
		return unary(dst, x, func(n uint64) string { return string(rune(min(n, utf8.MaxRune+1))) })
	}
	return byKind(from, convertFrom[int8], convertFrom[int16], convertFrom[int32], convertFrom[int64],
		convertFrom[uint8], convertFrom[uint16], convertFrom[uint32], convertFrom[uint64],
		convertFrom[float32], convertFrom[float64])(dst, x)
}

func convertFrom[From number](dst, x *Var) Op {
	return byKind(dst.Type.Kind(), convert[From, int8], convert[From, int16], convert[From, int32], convert[From, int64],
		convert[From, uint8], convert[From, uint16], convert[From, uint32], convert[From, uint64],
		convert[From, float32], convert[From, float64])(dst, x)
}

func convert[From, To number](dst, x *Var) Op {
	return func(f *Frame) { *as[To](f, dst) = To(*as[From](f, x)) }
}

func unary[X, R any](dst, x *Var, fn func(X) R) Op {
	return func(f *Frame) { *as[R](f, dst) = fn(*as[X](f, x)) }
}

// Complex applies an operator to two complex numbers, or negates x if y is left out.
func Complex(dst, x *Var, operator token.Token, y *Var) Op {
	if dst.Type.Kind() == reflect.Complex64 {
		return complexOp[complex64](dst, x, operator, y)
	}
	return complexOp[complex128](dst, x, operator, y)
}

func complexOp[C complex64 | complex128](dst, x *Var, operator token.Token, y *Var) Op {
	if !y.given() {
		return unary(dst, x, func(c C) C { return -c })
	}
	apply := map[token.Token]func(a, b C) C{
		token.ADD: func(a, b C) C { return a + b }, token.SUB: func(a, b C) C { return a - b },
		token.MUL: func(a, b C) C { return a * b }, token.QUO: func(a, b C) C { return a / b },
	}[operator]
	return func(f *Frame) { *as[C](f, dst) = apply(*as[C](f, x), *as[C](f, y)) }
}

// Concat adds two strings.
//
//go:noinline
func Concat(dst, x, y *Var) Op {
	return func(f *Frame) {
		a, b := *as[string](f, x), *as[string](f, y)
		reserve(len(a)+len(b), 1)
		*as[string](f, dst) = a + b
	}
}

// Extreme is the built-in max, or min if greatest is false.
func Extreme(dst *Var, args []*Var, greatest bool) Op {
	if dst.Type.Kind() == reflect.String {
		return extreme[string](dst, args, greatest)
	}
	return byKind(dst.Type.Kind(), extreme[int8], extreme[int16], extreme[int32], extreme[int64],
		extreme[uint8], extreme[uint16], extreme[uint32], extreme[uint64],
		extreme[float32], extreme[float64])(dst, args, greatest)
}

func extreme[T cmp.Ordered](dst *Var, args []*Var, greatest bool) Op {
	return func(f *Frame) {
		best := *as[T](f, args[0])
		for _, arg := range args[1:] {
			if greatest {
				best = max(best, *as[T](f, arg))
			} else {
				best = min(best, *as[T](f, arg))
			}
		}
		*as[T](f, dst) = best
	}
}
