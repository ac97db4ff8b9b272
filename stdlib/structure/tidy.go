package structure

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// tidy gives the objects of a snapshot the forms in which people think of them.
// It never hides that two values share memory.
func tidy(s Snapshot) Snapshot {
	s.findNodes()
	from := s.referrers()
	gone := make([]bool, len(s.Objects))
	for i, o := range s.Objects {
		if o.isMap && s.makeMapTable(i, from, gone) {
			from = s.referrers()
		}
		if o.Kind != Array {
			continue
		}
		if length, ok := s.soleView(i, from[i]); ok && !gone[i] && (s.makeTable(i, length, from, gone) || s.standUp(i, length)) {
			for _, at := range from[i] {
				*s.slot(at).To = Ref{Object: i}
				if owner := s.Objects[at.object]; owner.Kind == Variables && s.Objects[i].Kind == Array {
					s.Objects[i].Title = cmp.Or(owner.Rows[at.row], o.Title) // a table has no bar to bear its name
				}
			}
			from = s.referrers()
		}
	}
	s = s.without(gone)
	s.shortenCalls()
	for i, o := range s.Objects {
		if o.Kind == Array {
			s.reword(i)
		}
	}
	return s
}

func (s *Snapshot) note(text string) {
	if !slices.Contains(s.Notes, text) {
		s.Notes = append(s.Notes, text)
	}
}

// shortenCalls takes from a call that is waiting the arrows that its caller has too,
// as when a recursion hands one board down.
func (s *Snapshot) shortenCalls() {
	frames := 0
	for frames < len(s.Objects) && s.Objects[frames].Kind == Variables {
		frames++
	}
	for i := frames - 2; i > 0; i-- {
		caller := s.Objects[i-1]
		for at, slot := range s.slots(i) {
			row := slices.Index(caller.Rows, s.Objects[i].Rows[at.row])
			if row < 0 || slot.To == nil || slot.Role == Holds {
				continue
			}
			if theirs := caller.Columns[0].Slots[row].To; theirs != nil && *theirs == *slot.To {
				slot.Text, slot.To = "same", nil
				s.note(`"same" means as in the call before.`)
			}
		}
	}
}

// reword makes an array of booleans or of characters look like the board that it is.
func (s *Snapshot) reword(array int) {
	element := s.Objects[array].element
	letters, others := 0, 0
	for _, slot := range s.slots(array) {
		switch n, _ := strconv.Atoi(slot.Text); {
		case n != 0 && (n < ' ' || n > '~'):
			others++
		case element == reflect.Uint8 || element == reflect.Int32 && unicode.IsLetter(rune(n)):
			letters++
		}
	}
	for _, slot := range s.slots(array) {
		switch n, _ := strconv.Atoi(slot.Text); {
		case element == reflect.Bool && slot.Text == "false":
			slot.Text = "."
			s.note("A dot in an array is false.")
		case letters > 0 && others == 0 && n != 0:
			slot.Text = strconv.QuoteRune(rune(n))
		}
	}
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
		best := slices.IndexFunc(rows, LeadsBack)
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

// LeadsBack reports whether a field has a usual name for the node before or the parent.
func LeadsBack(field string) bool {
	return slices.Contains([]string{"prev", "previous", "parent", "par", "back"}, strings.ToLower(field))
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

// A tableRow is a row of a table in the making.
type tableRow struct {
	name   string
	cells  []Column // each with one slot
	object *Ref     // that it has been so far, if any
}

// rowOf returns the row that a slice makes, if that holds plain values and nothing
// else refers to them.
func (s Snapshot) rowOf(name string, slot Slot, from [][]position) (tableRow, bool) {
	if slot.To == nil {
		return tableRow{name: name}, slot.Text == "nil" || strings.HasPrefix(slot.Text, "len 0 ")
	}
	row := slot.To.Object
	isPlain := slices.Equal(s.Objects[row].Rows, []string{""}) && !s.hasPointers(row)
	if slot.To.Cap == 0 || slot.To.Index != 0 || len(from[row]) > 1 || !isPlain {
		return tableRow{}, false
	}
	return tableRow{name, inUse(s.Objects[row].Columns, slot.To.Len), slot.To}, true
}

// makeTable turns an array of rows into one object, if it can.
func (s Snapshot) makeTable(array, length int, from [][]position, gone []bool) bool {
	o := s.Objects[array]
	holdsArrays := strings.HasPrefix(o.Rows[0], "[") && !s.hasPointers(array) && !slices.ContainsFunc(o.Rows, isNested)
	// Elements beyond the length may be the only way to objects that must stay.
	if !holdsArrays && len(o.Rows) > 1 || s.pointsBeyond(array, length) {
		return false
	}
	var rows []tableRow
	elements := inUse(o.Columns, length)
	for i, element := range elements {
		if i > 0 && element.Index > elements[i-1].Index+1 {
			rows = append(rows, tableRow{name: more})
		}
		row, ok := s.rowOf(strconv.Itoa(element.Index), element.Slots[0], from)
		if !ok && !holdsArrays {
			return false
		}
		for i := 0; holdsArrays && i < len(o.Rows); i++ {
			if index, err := strconv.Atoi(strings.Trim(o.Rows[i], "[]")); err == nil {
				row.cells = append(row.cells, Column{index, []Slot{element.Slots[i]}})
			}
		}
		rows = append(rows, row)
	}
	return s.setTable(array, rows, gone)
}

// makeMapTable does the same for a map of slices, such as the edges of a graph.
func (s Snapshot) makeMapTable(object int, from [][]position, gone []bool) bool {
	var rows []tableRow
	for at, slot := range s.slots(object) {
		row, ok := s.rowOf(s.Objects[object].Rows[at.row], *slot, from)
		if !ok {
			return false
		}
		rows = append(rows, row)
	}
	return s.setTable(object, rows, gone)
}

// setTable replaces an object by a table, unless that has no cells. It marks the rows'
// own objects as gone.
func (s Snapshot) setTable(object int, rows []tableRow, gone []bool) bool {
	table := Object{Kind: Array, Title: s.Objects[object].Title, element: s.Objects[object].element}
	columns := map[int][]Slot{} // by index
	for i, row := range rows {
		table.Rows = append(table.Rows, row.name)
		for _, c := range row.cells {
			if columns[c.Index] == nil {
				columns[c.Index] = make([]Slot, len(rows))
			}
			columns[c.Index][i] = c.Slots[0]
		}
	}
	if len(columns) == 0 {
		return false
	}
	for _, index := range slices.Sorted(maps.Keys(columns)) {
		table.Columns = append(table.Columns, Column{index, columns[index]})
	}
	s.Objects[object] = table
	for _, row := range rows {
		if row.object != nil {
			gone[row.object.Object] = true
		}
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
