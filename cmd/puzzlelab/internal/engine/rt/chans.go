package rt

import (
	"reflect"
	"time"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// MakeChan is make for a channel.
func MakeChan(dst, size *Var) Op {
	elem := dst.Type.Reflect().Elem()
	t := reflect.ChanOf(reflect.BothDir, elem)
	return func(f *Frame) {
		n := *as[int](f, size)
		if n < 0 {
			_ = make(chan int, n) // panics as Go does
		}
		reserve(n, elem.Size())
		*as[abi.Ptr](f, dst) = abi.Pointer(reflect.MakeChan(t, n))
	}
}

// Close is the built-in close.
func Close(ch *Var) Op {
	return func(f *Frame) { f.value(ch).Close() }
}

// A Case is a send or a receive.
type Case struct {
	Chan  *Var
	Send  bool
	Value *Var // what is sent, or where to receive; a receive may leave it out
}

// A Select is a select statement, or a lone send or receive.
type Select struct {
	Cases    []Case
	Default  bool
	Index    *Var // set to the case that went ahead, or -1; may be left out
	Received *Var // set to the ok of a receive; may be left out
}

// Op returns the operation that makes the selection.
func (s Select) Op() Op {
	if op := s.lone(); op != nil {
		return op
	}
	elems, timed := make([]*abi.Type, len(s.Cases)), false
	for i, c := range s.Cases {
		elems[i] = elemOf(c.Chan)
		// What sends the time may be a timer, which needs no goroutine to wake us.
		timed = timed || !c.Send && elems[i].Reflect() == reflect.TypeFor[time.Time]()
	}
	return func(f *Frame) {
		var room [4]reflect.SelectCase
		cases := room[:0]
		for i, c := range s.Cases {
			if c.Send {
				cases = append(cases, reflect.SelectCase{Dir: reflect.SelectSend, Chan: f.value(c.Chan), Send: elems[i].Value(f.Addr(c.Value))})
			} else {
				cases = append(cases, reflect.SelectCase{Dir: reflect.SelectRecv, Chan: f.value(c.Chan)})
			}
		}
		chosen, value, ok := attempt(cases)
		if chosen < 0 && !s.Default {
			chosen, value, ok = f.thread.block(cases, timed)
		}
		if chosen >= 0 && !s.Cases[chosen].Send && s.Cases[chosen].Value.given() {
			abi.Store(f.Addr(s.Cases[chosen].Value), value)
		}
		if s.Index.given() {
			*as[int](f, s.Index) = chosen
		}
		if s.Received.given() {
			*as[bool](f, s.Received) = ok
		}
	}
}

// attempt is reflect.Select without the waiting. It chooses -1 if no case is ready.
func attempt(cases []reflect.SelectCase) (chosen int, value reflect.Value, ok bool) {
	var ready bool
	switch {
	case len(cases) != 1:
		chosen, value, ok = reflect.Select(append(cases, reflect.SelectCase{Dir: reflect.SelectDefault}))
		ready = chosen < len(cases)
	case cases[0].Dir == reflect.SelectSend:
		ready = cases[0].Chan.TrySend(cases[0].Send)
	default:
		value, ok = cases[0].Chan.TryRecv()
		ready = value.IsValid()
	}
	if !ready {
		chosen = -1
	}
	return chosen, value, ok
}

// block is reflect.Select, ended by an interrupt.
func (t *thread) block(cases []reflect.SelectCase, timed bool) (chosen int, value reflect.Value, ok bool) {
	stop := len(cases)
	cases = append(cases, reflect.SelectCase{Dir: reflect.SelectRecv, Chan: reflect.ValueOf(t.job.done)})
	choose := func() { chosen, value, ok = reflect.Select(cases) }
	if timed {
		activity := &t.job.machine.activity
		activity.awaitingTime.Add(1)
		defer activity.awaitingTime.Add(-1)
	}
	t.wait(choose)
	if chosen == stop {
		t.stop()
	}
	return chosen, value, ok
}
