package harness

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"puzzlelab/stdlib"
)

// The harness relies on these parts of package testing, which are not exported.
func TestPrivateParts(t *testing.T) {
	shared := reflect.TypeFor[testing.T]().Field(0)
	for _, whole := range []reflect.Type{reflect.TypeFor[testing.B](), reflect.TypeFor[testing.F]()} {
		if first := whole.Field(0); first.Type != shared.Type || !first.Anonymous || !shared.Anonymous {
			t.Errorf("%v and testing.T do not begin with the same embedded struct", whole)
		}
	}
	t.Run("sub", func(sub *testing.T) {
		if root := rootOf(sub); root.Name() != "" || root != rootOf(t) {
			t.Errorf("the root is called %q", root.Name())
		}
	})
}

// An override of nothing is ignored, and one of another type would get wrong arguments.
func TestOverridesMatchTheLibrary(t *testing.T) {
	for key, f := range New(false).Overrides() {
		dot := strings.LastIndex(key, ".")
		want := stdlib.Lookup("testing").Funcs[key[dot+1:]]
		if receiver, ok := strings.CutPrefix(key[:dot], "(*testing."); ok {
			method, _ := reflect.PointerTo(stdlib.Lookup("testing").Types[strings.TrimSuffix(receiver, ")")]).MethodByName(key[dot+1:])
			want = method.Func
		} else if key == "os.Exit" {
			want = stdlib.Lookup("os").Funcs["Exit"]
		}
		got := reflect.TypeOf(f)
		in := slices.DeleteFunc(slices.Collect(got.Ins()), func(t reflect.Type) bool { return t == reflect.TypeFor[context.Context]() })
		if !want.IsValid() || reflect.FuncOf(in, slices.Collect(got.Outs()), got.IsVariadic()) != want.Type() {
			t.Errorf("%s is overridden by a %v", key, got)
		}
	}
}

func TestParseFlags(t *testing.T) {
	for args, want := range map[string]string{
		"":                             "[] []",
		"-v ./a --run X ./b -count=2":  "[./a ./b] [-test.count=2 -test.run=X -test.v=true]",
		"-test.short -run -v":          "[] [-test.run=-v -test.short=true]",
		". -own 7 -v -args -run x":     "[.] [-test.v=true -own 7 -run x]",
		"-cover -p 1 -benchtime 1m30s": "[] [-test.benchtime=1m30s]",
		"-run":                         "flag needs an argument: -run",
		"-count -1":                    `invalid value "-1" for flag -count: parse error`,
		"-timeout 5":                   `invalid value "5" for flag -timeout: parse error`,
		"-benchtime 0x":                `invalid value "0x" for flag -benchtime`,
		"-race":                        "not supported: -race; use go test",
	} {
		flags, err := ParseFlags(strings.Fields(args))
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(flags.Operands, flags.ForTests()[2:])
		}
		if got != want {
			t.Errorf("%q gives %s, want %s", args, got, want)
		}
	}
}

func TestParseSeed(t *testing.T) {
	good := map[string]any{
		`[]byte("a\x00")`: []byte("a\x00"), "string(`b`)": "b", "bool(true)": true, `byte('\xff')`: byte(255),
		"int8(-128)": int8(-128), "uint(0x10)": uint(16), "float32(1.5)": float32(1.5), "math.Float32frombits(0x40000000)": float32(2),
	}
	for _, line := range slices.Sorted(maps.Keys(good)) {
		if got, err := parseSeed("f", "go test fuzz v1\r\n\r\n"+line+"\r\n"); err != nil || !reflect.DeepEqual(got, []any{good[line]}) {
			t.Errorf("%s gives %#v, %v", line, got, err)
		}
	}
	for _, line := range []string{"7", "int(", "int()", "int8(128)", "uint(-1)", `int("a")`, "bool(1)", "int(x)", "f(1)", "float64(x)", "[]byte(nil)"} {
		if got, err := parseSeed("f", "go test fuzz v1\n"+line); err == nil || !strings.HasPrefix(err.Error(), "f:2: ") {
			t.Errorf("%s gives %#v, %v", line, got, err)
		}
	}
	if _, err := parseSeed("f", "int(1)"); err == nil {
		t.Error("a file without the heading is accepted")
	}
}
