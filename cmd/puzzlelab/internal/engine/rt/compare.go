package rt

import (
	"go/token"
	"reflect"
)

// Compare compares two values that take more than a word, or are a struct or an array.
//
//go:noinline
func Compare(dst, x *Var, operator token.Token, y *Var) Op {
	if x.Type.Kind() == reflect.String {
		return compareStrings(dst, x, operator, y)
	}
	want := operator == token.EQL
	return func(f *Frame) { *as[bool](f, dst) = x.Type.Equal(f.Addr(x), f.Addr(y)) == want }
}

// CompareInterfaces compares the values of two different interface types.
func CompareInterfaces(dst, x *Var, operator token.Token, y *Var) Op {
	return func(f *Frame) {
		*as[bool](f, dst) = (f.value(x).Interface() == f.value(y).Interface()) == (operator == token.EQL)
	}
}

//go:noinline
func compareStrings(dst, x *Var, operator token.Token, y *Var) Op {
	want := operator == token.EQL || operator == token.LSS || operator == token.GTR
	switch operator {
	case token.EQL, token.NEQ:
		return func(f *Frame) { *as[bool](f, dst) = (*as[string](f, x) == *as[string](f, y)) == want }
	case token.GTR, token.LEQ:
		x, y = y, x
	}
	return func(f *Frame) { *as[bool](f, dst) = (*as[string](f, x) < *as[string](f, y)) == want }
}
