package engine

import (
	"context"
	"fmt"
	"strings"
	"testing"
)

// However a value got into an interface, it has the methods that its type gets later.
func TestNewMethodsReachInterfaceValues(t *testing.T) {
	for name, source := range map[string]string{
		"in a statement":  "box = T{}",
		"in a function":   "func put() { func() { box = &T{} }() }; put()",
		"in a method":     "func (t T) put() { box = t }; T{}.put()",
		"embedded":        "type Outer struct{ T }; box = Outer{}",
		"in a local type": "func put() { type local struct{ Field T; next *local }; box = local{} }; put()",
		"in generic code": "func put[E any](e E) { box = e }; put(T{})",
		"generic method":  "type Putter[E any] struct{}; func (Putter[E]) put() { box = *new(E) }; Putter[T]{}.put()",
	} {
		e := New(Options{})
		mustRun(t, e, "type T struct{ next *T }; var box any")
		mustRun(t, e, source)
		mustRun(t, e, `func (T) String() string { return "new" }`)
		if got := mustRun(t, e, "fmt.Sprint(box)")[0]; !strings.Contains(got.(string), "new") {
			t.Errorf("%s: the value prints as %q", name, got)
		}
	}
}

func BenchmarkAddMethod(b *testing.B) {
	for _, c := range []struct{ name, value, use string }{
		{"plain list", "int", "fmt.Sprint(list)"},
		{"list of any", "any", "0"},
		{"list of any, put in an interface", "any", "fmt.Sprint(list)"},
	} {
		b.Run(c.name, func(b *testing.B) {
			e := New(Options{})
			run := func(source string) {
				if err := e.Run(context.Background(), Cell{Source: source}).Err; err != nil {
					b.Fatal(err)
				}
			}
			run("type Node struct{ next *Node; value " + c.value + " }; var list *Node; for i := range 1_000_000 { list = &Node{list, i} }; _ = " + c.use)
			for i := 0; b.Loop(); i++ {
				run(fmt.Sprintf("func (*Node) m%d() {}", i))
			}
		})
	}
}
