package structure

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// tidy gives the objects of a snapshot the forms in which people think of them.
// It never hides that two values share memory.
func tidy(s Snapshot) Snapshot {
	s.findNodes()
	from := s.referrers()
	gone := make([]bool, len(s.Objects))
	for i, o := range s.Objects {
		if o.Kind != Array {
			continue
		}
		if length, ok := s.soleView(i, from[i]); ok && !gone[i] && (s.makeTable(i, length, from, gone) || s.standUp(i, length)) {
			for _, at := range from[i] {
				*s.slot(at).To = Ref{Object: i}
			}
			from = s.referrers()
		}
	}
	return s.without(gone)
}

// findNodes tells lists from trees, by how many pointers of a type lead onwards.
func (s Snapshot) findNodes() {
	back := s.backPointers()
	for i := range s.Objects {
		o := &s.Objects[i]
		onwards := 0
		for at, slot := range s.slots(i) {
			if slot.Role == Child && back[field{o.Title, o.Rows[at.row]}] {
				slot.Role = Back
			} else if slot.Role == Child {
				onwards++
			}
		}
		if o.Kind == Record && onwards > 0 {
			o.Kind = []Kind{ListNode, TreeNode}[min(onwards-1, 1)]
		}
	}
}

// A field is one row of all the objects of a type.
type field struct{ title, row string }

// backPointers returns the fields that lead to the node before or the parent.
// The usual names say so even while a list is half changed. Failing those, it
// is the field that most often points to a node that points back, if it always does.
func (s Snapshot) backPointers() map[field]bool {
	mutual, back := map[field]int{}, map[field]bool{}
	links, oneWay := map[string][]string{}, map[field]bool{}
	for i, o := range s.Objects {
		for at, slot := range s.slots(i) {
			f := field{o.Title, o.Rows[at.row]}
			if slot.Role == Child && slot.Key == "" && !slices.Contains(links[f.title], f.row) {
				links[f.title] = append(links[f.title], f.row)
			}
			switch {
			case slot.Role != Child || slot.To == nil:
			case s.pointsBack(slot.To.Object, i, f.row):
				mutual[f]++
			default:
				oneWay[f] = true
			}
		}
	}
	for _, title := range slices.Sorted(maps.Keys(links)) {
		rows := links[title]
		hasKids := slices.ContainsFunc(s.Objects, func(o Object) bool { return o.Title == title && o.Kind == TreeNode })
		if len(rows) == 1 && !hasKids {
			continue
		}
		best := slices.IndexFunc(rows, func(row string) bool {
			return slices.Contains(strings.Fields("prev previous parent par back"), strings.ToLower(row))
		})
		for i, most := 0, 1; i < len(rows) && (best < 0 || most > 1); i++ {
			if f := (field{title, rows[i]}); !oneWay[f] && mutual[f]+1 >= max(most, 2) {
				best, most = i, mutual[f]+1
			}
		}
		if best >= 0 {
			back[field{title, rows[best]}] = true
		}
	}
	return back
}

// pointsBack reports whether an object leads to another by some row but one.
func (s Snapshot) pointsBack(object, to int, except string) bool {
	for at, slot := range s.slots(object) {
		if slot.Role == Child && slot.To != nil && slot.To.Object == to && s.Objects[object].Rows[at.row] != except {
			return true
		}
	}
	return false
}

// soleView returns how many elements of an array are in use, if all that refer
// to it see the same ones from its start, so that no window needs drawing.
func (s Snapshot) soleView(array int, from []position) (length int, ok bool) {
	columns := s.Objects[array].Columns
	all := columns[len(columns)-1].Index + 1
	length = all
	for i, at := range from {
		ref, seen := s.slot(at).To, all
		if ref.Cap > 0 {
			seen = ref.Len
		}
		if ref.Part || ref.Index != 0 || i > 0 && seen != length {
			return 0, false
		}
		length = seen
	}
	return length, length > 0
}

func (s Snapshot) hasPointers(object int) bool {
	for _, slot := range s.slots(object) {
		if slot.To != nil {
			return true
		}
	}
	return false
}

// inUse returns the columns of the first elements of an array.
func inUse(columns []Column, length int) []Column {
	return slices.DeleteFunc(slices.Clone(columns), func(c Column) bool { return c.Index >= length })
}

// makeTable turns an array of rows into one object, if the rows hold plain
// values and nothing else refers to them. It marks the rows' own objects as gone.
func (s Snapshot) makeTable(array, length int, from [][]position, gone []bool) bool {
	o := s.Objects[array]
	var rows [][]Column // each with one slot
	var merged []int
	elements := inUse(o.Columns, length)
	for _, element := range elements {
		slot := element.Slots[0]
		switch {
		case strings.HasPrefix(o.Rows[0], "[") && !s.hasPointers(array) && !slices.ContainsFunc(o.Rows, isNested): // an array
			var row []Column
			for i, slot := range element.Slots {
				if index, err := strconv.Atoi(strings.Trim(o.Rows[i], "[]")); err == nil {
					row = append(row, Column{index, []Slot{slot}})
				}
			}
			rows = append(rows, row)
		case len(o.Rows) > 1:
			return false
		case slot.To == nil && (slot.Text == "nil" || strings.HasPrefix(slot.Text, "len 0 ")):
			rows = append(rows, nil)
		case slot.To == nil || slot.To.Cap == 0 || slot.To.Index != 0:
			return false
		default:
			row := slot.To.Object
			if len(from[row]) > 1 || !slices.Equal(s.Objects[row].Rows, []string{""}) || s.hasPointers(row) || s.Objects[row].Title[0] != '[' {
				return false
			}
			rows, merged = append(rows, inUse(s.Objects[row].Columns, slot.To.Len)), append(merged, row)
		}
	}
	// Elements beyond the length may be the only way to objects that must stay.
	if len(slices.Concat(rows...)) == 0 || s.pointsBeyond(array, length) {
		return false
	}
	table := Object{Kind: Array, Title: o.Title}
	cells := map[int]map[int]Slot{} // by index, and then by row
	for i, row := range rows {
		if i > 0 && elements[i].Index > elements[i-1].Index+1 {
			table.Rows = append(table.Rows, more)
		}
		for _, c := range row {
			if cells[c.Index] == nil {
				cells[c.Index] = map[int]Slot{}
			}
			cells[c.Index][len(table.Rows)] = c.Slots[0]
		}
		table.Rows = append(table.Rows, strconv.Itoa(elements[i].Index))
	}
	for _, index := range slices.Sorted(maps.Keys(cells)) {
		column := Column{Index: index, Slots: make([]Slot, len(table.Rows))}
		for row, slot := range cells[index] {
			column.Slots[row] = slot
		}
		table.Columns = append(table.Columns, column)
	}
	s.Objects[array] = table
	for _, row := range merged {
		gone[row] = true
	}
	return true
}

// isNested reports whether a row's name goes on after its first index.
func isNested(row string) bool {
	_, rest, _ := strings.Cut(row, "]")
	return rest != ""
}

func (s Snapshot) pointsBeyond(array, length int) bool {
	for at, slot := range s.slots(array) {
		if slot.To != nil && s.Objects[array].Columns[at.col].Index >= length {
			return true
		}
	}
	return false
}

// standUp gives an array of pointers a row for each element, so that what they
// point to can go beside it, as the chains of a hash table do.
func (s Snapshot) standUp(array, length int) bool {
	o := s.Objects[array]
	if !s.hasPointers(array) || s.pointsBeyond(array, length) {
		return false
	}
	record, next := Object{Title: o.Title, Columns: []Column{{}}}, 0
	add := func(name string, slot Slot) {
		record.Rows, record.Columns[0].Slots = append(record.Rows, name), append(record.Columns[0].Slots, slot)
	}
	for _, element := range inUse(o.Columns, length) {
		if element.Index > next {
			add(more, Slot{})
		}
		next = element.Index + 1
		for row, slot := range element.Slots {
			add(strings.TrimSuffix(strings.Replace(fmt.Sprintf("[%d].%s", element.Index, o.Rows[row]), ".[", "[", 1), "."), slot)
		}
	}
	s.Objects[array] = record
	return true
}

// without returns the snapshot without some objects, to which nothing may refer.
func (s Snapshot) without(gone []bool) Snapshot {
	out, renumbered := Snapshot{Notes: s.Notes}, make([]int, len(s.Objects))
	for i, o := range s.Objects {
		renumbered[i] = len(out.Objects)
		if !gone[i] {
			o.Columns = slices.Clone(o.Columns)
			for c := range o.Columns {
				o.Columns[c].Slots = slices.Clone(o.Columns[c].Slots)
			}
			out.Objects = append(out.Objects, o)
		}
	}
	for i := range out.Objects {
		for _, slot := range out.slots(i) {
			if slot.To != nil {
				ref := *slot.To
				ref.Object = renumbered[ref.Object]
				slot.To = &ref
			}
		}
	}
	return out
}
