package harness

// A fuzz target runs once for each f.Add, and for each file in testdata/fuzz/NAME.
// Such a file has a heading, and then a Go expression for each argument:
//
//	go test fuzz v1
//	[]byte("ab\x00")
//	int(7)

import (
	"errors"
	"fmt"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// A seed has the fields that package testing gives an entry of a corpus.
type seed = struct {
	Parent     string
	Path       string
	Data       []byte
	Values     []any
	Generation int
	IsSeed     bool
}

// checkSeeds finds what F.Fuzz would report at a line of the interpreter.
func checkSeeds(f *testing.F, added [][]any, target reflect.Type) error {
	if target.NumIn() < 2 {
		return nil // F.Fuzz says so
	}
	params := slices.Collect(target.Ins())[1:]
	for _, values := range added {
		if err := checkSeed(values, params); err != nil {
			return err
		}
	}
	_, err := readSeeds(filepath.Join("testdata", "fuzz", f.Name()), params)
	return err
}

func checkSeed(values []any, params []reflect.Type) error {
	if len(values) != len(params) {
		return fmt.Errorf("wrong number of values in corpus entry: %d, want %d", len(values), len(params))
	}
	given := make([]reflect.Type, len(values))
	for i, v := range values {
		given[i] = reflect.TypeOf(v)
	}
	if !slices.Equal(given, params) {
		return fmt.Errorf("mismatched types in corpus entry: %v, want %v", given, params)
	}
	return nil
}

func readSeeds(dir string, params []reflect.Type) ([]seed, error) {
	files, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var seeds []seed
	for _, file := range slices.DeleteFunc(files, fs.DirEntry.IsDir) {
		path := filepath.Join(dir, file.Name())
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		values, err := parseSeed(path, string(text))
		if err != nil {
			return nil, err
		}
		if err := checkSeed(values, params); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		seeds = append(seeds, seed{Path: path, Values: values})
	}
	return seeds, nil
}

func parseSeed(path, text string) (values []any, err error) {
	const heading = "go test fuzz v1"
	lines := strings.Split(text, "\n")
	if strings.TrimSpace(lines[0]) != heading {
		return nil, fmt.Errorf("%s:1: the first line must be %q", path, heading)
	}
	for i, line := range lines[1:] {
		line = strings.TrimSpace(line)
		if line == "" {
			continue
		}
		value, ok := parseValue(line)
		if !ok {
			return nil, fmt.Errorf(`%s:%d: want a value such as int(7) or string("a"), found %.40q`, path, i+2, line)
		}
		values = append(values, value)
	}
	return values, nil
}

// seedTypes has a value of each type that a seed file can name.
var seedTypes = map[string]any{
	"[]byte": []byte(nil), "string": "", "bool": false, "byte": byte(0), "rune": rune(0),
	"float32": float32(0), "float64": 0.0, "math.Float32frombits": uint32(0), "math.Float64frombits": uint64(0),
	"int": 0, "int8": int8(0), "int16": int16(0), "int32": int32(0), "int64": int64(0),
	"uint": uint(0), "uint8": uint8(0), "uint16": uint16(0), "uint32": uint32(0), "uint64": uint64(0),
}

// parseValue reads a conversion of a literal.
func parseValue(line string) (value any, ok bool) {
	expr, _ := parser.ParseExpr(line)
	call, ok := expr.(*ast.CallExpr)
	if !ok || len(call.Args) != 1 || seedTypes[types.ExprString(call.Fun)] == nil {
		return nil, false
	}
	name, literal := types.ExprString(call.Fun), types.ExprString(call.Args[0])
	v := reflect.New(reflect.TypeOf(seedTypes[name])).Elem()
	if v.CanFloat() { // a constant cannot be -0, Inf or NaN
		_, err := fmt.Sscan(literal, v.Addr().Interface())
		return v.Interface(), err == nil
	}
	kind := v.Kind().String()
	if v.Kind() == reflect.Slice {
		kind = "string"
	}
	converted, err := types.Eval(token.NewFileSet(), nil, token.NoPos, kind+"("+literal+")")
	if err != nil || converted.Value == nil {
		return nil, false
	}
	if v.CanUint() {
		n, _ := constant.Uint64Val(converted.Value)
		v.SetUint(n)
	} else {
		v.Set(reflect.ValueOf(constant.Val(converted.Value)).Convert(v.Type()))
	}
	switch name {
	case "math.Float32frombits":
		return math.Float32frombits(uint32(v.Uint())), true
	case "math.Float64frombits":
		return math.Float64frombits(v.Uint()), true
	}
	return v.Interface(), true
}
