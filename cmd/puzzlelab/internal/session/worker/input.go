package worker

import (
	"context"
	"io"
	"os"
	"slices"
	"sync"

	"puzzlelab/cmd/puzzlelab/internal/session/wire"
)

const (
	maxRecorded = 64 << 20 // bytes of one cell's input
	pipeChunk   = 4 << 10  // fits an empty pipe on every system
)

// An input is os.Stdin as cells see it. It asks the session for text only when
// a cell is waiting for some, and records what each cell takes.
//
// The common calls are overridden to come straight to Read. Anything else reads
// the pipe behind os.Stdin, which feed fills when it finds a reader waiting.
// Where isBeingRead cannot see readers, the pipe gives end of file instead.
type input struct {
	ask func()

	mu      sync.Mutex
	changed *sync.Cond
	cell    *job        // nil between cells, when there is no input
	unwatch func() bool // stops waking readers when the cell is interrupted
	text    []byte      // given but not yet taken
	asked   bool
	ended   bool // this cell gets no more than text
	taken   []byte
	partial bool // the cell has taken too much to record

	file, pipe *os.File // os.Stdin and its other end, which is nil once closed
	fed        bool     // the pipe may hold text
	sawReader  bool     // the last call of feed found a reader waiting
}

func newInput(ask func()) (*input, error) {
	in := &input{ask: ask}
	in.changed = sync.NewCond(&in.mu)
	return in, in.openPipe()
}

func (in *input) openPipe() error {
	file, pipe, err := inputPipe()
	if err != nil {
		return err
	}
	if in.file == nil || os.Stdin == in.file {
		os.Stdin = file
	}
	in.file, in.pipe = file, pipe
	if fileLockIndex() == nil {
		in.closePipe() // or a reader would wait for ever
	}
	return nil
}

// closePipe ends the input of whoever reads the pipe.
func (in *input) closePipe() {
	if in.pipe != nil {
		_ = in.pipe.Close() // nothing is buffered
		in.pipe, in.fed = nil, false
	}
}

func (in *input) begin(j *job) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.pipe == nil && fileLockIndex() != nil {
		_ = in.openPipe() // without one, reading it goes on giving end of file
	}
	in.cell, in.asked, in.ended = j, false, j.Op == wire.Replay
	if j.Op == wire.Replay {
		in.text = j.Recording.Input
	}
	in.unwatch = context.AfterFunc(j.ctx, func() {
		in.mu.Lock()
		defer in.mu.Unlock()
		in.changed.Broadcast()
	})
}

// end closes the cell's input and notes what it took.
func (in *input) end(r *wire.Recording) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.unwatch()
	if isBeingRead(in.file) {
		in.closePipe() // or the reader would take the next cell's input
	}
	in.reclaim()
	if in.cell.Op == wire.Replay {
		in.text = nil
	} else {
		r.Input, r.Partial = in.taken, in.partial
	}
	in.cell, in.taken, in.partial = nil, nil, false
	in.changed.Broadcast()
}

// drop removes the text that no cell has taken, and returns it.
func (in *input) drop() string {
	in.mu.Lock()
	defer in.mu.Unlock()
	text := string(in.text)
	in.text = nil
	return text
}

// give takes the session's answer. No text means the end.
func (in *input) give(text []byte) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.text = append(in.text, text...)
	in.asked, in.ended = false, len(text) == 0
	in.changed.Broadcast()
}

func (in *input) request() {
	if !in.asked {
		in.asked = true
		in.ask()
	}
}

func (in *input) take(n int) []byte {
	text := in.text[:min(n, len(in.text))]
	in.text = in.text[len(text):]
	in.partial = in.partial || len(in.taken) > maxRecorded
	if in.partial {
		in.taken = nil
	} else {
		in.taken = append(in.taken, text...)
	}
	return text
}

// Read waits for text. An interrupt unwinds the reader instead of returning an
// error, which a bufio.Scanner would remember in later cells.
func (in *input) Read(b []byte) (int, error) {
	if len(b) == 0 {
		return 0, nil
	}
	in.mu.Lock()
	defer in.mu.Unlock()
	in.reclaim()
	for cell := in.cell; cell != nil; in.changed.Wait() {
		switch {
		case cell.ctx.Err() != nil:
			cell.unwind()
		case cell != in.cell:
			return 0, io.EOF
		case len(in.text) > 0:
			return copy(b, in.take(len(b))), nil
		case in.ended:
			return 0, io.EOF
		}
		in.request()
	}
	return 0, io.EOF
}

// reclaim takes back what is left in the pipe.
func (in *input) reclaim() {
	if !in.fed || isBeingRead(in.file) {
		return
	}
	in.fed = false
	if holdsInput(in.file) {
		left := make([]byte, pipeChunk)
		n, _ := in.file.Read(left) // it has just been seen to hold some
		in.text = slices.Concat(left[:n], in.text)
		in.taken = in.taken[:max(len(in.taken)-n, 0)]
	}
}

// feed serves a reader of the pipe, and reports whether it is worth calling
// again very soon. It acts only when two calls in a row find a reader: one that
// is seen once may have got its text already, and be about to return.
func (in *input) feed() (busy bool) {
	in.mu.Lock()
	defer in.mu.Unlock()
	waiting := in.pipe != nil && !holdsInput(in.file) && isBeingRead(in.file)
	if !waiting || !in.sawReader {
		in.sawReader = waiting
		return waiting
	}
	switch {
	case in.cell == nil || in.ended && len(in.text) == 0:
		in.closePipe()
	case in.cell.ctx.Err() != nil:
	case len(in.text) == 0:
		in.request()
	default:
		_, _ = in.pipe.Write(in.take(pipeChunk)) // fails only if the cell has closed os.Stdin
		in.fed, in.sawReader = true, false
	}
	return true
}
