package confine

import (
	"io"
	"os"
	"os/exec"
	"sync"
	"sync/atomic"
	"time"
)

// A capped keeps what is written to it up to a limit, and drops the rest.
type capped struct {
	data       []byte
	limit      int64
	overflowed atomic.Bool
}

func newCapped(limit int64) *capped { return &capped{limit: limit} }

func (c *capped) Write(p []byte) (int, error) {
	keep := min(int64(len(p)), c.limit-int64(len(c.data)))
	c.data = append(c.data, p[:keep]...)
	if keep < int64(len(p)) {
		c.overflowed.Store(true)
	}
	return len(p), nil
}

// An ends keeps the beginning and the end of what is written to it: Go names
// the cause of a crash first, and Python last.
type ends struct{ head, tail []byte }

const endSize = 4 << 10

func (e *ends) Write(p []byte) (int, error) {
	n := min(len(p), endSize-len(e.head))
	e.head = append(e.head, p[:n]...)
	e.tail = append(e.tail, p[max(n, len(p)-endSize):]...)
	e.tail = e.tail[max(0, len(e.tail)-endSize):]
	return len(p), nil
}

func (e *ends) bytes() []byte { return append(e.head, e.tail...) }

// pipes carry a program's two output streams.
type pipes struct {
	readers, writers []*os.File
	copying          sync.WaitGroup
}

// connect leads the output of cmd to stdout and stderr.
func connect(cmd *exec.Cmd, stdout, stderr io.Writer) (*pipes, error) {
	p := new(pipes)
	for _, to := range []io.Writer{stdout, stderr} {
		r, w, err := os.Pipe()
		if err != nil {
			p.drain()
			return nil, err
		}
		p.readers, p.writers = append(p.readers, r), append(p.writers, w)
		// The only error is the one by which drain gives up.
		p.copying.Go(func() { _, _ = io.Copy(to, r) })
	}
	cmd.Stdout, cmd.Stderr = p.writers[0], p.writers[1]
	return p, nil
}

// drain waits for the last output and closes the pipes. A process that slipped
// out of its tree may hold them open, so the wait has an end.
func (p *pipes) drain() {
	closeAll(p.writers)
	giveUp := time.AfterFunc(time.Second, func() { closeAll(p.readers) })
	p.copying.Wait()
	giveUp.Stop()
	closeAll(p.readers)
}

func closeAll(files []*os.File) {
	for _, f := range files {
		_ = f.Close() // a pipe has nothing to flush
	}
}
