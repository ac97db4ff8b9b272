// Package tables holds what go generate ./stdlib extracts from the importable
// packages. Only this file is written by hand. Tables are functions, so that
// none is built before a script needs it.
package tables

import (
	"embed"
	"reflect"
)

// Data holds data/NAME.export, the type information of each package, and
// data/NAME.json, the documentation of each of ours.
//
//go:embed data
var Data embed.FS

// A Package is one that scripts may import.
type Package struct{ Path, Name string }

// An Entry is a function, a pointer to a variable, or a nil pointer to a type.
type Entry struct {
	Name  string
	Value any
}

// A Table lists the non-generic names of one package.
type Table struct {
	Funcs, Vars, Types []Entry

	// Unnamed holds the package's types that scripts can meet but not name.
	Unnamed map[string]reflect.Type
}

// Build returns the table of a package, or nil if scripts can reach nothing of it.
func Build(path string) *Table {
	table, types := exported(path), unnamed(path)
	if table == nil && types == nil {
		return nil
	}
	if table == nil {
		table = new(Table)
	}
	table.Unnamed = types
	return table
}

func field(t reflect.Type, name string) reflect.Type {
	f, _ := t.FieldByName(name)
	return f.Type
}

func method(t reflect.Type, name string) reflect.Type {
	if t.Kind() != reflect.Interface {
		t = reflect.PointerTo(t)
	}
	m, _ := t.MethodByName(name)
	return m.Type
}
