package worker

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"puzzlelab/cmd/puzzlelab/internal/session/wire"
	"puzzlelab/stdlib/display"
)

const (
	// The first few writes of each period go out at once, so that a crash does
	// not swallow the line printed before it. A flood is sent in batches.
	period       = 5 * time.Millisecond
	promptWrites = 16
	batchSize    = 32 << 10
	// An endless loop that prints single letters must not take long to stop.
	leastWrite = 4
	// A picture is far larger than its text but no longer to look at.
	pictureDiscount = 8
)

// The names of the standard streams, by which overrides know them.
const (
	stdinName  = "/dev/stdin"
	stdoutName = "/dev/stdout"
	stderrName = "/dev/stderr"
)

// An output puts everything that the worker says in one order.
//
// Cells write in two ways. The common calls are overridden to come straight
// here. Anything else reaches the pipes behind os.Stdout and os.Stderr, which
// are drained before each direct write and each report.
type output struct {
	stdout, stderr stream
	limit          int64
	stop           func(error)

	mu       sync.Mutex
	reports  *json.Encoder
	options  display.Options
	batch    []byte
	batchFor *stream
	writes   int   // in this period
	used     int64 // of the limit
	pictures int64 // the part of used that Clear gives back
	excess   error // set once the limit is passed
	scratch  []byte
	copy     io.Writer // gets what is written too, while a cell is recorded
}

// A stream is stdout or stderr.
type stream struct {
	*output
	pipe *os.File // the end to read
}

// newOutput replaces os.Stdout and os.Stderr. It calls stop when a cell passes
// the limit.
func newOutput(reports io.Writer, limit int64, stop func(error)) (*output, error) {
	o := &output{reports: json.NewEncoder(reports), limit: limit, stop: stop, scratch: make([]byte, 64<<10)}
	o.stdout.output, o.stderr.output = o, o
	var err error
	o.stdout.pipe, os.Stdout, err = outputPipe(stdoutName)
	if err != nil {
		return nil, err
	}
	o.stderr.pipe, os.Stderr, err = outputPipe(stderrName)
	if err != nil {
		return nil, err
	}
	go func() {
		for {
			awaitData(o.stdout.pipe, o.stderr.pipe)
			o.mu.Lock()
			o.drain()
			o.mu.Unlock()
		}
	}()
	return o, nil
}

// begin renews the allowance.
func (o *output) begin(options display.Options) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.drain()
	o.options, o.used, o.pictures, o.excess = options, 0, 0, nil
}

// overflow returns the error for a passed limit, or nil.
func (o *output) overflow() error {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.drain()
	return o.excess
}

func (s *stream) Write(b []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.drain()
	s.add(b)
	return len(b), nil
}

// drain takes what the pipes hold now. One read empties a pipe.
func (o *output) drain() {
	stdout, stderr := hasData(o.stdout.pipe, o.stderr.pipe)
	if stdout {
		o.stdout.readPipe()
	}
	if stderr {
		o.stderr.readPipe()
	}
}

func (s *stream) readPipe() {
	n, _ := s.pipe.Read(s.scratch) // the other end stays open
	s.add(s.scratch[:n])
}

func (s *stream) add(b []byte) {
	if len(b) == 0 {
		return
	}
	b = b[:min(len(b), int(s.spend(int64(max(len(b), leastWrite)))))]
	if s.copy != nil {
		_, _ = s.copy.Write(b) // a recorder takes every write
	}
	if s.batchFor != s {
		s.flush()
	}
	s.batch, s.batchFor = append(s.batch, b...), s
	s.writes++
	if s.writes == 1 {
		time.AfterFunc(period, s.endPeriod)
	}
	if s.writes <= promptWrites || len(s.batch) >= batchSize {
		s.flush()
	}
}

// spend returns how many of n bytes the allowance covers.
func (o *output) spend(n int64) int64 {
	if o.excess != nil {
		return 0
	}
	covered := min(n, o.limit-o.used)
	o.used += covered
	if covered < n {
		o.excess = fmt.Errorf("output limit of %s exceeded; --max-output raises it", wire.FormatSize(o.limit))
		o.stop(o.excess)
	}
	return covered
}

func (o *output) endPeriod() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.flush()
	o.writes = 0
}

func (o *output) flush() {
	switch {
	case len(o.batch) == 0:
	case o.batchFor == &o.stdout:
		o.encode(wire.Report{Stdout: o.batch})
	default:
		o.encode(wire.Report{Stderr: o.batch})
	}
	o.batch = o.batch[:0]
}

func (o *output) encode(r wire.Report) {
	_ = o.reports.Encode(r) // fails only if the session has gone, which ends the worker
}

// send sends a report after all that has been written.
func (o *output) send(r wire.Report) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.drain()
	o.flush()
	o.encode(r)
}

// Options makes an output a display.Sink.
func (o *output) Options() display.Options {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.options
}

// Send passes a picture on. One that replaces another costs nothing.
func (o *output) Send(e display.Event) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.drain()
	parts := e.Bundle.Parts()
	if e.ID != "" {
		parts = parts[len(parts)-1:] // only one output can be replaced
	}
	for _, e.Bundle = range parts {
		o.show(e)
	}
	return o.excess
}

func (o *output) show(e display.Event) {
	switch b := e.Bundle; e.Op {
	case display.Show:
		o.pictures += o.spend(int64(len(b.Text) + 1 + (len(b.HTML)+len(b.Markdown)+len(b.PNG))/pictureDiscount))
	case display.Clear:
		o.used, o.pictures = o.used-o.pictures, 0
	}
	if o.excess == nil {
		o.flush()
		o.encode(wire.Report{Display: &e})
	}
}
