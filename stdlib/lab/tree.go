package lab

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"puzzlelab/stdlib/structure"
)

// Tree returns a picture of values and of all that they point to, as they are
// now. Structs and maps are boxes, pointers are arrows, and a slice is a bar over
// the part of an array that it covers. A linked list runs from left to right and
// a tree from the top down. What is shared is drawn once, and so is a cycle.
//
//	lab.Tree(root)
//	lab.Tree(prev, cur).Names("prev", "cur")
//
// Tree calls none of your methods. Of a large structure it draws the part
// nearest to the values given, and says so. It panics if it is given none.
func Tree(values ...any) Figure {
	if len(values) == 0 {
		panic(errors.New("lab.Tree: there is no value to draw"))
	}
	var frame structure.Frame
	for i, v := range values {
		value, name := reflect.ValueOf(v), placeholder(i)
		if len(values) == 1 {
			name = ""
		}
		// A struct or an array gets a box of its own, as it would behind a pointer.
		if value.Kind() == reflect.Array || value.Kind() == reflect.Struct && len(values) == 1 {
			copied := reflect.New(value.Type())
			copied.Elem().Set(value)
			value = copied
		}
		frame.Vars = append(frame.Vars, structure.Var{Name: name, Value: value})
	}
	snapshot := structure.Take(frame)
	return Figure{tree: &snapshot, values: len(values)}
}

// placeholder names the ith value of a tree, from 0, until Names does.
func placeholder(i int) string { return fmt.Sprint("#", i+1) }

func (f Figure) nameValues(names []string) Figure {
	if len(names) > f.values {
		panic(fmt.Errorf("lab.Figure.Names: %d names for %d values", len(names), f.values))
	}
	snapshot := *f.tree
	snapshot.Objects = slices.Clone(snapshot.Objects)
	rows := slices.Clone(snapshot.Objects[0].Rows)
	for r, row := range rows {
		for i, name := range names {
			// The row of a struct's field goes on after a dot.
			if row == placeholder(i) || row == "" || strings.HasPrefix(row, placeholder(i)+".") {
				rows[r] = name + strings.TrimPrefix(row, placeholder(i))
			}
		}
	}
	snapshot.Objects[0].Rows = rows
	f.tree = &snapshot
	return f
}
