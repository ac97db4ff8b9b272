// Package structure draws values as Go keeps them in memory: structs and maps as
// boxes, pointers as arrows, and slices as windows on the arrays that they share.
// Lists run from left to right, and trees from the top down.
//
// It works in two steps. [Take] copies what some variables lead to into a
// [Snapshot], which is plain data, and [Snapshot.Draw] makes a picture of that.
// Whoever knows more than reflection does, such as what a closure has captured or
// what a variable held earlier, passes a [Memory] to [TakeFrom].
//
//	memory.go                     where the values come from
//	take.go, leaves.go, tidy.go   values to a snapshot
//	shape.go                      one object as boxes and labels
//	place.go                      which object goes where
//	lists.go                      the order of a list's nodes
//	frames.go                     the calls, and what goes beside them
//	route.go                      the way of each arrow
//	draw.go                       all of it as a picture
package structure

import "reflect"

// A Snapshot is some objects and the pointers between them, at one moment.
type Snapshot struct {
	Objects []Object
	Notes   []string // on what was left out
}

// A Kind says how an object is drawn.
type Kind int

// The kinds of object. All but Array have one column.
const (
	Record    Kind = iota // a row for each slot: a struct, a map, what a closure has captured
	Variables             // like Record, but drawn at the left: the variables of a call
	ListNode              // like Record, with what its Child slot points to beside it
	TreeNode              // what its Child slots point to goes below it
	Array                 // a column for each element
)

// An Object is one box of a picture, or one row of boxes.
type Object struct {
	Kind    Kind
	Title   string   // its type, or the name of a call
	Rows    []string // the name of each row
	Columns []Column
	Rank    Rank // of a ListNode

	element reflect.Kind // of an Array or a map, looking through its rows
	isMap   bool
	running bool // as in Frame
}

// A Rank keeps a node of a list in its place from one picture to the next, while
// the arrows change. The zero Rank leaves its place to the arrows.
type Rank struct {
	List  int // the same for nodes that go side by side
	Index int // which grows from left to right
}

// A Column holds a slot for each row of its object.
type Column struct {
	Index int // of the element in its array; it jumps where elements were left out
	Slots []Slot
}

// A Slot is one value.
type Slot struct {
	Text    string
	To      *Ref // what it points to, if that is in the snapshot
	Role    Role
	Key     string // of a Child that is an element of a slice or a map
	Mark    Mark
	Address uintptr // where the value is, for finding the slots to mark
}

// A Role says what a pointer means to the list or tree that it is part of.
type Role int

// The roles.
const (
	Data  Role = iota // nothing, or it is no pointer
	Child             // the next node, or a child
	Back              // the node before, or the parent
	Holds             // the slot is an array variable, whose elements are drawn beside it
)

// A Mark says what has just happened to a slot.
type Mark int

// The marks.
const (
	Unmarked Mark = iota
	Read
	Written
)

// A Ref is what a pointer or a slice refers to.
type Ref struct {
	Object int  // its place in Snapshot.Objects
	Part   bool // it refers to the slot at Index and Row, not to the whole object
	Index  int  // of an element of an Array
	Row    int
	// Len and Cap are those of a slice that starts at Index. Cap is 0 for a pointer.
	Len, Cap int
}

// A position is where a slot is in a snapshot.
type position struct{ object, col, row int }

// slots yields every slot of an object, column by column.
func (s Snapshot) slots(object int) func(yield func(position, *Slot) bool) {
	return func(yield func(position, *Slot) bool) {
		for col, column := range s.Objects[object].Columns {
			for row := range column.Slots {
				if !yield(position{object, col, row}, &column.Slots[row]) {
					return
				}
			}
		}
	}
}

func (s Snapshot) slot(p position) *Slot { return &s.Objects[p.object].Columns[p.col].Slots[p.row] }

// referrers returns, for each object, where the slots are that refer to it.
func (s Snapshot) referrers() [][]position {
	from := make([][]position, len(s.Objects))
	for i := range s.Objects {
		for at, slot := range s.slots(i) {
			if slot.To != nil {
				from[slot.To.Object] = append(from[slot.To.Object], at)
			}
		}
	}
	return from
}
