package check

import (
	"fmt"
	"go/version"
	"path"
	"runtime"
	"strings"
	"testing"

	"puzzlelab/cmd/puzzlelab/internal/engine/load"
	"puzzlelab/stdlib"
)

// errorsOf checks declarations as a program and as a cell.
func errorsOf(declarations string) []error {
	_, asProgram := New().Program(load.Script("x.go", []byte("package main\n"+declarations+"\nfunc main() {}")))
	_, asCell := New().NewScope().Add(Cell{Source: declarations})
	return []error{asProgram, asCell}
}

func TestNewerLanguageIsRefusedByName(t *testing.T) {
	const outer = "type In struct{ n int }; type Out struct{ In }; "
	for source, want := range map[string]string{
		"type T int; func (T) M[E any](E) {}":            "not supported: a method with type parameters, which is new in Go 1.27",
		outer + "var _ = Out{n: 1}":                      "not supported: the promoted field n as a key, which is new in Go 1.27",
		outer + "var _ = []*Out{{n: 1}}":                 "not supported: the promoted field n as a key",
		outer + "var _ = Out{m: 1}":                      "unknown field m",
		`import _ "uuid"`:                                `not supported: import "uuid", which is new in Go 1.27`,
		`import _ "encoding/json/v2"`:                    `not supported: import "encoding/json/v2", which is new in Go 1.27`,
		`import "math/big"; var _ = new(big.Int).Divide`: "not supported: big.Int.Divide, which is new in Go 1.27",
		`import "strings"; var _ = strings.CutFirst`:     "undefined: strings.CutFirst",
		"type I interface{ M[E any]() }":                 "interface method must have no type parameters",
	} {
		for _, err := range errorsOf(source) {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v, want %s", source, err, want)
			}
		}
	}
}

// A later type checker infers these whatever version it is told to keep to.
func TestNewerInferenceWorksOrIsRefusedByName(t *testing.T) {
	for _, use := range []string{"_ = []func(int){id}", "_ = struct{ f func(int) }{f: id}", "_ = (func(int))(id)", "make(chan func(int), 1) <- id"} {
		for _, err := range errorsOf("func id[E any](E) {}; func use() { " + use + " }") {
			if err != nil && !strings.Contains(err.Error(), "type arguments here, which is new in Go 1.27") {
				t.Errorf("%s: %v", use, err)
			}
		}
	}
}

func TestNewerNamesAreRefusedByName(t *testing.T) {
	for _, group := range stdlib.NewerNames() {
		source := fmt.Sprintf("import p %q", group.Path)
		for _, name := range group.Names {
			if owner, member, ok := strings.Cut(name, "."); ok {
				source += fmt.Sprintf("\nvar _ = new(p.%s).%s", owner, member)
			} else {
				source += "\nvar _ = p." + name
			}
		}
		pkg := path.Base(strings.TrimSuffix(group.Path, "/v2"))
		for _, err := range errorsOf(source) {
			for _, name := range group.Names {
				if want := "not supported: " + pkg + "." + name + ", which is new"; err == nil || !strings.Contains(err.Error(), want) {
					t.Errorf("got %v, want %s", err, want)
				}
			}
		}
	}
}

func TestCopyOfAChangedStructIsRefused(t *testing.T) {
	changed := version.Lang(runtime.Version()) != stdlib.GoVersion
	for source, refused := range map[string]bool{
		"type D json.Decoder":             changed,
		"type A = json.Encoder; type E A": changed,
		"type A = json.Decoder":           false,
		"type D struct{ json.Decoder }":   false,
		"type S json.SyntaxError":         false,
	} {
		for _, err := range errorsOf(`import "encoding/json"; ` + source) {
			if (err != nil) != refused || refused && !strings.Contains(err.Error(), "not supported: a type defined as json.") {
				t.Errorf("%s: got %v, want a refusal: %v", source, err, refused)
			}
		}
	}
}
