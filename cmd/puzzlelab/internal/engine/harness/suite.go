package harness

import (
	"fmt"
	"go/ast"
	"go/doc"
	"go/types"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

// A Suite is the tests of one package, or of a session.
type Suite struct {
	ImportPath string

	Tests       []testing.InternalTest
	Benchmarks  []testing.InternalBenchmark
	FuzzTargets []testing.InternalFuzzTarget
	Examples    []testing.InternalExample
	Main        func(*testing.M) // TestMain, or nil

	Coverage Coverage // nil without -cover

	// WaitOutDeadlocks makes a deadlock end at the timeout, as under go test,
	// and not at once.
	WaitOutDeadlocks bool
}

// Coverage tells which statements have run.
type Coverage interface {
	Mode() string
	Share() float64 // from 0 to 1
	Summary() string
	WriteProfile(path string) error // does nothing if path is empty
}

// A Func is a package-level function of a test file or a cell.
type Func struct {
	Object *types.Func
	Value  func(reflect.Type) reflect.Value // returns it as a func value; nil if it is only checked
}

func valueOf[F any](fn Func) (f F) {
	if fn.Value != nil {
		f, _ = reflect.TypeAssert[F](fn.Value(reflect.TypeFor[F]()))
	}
	return f
}

// IsNamedAsTest reports whether go test looks at a function of that name.
func IsNamedAsTest(name string) bool {
	return slices.ContainsFunc([]string{"Test", "Benchmark", "Fuzz", "Example"}, func(prefix string) bool { return hasWord(name, prefix) })
}

// hasWord reports whether name starts with a word: Testify is no test.
func hasWord(name, word string) bool {
	rest, ok := strings.CutPrefix(name, word)
	next, _ := utf8.DecodeRuneInString(rest)
	return ok && !unicode.IsLower(next)
}

// Add adds fn if it is named as a test, benchmark or fuzz target. Its error says
// that the signature is wrong, and lacks the place.
func (s *Suite) Add(fn Func) error {
	name, param := fn.Object.Name(), parameterOf(fn.Object)
	want := ""
	switch {
	case name == "TestMain" && param == "M":
		if s.Main != nil {
			return fmt.Errorf("multiple definitions of %s", name)
		}
		s.Main = valueOf[func(*testing.M)](fn)
	case hasWord(name, "Test") && param == "T":
		s.Tests = append(s.Tests, testing.InternalTest{Name: name, F: valueOf[func(*testing.T)](fn)})
	case hasWord(name, "Benchmark") && param == "B":
		s.Benchmarks = append(s.Benchmarks, testing.InternalBenchmark{Name: name, F: valueOf[func(*testing.B)](fn)})
	case hasWord(name, "Fuzz") && param == "F":
		s.FuzzTargets = append(s.FuzzTargets, testing.InternalFuzzTarget{Name: name, Fn: valueOf[func(*testing.F)](fn)})
	case name == "TestMain":
		want = "m *testing.M"
	case hasWord(name, "Test"):
		want = "t *testing.T"
	case hasWord(name, "Benchmark"):
		want = "b *testing.B"
	case hasWord(name, "Fuzz"):
		want = "f *testing.F"
	}
	if want != "" {
		return fmt.Errorf("wrong signature for %s, must be: func %[1]s(%s)", name, want)
	}
	return nil
}

// parameterOf returns "T" for a func(*testing.T), and so on, or "".
func parameterOf(fn *types.Func) string {
	sig := fn.Signature()
	if sig.Params().Len() != 1 || sig.Results().Len() > 0 || sig.TypeParams().Len() > 0 {
		return ""
	}
	if pointer, ok := types.Unalias(sig.Params().At(0).Type()).(*types.Pointer); ok {
		if named, ok := types.Unalias(pointer.Elem()).(*types.Named); ok && named.Obj().Pkg() != nil && named.Obj().Pkg().Path() == "testing" {
			return named.Obj().Name()
		}
	}
	return ""
}

// AddExamples adds the examples of a file, parsed with its comments, that say
// what they print. The function find returns the Func of a name.
func (s *Suite) AddExamples(file *ast.File, find func(name string) Func) {
	examples := doc.Examples(file)
	slices.SortFunc(examples, func(a, b *doc.Example) int { return a.Order - b.Order })
	for _, e := range examples {
		if name := "Example" + e.Name; e.Output != "" || e.EmptyOutput {
			s.Examples = append(s.Examples, testing.InternalExample{Name: name, F: valueOf[func()](find(name)), Output: e.Output, Unordered: e.Unordered})
		}
	}
}

// Empty reports whether there is nothing to run.
func (s *Suite) Empty() bool {
	return len(s.Tests)+len(s.Benchmarks)+len(s.FuzzTargets)+len(s.Examples) == 0
}
