package display

import (
	"os"
	"sync/atomic"
)

// An Op is what an Event does.
type Op int

// The operations, named after the Jupyter messages that carry them.
const (
	Show   Op = iota // display_data: add the bundle to the output
	Update           // update_display_data: replace the bundle shown under the same ID
	Clear            // clear_output: remove the cell's output so far
)

// An Event is a change to what the user sees. Like a Bundle, it is plain data.
type Event struct {
	Op     Op
	ID     string `json:",omitempty"` // set on a Show that may be updated, and on its updates
	Bundle Bundle
}

// A Sink is where a script's pictures go. Its methods may be called from any
// goroutine.
type Sink interface {
	Options() Options
	Send(Event) error
}

// A script's pictures are process-wide, as its standard output is.
var (
	sink     atomic.Pointer[Sink]
	standard atomic.Pointer[Terminal]
)

// SetSink sends the pictures of this process to s. Until it is called, and
// after it is called with nil, they go to a Terminal on the standard streams.
func SetSink(s Sink) {
	if s == nil {
		sink.Store(nil)
		return
	}
	sink.Store(&s)
}

// CurrentSink returns the sink in use.
func CurrentSink() Sink {
	if s := sink.Load(); s != nil {
		return *s
	}
	// A script may have pointed os.Stdout elsewhere since the last picture.
	t := standard.Load()
	if t == nil || t.in != os.Stdin || t.out != os.Stdout {
		t = NewTerminal(os.Stdin, os.Stdout)
		standard.Store(t)
	}
	return t
}
