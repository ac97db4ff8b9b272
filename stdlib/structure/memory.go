package structure

import (
	"reflect"

	"puzzlelab/stdlib/internal/peek"
)

// A Memory says what values hold at the moment that is to be drawn, which may be
// in the past. It is asked about addressable values, where they really lie.
type Memory interface {
	// Load returns what v holds, as an addressable value. It is not asked about
	// arrays, nor about structs other than those of [DescribesItself].
	Load(v reflect.Value) reflect.Value

	// Entries returns the entries of a map that are to be shown, in the order of
	// their keys, and how many it has.
	Entries(m reflect.Value) (shown []peek.Entry, all int)

	// Shown returns the indexes of the elements to show of the array behind a slice,
	// in order. The usual choice is the first n.
	Shown(slice reflect.Value, n int) []int

	// Closure describes the func value that v holds, or returns nil. It returns the
	// same pointer for the same closure.
	Closure(v reflect.Value) *Closure

	// Hides reports whether values of a type are shown by its name alone.
	Hides(t reflect.Type) bool

	// Mark says what has just happened to v.
	Mark(v reflect.Value) Mark

	// Rank says where v goes if it is a node of a list.
	Rank(v reflect.Value) Rank
}

// A Closure is a func value with the variables that it has captured.
type Closure struct {
	Name   string
	Own    []Var    // those that no frame shows
	Shared []string // the names of the others
}

// present is memory as it is now.
type present struct{}

func (present) Load(v reflect.Value) reflect.Value { return v }
func (present) Closure(reflect.Value) *Closure     { return nil }
func (present) Hides(reflect.Type) bool            { return false }
func (present) Mark(reflect.Value) Mark            { return Unmarked }
func (present) Rank(reflect.Value) Rank            { return Rank{} }
func (present) Shown(_ reflect.Value, n int) []int { return Indexes(0, n) }

// Sorting a huge map would take seconds, so any few of its keys will do.
func (present) Entries(m reflect.Value) ([]peek.Entry, int) {
	n := m.Len()
	if n > 50_000 {
		n = maxElements
	}
	sorted := peek.Entries(m, n)
	return sorted[:min(len(sorted), maxElements)], m.Len()
}

// Indexes returns the numbers from first up to but not including end.
func Indexes(first, end int) []int {
	var list []int
	for i := first; i < end; i++ {
		list = append(list, i)
	}
	return list
}
