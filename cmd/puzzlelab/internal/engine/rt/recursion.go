package rt

import (
	"slices"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// A Recursion is a call that a function makes of itself without leaving its
// activation in yaegi. The callee is a guest: it has a frame of its own, but
// borrows the variables that yaegi knows, whose values the caller parks until
// the call is over. The lowered code does the jumping.
type Recursion struct {
	Call
	Place int // which of the function's recursions this is, from 1
	From  Var // an int: the Place of the running call, or 0 if it is no guest
}

// Enter starts the call. The body must go to its beginning next.
func (r Recursion) Enter() Op {
	return func(f *Frame) { r.enter(f) }
}

// EnterIfSelf is [Recursion.Enter] for a func value, which may or may not be the
// running function. It sets entered, a bool, and makes any other call itself.
func (r Recursion) EnterIfSelf(fn, entered Var) Op {
	maker, callOther := closures(), CallValue(fn, r.Call)
	return func(f *Frame) {
		target := maker.Receiver(notNil(*as[abi.Ptr](f, fn)))
		self := target != nil && target.Deref == nil && target.Func.Code() == f.code
		if *as[bool](f, entered) = self; self {
			target.capture(r.enter(f))
		} else {
			callOther(f)
		}
	}
}

func (r *Recursion) enter(f *Frame) (guest *Frame) {
	if f.guest == nil {
		f.makeGuest()
	}
	guest = f.guest
	f.park()
	guest.takeArgs(f, &r.Call)
	*as[int](guest, r.From) = r.Place
	guest.push(f.thread)
	return guest
}

// Leave ends the call, once the guest has reached the end of the body.
func (r Recursion) Leave() Op {
	return func(guest *Frame) {
		f := guest.caller
		f.takeResults(guest, &r.Call)
		f.unpark()
		if guest.level == keptGuests {
			guest.guest = nil
		}
		f.thread.top = f
	}
}

// keptGuests is how many guests outlast a deep recursion, for the next one.
const keptGuests = 1000

// makeGuest readies f for a recursion.
func (f *Frame) makeGuest() {
	code := f.code
	f.guest = &Frame{code: code, slots: make([]abi.Ptr, len(code.Slots)), level: f.level + 1}
	f.otherSlots = slices.Clone(f.slots)
	for _, slot := range code.Interpreted {
		f.guest.slots[slot], f.otherSlots[slot] = f.slots[slot], code.Slots[slot].Type.New()
	}
	f.guest.allocate()
}

// park moves the values of yaegi's variables to storage of f's own.
func (f *Frame) park() { f.swapSlots(true) }

// unpark moves them back.
func (f *Frame) unpark() { f.swapSlots(false) }

func (f *Frame) swapSlots(parked bool) {
	from, to, slots := f.slots, f.otherSlots, f.code.Slots
	for _, slot := range f.code.Interpreted {
		if t := slots[slot].Type; isWord(t) {
			*abi.At[uint64](to[slot]) = *abi.At[uint64](from[slot])
		} else {
			t.Move(to[slot], from[slot])
		}
	}
	f.slots, f.otherSlots, f.parked = to, from, parked
	f.site = abi.At[int](to[SiteSlot])
}

// running returns the frame that has f's activation: f, or a guest below it.
func (f *Frame) running() *Frame {
	for f.parked {
		f = f.guest
	}
	return f
}
