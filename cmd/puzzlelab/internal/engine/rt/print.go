package rt

import (
	"fmt"
	"os"
	"reflect"
	"strconv"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// Print is the built-in print, or println if line is set.
func Print(args []*Var, line bool) Op {
	return func(f *Frame) {
		texts := make([]string, len(args))
		for i, arg := range args {
			texts[i] = printed(f.value(arg))
		}
		if line {
			fmt.Fprintln(os.Stderr, strings.Join(texts, " "))
		} else {
			fmt.Fprint(os.Stderr, strings.Join(texts, ""))
		}
	}
}

// printed returns v as print writes it, whatever methods it has.
func printed(v reflect.Value) string {
	switch {
	case v.Kind() == reflect.Bool:
		return strconv.FormatBool(v.Bool())
	case v.Kind() == reflect.String:
		return v.String()
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10)
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10)
	case v.CanFloat():
		return strconv.FormatFloat(v.Float(), 'g', -1, v.Type().Bits())
	case v.CanComplex():
		return strconv.FormatComplex(v.Complex(), 'g', -1, v.Type().Bits())
	case v.Kind() == reflect.Slice:
		return fmt.Sprintf("[%d/%d]%#x", v.Len(), v.Cap(), v.Pointer())
	case v.Kind() == reflect.Interface:
		words := abi.At[[2]uintptr](abi.AddrOf(v))
		return fmt.Sprintf("(%#x,%#x)", words[0], words[1])
	}
	return fmt.Sprintf("%#x", v.Pointer())
}
