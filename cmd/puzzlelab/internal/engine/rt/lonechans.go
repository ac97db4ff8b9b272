package rt

// A send or a receive on its own, of a value that fits in a word.
//
// The runtime takes the type of the elements from the channel itself, so one
// compiled select serves all such channels. Beside reflect.Select it allocates
// nothing and needs a fifth of the stack, which counts when many goroutines wait.

import "puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"

// lone returns the operation for such a select, or nil for any other.
func (s Select) lone() Op {
	if len(s.Cases) != 1 || s.Default || s.Index.given() || !s.Cases[0].Value.given() {
		return nil
	}
	c := &loneCase{s.Cases[0], s.Received}
	switch elem := elemOf(c.Chan); {
	case elem.Size() > 8:
		return nil
	case elem.HasPointers() && c.Send:
		return send[*byte](c)
	case elem.HasPointers():
		return receive[*byte](c)
	case c.Send:
		return send[uint64](c)
	}
	return receive[uint64](c)
}

type loneCase struct {
	Case
	received *Var
}

func send[Word any](c *loneCase) Op {
	return func(f *Frame) {
		if trySend[Word](f, c) {
			return
		}
		f.thread.job.waiting.Add(1)
		defer f.thread.endWait() // the channel may be closed meanwhile, which panics
		select {
		case *as[chan Word](f, c.Chan) <- *as[Word](f, c.Value):
		case <-f.thread.job.done:
			f.thread.stop()
		}
	}
}

func receive[Word any](c *loneCase) Op {
	return func(f *Frame) {
		if tryReceive[Word](f, c) {
			return
		}
		f.thread.job.waiting.Add(1)
		select {
		case value, ok := <-*as[chan Word](f, c.Chan):
			f.thread.endWait()
			setReceived(f, c, value, ok)
		case <-f.thread.job.done:
			f.thread.endWait()
			f.thread.stop()
		}
	}
}

// The rest is kept out of the functions that wait, to keep their frames small.

//go:noinline
func trySend[Word any](f *Frame, c *loneCase) bool {
	select {
	case *as[chan Word](f, c.Chan) <- *as[Word](f, c.Value):
		return true
	default:
		return false
	}
}

//go:noinline
func tryReceive[Word any](f *Frame, c *loneCase) bool {
	select {
	case value, ok := <-*as[chan Word](f, c.Chan):
		setReceived(f, c, value, ok)
		return true
	default:
		return false
	}
}

//go:noinline
func setReceived[Word any](f *Frame, c *loneCase, value Word, ok bool) {
	if size := c.Value.Type.Size(); size == 8 {
		*as[Word](f, c.Value) = value
	} else if size > 0 { // the runtime has set only that many bytes
		*as[uint64](f, c.Value) = *abi.At[uint64](abi.Addr(&value)) & (1<<(8*size) - 1)
	}
	if c.received.given() {
		*as[bool](f, c.received) = ok
	}
}
