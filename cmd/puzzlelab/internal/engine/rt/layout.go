package rt

import (
	"math"
	"reflect"
	"strconv"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// A Layout places variables in one block of memory, each in a slot of whole
// words. The block has a real struct type, so the collector knows its pointers.
//
// A frame has its [Frame], the results, the parameters, the receiver and then
// all else. So a caller knows from the signature where the arguments go.
type Layout struct {
	fields []reflect.StructField
	size   uintptr
	plain  uintptr // bytes without pointers at the end, which have no field yet
}

// FirstSlot is the offset in a frame of what follows the [Frame].
var FirstSlot = reflect.TypeFor[Frame]().Size()

// SlotSize returns the bytes that a variable of type t takes.
func SlotSize(t *abi.Type) uintptr { return (t.Size() + 7) &^ 7 }

// NewLayout starts a block with an H.
func NewLayout[H any]() *Layout {
	l := new(Layout)
	l.Add(abi.Of(reflect.TypeFor[H]()))
	return l
}

// Add returns the offset of a new slot for a t.
func (l *Layout) Add(t *abi.Type) uintptr {
	offset := l.size
	switch {
	case t.Size() == 0:
		return 0 // any address within the block will do
	case !t.HasPointers():
		l.plain += SlotSize(t)
	case t.Size() == 8:
		l.addField(reflect.TypeFor[*byte]())
	default:
		l.addField(t.Reflect())
	}
	l.size += SlotSize(t)
	return offset
}

func (l *Layout) addField(t reflect.Type) {
	if words := l.plain / 8; words > 0 {
		l.plain = 0
		l.addField(reflect.ArrayOf(int(words), reflect.TypeFor[uint64]()))
	}
	l.fields = append(l.fields, reflect.StructField{Name: "F" + strconv.Itoa(len(l.fields)), Type: t})
}

// Type ends the layout and returns the type of the block.
func (l *Layout) Type() *abi.Type {
	reserve(1, l.size)
	if l.size > math.MaxUint32 {
		Refuse("not supported: a function whose values take more than 4 GiB")
	}
	// A callback reads this many words of results, whether or not they are there.
	if least := FirstSlot + 8*resultWords; l.size < least {
		l.plain += least - l.size
	}
	words := l.plain / 8
	l.plain = 0
	if words > 0 {
		l.addField(reflect.ArrayOf(int(words), reflect.TypeFor[uint64]()))
	}
	return abi.Of(reflect.StructOf(l.fields))
}

// place returns variables like the given ones, each with a new slot.
func (l *Layout) place(like []*Var) []*Var {
	placed := make([]*Var, len(like))
	for i, v := range like {
		placed[i] = &Var{Type: v.Type, Offset: l.Add(v.Type)}
	}
	return placed
}
