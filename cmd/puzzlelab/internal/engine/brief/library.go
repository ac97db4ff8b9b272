package brief

// Values of the library, whose fields would tell a reader nothing. Its methods are
// safe to call: none of those used here leads back to a script.

import (
	"bytes"
	"errors"
	"fmt"
	"math/big"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"puzzlelab/stdlib"
)

// plainErrors are the library's errors whose text is fixed when they are made.
var plainErrors = []reflect.Type{reflect.TypeOf(errors.New("")), reflect.TypeOf(fmt.Errorf("%w", errors.ErrUnsupported))}

// Opaque reports whether t is a struct of the library with no field that a script can name.
func Opaque(t reflect.Type) bool {
	isBehindLab := strings.HasPrefix(t.PkgPath(), "puzzlelab/stdlib/") // as a recording is
	if t.Kind() != reflect.Struct || t.PkgPath() == "" || !stdlib.Importable(t.PkgPath()) && !isBehindLab {
		return false
	}
	return !slices.ContainsFunc(slices.Collect(t.Fields()), reflect.StructField.IsExported)
}

// libraryText words a value of the library, in about limit bytes or more.
func libraryText(v reflect.Value, limit int) (text string, ok bool) {
	t := v.Type()
	if t.Kind() == reflect.Pointer && !v.IsNil() {
		t = t.Elem()
	}
	if t.PkgPath() == "" {
		return "", false
	}
	if v.CanAddr() { // seen through its address, a private field can be read
		v = reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Elem()
	}
	if v.CanInterface() {
		text, ok = ownWords(v, t.PkgPath(), limit)
	}
	isError := v.Type().Implements(reflect.TypeFor[error]())
	switch {
	case ok || isError || !Opaque(t):
		return text, ok
	case t.PkgPath() == "sync/atomic" && strings.Contains(strings.ToLower(t.Name()), "int") && !strings.HasPrefix(t.Name(), "Pointer"):
		return number(reflect.Indirect(v).FieldByName("v")), true
	}
	return strings.Replace(v.Type().String(), "*", "&", 1) + "{...}", true
}

// ownWords returns the text that a value of the package at path gives for itself.
func ownWords(v reflect.Value, path string, limit int) (text string, ok bool) {
	defer func() {
		if recover() != nil { // a zero value may have no text
			text, ok = "", false
		}
	}()
	const largestShown = 1 << 12 // bits
	quoted := func(s string) string { return strconv.Quote(s[:min(len(s), limit)]) }
	value := v.Interface()
	if v.CanAddr() && v.Kind() == reflect.Struct && Opaque(v.Type()) && v.Type() != reflect.TypeFor[time.Time]() {
		value = v.Addr().Interface()
	}
	switch value := value.(type) {
	case time.Duration, time.Time, *time.Time, *big.Float:
		return fmt.Sprint(value), true
	case *big.Int:
		if value.BitLen() > largestShown {
			return fmt.Sprintf("(a number of %d bits)", value.BitLen()), true
		}
		return value.String(), true
	case *big.Rat:
		if value.Num().BitLen()+value.Denom().BitLen() <= largestShown {
			return value.String(), true
		}
	case *strings.Builder:
		return quoted(value.String()), true
	case *bytes.Buffer:
		return quoted(string(value.Bytes()[:min(value.Len(), limit)])), true
	case error:
		_, isRuntime := value.(runtime.Error)
		if slices.Contains(plainErrors, v.Type()) || isRuntime && path == "runtime" {
			return value.Error(), true
		}
	case fmt.Stringer:
		if strings.HasPrefix(path, "puzzlelab/puzzles/") && stdlib.Importable(path) {
			return strings.ReplaceAll(strings.TrimSpace(value.String()), "\n", " / "), true
		}
	}
	return "", false
}
