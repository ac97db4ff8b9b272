package stdlib

import (
	"maps"
	"reflect"
	"sync"

	"puzzlelab/stdlib/internal/tables"
)

// Symbols holds the compiled, non-generic names of one package. Constants are
// absent, because the checker knows their values. Callers must not change it.
type Symbols struct {
	Funcs map[string]reflect.Value
	Vars  map[string]reflect.Value // pointers to the variables

	// Types also holds the types that a script can meet but not name, such as
	// the unexported type of binary.BigEndian.
	Types map[string]reflect.Type
}

var symbolsByPath sync.Map

// Lookup returns the symbols of a package, or nil if it is unknown. A package
// that cannot be imported has symbols, types only, if an importable one exposes
// its types. Lookup is safe for concurrent use.
func Lookup(path string) *Symbols {
	cached, ok := symbolsByPath.Load(path)
	if !ok {
		table := tables.Build(path)
		if table == nil {
			return nil
		}
		cached, _ = symbolsByPath.LoadOrStore(path, newSymbols(table))
	}
	return cached.(*Symbols)
}

func newSymbols(table *tables.Table) *Symbols {
	types := make(map[string]reflect.Type, len(table.Types))
	for _, e := range table.Types {
		types[e.Name] = reflect.TypeOf(e.Value).Elem()
	}
	maps.Copy(types, table.Unnamed)
	return &Symbols{Funcs: values(table.Funcs), Vars: values(table.Vars), Types: types}
}

func values(entries []tables.Entry) map[string]reflect.Value {
	m := make(map[string]reflect.Value, len(entries))
	for _, e := range entries {
		m[e.Name] = reflect.ValueOf(e.Value)
	}
	return m
}
