package lab

import (
	"fmt"
	"reflect"

	"puzzlelab/puzzles/scene"
	"puzzlelab/stdlib/internal/peek"
)

// Table returns a table with a row for each element of a slice or each entry
// of a map. A row that is a slice or a struct is spread over the columns, and
// the names of a struct's fields are the header unless one is given.
//
//	lab.Table([][]any{{"rama", 12}, {"joc10", 14}}, "puzzle", "cases")
//	lab.Table(map[string]int{"won": 7, "lost": 3}, "outcome", "games")
//
// It panics if rows is neither a slice, an array nor a map.
func Table(rows any, header ...string) Figure {
	table := new(scene.Table)
	add := func(cells, names []string) {
		table.Rows = append(table.Rows, cells)
		if len(table.Rows) == 1 {
			table.Header = names
		}
	}
	switch v := concrete(reflect.ValueOf(rows)); {
	case isList(v):
		for i := range v.Len() {
			add(spread(v.Index(i)))
		}
	case v.Kind() == reflect.Map:
		for _, entry := range peek.Entries(v, v.Len()) {
			cells, names := spread(entry.Value)
			if names != nil {
				names = append([]string{""}, names...)
			}
			add(append([]string{label(entry.Key)}, cells...), names)
		}
	default:
		panic(fmt.Errorf("lab.Table: the rows must be a slice or a map, not %T", rows))
	}
	if len(header) > 0 {
		table.Header = append([]string(nil), header...)
	}
	return Figure{picture: table.Draw()}
}

// spread returns the cells of a row, and their names if they have any.
func spread(row reflect.Value) (cells, names []string) {
	v := concrete(row)
	_, hasString := row.Interface().(fmt.Stringer)
	switch {
	case isList(v):
		for i := range v.Len() {
			cells = append(cells, label(v.Index(i)))
		}
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			// A type that describes itself keeps its private fields to itself.
			if field := v.Type().Field(i); field.IsExported() || !hasString {
				cells, names = append(cells, label(peek.Field(v, i))), append(names, field.Name)
			}
		}
	}
	if cells == nil && !isList(v) {
		cells = []string{label(row)}
	}
	return cells, names
}
